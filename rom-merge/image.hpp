#pragma once

#include "rom-merge/rom.hpp"

namespace nanocoat {

/// Gives each reached object its offset, and returns the bytes with which the heap starts.
std::string lay_out_image(const Rom &rom);

/// As a field holds it. Zero for null.
uint32_t slot_of(const Object *object);

} // namespace nanocoat
