// Where things are in a library zip. docs/library-format.md is the specification.
#pragma once

#include "shared-tables/model.hpp"

#include <array>

namespace nanocoat {

/// Covers the layout, the records, the IR and the macros that fragments use.
constexpr uint32_t library_format_version = 1;

constexpr const char *index_path = "index/library";
constexpr const char *ir_path = "index/code";

/// Every kind of shared entry, each after the kinds that it refers to.
constexpr std::array<std::string_view, 15> entry_kinds = {"char", "rsrc", "valn", "lncl", "ints",
                                                          "tyfi", "tyme", "lnfa", "lnmi", "lnst",
                                                          "lnvd", "lnvf", "lnvi", "lnvj", "code"};

/// The entry kind for each Link::Kind, and the word for each Link::Mode.
constexpr std::array<std::string_view, 8> link_kinds = {"lncl", "lnfa", "lnmi", "lnst", "lnvi", "lnvj", "lnvf", "lnvd"};
constexpr std::array<std::string_view, 4> link_modes = {"NC_STATIC", "NC_VIRTUAL", "NC_SPECIAL", "NC_INTERFACE"};

/// In both lists, a ROM may hold libraries of its own level and of the ones before it.
constexpr std::array<std::string_view, 2> clutter_levels = {"release", "debug"};
constexpr std::array<std::string_view, 3> source_sets = {"main", "testFixtures", "test"};

/// "KIND_<fingerprint>" for an entry with this content.
std::string entry_name(std::string_view kind, std::string_view content);

/// "shared/KIND/KIND_<fingerprint>.c"
std::string entry_path(std::string_view entry);

/// "lib/$CLUTTER/$SET/$MODULE"
std::string library_folder(const LibraryInfo &info);

/// $CLASS: short, a C identifier, and distinct even on a file system that ignores case.
std::string class_stem(std::string_view class_name);

/// Makes any text fit to be a folder, a file and a CMake target.
std::string safe_name(std::string_view text);

/// Throws Error unless the module name is safe, and the clutter level and source set are known.
void check_library_info(const LibraryInfo &info);

} // namespace nanocoat
