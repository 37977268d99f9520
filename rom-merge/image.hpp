#pragma once

#include "rom-merge/rom.hpp"

namespace nanocoat {

/// The objects that exist before the program starts. Under an operating system they are the heap's first bytes.
/// Without one they are two C arrays, in flash and in RAM, whose references the linker fills in.
class Image {
public:
    /// Gives each reached object its offset.
    explicit Image(const Rom &rom);

    uint32_t size() const { return size_; }
    /// Of the objects in flash, which come first.
    uint32_t constant_size() const { return constant_size_; }

    /// A C constant for what a field holds that refers to the object, which may be null.
    std::string slot_of(const Object *object) const;
    /// The C definitions of the image's arrays.
    std::string definitions() const;

private:
    /// An object as it will be at run time, but for the references that it holds.
    struct Contents {
        Object data;
        /// By offset, and without nulls.
        std::map<uint64_t, const Object *> references;
    };

    Contents contents_of(const Object &object) const;
    /// For a heap at a fixed address.
    uint32_t slot_number(const Object &object) const;
    std::string as_bytes() const;
    std::string as_words(std::string_view declaration, uint32_t start, uint32_t end) const;

    const Rom &rom_;
    /// In order of offset.
    std::vector<Object *> objects_;
    uint32_t size_ = 0;
    uint32_t constant_size_ = 0;
};

} // namespace nanocoat
