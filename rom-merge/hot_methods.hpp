#pragma once

#include "rom-merge/call_graph.hpp"

namespace nanocoat {

/// Sets Method::is_hot where a method may run often enough to repay inlining and the C compiler's full effort.
void find_hot_methods(const Analysis &analysis, const CallGraph &graph);

} // namespace nanocoat
