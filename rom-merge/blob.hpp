#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace nanocoat {

/// The ROM's metadata, in the encoding that the overlay's nanocoat.internal.Metadata reads.
class Blob {
public:
    /// A run of values, to be placed in the blob or in another run.
    class Run {
    public:
        explicit Run(Blob &blob) : blob_(&blob) {}

        /// Seven bits a byte, lowest first.
        Run &number(uint64_t value);
        /// Four bytes in the platform's order, for tables that are searched.
        Run &fixed(uint32_t value);
        /// The position of the string, which is stored once for all.
        Run &string(std::string_view text) { return number(blob_->position_of(text)); }
        /// Zero for an empty string.
        Run &optional_string(std::string_view text) { return text.empty() ? number(0) : string(text); }
        /// With its length in front.
        Run &bytes(std::string_view contents);
        Run &append(const Run &other);
        /// Adds nothing if the tag is zero.
        Run &section(uint32_t tag, const Run &contents);

        const std::string &data() const { return data_; }

    private:
        Blob *blob_;
        std::string data_;
    };

    explicit Blob(bool is_big_endian) : is_big_endian_(is_big_endian) {}

    Run run() { return Run(*this); }
    uint32_t place(const Run &run);
    /// The same, but equal runs share one place.
    uint32_t place_once(const Run &run);
    uint32_t position_of(std::string_view text);
    /// The blob starts with the position of its global sections.
    std::string finish(const Run &global_sections);

private:
    bool is_big_endian_;
    std::string bytes_ = std::string(4, '\0');
    std::unordered_map<std::string, uint32_t> positions_;
};

} // namespace nanocoat
