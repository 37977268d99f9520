#pragma once

#include "rom-merge/analysis.hpp"

namespace nanocoat {

/// The chain that keeps a class, or the methods of one name, in the ROM, or a line that says that nothing does.
/// `subject` is CLASS or CLASS.METHOD. Throws Error if there is no such class or method.
std::string explain(Analysis &analysis, const std::string &subject);

} // namespace nanocoat
