#pragma once

#include "rom-merge/analysis.hpp"

namespace nanocoat {

/// Takes the instance fields that nothing reads out of their objects, those of the image included, and closes the gaps.
/// The classes are in pre-order.
void drop_unread_fields(Analysis &analysis, const std::vector<Class *> &classes);

/// No field lies at offset 0, where the header is.
inline bool is_dropped(const Field &field) { return !field.is_static() && field.offset == 0; }

} // namespace nanocoat
