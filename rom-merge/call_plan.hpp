#pragma once

#include "rom-merge/inlining.hpp"

namespace nanocoat {

/// Gives each method that needs a function of its own a Plan, and fills the dispatch table.
/// Returns the Java methods that are in the ROM, as functions or inlined. The profile may be null.
std::vector<Method *> plan_calls(Analysis &analysis, const TypeLayout &layout, DispatchTable &dispatch,
                                 Inlining inlining, const Profile *profile);

} // namespace nanocoat
