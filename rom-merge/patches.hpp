#pragma once

#include "rom-merge/classes.hpp"

namespace nanocoat {

/// The class that a class of the overlay patches, if it has a @Patch annotation.
std::optional<std::string> patched_class(const ClassRecord &record);

/// Gives the class the members of a record, as they stand.
void add_members(Class &type, const ClassRecord &record, LibraryReader *library);

/// Replaces and adds members as the patch's annotations say. Throws Error if one does not fit the class.
void apply_patch(Class &type, const ClassRecord &patch, LibraryReader *overlay);

} // namespace nanocoat
