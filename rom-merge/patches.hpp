#pragma once

#include "rom-merge/classes.hpp"

namespace nanocoat {

/// What getContents is renamed to in the JDK's bundles of locale data. As code they would take most of a program's
/// build time, so the merger runs the method, and the overlay's PackedBundles reads its result from a resource.
constexpr std::string_view packed_contents = "packedContents";

/// The class that a class of the overlay patches, if it has a @Patch annotation.
std::optional<std::string> patched_class(const ClassRecord &record);

/// Gives the class the members of a record, as they stand.
void add_members(Class &type, const ClassRecord &record, LibraryReader *library);

/// Replaces and adds members as the patch's annotations say. Throws Error if one does not fit the class.
void apply_patch(Class &type, const ClassRecord &patch, LibraryReader *overlay);

} // namespace nanocoat
