#pragma once

#include "tools/command_line.hpp"

namespace nanocoat {

/// `nanocoat test`, with the arguments that follow the command.
int test_port(Arguments arguments);

} // namespace nanocoat
