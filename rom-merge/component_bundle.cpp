// A bundle is the mark, its size and fingerprint, and then files, each with the sizes of its name and contents first.
// The mark finds it in an object of any format, and in an archive.
#include "rom-merge/component_bundle.hpp"

#include "rom-merge/archive.hpp"
#include "shared-tables/problems.hpp"
#include "shared-tables/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace nanocoat {
namespace {

constexpr std::string_view mark = "\177NanoCoat component 1\n";
constexpr size_t size_digits = 12;

/// The lists of options that a component keeps.
constexpr std::array<std::pair<const char *, std::vector<std::string> MergeOptions::*>, 3> kept_options = {
    {{"keep/", &MergeOptions::keep}, {"locale/", &MergeOptions::locales}, {"define/", &MergeOptions::properties}}};

std::string sized(std::string_view bytes) { return fmt::format("{:0{}}{}", bytes.size(), size_digits, bytes); }

std::string numbered(std::string_view prefix, size_t number) { return fmt::format("{}{:04}", prefix, number); }

[[noreturn]] void fail_as_damaged(const std::string &origin) {
    fail("{}: the component in it is damaged: build it again", origin);
}

std::string_view take_sized(std::string_view &rest, const std::string &origin) {
    size_t size = 0;
    const std::string_view digits = rest.substr(0, size_digits);
    if (digits.size() < size_digits ||
        std::from_chars(digits.data(), digits.data() + digits.size(), size).ec != std::errc() ||
        size > rest.size() - size_digits)
        fail_as_damaged(origin);
    const std::string_view bytes = rest.substr(size_digits, size);
    rest.remove_prefix(size_digits + size);
    return bytes;
}

std::vector<FileSet> bundles_in(std::string_view rest, const std::string &origin) {
    std::vector<FileSet> bundles;
    for (size_t start = 0; (start = rest.find(mark)) != std::string_view::npos;) {
        rest.remove_prefix(start + mark.size());
        std::string_view contents = take_sized(rest, origin);
        if (take_sized(rest, origin) != fingerprint(contents))
            fail_as_damaged(origin);
        for (FileSet &files = bundles.emplace_back(); !contents.empty();) {
            const std::string name(take_sized(contents, origin));
            files[name] = take_sized(contents, origin);
        }
    }
    return bundles;
}

/// By the rest of their names.
FileSet files_under(const FileSet &files, const std::string &prefix) {
    FileSet found;
    for (auto at = files.lower_bound(prefix); at != files.end() && at->first.starts_with(prefix); ++at)
        found[at->first.substr(prefix.size())] = at->second;
    return found;
}

void add_library(LibraryReader &library, size_t number, FileSet &bundle) {
    const LibraryWriter writer = copy_of(library);
    bundle[numbered("module/", number)] = library.info().module;
    for (const FileSet &files : {writer.sources(), writer.index()})
        for (const auto &[path, contents] : files)
            bundle[numbered("library/", number) + "/" + path] = contents;
}

/// The image has one class of each name, which must then suit both.
void check_same_classes(LibraryReader &library, const ClassPath::Libraries &others, const std::string &origin) {
    Problems problems;
    for (const std::string &name : library.class_names()) {
        const auto other =
            std::ranges::find_if(others, [&](const auto &each) { return each->class_names().contains(name); });
        if (other != others.end() && summary_of(library.read_class(name)) != summary_of((*other)->read_class(name)))
            problems.add(fmt::format("{}: has another version of the class {} than {} has", origin, dotted(name),
                                     (*other)->path().string()));
    }
    problems.report();
}

} // namespace

UnpackedComponents::UnpackedComponents(MergeOptions &options, ClassPath::Libraries &libraries) {
    for (const std::string &path : std::exchange(options.natives, {})) {
        const bool is_binary = (path.ends_with(".o") || path.ends_with(".a")) && fs::is_regular_file(path);
        const std::vector<FileSet> bundles = is_binary ? bundles_in(read_file(path), path) : std::vector<FileSet>();
        // An archive may have other members. The linker has no use for the component's, as the ROM defines its symbols.
        if (bundles.empty() || path.ends_with(".a"))
            options.natives.push_back(path);
        for (const FileSet &bundle : bundles)
            unpack(bundle, path, options, libraries);
    }
}

void UnpackedComponents::unpack(const FileSet &bundle, const std::string &origin, MergeOptions &options,
                                ClassPath::Libraries &libraries) {
    const fs::path folder = folders_.emplace_back().path();
    const auto inside = [&](const fs::path &name) {
        if (name.is_absolute() || std::ranges::count(name, "..") > 0)
            fail_as_damaged(origin);
        return folder / name;
    };
    ClassPath::Libraries own;
    for (const auto &[number, module] : files_under(bundle, "module/")) {
        const fs::path zip = folder / numbered("library", own.size());
        write_zip(zip, files_under(bundle, "library/" + number + "/"));
        check_same_classes(*own.emplace_back(std::make_unique<LibraryReader>(zip, origin)), libraries, origin);
    }
    std::ranges::move(own, std::back_inserter(libraries));
    for (const auto &[name, contents] : files_under(bundle, "tree/"))
        write_file(inside(name), contents);
    for (const auto &[number, name] : files_under(bundle, "native/"))
        options.natives.push_back(inside(name));
    for (const auto &[prefix, list] : kept_options) {
        const FileSet values = files_under(bundle, prefix);
        // The application's own come later, and so count.
        for (auto value = values.rbegin(); value != values.rend(); ++value)
            (options.*list).insert((options.*list).begin(), value->second);
    }
    for (const auto &[number, top_file] : files_under(bundle, "top/")) {
        const NescFiles files = [all = files_under(bundle, "wiring/" + number + "/")](const std::string &name) {
            return all.contains(name) ? std::optional(all.at(name)) : std::nullopt;
        };
        options.wirings.push_back({fmt::format("{}({})", origin, top_file), origin, top_file, files,
                                   files_under(bundle, "separator/")[number]});
    }
}

std::string pack_component(const MergeOptions &options, const ClassPath::Libraries &libraries,
                           const std::vector<NativeFile> &natives, const std::vector<BundledWiring> &wirings) {
    FileSet bundle;
    for (size_t i = 0; i < libraries.size(); i++)
        add_library(*libraries[i], i, bundle);
    for (size_t i = 0; i < natives.size(); i++) {
        bundle[numbered("native/", i)] = natives[i].path;
        for (const auto &[path, contents] : natives[i].files)
            bundle["tree/" + path] = contents;
    }
    for (const auto &[prefix, list] : kept_options)
        for (size_t i = 0; i < (options.*list).size(); i++)
            bundle[numbered(prefix, i)] = (options.*list)[i];
    for (size_t i = 0; i < wirings.size(); i++) {
        bundle[numbered("top/", i)] = wirings[i].top_file;
        bundle[numbered("separator/", i)] = wirings[i].separator;
        for (const auto &[name, contents] : wirings[i].files)
            bundle[numbered("wiring/", i) + "/" + name] = contents;
    }
    std::string contents;
    for (const auto &[name, file] : bundle)
        contents += sized(name) + sized(file);
    return std::string(mark) + sized(contents) + sized(fingerprint(contents));
}

} // namespace nanocoat
