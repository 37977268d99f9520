#include "rom-merge/entry_header.hpp"

#include "rom-merge/entry_functions.hpp"
#include "rom-merge/words.hpp"
#include "shared-tables/text.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

namespace nanocoat {
namespace {

/// The members of nanocoat_functions.
constexpr std::array api_functions = {"retain", "release",    "new_array", "length",    "elements", "get",
                                      "set",    "new_string", "text",      "exception", "raise",    "raise_object"};

std::string for_each_function(std::string_view format, const std::string &symbol) {
    std::string text;
    for (const char *function : api_functions)
        text += fmt::format(fmt::runtime(format), function, symbol);
    return text;
}

std::string api_names(const std::string &name) {
    const std::string symbol = api_symbol(name);
    return fmt::format(
        "extern const nanocoat_functions {0};\n\n"
        "/* A file that includes the headers of two libraries must say whose function it means. */\n"
        "#ifndef NANOCOAT_HAS_LIBRARY\n#define NANOCOAT_HAS_LIBRARY\n{1}#else\n{2}#endif\n\n",
        symbol, for_each_function("#define nanocoat_{0} ({1}.{0})\n", symbol),
        for_each_function("#undef nanocoat_{0}\n#define nanocoat_{0} write_LIBRARY_nanocoat_dot_{0}\n", ""));
}

/// Its own header declares such a function, with types that may differ from ours in sign or constness.
bool is_in_c_library(const Entry &entry) {
    static void *const math_and_c = dlopen("libm.so.6", RTLD_LAZY);
    return !entry.c_provider && dlsym(math_and_c, entry.c_name.c_str());
}

std::string declaration_of(const Entry &entry) {
    const Method *method = entry.java_provider           ? entry.java_provider
                           : !entry.java_callers.empty() ? entry.java_callers[0]
                                                         : nullptr;
    // A Java name may hold a star, but none that a slash follows.
    return fmt::format("{}{};\n",
                       method ? fmt::format("/* {} {} */\n", display_type(method->type.result), method->display_name())
                              : "",
                       c_prototype(entry, entry.c_name));
}

} // namespace

std::string api_symbol(const std::string &name) {
    return (std::isdigit(static_cast<unsigned char>(name[0])) ? "_" : "") + identifier_part(name, name.size()) +
           "_nanocoat";
}

std::string write_struct_declarations(const EntryTable &table) {
    std::set<std::string> lines;
    for (const auto &[name, entry] : table.entries())
        for (const std::string &type : entry.c_types)
            for (const std::vector<std::string> words = words_of(type); const std::string &word : words)
                // A type without a tag is spelled as void, so a tag follows.
                if (word == "struct" || word == "union")
                    lines.insert(fmt::format("{} {};\n", word, *std::next(&word)));
    return fmt::format("{}", fmt::join(lines, ""));
}

std::string write_entry_header(const EntryTable &table, const std::string &name, ProductKind kind,
                               const std::string &api) {
    std::string exports;
    std::string imports;
    for (const auto &[key, entry] : table.entries()) {
        if (entry.is_exported)
            exports += declaration_of(entry);
        else if (entry.is_external && entry.is_in_c() && !entry.is_for_jni && !is_in_c_library(entry))
            imports += declaration_of(entry);
    }

    return fmt::format("{0}{1}. */\n#ifndef NANOCOAT_ENTRIES_{2}\n#define NANOCOAT_ENTRIES_{2}\n\n{3}\n"
                       "#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{4}{5}"
                       "/* What the ROM defines. */\n\n{6}\n/* What it calls, and C must define. */\n\n{7}\n"
                       "#ifdef __cplusplus\n}}\n#endif\n\n#endif\n",
                       header_banner, name, api_symbol(name), api, is_library(kind) ? api_names(name) : "",
                       write_struct_declarations(table), exports, imports);
}

std::string write_api_table(const std::string &name) {
    return fmt::format("NC_EXPORTED const nanocoat_functions {} = {{\n{}}};\n\n", api_symbol(name),
                       for_each_function("    .{0} = nanocoat_{0},\n", ""));
}

} // namespace nanocoat
