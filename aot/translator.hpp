#pragma once

#include "shared-tables/files.hpp"
#include "shared-tables/model.hpp"

namespace nanocoat {

/// The module name that an input gets by default: its file name without the extension, made safe.
std::string default_module_name(const fs::path &input);

/// Translates a JAR, a folder of classes or a jmod file to a library zip, on all cores.
/// Throws Error, listing the entries at fault, and then leaves any earlier output as it was.
void translate_library(const fs::path &input, const fs::path &output, LibraryInfo info);

} // namespace nanocoat
