#pragma once

#include "aot/ir.hpp"

namespace nanocoat {

/// Prints a fragment, in the macros of runtime/include/nanocoat/fragment.h. The text determines the IR.
std::string emit_c(const ir::Function &function);

} // namespace nanocoat
