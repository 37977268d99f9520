#include "rom-merge/jdk.hpp"

#include "aot/jar.hpp"
#include "aot/translator.hpp"
#include "rom-merge/cache.hpp"
#include "shared-tables/error.hpp"
#include "shared-tables/text.hpp"

#include <algorithm>
#include <sstream>

namespace nanocoat {
namespace {

std::string read_release_value(const fs::path &home, std::string_view key) {
    std::istringstream lines(fs::exists(home / "release") ? read_file(home / "release") : "");
    const std::string start = fmt::format("{}=\"", key);
    for (std::string line; std::getline(lines, line);)
        if (line.starts_with(start))
            return line.substr(start.size(), line.rfind('"') - start.size());
    return "";
}

/// Why the folder will not do, or nothing.
std::string objection_to(const fs::path &home) {
    const std::string version = read_release_value(home, "JAVA_VERSION");
    if (version.empty())
        return "not a JDK";
    if (version.substr(0, version.find_first_not_of("0123456789")) != std::to_string(java_release))
        return "Java " + version;
    return fs::exists(home / "jmods/java.base.jmod") ? "" : "it has no jmods folder";
}

/// A JDK that the user has named must do. Otherwise the first fitting one counts.
std::vector<fs::path> candidates(const fs::path &named) {
    if (!named.empty())
        return {named};
    std::vector<fs::path> homes;
    if (const char *home = std::getenv("JAVA_HOME"); home && *home != '\0') {
        homes.emplace_back(home);
        if (!fs::exists(homes[0] / "release"))
            return homes;
    }
    for (const char *name : {"javac", "java"})
        if (const fs::path program = find_program(name); !program.empty())
            homes.push_back(fs::canonical(program).parent_path().parent_path());
    std::error_code absent;
    if (!homes.empty())
        for (const fs::path &home : std::set<fs::path>(fs::directory_iterator("/usr/lib/jvm", absent), {}))
            homes.push_back(home);
    return homes;
}

fs::path find_home(const fs::path &named) {
    const std::vector<fs::path> homes = candidates(named);
    for (const fs::path &home : homes)
        if (objection_to(home).empty())
            return fs::canonical(home);
    const std::string found =
        homes.empty() ? "no JDK was found" : fmt::format("{}: {}", homes[0].string(), objection_to(homes[0]));
    fail("{0}. NanoCoat takes its class library from JDK {1}: install one (on Debian, openjdk-{1}-jdk-headless), "
         "or name it with --jdk or JAVA_HOME",
         found, java_release);
}

std::set<fs::path> jmods_of(const fs::path &home) {
    std::set<fs::path> files(fs::directory_iterator(home / "jmods"), {});
    std::erase_if(files, [](const fs::path &file) { return file.extension() != ".jmod"; });
    return files;
}

std::vector<std::string> classes_in_packages(const ZipReader &jmod, const std::vector<std::string> &packages) {
    std::vector<std::string> names;
    for (size_t i = 0; i < jmod.size(); i++) {
        const fs::path file = fs::path(jmod.name(i)).lexically_relative("classes");
        if (file.extension() == ".class" && std::ranges::count(packages, file.parent_path().string()) > 0)
            names.push_back(file.parent_path() / file.stem());
    }
    return names;
}

} // namespace

Jdk::Jdk(const fs::path &home) : home_(find_home(home)) {
    std::string key(translator_id());
    for (const fs::path &jmod : jmods_of(home_))
        key += stamp_of(jmod);
    const CacheEntry entry("jdk", "catalog", key);
    const fs::path catalog = entry.folder() / "catalog";
    if (!entry.is_whole(catalog)) {
        fs::remove_all(catalog);
        write_catalog(catalog);
        entry.seal(catalog);
    }
    read_catalog(catalog);
}

std::string Jdk::release_value(std::string_view key) const { return read_release_value(home_, key); }

fs::path Jdk::jmod_path(const std::string &module) const { return home_ / "jmods" / (module + ".jmod"); }

void Jdk::write_catalog(const fs::path &path) const {
    std::string text;
    const auto add = [&](std::string_view tag, std::vector<std::string> names) {
        for (std::string &name : names)
            name = c_string(name);
        text += format_record(tag, names);
    };
    for (const fs::path &jmod : jmods_of(home_)) {
        const ZipReader zip(jmod);
        const ModuleInfo info = parse_module_info(zip.read("classes/module-info.class"));
        add("MODULE", {jmod.stem().string()});
        add("PACKAGES", info.packages);
        add("EXPORTS", info.exports);
        add("OPENS", info.opens);
        add("CLASSES", classes_in_packages(zip, info.exports));
        for (const auto &[service, provider] : info.provides)
            add("PROVIDES", {service, provider});
    }
    write_file(path, text);
}

void Jdk::read_catalog(const fs::path &path) {
    std::string module;
    for (const Record &record : parse_records(read_file(path))) {
        if (record.tag == "MODULE")
            module = record.text(0);
        else if (record.tag == "EXPORTS")
            modules_[module].exports = record.arguments;
        else if (record.tag == "CLASSES")
            exported_classes_[module] = record.arguments;
        else if (record.tag == "OPENS")
            modules_[module].opens = record.arguments;
        else if (record.tag == "PROVIDES")
            modules_[module].provides.emplace_back(record.text(0), record.text(1));
        else if (record.tag == "PACKAGES")
            for (const std::string &package : modules_[module].packages = record.arguments)
                module_by_package_[package] = module;
    }
}

const std::string *Jdk::module_of_package(const std::string &package) const {
    const auto found = module_by_package_.find(package);
    return found == module_by_package_.end() ? nullptr : &found->second;
}

std::unique_ptr<LibraryReader> Jdk::open_module(const std::string &module) const {
    const fs::path jmod = jmod_path(module);
    const CacheEntry entry("jdk", module, fmt::format("{} {}", translator_id(), stamp_of(jmod)));
    return open_cached_library(entry, jmod, [&](const fs::path &zip) {
        translate_library(jmod, zip, {module, "release", "main", ""});
    });
}

} // namespace nanocoat
