#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace nanocoat {

namespace fs = std::filesystem;

/// File contents by relative path. Sorted, so that whatever is made from it is reproducible.
using FileSet = std::map<std::string, std::string>;

std::string read_file(const fs::path &path);

/// Writes the file, creating its folder if need be.
void write_file(const fs::path &path, std::string_view contents);

/// Throws Error if both paths lead to one file.
void check_distinct_files(const fs::path &input, const fs::path &output);

/// Reads every regular file below the folder.
FileSet read_folder(const fs::path &folder);

} // namespace nanocoat
