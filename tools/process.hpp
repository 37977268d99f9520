#pragma once

#include "shared-tables/files.hpp"

#include <optional>
#include <vector>

namespace nanocoat {

/// Runs a program from the PATH with its output in the log file, and returns whether it succeeded.
bool run_logged(std::vector<std::string> command, const fs::path &log);

/// Runs a program from the PATH on our own console. Returns its exit code, or nothing if a signal ended it.
std::optional<int> run_attached(std::vector<std::string> command);

/// Turns this process into the program.
[[noreturn]] void become(std::vector<std::string> command);

} // namespace nanocoat
