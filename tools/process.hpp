#pragma once

#include "shared-tables/files.hpp"

#include <vector>

namespace nanocoat {

/// Runs a program from the PATH with its output in the log file, and returns whether it succeeded.
bool run_logged(std::vector<std::string> command, const fs::path &log);

/// Turns this process into the program.
[[noreturn]] void become(std::vector<std::string> command);

} // namespace nanocoat
