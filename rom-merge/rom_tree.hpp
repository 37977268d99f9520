#pragma once

#include "rom-merge/merger.hpp"
#include "rom-merge/rom.hpp"
#include "rom-merge/staging.hpp"

namespace nanocoat {

/// Where in the tree the ROM's own C files are.
std::string rom_folder(const MergeOptions &options);

/// All the files of the ROM tree. docs/rom-format.md is the specification.
FileSet write_rom_tree(const Rom &rom, const MergeOptions &options, Stage stage);

} // namespace nanocoat
