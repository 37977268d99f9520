#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace nanocoat {

namespace fs = std::filesystem;

/// File contents by relative path. Sorted, so that whatever is made from it is reproducible.
using FileSet = std::map<std::string, std::string>;

/// Throws Error if it is absent, unreadable or over the limit on size.
std::string read_file(const fs::path &path);

/// Writes the file, creating its folder if need be.
void write_file(const fs::path &path, std::string_view contents);

/// Throws Error if both paths lead to one file, or if the input is a folder and the output one of its classes or
/// resources.
void check_distinct_files(const fs::path &input, const fs::path &output);

/// As `fingerprint` gives it, for a file of any size.
std::string fingerprint_of_file(const fs::path &path);

/// Throws Error if a JAR or folder with that many entries, and that many bytes in them, is over the limits.
void check_totals(const fs::path &input, uint64_t count, uint64_t size);

/// Reads every regular file below the folder. Throws Error if they are over the limits on size and count.
FileSet read_folder(const fs::path &folder);

/// The first executable file of that name in the PATH, or an empty path.
fs::path find_program(const std::string &name);

} // namespace nanocoat
