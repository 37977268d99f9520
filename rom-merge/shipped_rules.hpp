#pragma once

#include "rom-merge/keep_pattern.hpp"

namespace nanocoat {

/// What the library's own metadata for other tools says is used by reflection: GraalVM's, in META-INF/native-image/,
/// and ProGuard's, in META-INF/proguard/. Throws Error if a file is malformed.
std::vector<KeepPattern> read_shipped_rules(LibraryReader &library);

/// The classes that a file in META-INF/services/ lists, in internal form.
std::vector<std::string> parse_service_file(std::string_view text);

} // namespace nanocoat
