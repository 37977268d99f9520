#include "rom-merge/native_table.hpp"

#include "rom-merge/entry_functions.hpp"
#include "shared-tables/error.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace nanocoat {
namespace {

const std::vector<std::string> wide_results = {"int64_t", "uint64_t", "long"};

bool is_wide(EntryType type) { return type == EntryType::Long || type == EntryType::Double; }

bool returns_wide(const Entry &entry) {
    return entry.signature ? is_wide(entry.signature->result)
                           : std::ranges::count(wide_results, entry.c_provider->result) > 0;
}

std::vector<std::string> c_results_for(const std::optional<EntrySignature> &signature) {
    if (!signature)
        return {"Cell", "void", "int64_t", "uint64_t", "long"};
    if (signature->result == EntryType::Void)
        return {"Cell", "void"};
    return is_wide(signature->result) ? wide_results : std::vector<std::string>{"Cell"};
}

int cells_of(const std::vector<EntryType> &types) {
    return static_cast<int>(std::ssize(types) + std::ranges::count_if(types, is_wide));
}

std::string id_text(uint16_t id) { return fmt::format("{}::{}", id >> 8, id & UINT8_MAX); }

/// How to read a value from the parameters at {}, and how to return {}.
struct CellPassing {
    std::string_view in;
    std::string_view out;
};

CellPassing cell_passing_of(EntryType type) {
    switch (type) {
    case EntryType::Void:
        return {"", "({}, nullCell)"};
    case EntryType::Bool:
    case EntryType::Int:
        return {"params[{}].ival", "nc_scode_int_cell((uint32_t){})"};
    case EntryType::Long:
        return {"(int64_t)nc_scode_wide(params + {})", "{}"};
    case EntryType::Float:
        return {"params[{}].fval", "nc_scode_float_cell({})"};
    case EntryType::Double:
        return {"nc_scode_double(nc_scode_wide(params + {}))", "(int64_t)nc_scode_double_bits({})"};
    default:
        return {"params[{}].aval", "nc_scode_address_cell({})"};
    }
}

/// It has the native's usual name, so that C code can call it as it would any other.
std::string java_adapter(const Entry &entry) {
    std::vector<std::string> arguments;
    int cell = 0;
    for (const EntryType type : entry.signature->parameters) {
        arguments.push_back(fmt::format(fmt::runtime(cell_passing_of(type).in), cell));
        cell += cells_of({type});
    }
    return fmt::format("{3};\n{0} {1}(SedonaVM *vm, NC_UNUSED Cell *params) {{\n    fflush(stdout);\n"
                       "    const {0} result = {2};\n    if (nc_report_pending())\n        nc_scode_fail(vm, "
                       "ERR_NATIVE_EXCEPTION, 0);\n"
                       "    return result;\n}}\n",
                       returns_wide(entry) ? "int64_t" : "Cell", entry.c_name,
                       fmt::format(fmt::runtime(cell_passing_of(entry.signature->result).out),
                                   fmt::format("{}({})", function_for_c(entry), fmt::join(arguments, ", "))),
                       c_prototype(entry, function_for_c(entry)));
}

/// Adds what must come before the table, and returns what stands in it.
std::string table_element(const Entry &entry, std::string &text) {
    if (entry.java_provider) {
        text += java_adapter(entry);
    } else if (entry.c_provider->result == "void") {
        // On some processors, a function that returns a Cell finds its parameters in other places.
        text += fmt::format("void {0}(SedonaVM *, Cell *);\nstatic Cell call_{0}(SedonaVM *vm, Cell *params) {{\n"
                            "    {0}(vm, params);\n    return nullCell;\n}}\n",
                            entry.c_name);
        return "call_" + entry.c_name;
    } else {
        text += fmt::format("{} {}(SedonaVM *, Cell *);\n", returns_wide(entry) ? "int64_t" : "Cell", entry.c_name);
    }
    return returns_wide(entry) ? "(NativeMethod)(nc_scode_function)" + entry.c_name : entry.c_name;
}

} // namespace

