#include "shared-tables/layout.hpp"

#include "shared-tables/error.hpp"
#include "shared-tables/text.hpp"

#include <algorithm>

namespace nanocoat {

std::string entry_name(std::string_view kind, std::string_view content) {
    return fmt::format("{}_{}", kind, fingerprint(content));
}

std::string entry_path(std::string_view entry) { return fmt::format("shared/{}/{}.c", entry.substr(0, 4), entry); }

std::string library_folder(const LibraryInfo &info) {
    return fmt::format("lib/{}/{}/{}", info.clutter, info.source_set, info.module);
}

std::string class_stem(std::string_view class_name) {
    std::string simple = identifier_part(class_name.substr(class_name.rfind('/') + 1), 32);
    if (simple.empty() || (simple[0] >= '0' && simple[0] <= '9'))
        simple.insert(0, "_");
    return simple + "_" + fingerprint(class_name).substr(0, 16);
}

std::string safe_name(std::string_view text) {
    std::string name = identifier_part(text, 64);
    for (size_t i = 1; i < name.size(); i++)
        if (text[i] == '-' || text[i] == '+' || (text[i] == '.' && i + 1 < name.size()))
            name[i] = text[i];
    return name.empty() ? "_" : name;
}

void check_library_info(const LibraryInfo &info) {
    if (safe_name(info.module) != info.module)
        fail("\"{}\" cannot be a module name: use up to 64 ASCII letters, digits and _ . + -", info.module);
    if (std::ranges::count(clutter_levels, info.clutter) == 0)
        fail("\"{}\" is not a clutter level: use release or debug", info.clutter);
    if (std::ranges::count(source_sets, info.source_set) == 0)
        fail("\"{}\" is not a source set: use main, test or testFixtures", info.source_set);
}

} // namespace nanocoat
