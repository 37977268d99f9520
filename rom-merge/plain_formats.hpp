#pragma once

#include "rom-merge/analysis.hpp"

#include <span>

namespace nanocoat {

/// If the call is of String.format or its kin, binds it to the overlay's PlainFormats for as long as its format is
/// known and simple, and otherwise to the method that it names. The operands include the receiver.
void choose_formatter(Analysis &analysis, Slot &call, std::span<const Value> operands);

} // namespace nanocoat
