#pragma once

#include <string>
#include <vector>

namespace nanocoat {

/// What a module-info.class declares. Classes and packages are in internal form.
struct ModuleInfo {
    std::vector<std::string> packages;
    /// Exported, and opened, to all modules.
    std::vector<std::string> exports;
    std::vector<std::string> opens;
    /// Each is a service and one of its providers.
    std::vector<std::pair<std::string, std::string>> provides;
};

ModuleInfo parse_module_info(std::string_view class_file);

} // namespace nanocoat
