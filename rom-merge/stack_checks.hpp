#pragma once

#include "rom-merge/classes.hpp"

#include <unordered_set>

namespace nanocoat {

/// The functions that can do without a check of the stack, as they are part of no recursion and at most `most_frames`
/// unchecked frames start with theirs. The methods are as plan_calls returns them.
std::unordered_set<const Method *> find_shallow_functions(const std::vector<Method *> &methods, uint32_t most_frames);

} // namespace nanocoat
