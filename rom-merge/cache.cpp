#include "rom-merge/cache.hpp"

#include "shared-tables/error.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

namespace nanocoat {

fs::path cache_folder() {
    if (const char *cache = std::getenv("XDG_CACHE_HOME"); cache && fs::path(cache).is_absolute())
        return fs::path(cache) / "nanocoat";
    if (const char *home = std::getenv("HOME"); home && *home != '\0')
        return fs::absolute(home) / ".cache/nanocoat";
    fail("there is no folder for the cache: set XDG_CACHE_HOME or HOME");
}

std::string_view translator_id() { return NANOCOAT_TRANSLATOR_ID; }

CacheLock::CacheLock(const fs::path &entry) {
    constexpr mode_t read_and_write = 0666;
    fs::create_directories(entry.parent_path());
    const std::string path = entry.string() + ".lock";
    descriptor_ = open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, read_and_write);
    if (descriptor_ < 0 || flock(descriptor_, LOCK_EX) != 0)
        fail("{}: cannot lock: {}", path, std::strerror(errno));
}

CacheLock::~CacheLock() { close(descriptor_); }

} // namespace nanocoat
