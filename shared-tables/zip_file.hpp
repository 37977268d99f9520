#pragma once

#include "shared-tables/files.hpp"

#include <cstdint>
#include <memory>
#include <optional>

struct zip;

namespace nanocoat {

/// Reads a zip, JAR or jmod file. Not thread-safe.
class ZipReader {
public:
    /// An entry that claims to be larger is refused before it is inflated.
    static constexpr uint64_t largest_entry = uint64_t{256} << 20;

    explicit ZipReader(const fs::path &path);

    const fs::path &path() const { return path_; }
    size_t size() const;
    std::string_view name(size_t index) const;
    std::optional<size_t> find(const std::string &name) const;
    std::string read(size_t index) const;
    /// Reads an entry that must be there.
    std::string read(const std::string &name) const;

private:
    fs::path path_;
    std::unique_ptr<zip, void (*)(zip *)> archive_;
};

/// Replaces the file in one step. Equal files give equal bytes.
void write_zip(const fs::path &path, const FileSet &files);

} // namespace nanocoat
