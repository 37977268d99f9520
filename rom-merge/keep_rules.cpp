// The loop over all rules, and the rules for members. keep_named.cpp and keep_data.cpp have the others.
#include "rom-merge/keep_rules.hpp"

#include "rom-merge/serialization_rule.hpp"
#include "rom-merge/words.hpp"
#include "shared-tables/error.hpp"

#include <algorithm>
#include <regex>

namespace nanocoat {
namespace {

/// Whether a part of the JDK works on the application's objects by the conventions of their members' names.
bool is_introspector(const Class &type) {
    return type.name().starts_with("java/beans/") || type.name().starts_with("com/sun/beans/") ||
           type.name().starts_with("com/sun/jmx/mbeanserver/");
}

/// A module of the JDK loads classes by name in order to use them as its own types.
bool extends_module(const Class &type, const std::string &module) {
    return std::ranges::any_of(type.supertypes, [&](const Class *supertype) { return supertype->module == module; });
}

/// "size" for getSize or isSize, and otherwise nothing.
std::string property_of(const std::string &method) {
    std::string name = method.substr(method.starts_with("get") ? 3 : method.starts_with("is") ? 2 : method.size());
    if (!name.empty())
        name[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(name[0])));
    return name;
}

} // namespace

KeepRules::KeepRules(Analysis &analysis, Exposure &exposure, std::vector<KeepPattern> user_patterns,
                     std::vector<std::string> named_locales)
    : analysis_(analysis), program_(analysis.program()), exposure_(exposure), patterns_(std::move(user_patterns)),
      named_locales_(std::move(named_locales)), service_files_(find_service_files(program_.class_path())) {
    for (const KeepPattern &pattern : patterns_)
        if (!pattern.classes.starts_with('/') && pattern.find_classes(program_.class_path()).empty())
            fail("{} matches no class", pattern.origin);
}

void KeepRules::run() {
    // Another part of an open ROM may ask for any resource or service.
    reads_any_resource_ |= program_.is_open();
    if (program_.is_open())
        keep_declared_services();
    for (bool has_changed = true; has_changed;) {
        const auto progress = [&] {
            return std::tuple(exposure_.candidates().size(), script_words_.size(), languages_.size(),
                              locale_makers_.size(), reflected_look_ups_.size());
        };
        const auto before = progress();
        const bool is_whole_pass = served_.empty();
        read_strings();
        find_settings();
        find_languages();
        charsets_.apply();
        keep_frame_classes();
        apply_overlay_annotations();
        apply_patterns();
        add_candidates();
        find_requests();
        keep_named_classes();
        has_changed = exposure_.complete();
        has_changed |= analysis_.run();
        has_changed |= progress() != before;
        // New strings and calls may make more of the earlier candidates' members wanted. Going over those is slow, so
        // it waits until all else has settled.
        if (!has_changed && !is_whole_pass) {
            served_.clear();
            has_changed = true;
        }
    }
    keep_resources();
    fail_if_any(analysis_.problems());
}

void KeepRules::keep_frame_classes() {
    if (analysis_.has_feature("frame classes"))
        for (const Method *method : analysis_.methods())
            analysis_.make_live(*method->owner, {method, "may be in a stack walk, which shows"});
}

void KeepRules::read_strings() {
    static const std::regex date_conversion("%[0-9$<-]{0,20}[tT][a-zA-Z]");
    for (; strings_read_ < analysis_.strings().size(); strings_read_++) {
        const Mention<std::string> &mention = analysis_.strings()[strings_read_];
        if (mention.by->is_application())
            application_strings_.emplace(mention.what, mention);
        else
            library_strings_.emplace(mention.what, mention);
        note_resource_name(mention);
        if (mention.by->is_application())
            note_script_words(mention.what, mention.by->library);
        if (mention.what.find('%') != std::string::npos && std::regex_search(mention.what, date_conversion))
            analysis_.enable("keep java.util.Formatter");
    }
}

void KeepRules::note_script_words(std::string_view text, const LibraryReader *library) {
    for (std::string &word : is_main_library(library) ? code_like_words(text) : call_like_words(text))
        script_words_.insert(std::move(word));
}

void KeepRules::find_settings() {
    constexpr std::string_view prefix = "setting ";
    for (const Method *method : analysis_.methods())
        if (method->kind == Method::Kind::Fact && method->binding.starts_with(prefix))
            if (const std::string key = method->binding.substr(prefix.size());
                analysis_.has_feature("property " + key) || application_strings_.contains(key))
                analysis_.enable(method->binding);
}

