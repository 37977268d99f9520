#pragma once

#include "aot/module_info.hpp"
#include "shared-tables/library_reader.hpp"

namespace nanocoat {

/// The installed JDK whose class library goes into ROMs. Its modules are translated on first need, into the cache.
class Jdk {
public:
    /// With an empty path, looks at JAVA_HOME, the PATH and then the system's folder of JDKs.
    /// Throws Error, saying what to install, if there is no JDK of the right version.
    explicit Jdk(const fs::path &home);

    const fs::path &home() const { return home_; }
    /// A value from the JDK's `release` file, such as JAVA_VERSION.
    std::string release_value(std::string_view key) const;
    const std::map<std::string, ModuleInfo> &modules() const { return modules_; }
    /// The classes of a module's exported packages. It need not be translated for this.
    const std::vector<std::string> &exported_classes(const std::string &module) const {
        return exported_classes_.at(module);
    }
    /// Null if no module has the package.
    const std::string *module_of_package(const std::string &package) const;

    std::unique_ptr<LibraryReader> open_module(const std::string &module) const;

private:
    fs::path jmod_path(const std::string &module) const;
    void write_catalog(const fs::path &path) const;
    void read_catalog(const fs::path &path);

    fs::path home_;
    std::map<std::string, ModuleInfo> modules_;
    std::map<std::string, std::vector<std::string>> exported_classes_;
    std::unordered_map<std::string, std::string> module_by_package_;
};

} // namespace nanocoat
