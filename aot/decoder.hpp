#pragma once

#include "aot/bytecode.hpp"
#include "aot/constant_pool.hpp"
#include "aot/lowering.hpp"

namespace nanocoat {

/// Decodes a Code attribute. Whatever the JVM would link dynamically becomes a call to a method that `lowering` makes.
Code decode_code(ByteReader attribute, const ConstantPool &pool, Lowering &lowering);

} // namespace nanocoat
