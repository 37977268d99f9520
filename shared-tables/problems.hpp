#pragma once

#include "shared-tables/error.hpp"

namespace nanocoat {

/// Gathers the errors of steps that do not depend on each other, so that one run reports them all.
class Problems {
public:
    void add(std::string message) { messages_.push_back(std::move(message)); }
    size_t count() const { return messages_.size(); }

    /// Runs the step, and keeps the Error that it throws, if any.
    template <typename Step> void attempt(const Step &step) {
        try {
            step();
        } catch (const Error &error) {
            add(error.what());
        }
    }

    /// Throws one Error that lists them, unless there are none.
    void report() const { fail_if_any(messages_); }

private:
    std::vector<std::string> messages_;
};

} // namespace nanocoat
