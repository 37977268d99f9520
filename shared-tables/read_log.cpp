#include "shared-tables/read_log.hpp"

#include <mutex>

namespace nanocoat {
namespace {

std::mutex log_mutex;
ReadLog *current = nullptr;

} // namespace

ReadLog::ReadLog() {
    const std::lock_guard lock(log_mutex);
    current = this;
}

ReadLog::~ReadLog() {
    const std::lock_guard lock(log_mutex);
    current = nullptr;
}

void ReadLog::note(const fs::path &file) {
    const std::lock_guard lock(log_mutex);
    if (current)
        current->files_.push_back(file);
}

} // namespace nanocoat
