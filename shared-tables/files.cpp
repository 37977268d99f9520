#include "shared-tables/files.hpp"

#include "shared-tables/error.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

namespace nanocoat {

std::string read_file(const fs::path &path) {
    std::ifstream in(path, std::ios::binary);
    if (!in)
        fail("{}: cannot read: {}", path.string(), std::strerror(errno));
    std::ostringstream contents;
    contents << in.rdbuf();
    return std::move(contents).str();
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
    if (fs::equivalent(input, output, absent))
        fail("{}: the output would overwrite an input", output.string());
}

FileSet read_folder(const fs::path &folder) {
    FileSet files;
    for (const fs::directory_entry &entry : fs::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            files[entry.path().lexically_relative(folder).generic_string()] = read_file(entry.path());
    return files;
}

} // namespace nanocoat
