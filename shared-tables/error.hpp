#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace nanocoat {

/// A problem with the user's input or machine. The message starts with the offending input.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <typename... Args> [[noreturn]] void fail(fmt::format_string<Args...> format, Args &&...args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// Throws one Error that lists the problems, so that a single run reports many. Returns if there are none.
void fail_if_any(const std::vector<std::string> &problems);

} // namespace nanocoat
