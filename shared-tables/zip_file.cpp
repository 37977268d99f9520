#include "shared-tables/zip_file.hpp"

#include "shared-tables/error.hpp"

#include <zip.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>

namespace nanocoat {
namespace {

/// libzip passes every time stamp through the local zone. A fixed zone makes that reproducible and three times as fast.
class UtcZone {
public:
    UtcZone() {
        if (const char *zone = std::getenv("TZ"))
            previous_ = zone;
        setenv("TZ", "UTC0", 1);
        tzset();
    }
    UtcZone(const UtcZone &) = delete;
    UtcZone &operator=(const UtcZone &) = delete;
    ~UtcZone() {
        if (previous_)
            setenv("TZ", previous_->c_str(), 1);
        else
            unsetenv("TZ");
        tzset();
    }

private:
    std::optional<std::string> previous_;
};

/// The bytes in front of the archive: a jmod header or a launch script. Offsets in the archive may leave them out,
/// which shows as a gap between where the central directory claims to end and where the end record is.
uint64_t prefix_size(const fs::path &path) {
    constexpr uint64_t end_record_size = 22;
    const uint64_t file_size = fs::file_size(path);
    std::string tail(std::min(file_size, end_record_size + UINT16_MAX), '\0');
    std::ifstream in(path, std::ios::binary);
    in.seekg(static_cast<std::streamoff>(file_size - tail.size()));
    in.read(tail.data(), static_cast<std::streamsize>(tail.size()));
    const size_t record = tail.rfind("PK\5\6");
    if (record == std::string::npos || record + end_record_size > tail.size())
        return 0;
    const auto little_endian = [&](size_t at, size_t bytes) {
        uint64_t value = 0;
        while (bytes-- > 0)
            value = value << 8 | static_cast<uint8_t>(tail[at + bytes]);
        return value;
    };
    const size_t zip64 = tail.rfind("PK\6\6", record);
    const bool is_zip64 = zip64 != std::string::npos && zip64 + 76 == record;
    const uint64_t claimed = is_zip64 ? little_endian(zip64 + 40, 8) + little_endian(zip64 + 48, 8)
                                      : little_endian(record + 12, 4) + little_endian(record + 16, 4);
    const uint64_t actual = file_size - tail.size() + (is_zip64 ? zip64 : record);
    return actual > claimed ? actual - claimed : 0;
}

zip_t *open_archive(const fs::path &path, uint64_t start, int flags) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_file_create(path.c_str(), start, -1, &error);
    zip_t *archive = source ? zip_open_from_source(source, flags, &error) : nullptr;
    if (archive)
        return archive;
    zip_source_free(source);
    const std::string reason =
        zip_error_code_zip(&error) == ZIP_ER_NOZIP ? "not a zip file, or a truncated one" : zip_error_strerror(&error);
    zip_error_fini(&error);
    fail("{}: {}", path.string(), reason);
}

} // namespace

ZipReader::ZipReader(const fs::path &path) : path_(path), archive_(nullptr, zip_discard) {
    if (!fs::is_regular_file(path))
        fail("{}: {}", path.string(), fs::exists(path) ? "not a regular file" : "no such file");
    if (fs::is_empty(path))
        fail("{}: the file is empty", path.string());
    const UtcZone zone;
    archive_.reset(open_archive(path, prefix_size(path), ZIP_RDONLY));
}

size_t ZipReader::size() const { return static_cast<size_t>(zip_get_num_entries(archive_.get(), 0)); }

std::string_view ZipReader::name(size_t index) const { return zip_get_name(archive_.get(), index, ZIP_FL_ENC_RAW); }

std::optional<size_t> ZipReader::find(const std::string &name) const {
    const zip_int64_t index = zip_name_locate(archive_.get(), name.c_str(), 0);
    return index < 0 ? std::nullopt : std::optional(static_cast<size_t>(index));
}

std::string ZipReader::read(size_t index) const {
    zip_stat_t status;
    zip_stat_index(archive_.get(), index, 0, &status);
    if (status.size > largest_entry)
        fail("{}: {}: larger than the limit of {} MiB", path_.string(), name(index), largest_entry >> 20);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> file(zip_fopen_index(archive_.get(), index, 0),
                                                                  zip_fclose);
    if (!file)
        fail("{}: {}: {}", path_.string(), name(index), zip_strerror(archive_.get()));
    std::string contents(status.size, '\0');
    const zip_int64_t got = zip_fread(file.get(), contents.data(), contents.size());
    // libzip compares the checksum only on a read that meets the end.
    char beyond = 0;
    const zip_int64_t more = got < 0 ? got : zip_fread(file.get(), &beyond, 1);
    if (more < 0)
        fail("{}: {}: {}", path_.string(), name(index), zip_file_strerror(file.get()));
    if (more > 0 || static_cast<uint64_t>(got) != status.size)
        fail("{}: {}: its size differs from the one in the zip's directory", path_.string(), name(index));
    return contents;
}

std::string ZipReader::read(const std::string &name) const {
    const std::optional<size_t> index = find(name);
    if (!index)
        fail("{}: {} is missing", path_.string(), name);
    return read(*index);
}

void write_zip(const fs::path &path, const FileSet &files) {
    constexpr time_t fixed_time = 946684800; // 2000-01-01
    constexpr size_t worth_deflating = 512;  // Below this, deflate costs time and saves next to nothing.
    constexpr zip_uint32_t fastest = 1;
    const UtcZone zone;
    if (path.has_parent_path())
        fs::create_directories(path.parent_path());
    std::unique_ptr<zip_t, void (*)(zip_t *)> archive(open_archive(path, 0, ZIP_CREATE | ZIP_TRUNCATE), zip_discard);
    const auto check = [&](bool succeeded) {
        if (!succeeded)
            fail("{}: cannot write: {}", path.string(), zip_strerror(archive.get()));
    };
    for (const auto &[name, contents] : files) {
        zip_source_t *source = zip_source_buffer(archive.get(), contents.data(), contents.size(), 0);
        const zip_int64_t added = zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
        check(added >= 0);
        const auto index = static_cast<zip_uint64_t>(added);
        const bool deflate = contents.size() >= worth_deflating;
        zip_set_file_compression(archive.get(), index, deflate ? ZIP_CM_DEFLATE : ZIP_CM_STORE, deflate ? fastest : 0);
        zip_file_set_mtime(archive.get(), index, fixed_time, 0);
    }
    check(zip_close(archive.get()) == 0);
    std::ignore = archive.release(); // zip_close has freed it.
}

} // namespace nanocoat
