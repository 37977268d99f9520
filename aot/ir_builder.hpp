#pragma once

#include "aot/ir.hpp"
#include "aot/verifier.hpp"

namespace nanocoat {

/// A method's IR, with what ties it to that one method.
struct BuiltMethod {
    ir::Function function;
    /// What fills each slot.
    std::vector<LinkPtr> links;
    /// The JVM local that each variable stands for, or -1.
    std::vector<int32_t> locals;
};

/// Turns the operand stack into variables, and the JVM's implied checks into instructions.
BuiltMethod build_ir(const MemberRecord &method, const Code &code, const Verified &verified);

} // namespace nanocoat