void KeepRules::apply_overlay_annotations() {
    for (Method &method : program_.library_class("nanocoat/internal/Exports").methods)
        if (const std::optional<std::string> feature = overlay_annotation(method.record.attributes, "Export", "when"))
            if (feature->empty() || analysis_.has_feature(*feature))
                analysis_.add_root(method, {nullptr, "is called by the runtime"});
    for (size_t i = 0; i < analysis_.methods().size(); i++) { // The list may grow.
        const Method &method = *analysis_.methods()[i];
        if (method.owner->is_application() || !find_attribute(method.record.attributes, "InvisibleAnnotation"))
            continue;
        for (const std::string &feature : annotation_values(method.record.attributes, "nanocoat/internal/Enables")
                                              .value_or(std::vector<std::string>()))
            analysis_.enable(feature);
        for (const std::string &text : annotation_values(method.record.attributes, "nanocoat/internal/Keep")
                                           .value_or(std::vector<std::string>())) {
            constexpr std::string_view placeholder = "{language}";
            const size_t at = text.find(placeholder);
            if (at == std::string::npos)
                exposure_.keep(KeepPattern::parse(text, ""), &method);
            for (const std::string &language : at == std::string::npos ? std::set<std::string>() : languages_)
                for (const std::string &suffix : {language, language + "_*"})
                    exposure_.keep(KeepPattern::parse(std::string(text).replace(at, placeholder.size(), suffix), ""),
                                   &method);
        }
    }
}

void KeepRules::apply_patterns() {
    const bool reflects =
        std::ranges::any_of(requests_, [](const Request &request) { return request.from->owner->is_application(); });
    if (reflects && !std::exchange(has_read_shipped_rules_, true))
        for (const std::unique_ptr<LibraryReader> &library : program_.class_path().applications())
            std::ranges::move(read_shipped_rules(*library), std::back_inserter(patterns_));
    for (const KeepPattern &pattern : patterns_) {
        const Class *condition =
            pattern.condition.empty() ? program_.object_class() : program_.find_class(pattern.condition);
        if (condition && (condition->is_live || condition->is_initialized))
            exposure_.keep(pattern);
    }
}

void KeepRules::add_candidates() {
    for (const Mention<Class *> &literal : analysis_.class_literals())
        if (literal.by->is_application())
            exposure_.add_candidate(*literal.what, {literal.from, "names"});
    const bool copies_exceptions = analysis_.has_feature("exception copies");
    const Class &throwable = program_.library_class("java/lang/Throwable");
    const bool serializes = analysis_.has_feature("serialization");
    for (size_t i = 0; i < analysis_.live_classes().size(); i++) { // The list may grow.
        Class &type = *analysis_.live_classes()[i];
        const bool is_made_by_application =
            type.is_instantiated && type.reason.from && type.reason.from->owner->is_application();
        if (type.is_instantiated && (type.is_application() || is_made_by_application))
            exposure_.add_candidate(type, type.reason);
        if (copies_exceptions && type.is_instantiated && type.is_subtype_of(&throwable)) {
            const Reason reason = {nullptr, "may make a copy of an exception"};
            exposure_.list_methods(type, reason);
            for (const char *parameter : {"", "Ljava/lang/String;", "Ljava/lang/Throwable;"})
                if (Method *constructor = type.declared_method(std::string("<init>(") + parameter + ")V"))
                    exposure_.expose(*constructor, reason);
        }
        if (serializes)
            keep_for_serialization(analysis_, exposure_, type);
    }
}

void KeepRules::find_requests() {
    const Class &http = program_.library_class("java/net/HttpURLConnection");
    requests_.clear();
    request_keys_.clear();
    for (const Method *method : analysis_.methods()) {
        if (!method->code)
            continue;
        for (const Slot &slot : method->code->slots) {
            if (slot.is_live && slot.type && method->owner->is_application() && slot.type->is_subtype_of(&http))
                analysis_.enable("keep java.net.HttpURLConnection");
            if (const LookUpApi *api = slot.is_live && slot.method ? api_of(*slot.method) : nullptr)
                add_requests(*method, slot, *api);
        }
    }
    for (const auto &[subjects, caller] : reflected_look_ups_)
        add_request({subjects, nullptr, std::nullopt, caller});
    if (opens_urls_ && (analysis_.has_feature("application calls java.net.URL.<init>") ||
                        analysis_.has_feature("application calls java.net.URI.toURL")))
        analysis_.enable("keep java.net.HttpURLConnection");
    add_result_candidates();
    for (const Request &request : requests_)
        serve(request);
}

