#pragma once

#include "rom-merge/scode_image.hpp"

namespace nanocoat {

/// Adds the image's methods to the files: their fragments in shared/, and in the folder the units that bind them and
/// the tables. Returns the names of the C files in the folder.
std::vector<std::string> write_scode_units(const ScodeImage &image, const std::string &folder, FileSet &files);

} // namespace nanocoat
