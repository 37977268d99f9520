// What the translator does to a method's IR. Nothing here may depend on what the slots name, or equal methods would
// stop sharing a fragment.
#pragma once

#include "aot/ir_builder.hpp"

namespace nanocoat {

/// Gives each live range its own variable, numbered in order of appearance, and marks those that handlers read.
/// The result no longer shows how the Java compiler happened to reuse locals.
void split_variables(BuiltMethod &method);

/// Gives simple counted loops a copy without checks. Returns whether it has, and so left variables to be split again.
bool add_unchecked_loops(BuiltMethod &method);

/// Removes the checks of references that are new, or have been checked on every path.
void remove_redundant_null_checks(ir::Function &function, bool has_receiver);

/// Adds a poll to each loop, except to innermost ones that count to a limit: those end soon enough, and a poll would
/// keep the C compiler from vectorising them.
void add_polls(ir::Function &function);

} // namespace nanocoat
