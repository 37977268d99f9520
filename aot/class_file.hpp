#pragma once

#include "aot/constant_pool.hpp"

#include <optional>

namespace nanocoat {

/// A parsed class file. It points into the bytes that it was parsed from.
struct ClassFile {
    static constexpr int oldest_version = 45;
    static constexpr int newest_version = 69;

    int version;
    ConstantPool pool;
    /// Complete but for the methods' bodies.
    ClassRecord record;
    /// The Code attribute of each method, in the order of `record.methods`.
    std::vector<std::optional<ByteReader>> code;
};

/// Throws Error if the bytes are not a well-formed class file.
ClassFile parse_class_file(std::string_view bytes);

} // namespace nanocoat
