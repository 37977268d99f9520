#pragma once

#include "rom-merge/type_layout.hpp"

namespace nanocoat {

enum class Inlining : uint8_t { None, ForSize, ForSpeed };

/// Decides how each call is made: directly, by a few tests of the receiver, or through the dispatch table, and which
/// callees are inlined. It also finds the methods that can be hot, and those that need a function of their own.
/// Returns the Java methods that are in the ROM, each after all that is inlined into it.
std::vector<Method *> plan_calls(Analysis &analysis, const TypeLayout &layout, DispatchTable &dispatch,
                                 Inlining inlining);

} // namespace nanocoat
