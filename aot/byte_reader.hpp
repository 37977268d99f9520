#pragma once

#include "shared-tables/error.hpp"

#include <cstdint>
#include <string_view>

namespace nanocoat {

/// Reads big-endian numbers, and throws Error rather than pass the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

    size_t position() const { return position_; }
    size_t remaining() const { return bytes_.size() - position_; }

    std::string_view take(size_t count) {
        if (count > remaining())
            fail("truncated");
        position_ += count;
        return bytes_.substr(position_ - count, count);
    }

    uint8_t u1() { return static_cast<uint8_t>(number(1)); }
    uint16_t u2() { return static_cast<uint16_t>(number(2)); }
    uint32_t u4() { return static_cast<uint32_t>(number(4)); }
    uint64_t u8() { return number(8); }
    int32_t s1() { return (u1() ^ 0x80) - 0x80; }
    int32_t s2() { return static_cast<int16_t>(u2()); }
    int32_t s4() { return static_cast<int32_t>(u4()); }

private:
    uint64_t number(size_t size) {
        uint64_t value = 0;
        for (const char byte : take(size))
            value = value << 8 | static_cast<uint8_t>(byte);
        return value;
    }

    std::string_view bytes_;
    size_t position_ = 0;
};

} // namespace nanocoat
