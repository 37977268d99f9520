#include "rom-merge/tree_output.hpp"

#include "shared-tables/error.hpp"
#include "shared-tables/zip_file.hpp"

#include <set>
#include <sstream>

namespace nanocoat {
namespace {

/// Lists the files that the merger wrote, which also marks the folder as its own.
constexpr const char *list_name = "rom-files.txt";

std::set<std::string> read_list(const fs::path &folder) {
    std::set<std::string> names;
    std::istringstream lines(fs::exists(folder / list_name) ? read_file(folder / list_name) : "");
    for (std::string line; std::getline(lines, line);)
        if (!line.empty() && !line.starts_with('/') && line.find("..") == std::string::npos)
            names.insert(line);
    return names;
}

void write_list(const fs::path &folder, const std::set<std::string> &names) {
    std::string text;
    for (const std::string &name : names)
        text += name + "\n";
    write_file(folder / "rom-files.new", text);
    fs::rename(folder / "rom-files.new", folder / list_name);
}

bool is_up_to_date(const fs::path &path, const std::string &contents) {
    std::error_code absent;
    return fs::file_size(path, absent) == contents.size() && read_file(path) == contents;
}

void remove_with_empty_parents(const fs::path &folder, fs::path relative) {
    std::error_code not_empty;
    while (!relative.empty() && fs::remove(folder / relative, not_empty))
        relative = relative.parent_path();
}

} // namespace

void check_tree_output(const fs::path &output) {
    if (output.extension() == ".zip" || !fs::exists(output))
        return;
    if (!fs::is_directory(output))
        fail("{}: exists, and is not a folder", output.string());
    if (!fs::is_empty(output) && !fs::exists(output / list_name))
        fail("{}: this folder is not empty, and is not a ROM tree: choose another", output.string());
}

void write_tree(const fs::path &output, const FileSet &files) {
    check_tree_output(output);
    if (output.extension() == ".zip")
        return write_zip(output, files);
    std::set<std::string> old_names = read_list(output);
    std::set<std::string> new_names;
    for (const auto &[name, contents] : files)
        new_names.insert(new_names.end(), name);
    // Should this run be cut short, the next one knows all that either has written.
    old_names.insert(new_names.begin(), new_names.end());
    write_list(output, old_names);
    for (const auto &[name, contents] : files)
        if (!is_up_to_date(output / name, contents))
            write_file(output / name, contents);
    for (const std::string &name : old_names)
        if (!new_names.contains(name))
            remove_with_empty_parents(output, name);
    write_list(output, new_names);
}

} // namespace nanocoat
