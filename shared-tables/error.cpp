#include "shared-tables/error.hpp"

#include <algorithm>

namespace nanocoat {

void fail_if_any(const std::vector<std::string> &problems) {
    constexpr size_t most_shown = 20;
    if (problems.empty())
        return;
    std::string message = problems.front();
    for (size_t i = 1; i < std::min(problems.size(), most_shown); i++)
        message += "\n" + problems[i];
    if (problems.size() > most_shown)
        message += fmt::format("\n... and {} more", problems.size() - most_shown);
    throw Error(message);
}

} // namespace nanocoat
