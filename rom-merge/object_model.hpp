// The layout of objects and the fixed type numbers. runtime/include/nanocoat/object.h is the runtime's side of it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace nanocoat {

constexpr uint32_t object_header_size = 8;
constexpr uint32_t array_header_size = 16;
constexpr uint32_t status_offset = 4;
constexpr uint32_t array_length_offset = 8;
constexpr uint32_t array_element_offset = 12;
constexpr uint32_t object_alignment = 8;
/// What a type code gains with each dimension.
constexpr uint32_t type_code_dimension = 1U << 24;

/// In the order of their numbers, which follow those of Object and of the arrays.
constexpr std::string_view primitive_letters = "ZBCSIFJDV";
constexpr std::array<std::string_view, 9> primitive_keywords = {"boolean", "byte", "char",   "short", "int",
                                                                "float",   "long", "double", "void"};

/// The size of a field or element, as a shift. A reference takes four bytes.
constexpr uint32_t size_shift(char descriptor) {
    switch (descriptor) {
    case 'Z':
    case 'B':
        return 0;
    case 'C':
    case 'S':
        return 1;
    case 'J':
    case 'D':
        return 3;
    default:
        return 2;
    }
}

constexpr uint64_t aligned_size(uint64_t size) {
    return (size + object_alignment - 1) / object_alignment * object_alignment;
}

} // namespace nanocoat
