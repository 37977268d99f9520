// The JVM's rules on what a class may extend and use. The overlay and the merger rely on private members staying so.
// Only the application's classes are held to them: javac has checked the class library.
#pragma once

#include "rom-merge/program.hpp"

namespace nanocoat {

/// For a slot that has been resolved.
std::optional<Failure> access_failure(Program &program, const Method &caller, const Slot &slot);

/// Whether the check is on the receiver of a member that has failed to resolve. That error comes first.
bool precedes_unresolved(Program &program, Method &method, const ir::Instruction &null_check);

/// For one of the application's classes and its direct supertypes.
std::optional<Failure> inheritance_failure(const ClassRecord &record, const std::vector<Class *> &supertypes);

} // namespace nanocoat
