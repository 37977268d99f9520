#pragma once

#include "aot/class_file.hpp"
#include "shared-tables/library_writer.hpp"

namespace nanocoat {

/// Verifies and translates every method, and adds the class and those that lowering makes to the library.
/// Throws Error, naming the method, if one does not verify.
void translate_class(ClassFile file, bool keep_local_names, LibraryWriter &library);

} // namespace nanocoat
