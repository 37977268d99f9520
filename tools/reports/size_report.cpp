// Gives each of the program's bytes to a method, a class, a resource or a table. report.html draws that.
#include "tools/reports/size_report.hpp"

#include "tools/reports/elf_sizes.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include <unordered_map>

namespace nanocoat {
namespace {

using nlohmann::json;

uint64_t sum(const json &items, const char *key) {
    uint64_t total = 0;
    for (const json &item : items)
        total += item.at(key).get<uint64_t>();
    return total;
}

/// Adds `bytes` to each method, and returns the parts that belong to none.
std::vector<ElfPart> give_to_methods(std::vector<ElfPart> parts, json &methods) {
    std::unordered_map<std::string, json *> by_name;
    for (json &method : methods) {
        method["bytes"] = 0;
        if (method.contains("linkerName"))
            by_name[method["linkerName"]] = &method;
        for (const char *key : {"linkerName", "symbol", "fragment"})
            method.erase(key);
    }
    std::erase_if(parts, [&](const ElfPart &part) {
        // The compiler names a function's copies and pieces with suffixes, such as .cold and .constprop.0.
        for (size_t end = part.symbol.size(); end != std::string::npos && end > 0;
             end = part.symbol.rfind('.', end - 1)) {
            if (const auto found = by_name.find(part.symbol.substr(0, end)); found != by_name.end()) {
                json &bytes = found->second->at("bytes");
                bytes = bytes.get<uint64_t>() + part.size;
                return true;
            }
        }
        return false;
    });
    return parts;
}

/// Takes the bytes out of those of the symbols that start with one of the names.
void take(std::vector<ElfPart> &parts, uint64_t bytes, std::initializer_list<std::string_view> names) {
    for (ElfPart &part : parts) {
        for (const std::string_view name : names) {
            const uint64_t taken =
                part.symbol.substr(0, part.symbol.find('.')) == name ? std::min(bytes, part.size) : 0;
            part.size -= taken;
            bytes -= taken;
        }
    }
}

} // namespace

std::string size_report(const fs::path &program, const std::string &inventory, const fs::path &data_folder) {
    json data = json::parse(inventory);
    std::vector<ElfPart> others = give_to_methods(read_elf_parts(program), data.at("methods"));
    take(others, sum(data.at("resources"), "bytes"), {"nc_metadata"});
    take(others, sum(data.at("classes"), "objectBytes"), {"nc_image", "nc_constant_image", "nc_variable_image"});
    data["others"] = json::array();
    for (const ElfPart &part : others)
        data["others"].push_back(
            {{"section", part.section}, {"symbol", part.symbol}, {"bytes", part.size}, {"isCode", part.is_code}});
    data["name"] = program.filename();
    data["fileBytes"] = fs::file_size(program);

    std::string text = data.dump(-1, ' ', false, json::error_handler_t::replace);
    // So that no name can end the script element that holds it.
    boost::replace_all(text, "<", "\\u003c");
    return boost::replace_first_copy(read_file(data_folder / "report.html"), "@DATA@", text);
}

} // namespace nanocoat