/// Code that examines the class of any object may meet those that the JDK's methods have returned to the application.
void KeepRules::add_result_candidates() {
    const auto examines_any_class = [](const Request &request) {
        return (request.subjects & (fields | methods)) != 0 && !request.type && !request.name &&
               (request.from->owner->is_application() || is_introspector(*request.from->owner));
    };
    const auto request = std::ranges::find_if(requests_, examines_any_class);
    if (request == requests_.end())
        return;
    const Reason reason = {request->from, "may examine"};
    std::set<std::string> results;
    for (const Class &type : program_.classes())
        for (const Method &method : type.methods)
            if (method.is_called_by_application && method.type.result.starts_with("Ljava/") &&
                method.type.result != "Ljava/lang/Object;")
                results.insert(method.type.result);
    for (const std::string &descriptor : results) {
        Class *result = program_.find_type(descriptor);
        for (size_t i = 0; result && i < result->instantiated_subtypes.size(); i++) {
            exposure_.list_fields(*result->instantiated_subtypes[i], reason);
            exposure_.list_methods(*result->instantiated_subtypes[i], reason);
        }
        if (result && !result->instantiated_subtypes.empty())
            exposure_.add_candidate(*result, reason);
    }
}

void KeepRules::serve(const Request &request) {
    if ((request.subjects & services) != 0)
        return keep_services(request);
    if (request.type)
        return keep_members(request, *request.type);
    const Class &asker = *request.from->owner;
    if (!asker.is_application())
        keep_own_classes(request);
    // The other look-ups of java.base are on behalf of a caller, whose own request says more.
    if (asker.module == "java.base" || request.subjects == classes)
        return;
    size_t &served = served_[{request.subjects, request.name, asker.is_application() ? nullptr : &asker}];
    while (served < exposure_.candidates().size()) // The list may grow.
        if (Class &type = exposure_.candidates()[served++];
            asker.is_application() || is_introspector(asker) ||
            (request.subjects == constructors && tried_names_.contains(type.name()) &&
             extends_module(type, asker.module)))
            keep_members(request, type);
    if (asker.is_application() && request.subjects == methods && !request.name && application_computes_names_)
        keep_for_scripts(*request.from);
}

/// A class of the JDK may reflect on a class that it has itself found by a constant name, or has a literal for.
void KeepRules::keep_own_classes(const Request &request) {
    const Class *asker = request.from->owner;
    if (!request.name && request.subjects != constructors)
        return;
    const auto keep = [&](Class *type) {
        if (type && type->module == asker->module)
            keep_members({request.subjects, type, request.name, request.from}, *type);
    };
    for (const Request &other : requests_)
        if (other.subjects == classes && other.name && other.from->owner == asker && is_plain_name(*other.name))
            keep(program_.find_class(slashed(*other.name)));
    for (size_t i = 0; asker->module != "java.base" && i < analysis_.class_literals().size(); i++) // The list may grow.
        if (analysis_.class_literals()[i].by == asker)
            keep(analysis_.class_literals()[i].what);
}

/// A program that finds both classes and methods by computed names may be running a script that comes from outside.
void KeepRules::keep_for_scripts(const Method &from) {
    static constexpr std::array<std::string_view, 5> bulky_types = {"/stream/", "/function/", "/invoke/",
                                                                    "/Spliterator", "Ljava/util/Optional;"};
    for (const char *name :
         {"lang/String", "lang/StringBuilder", "lang/Math", "lang/Integer", "lang/Long", "lang/Double", "lang/Boolean",
          "util/List", "util/Set", "util/Map", "util/Map$Entry", "util/Iterator", "util/ArrayList", "util/HashMap"}) {
        Class &type = program_.library_class(std::string("java/") + name);
        const Reason reason = {&from, "may use by reflection"};
        exposure_.add_candidate(type, reason);
        for (Method &method : type.methods)
            if (method.has(acc::is_public) && std::ranges::none_of(bulky_types, [&](std::string_view bulky) {
                    return method.record.descriptor.find(bulky) != std::string::npos;
                }))
                exposure_.expose(method, reason);
    }
}

void KeepRules::add_requests(const Method &caller, const Slot &slot, const LookUpApi &api) {
    // Each constant that the argument may be, or else one null.
    const auto constants_at = [&](int position) {
        const std::vector<ir::Operand> &operands = slot.instruction->operands;
        const bool is_variable =
            position >= 0 && position < std::ssize(operands) && operands[static_cast<size_t>(position)].is_variable;
        auto objects = is_variable ? caller.code->variables[operands[static_cast<size_t>(position)].variable()].objects
                                   : Value().objects;
        objects.resize(std::max<size_t>(objects.size(), 1));
        return objects;
    };
    for (const Object *type : constants_at(api.class_position)) {
        for (const Object *name : constants_at(api.name_position)) {
            Request request{api.subjects, type ? type->mirrored : nullptr, std::nullopt, &caller};
            if (name && analysis_.heap().is_string(*name))
                request.name = analysis_.heap().text_of(*name);
            if ((api.subjects & ~LookUpApi::reflective) != 0)
                note_data_request(request, slot);
            else
                add_request(std::move(request));
        }
    }
}