std::string c_name_of(const KitNative &native) {
    return boost::replace_first_copy(boost::replace_first_copy(native.name, "::", "_"), ".", "_");
}

NativeTable::NativeTable(const std::vector<KitNative> &natives, const Platform &platform, EntryTable &entries) {
    std::vector<std::string> problems;
    for (const KitNative &native : natives) {
        const bool is_patched = std::ranges::count(platform.native_patches, native.name) > 0;
        Entry &entry =
            entries.require({native.name, native.origin, native.signature,
                             c_name_of(native) + (is_patched ? "_patch" : ""), c_results_for(native.signature)});
        entry.is_for_scode = true;
        const auto [known, is_new] =
            entries_.try_emplace(static_cast<uint16_t>(native.kit_id << 8 | native.method_id), &entry);
        if (!is_new && known->second != &entry)
            problems.push_back(fmt::format("{}: {} has the id {}, as has {} of {}", native.origin, native.name,
                                           id_text(known->first), known->second->name, known->second->origin));
    }
    for (const std::string &patch : platform.native_patches)
        if (std::ranges::count(natives, patch, &KitNative::name) == 0)
            problems.push_back(
                fmt::format("{}: patches {}, which none of its kits declares", platform.file.string(), patch));
    fail_if_any(problems);
}

void NativeTable::check_calls(const ScodeImage &image) const {
    std::map<uint16_t, std::string> problems;
    for (const ScodeImage::Instruction &call : image.instructions()) {
        if (!calls_native(call))
            continue;
        const uint16_t id = native_id_of(call);
        const auto found = entries_.find(id);
        const Entry *entry = found == entries_.end() ? nullptr : found->second;
        const bool is_wide_call = call.operation == NC_OP_call_native_wide;
        if (!entry)
            problems[id] = fmt::format("{}: calls the native {}, which is missing: no kit of the platform has that id",
                                       image.path().string(), id_text(id));
        else if (is_wide_call != returns_wide(*entry) ||
                 (entry->signature && cells_of(entry->signature->parameters) != call.k >> 16))
            problems[id] =
                fmt::format("{}: calls {} with {} cells of arguments for a {} result, so {} has the wrong type",
                            image.path().string(), entry->name, call.k >> 16, is_wide_call ? "wide" : "narrow",
                            entry->java_provider ? entry->java_provider->display_name() : entry->c_provider->place);
    }
    std::vector<std::string> list;
    list.reserve(problems.size());
    for (const auto &[id, problem] : problems)
        list.push_back(problem);
    fail_if_any(list);
}

std::string NativeTable::write() const {
    std::string text = "/* The natives of scode. Written by nanocoat-merge. */\n#include <nanocoat/scode/machine.h>\n\n"
                       "bool nc_report_pending(void);\n\n";
    std::map<int, std::string> rows;
    for (const auto &[id, entry] : entries_)
        rows[id >> 8] += fmt::format("    [{}] = {},\n", id & UINT8_MAX, table_element(*entry, text));
    std::string table;
    std::string cases;
    for (const auto &[kit, row] : rows) {
        text += fmt::format("\nstatic NativeMethod kit_{}[] = {{\n{}}};\n", kit, row);
        table += fmt::format("    [{0}] = kit_{0},\n", kit);
        cases += fmt::format(
            "    case {0}:\n        return (size_t)methodId < sizeof kit_{0} / sizeof *kit_{0} && kit_{0}[methodId];\n",
            kit);
    }
    return text + fmt::format("\nNativeMethod *nativeTable[] = {{\n{}}};\n\nint isNativeIdValid(int kitId, NC_UNUSED "
                              "int methodId) {{\n"
                              "    switch (kitId) {{\n{}    }}\n    return 0;\n}}\n",
                              table.empty() ? "    NULL\n" : table, cases);
}

std::vector<ManifestNative> NativeTable::manifest() const {
    std::vector<ManifestNative> natives;
    natives.reserve(entries_.size());
    for (const auto &[id, entry] : entries_)
        natives.push_back({entry->name, id_text(id)});
    return natives;
}

} // namespace nanocoat
