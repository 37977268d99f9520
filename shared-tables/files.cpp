#include "shared-tables/files.hpp"

#include "shared-tables/error.hpp"
#include "shared-tables/layout.hpp"
#include "shared-tables/limits.hpp"
#include "shared-tables/problems.hpp"
#include "shared-tables/read_log.hpp"
#include "shared-tables/zip_file.hpp"

#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

namespace nanocoat {
namespace {

void for_each_piece(const fs::path &path, const auto &visit) {
    ReadLog::note(path);
    std::ifstream in(path, std::ios::binary);
    std::array<char, size_t{1} << 16> piece;
    while (in.read(piece.data(), piece.size()).gcount() > 0)
        visit(std::string_view(piece.data(), static_cast<size_t>(in.gcount())));
    if (!in.eof())
        fail("{}: cannot read: {}", path.string(), std::strerror(errno));
}

/// A program or a zip of ours, which an earlier run may have put among the classes.
bool is_earlier_output(const fs::path &path) {
    std::string start(4, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    if (start != "PK\3\4")
        return start == "\177ELF";
    return ZipReader(path, limits::library_entry_count).find(index_path).has_value();
}

bool lies_in(const fs::path &file, const fs::path &folder) {
    const fs::path outer = fs::canonical(folder);
    const fs::path inner = fs::canonical(file);
    return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first == outer.end();
}

} // namespace

std::string read_file(const fs::path &path) {
    const auto check_size = [&](uint64_t size) {
        if (size > limits::entry_size)
            fail("{}: larger than the limit of {} MiB", path.string(), limits::entry_size / limits::mebibyte);
    };
    std::string contents;
    // A pipe or a device has no size.
    std::error_code unknown;
    if (const uint64_t size = fs::file_size(path, unknown); !unknown) {
        check_size(size);
        contents.reserve(size);
    }
    for_each_piece(path, [&](std::string_view piece) {
        check_size(contents.size() + piece.size());
        contents += piece;
    });
    return contents;
}

std::string fingerprint_of_file(const fs::path &path) {
    const std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t *)> state(XXH3_createState(), XXH3_freeState);
    XXH3_128bits_reset(state.get());
    for_each_piece(path, [&](std::string_view piece) { XXH3_128bits_update(state.get(), piece.data(), piece.size()); });
    const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

void write_file(const fs::path &path, std::string_view contents) {
    if (path.has_parent_path())
        fs::create_directories(path.parent_path());
    std::ofstream out(path, std::ios::binary);
    out << contents;
    out.close();
    if (!out)
        fail("{}: cannot write: {}", path.string(), std::strerror(errno));
}

void check_distinct_files(const fs::path &input, const fs::path &output) {
    std::error_code absent;
    if (fs::equivalent(input, output, absent) || (fs::is_directory(input) && fs::is_regular_file(output) &&
                                                  lies_in(output, input) && !is_earlier_output(output)))
        fail("{}: the output would overwrite an input", output.string());
}

void check_totals(const fs::path &input, uint64_t count, uint64_t size) {
    if (count > limits::entry_count)
        fail("{}: has more than the limit of {} entries", input.string(), limits::entry_count);
    if (size > limits::total_size)
        fail("{}: its entries are larger in all than the limit of {} MiB", input.string(),
             limits::total_size / limits::mebibyte);
}

FileSet read_folder(const fs::path &folder) {
    std::vector<fs::path> paths;
    uint64_t total = 0;
    for (const fs::directory_entry &entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
        if (!entry.is_regular_file())
            continue;
        paths.push_back(entry.path());
        check_totals(folder, paths.size(), total += std::min(entry.file_size(), limits::entry_size));
    }
    std::sort(paths.begin(), paths.end());
    FileSet files;
    Problems problems;
    for (const fs::path &path : paths)
        problems.attempt([&] { files[path.lexically_relative(folder).generic_string()] = read_file(path); });
    problems.report();
    return files;
}

fs::path find_program(const std::string &name) {
    const char *path = std::getenv("PATH");
    std::istringstream folders(path ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');)
        if (fs::path file = fs::path(folder) / name; ::access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file))
            return file;
    return {};
}

} // namespace nanocoat
