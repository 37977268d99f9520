#include "rom-merge/entries.hpp"

#include "rom-merge/entry_functions.hpp"
#include "shared-tables/error.hpp"
#include "shared-tables/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nanocoat {
namespace {

constexpr std::array<std::pair<EntryType, std::string_view>, 8> java_types = {
    {{EntryType::Void, "V"},
     {EntryType::Bool, "Z"},
     {EntryType::Int, "I"},
     {EntryType::Long, "J"},
     {EntryType::Float, "F"},
     {EntryType::Double, "D"},
     {EntryType::Text, "Ljava/lang/String;"},
     {EntryType::Address, "Lnanocoat/Address;"}}};

std::optional<EntryType> entry_type_of(std::string_view descriptor) {
    const auto *const found = std::ranges::find(java_types, descriptor, [](const auto &pair) { return pair.second; });
    return found == java_types.end() ? std::nullopt : std::optional(found->first);
}

/// Absent if one of the method's types cannot pass.
std::optional<EntrySignature> signature_of(const Method &method) {
    const std::optional<EntryType> result = entry_type_of(method.type.result);
    EntrySignature signature = {result.value_or(EntryType::Void), {}};
    for (const std::string &parameter : method.type.parameters)
        if (const std::optional<EntryType> type = entry_type_of(parameter))
            signature.parameters.push_back(*type);
    return result && signature.parameters.size() == method.type.parameters.size() ? std::optional(signature)
                                                                                  : std::nullopt;
}

/// Java may take or give text by its address, as it must to write into it.
bool fits(const EntrySignature &declared, const EntrySignature &provided) {
    const auto type_fits = [](EntryType wanted, EntryType given) {
        return wanted == given || (wanted == EntryType::Text && given == EntryType::Address);
    };
    return type_fits(declared.result, provided.result) &&
           std::ranges::equal(declared.parameters, provided.parameters, type_fits);
}

/// "long (int, java.lang.String)"
std::string in_java(const EntrySignature &signature) {
    std::vector<std::string> parameters;
    for (const EntryType type : signature.parameters)
        parameters.push_back(display_type(java_type_of(type)));
    return fmt::format("{} ({})", display_type(java_type_of(signature.result)), fmt::join(parameters, ", "));
}

} // namespace

std::string_view java_type_of(EntryType type) {
    return std::ranges::find(java_types, type, [](const auto &pair) { return pair.first; })->second;
}

Entry &EntryTable::require(Entry entry) {
    const auto [known, is_new] = entries_.try_emplace(entry.name, entry);
    if (!is_new)
        problems_.push_back(
            fmt::format("{}: declares {} again, after {}", entry.origin, entry.name, known->second.origin));
    return known->second;
}

void EntryTable::offer(const CDefinition &function) { functions_.emplace(function.name, function); }

void EntryTable::offer_default(const CDefinition &function) { defaults_.emplace(function.name, function); }

void EntryTable::offer_annotated(Program &program, const std::string &annotation) {
    for (const std::unique_ptr<LibraryReader> &library : program.class_path().applications()) {
        for (const std::string &class_name : library->class_names()) {
            for (const MethodRecord &record : library->read_class(class_name).methods) {
                const std::optional<std::vector<std::string>> names = annotation_values(record.attributes, annotation);
                if (!names || names->empty() || program.class_path().library_of(class_name) != library.get())
                    continue;
                if (const Class *owner = program.find_class(class_name))
                    methods_.emplace(names->front(), owner->declared_method(record.name + record.descriptor));
                else
                    problems_.push_back(fmt::format("{}: provides {}, but cannot be loaded, for want of {}",
                                                    replace_all(class_name, '/', '.'), names->front(),
                                                    replace_all(program.failure_of(class_name).message, '/', '.')));
            }
        }
    }
}

void EntryTable::choose_provider(Entry &entry) {
    std::vector<std::string> providers;
    for (auto [at, end] = methods_.equal_range(entry.name); at != end; ++at) {
        entry.java_provider = at->second;
        providers.push_back(at->second->display_name());
    }
    // Of those within an #if, the C compiler is trusted to take one, and only if no other is certain.
    for (auto [at, end] = functions_.equal_range(entry.c_name); at != end; ++at) {
        if (!at->second.is_conditional)
            providers.push_back(at->second.place);
        if (!entry.java_provider && (!entry.c_provider || !at->second.is_conditional))
            entry.c_provider = at->second;
    }
    const auto fallback = defaults_.find(entry.c_name);
    const bool is_provided = entry.java_provider || entry.c_provider;
    if (!is_provided && fallback != defaults_.end())
        entry.c_provider = fallback->second;
    else if (!is_provided)
        problems_.push_back(
            fmt::format("{}: {} is missing: there is no C function {}, and no Java method is annotated with it",
                        entry.origin, entry.name, entry.c_name));
    else if (providers.size() > 1)
        problems_.push_back(fmt::format("{}: {} is provided more than once: by {}", entry.origin, entry.name,
                                        fmt::join(providers, " and by ")));
}

void EntryTable::check_java_provider(Entry &entry) {
    const Method &method = *entry.java_provider;
    const std::optional<EntrySignature> provided = signature_of(method);
    if (!method.is_static() || method.kind != Method::Kind::Java)
        problems_.push_back(
            fmt::format("{}: must be static and have a body, to provide {}", method.display_name(), entry.name));
    else if (entry.signature && (!provided || !fits(*entry.signature, *provided)))
        problems_.push_back(fmt::format("{}: has the wrong type for {}, which {} declares as {}", method.display_name(),
                                        entry.name, entry.origin, in_java(*entry.signature)));
    else if (!provided)
        problems_.push_back(fmt::format("{}: has the wrong type for {}: only boolean, int, long, float, double, String "
                                        "and nanocoat.Address can pass",
                                        method.display_name(), entry.name));
    else
        entry.signature = provided;
}

void EntryTable::resolve(Analysis &analysis) {
    for (auto &[name, entry] : entries_) {
        choose_provider(entry);
        if (entry.java_provider)
            check_java_provider(entry);
        else if (entry.c_provider && !entry.c_results.empty() &&
                 std::ranges::count(entry.c_results, entry.c_provider->result) == 0)
            problems_.push_back(fmt::format("{}: {} has the wrong type for {}, which {} declares: it must return {}",
                                            entry.c_provider->place, entry.c_name, name, entry.origin,
                                            entry.c_results[0]));
    }
    for (const auto &[name, method] : methods_)
        if (!entries_.contains(name))
            problems_.push_back(fmt::format("{}: provides {}, which nothing declares", method->display_name(), name));
    fail_if_any(problems_);
    for (const auto &[name, entry] : entries_)
        if (entry.java_provider)
            keep_entry_function(analysis, entry);
}

} // namespace nanocoat