void KeepRules::add_request(Request request) {
    const Class *asker = request.from->owner->is_application() ? nullptr : request.from->owner;
    if (request_keys_.emplace(request.subjects, request.type, request.name, asker).second)
        requests_.push_back(std::move(request));
}

const LookUpApi *KeepRules::api_of(const Method &method) {
    if (method.owner->is_application())
        return nullptr;
    const auto [known, is_new] = api_by_method_.try_emplace(&method);
    if (is_new)
        known->second = LookUpApi::of(method);
    return known->second;
}

/// The method may itself look things up, as ServiceLoader.load does, with arguments that no call shows.
void KeepRules::note_reflected_call(const Method &caller, const Method &method) {
    const LookUpApi *api = api_of(method);
    if (api && (api->subjects & LookUpApi::reflective) != 0)
        reflected_look_ups_.try_emplace(api->subjects, &caller);
}

/// The JDK's classes would drag in each other, so of theirs, only what the application has a name for is kept.
bool KeepRules::is_wanted(const Request &request, const MemberRecord &member, const Class &owner) const {
    if (request.name)
        return member.name == *request.name;
    // Libraries search the fields of sun.misc.Unsafe for its instance.
    return owner.is_application() || &owner == program_.object_class() ||
           (owner.module == "jdk.unsupported" && member.descriptor == owner.descriptor()) ||
           application_strings_.contains(member.name) ||
           (member.has(acc::is_public) &&
            (script_words_.contains(member.name) || script_words_.contains(property_of(member.name))));
}

bool KeepRules::wants_constructor(const Request &request, const Method &constructor) const {
    const std::vector<std::string> &parameters = constructor.type.parameters;
    if ((request.subjects & constructors) == 0 || request.name.value_or("<init>") != "<init>")
        return false;
    const Class &owner = *constructor.owner;
    const auto is_a = [&](const char *name) { return owner.is_subtype_of(&program_.library_class(name)); };
    return owner.is_application() || request.type ||
           (constructor.has(acc::is_public) &&
            (parameters.empty() || parameters == std::vector<std::string>{"Ljava/lang/String;"} ||
             tried_names_.contains(owner.name()) || is_a("java/util/Collection") || is_a("java/util/Map") ||
             is_a("java/lang/Throwable")));
}

bool KeepRules::wants_method(const Request &request, const Method &method) const {
    const bool is_in_use = method.is_called_by_application || (request.type && method.kind == Method::Kind::Abstract);
    return (request.subjects & methods) != 0 &&
           (is_wanted(request, method.record, *method.owner) || (!request.name && is_in_use));
}

void KeepRules::keep_members(const Request &request, Class &type) {
    const Reason reason = {request.from, "may use by reflection"};
    if ((request.subjects & proxies) != 0 && type.is_interface() && exposure_.is_exported(type)) {
        analysis_.add_proxy_interface(type, reason);
        keep_members({methods, type.is_application() ? &type : nullptr, std::nullopt, request.from}, type);
    }
    if ((request.subjects & initializers) != 0)
        analysis_.initialize(type, reason);
    if ((request.subjects & fields) != 0) {
        exposure_.list_fields(type, reason);
        // Offsets are how libraries get at the JDK's private fields, and how they measure objects.
        const bool takes_offsets = !request.name && analysis_.has_feature("field offsets") &&
                                   !type.is_subtype_of(&program_.library_class("java/lang/ref/Reference")) &&
                                   type.name() != "java/lang/Class";
        for (Class *owner : type.supertypes)
            for (Field &field : owner->fields)
                if (is_wanted(request, field.record, *owner) || (takes_offsets && !field.is_static()) ||
                    (!request.name && field.has(acc::is_public) && (request.type || field.has(acc::is_enum))))
                    exposure_.expose(field, reason);
    }
    if ((request.subjects & (methods | constructors)) == 0)
        return;
    exposure_.list_methods(type, reason);
    for (Class *owner : type.supertypes) {
        for (Method &method : owner->methods) {
            if (method.is_constructor() ? owner != &type || !wants_constructor(request, method)
                                        : !wants_method(request, method))
                continue;
            exposure_.expose(method, reason);
            if (!request.name || !request.from->owner->is_application())
                continue;
            note_reflected_call(*request.from, method);
            // Code that is written for older JDKs reaches newer classes only through the methods that return them.
            if (Class *result = program_.find_type(method.type.result))
                exposure_.add_candidate(*result, reason);
        }
    }
}

} // namespace nanocoat
