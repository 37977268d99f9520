// Java's arithmetic at merge time. An int is held sign-extended, and a float or double as its bits.
#pragma once

#include "aot/ir.hpp"
#include "shared-tables/model.hpp"

namespace nanocoat {

int64_t number_of(const ir::Operand &constant);

/// The link's value at that position.
int64_t number_of(const Link &link, size_t index = 0);

/// What a number becomes when a field or element of that descriptor holds it.
int64_t narrowed(char descriptor, int64_t number);

/// For Arithmetic, Convert and Compare. The second operand may be unused, but must not be zero if it divides.
int64_t evaluate(const ir::Instruction &instruction, int64_t first, int64_t second);

/// Whether a Branch takes its first target.
bool condition_holds(const ir::Instruction &branch, int64_t first, int64_t second);

uint32_t switch_target(const ir::Instruction &instruction, int64_t key);

} // namespace nanocoat
