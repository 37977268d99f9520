#pragma once

#include "shared-tables/files.hpp"

namespace nanocoat {

/// $XDG_CACHE_HOME/nanocoat, or ~/.cache/nanocoat.
fs::path cache_folder();

/// Differs between any two builds of NanoCoat that might translate a JAR differently. Part of every cache key.
std::string_view translator_id();

/// Holds other NanoCoat processes off a cache entry for as long as it lives.
class CacheLock {
public:
    explicit CacheLock(const fs::path &entry);
    CacheLock(const CacheLock &) = delete;
    CacheLock &operator=(const CacheLock &) = delete;
    ~CacheLock();

private:
    int descriptor_;
};

} // namespace nanocoat
