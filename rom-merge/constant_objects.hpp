#pragma once

#include "rom-merge/analysis.hpp"

namespace nanocoat {

/// The objects of the image that no run of the program writes to, given that strings have their hashes, and that
/// locks are kept elsewhere.
std::unordered_set<const Object *> find_constant_objects(Analysis &analysis);

} // namespace nanocoat
