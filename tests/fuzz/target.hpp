// A target includes this, and defines `fuzz`. It may refuse its input by throwing Error. Any other exception, a
// sanitizer's report, a leak, a long wait or much memory is a fault. seeds/NAME.sh makes its first inputs.
#pragma once

#include "shared-tables/error.hpp"
#include "shared-tables/files.hpp"

#include <unistd.h>

namespace nanocoat {

void fuzz(std::string_view input);

/// For the parsers that take a path.
inline fs::path scratch_path(const fs::path &name) {
    static const struct Folder {
        fs::path path = fs::temp_directory_path() / fmt::format("nanocoat-fuzz-{}", getpid());
        ~Folder() {
            std::error_code ignored;
            fs::remove_all(path, ignored);
        }
    } folder;
    return folder.path / name;
}

inline fs::path scratch_file(const fs::path &name, std::string_view contents) {
    write_file(scratch_path(name), contents);
    return scratch_path(name);
}

/// Runs a step whose refusal need not end the input's turn.
inline void tolerating(const auto &step) {
    try {
        step();
    } catch (const Error &) { // NOLINT(bugprone-empty-catch)
    }
}

} // namespace nanocoat

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    nanocoat::tolerating([&] { nanocoat::fuzz({reinterpret_cast<const char *>(data), size}); });
    return 0;
}
