#include "shared-tables/progress.hpp"

#include <mutex>
#include <vector>

namespace nanocoat {
namespace {

std::mutex steps_mutex;
std::vector<const Step *> open_steps;
unsigned step_count = 0;
StepWatcher end_watcher;

} // namespace

Step::Step(std::string text) : text_(std::move(text)) {
    const std::lock_guard lock(steps_mutex);
    number_ = ++step_count;
    open_steps.push_back(this);
}

Step::~Step() {
    const std::lock_guard lock(steps_mutex);
    std::erase(open_steps, this);
    if (end_watcher)
        end_watcher(*this);
}

void look_at_current_step(const StepWatcher &watcher) {
    const std::lock_guard lock(steps_mutex);
    if (!open_steps.empty())
        watcher(*open_steps.back());
}

void watch_ending_steps(StepWatcher watcher) {
    const std::lock_guard lock(steps_mutex);
    end_watcher = std::move(watcher);
}

} // namespace nanocoat
