// The rules for what a program finds by name: classes, resource bundles, services, locales and resources.
#include "rom-merge/keep_rules.hpp"

#include "rom-merge/shipped_rules.hpp"
#include "shared-tables/text.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <regex>

namespace nanocoat {
namespace {

constexpr size_t longest_class_name = 400;

bool is_plain_name(std::string_view name) {
    return !name.empty() && name.size() <= longest_class_name && name.find_first_of("[; \n") == std::string_view::npos;
}

/// Whether the code calls a virtual method of an abstract class above it, so that an instance would be of some use.
bool serves_a_caller(const Class &type) {
    for (const Class *super = type.super; super && super->super; super = super->super)
        if (super->has(acc::is_abstract) && !super->selectors.empty())
            return true;
    return false;
}

} // namespace

void KeepRules::keep_named_class(const std::string &name, const Reason &reason) {
    const std::string internal_name =
        replace_all(name.starts_with("[L") ? class_of_descriptor(name.substr(1)) : name, '.', '/');
    if (!is_plain_name(internal_name) || !tried_names_.insert(internal_name).second)
        return;
    if (Class *type = program_.find_class(internal_name)) {
        exposure_.add_candidate(*type, reason);
        analysis_.initialize(*type, reason);
    }
}

void KeepRules::keep_named_classes() {
    if (exposure_.section("CLASS_NAMES") == 0)
        return;
    const Method *computes_names = nullptr;
    for (const Request &request : requests_) {
        if ((request.subjects & classes) == 0)
            continue;
        if (request.name)
            keep_named_class(*request.name, {request.from, "looks up"});
        else if (request.from->owner->module != "java.base")
            computes_names = request.from;
    }
    keep_classes_that_the_jdk_names();
    keep_bundles();
    if (!computes_names)
        return;
    ClassPath &class_path = program_.class_path();
    for (const auto &[text, from] : application_strings_) {
        const Reason reason = {from, "has a string that names"};
        keep_named_class(text, reason);
        if (!tried_names_.insert(" " + text).second)
            continue;
        for (const std::string &word : class_like_words(text)) {
            keep_named_class(word, reason);
            // The start of a name, to which the program may add the rest.
            if (word.size() == text.size() && !class_path.module_of(word))
                for (const std::string &name : KeepPattern::parse(word + "*", "").find_classes(class_path))
                    keep_named_class(name, reason);
        }
    }
    if (std::exchange(has_read_resource_words_, true))
        return;
    for (const std::unique_ptr<LibraryReader> &library : class_path.applications()) {
        for (const auto &[name, entry] : library->resources()) {
            // These list classes for other reasons than to load them.
            if (name == "META-INF/MANIFEST.MF" || name == "META-INF/INDEX.LIST" || name.ends_with(".SF") ||
                name.ends_with(".class") || name.ends_with(".java") || name.ends_with(".html"))
                continue;
            for (const std::string &word : class_like_words(library->read_resource(name)))
                if (!class_path.module_of(word))
                    keep_named_class(word, {nullptr, "is named in the resource " + name});
        }
    }
}

/// The JDK names whole catalogues of implementations, such as every algorithm of a security provider.
void KeepRules::keep_classes_that_the_jdk_names() {
    ClassPath &class_path = program_.class_path();
    for (const auto &[text, mention] : library_strings_) {
        const std::string name = replace_all(text, '.', '/');
        const std::string *module = is_plain_name(text) ? class_path.module_of(name) : nullptr;
        Class *type = module && *module == mention.by->module ? program_.find_class(name) : nullptr;
        if (!type || type->has(acc::is_abstract) || (*module == "java.base" && !serves_a_caller(*type)))
            continue;
        exposure_.keep(KeepPattern::parse(name + "#<init>", ""), mention.from);
    }
}

void KeepRules::keep_bundles() {
    if (!analysis_.has_feature("bundles"))
        return;
    const Class &bundle = program_.library_class("java/util/ResourceBundle");
    const auto keep_family = [&](const std::string &text, const Method *from) {
        if (!is_plain_name(text) || text.find('*') != std::string::npos || !from)
            return;
        const bool is_library = program_.class_path().module_of(replace_all(text, '.', '/')) != nullptr;
        std::vector<std::string> patterns = {text, text + (is_library ? "_en*" : "_*")};
        for (const std::string &language : languages_)
            patterns.insert(patterns.end(), {text + "_" + language, text + "_" + language + "_*"});
        for (const std::string &pattern : patterns)
            for (const std::string &name : KeepPattern::parse(pattern, "").find_classes(program_.class_path()))
                if (const Class *type = program_.find_class(name);
                    type && type->is_subtype_of(&bundle) && !type->is_instantiated)
                    exposure_.keep(KeepPattern::parse(name + "#<init>", ""), from);
    };
    for (const auto &[text, from] : application_strings_)
        keep_family(text, from);
    for (const auto &[text, mention] : library_strings_)
        if (const std::string *module = program_.class_path().module_of(replace_all(text, '.', '/'));
            module && *module == mention.by->module)
            keep_family(text, mention.from);
}

void KeepRules::keep_services(const Request &request) {
    if (request.type)
        return keep_providers(*request.type, request.from);
    if (request.from->owner->name() == "java/util/ServiceLoader")
        return;
    for (size_t i = 0; i < analysis_.class_literals().size(); i++) // The list may grow.
        if (const Mention<Class *> literal = analysis_.class_literals()[i];
            request.from->owner->is_application()
                ? literal.by->is_application()
                : package_of(literal.by->name()) == package_of(request.from->owner->name()) ||
                      (literal.by->module == request.from->owner->module && literal.by->module != "java.base"))
            keep_providers(*literal.what, request.from);
    for (size_t i = 0; request.from->owner->is_application() && i < exposure_.candidates().size(); i++)
        keep_providers(exposure_.candidates()[i], request.from);
}

void KeepRules::keep_providers(Class &service, const Method *from) {
    const auto [known, is_new] = providers_.try_emplace(service.name());
    std::vector<std::string> &providers = known->second;
    if (is_new) {
        for (const auto &[module, info] : program_.class_path().jdk().modules())
            for (const auto &[provided, provider] : info.provides)
                if (provided == service.name())
                    providers.push_back(provider);
        const std::string file = "META-INF/services/" + service.java_name();
        for (const std::unique_ptr<LibraryReader> &library : program_.class_path().applications())
            for (const std::string &name :
                 parse_service_file(library->resources().contains(file) ? library->read_resource(file) : ""))
                if (std::ranges::count(providers, name) == 0)
                    providers.push_back(name);
    }
    analysis_.make_live(service, {from, "loads the service"});
    for (const std::string &name : providers) {
        const std::string *module = program_.class_path().module_of(name);
        // The overlay says which of the JDK's heavier providers have to wait for a sign that they are needed.
        const std::optional<std::vector<std::string>> gated = annotation_values(
            program_.library_class("nanocoat/internal/Services").record.attributes, "nanocoat/internal/Gated");
        if (!is_plain_name(name) ||
            (module && gated && std::ranges::count(*gated, *module) > 0 && !analysis_.has_feature("module " + *module)))
            continue;
        exposure_.keep(KeepPattern::parse(name + "#<init>", ""), from);
        exposure_.keep(KeepPattern::parse(name + "#provider", ""), from);
    }
}

const std::vector<std::string> *KeepRules::providers_of(const Class &service) const {
    const auto found = providers_.find(service.name());
    return found == providers_.end() ? nullptr : &found->second;
}

void KeepRules::find_languages() {
    Class &locale = program_.library_class("java/util/Locale");
    const auto add_language = [&](std::string_view tag) {
        const std::string_view language = tag.substr(0, tag.find_first_of("-_"));
        if (language.size() >= 2 && language.size() <= 3 &&
            std::ranges::all_of(language, [](char c) { return c >= 'a' && c <= 'z'; })) {
            languages_.emplace(language);
            // These go by two codes, or take their data from the other's.
            for (const auto &[one, other] :
                 {std::pair("he", "iw"), {"id", "in"}, {"yi", "ji"}, {"nb", "no"}, {"nn", "no"}})
                if (language == one || language == other)
                    languages_.insert({one, other});
            analysis_.enable("locales");
        }
    };
    // The constants, such as GERMANY and GERMAN, by the first letters of their names.
    static const std::map<std::string_view, std::string_view> constants = {
        {"CANADA_", "fr"}, {"CANADA", "en"},      {"CHIN", "zh"},  {"FR", "fr"},  {"GERMAN", "de"},
        {"ITAL", "it"},    {"JAPAN", "ja"},       {"KOREA", "ko"}, {"PRC", "zh"}, {"SIMPL", "zh"},
        {"TAIWAN", "zh"},  {"TRADITIONAL", "zh"}, {"UK", "en"}};
    for (const Field &field : locale.fields)
        for (const auto &[start, language] : constants)
            if (field.is_read_by_application && field.record.name.starts_with(start))
                add_language(language);
    const auto calls = [&](std::string_view method) {
        return analysis_.has_feature(fmt::format("application calls java.util.Locale{}", method));
    };
    if (calls(".<init>") || calls(".forLanguageTag") || calls("$Builder.build"))
        for (const auto &[text, from] : application_strings_)
            add_language(text);
    if (calls(".getAvailableLocales"))
        add_language("en");
    for (const std::string &tag : named_locales_)
        add_language(tag);
    if (analysis_.has_feature("locales"))
        analysis_.enable("module jdk.localedata");
}

void KeepRules::find_charsets() {
    static const std::regex standard("UTF-?8|UTF-16(BE|LE)?|(US-)?ASCII|ISO-8859-1", std::regex::icase);
    const Method *lookup = program_.library_class("java/nio/charset/Charset")
                               .declared_method("lookup(Ljava/lang/String;)Ljava/nio/charset/Charset;");
    const Value *names = lookup && lookup->is_reachable ? &lookup->parameters[0].value : nullptr;
    const auto is_standard = [&](const Object *name) {
        return std::regex_match(analysis_.heap().text_of(*name), standard);
    };
    if (names && !names->without_null().is_nothing() &&
        (names->objects.empty() || !std::ranges::all_of(names->objects, is_standard)))
        analysis_.enable("charsets");
    // The rarer ones weigh megabytes, so the program has to name one. Their provider has all their names and aliases.
    if (!analysis_.has_feature("charsets") || analysis_.has_feature("extended charsets"))
        return;
    std::set<std::string> extended;
    for (const Mention<std::string> &mention : analysis_.strings())
        if (mention.by->name() == "sun/nio/cs/ext/ExtendedCharsets" &&
            mention.what.find_first_not_of("0123456789") != std::string::npos)
            extended.insert(boost::to_lower_copy(mention.what));
    if (std::ranges::any_of(application_strings_,
                            [&](const auto &entry) { return extended.contains(boost::to_lower_copy(entry.first)); }))
        analysis_.enable("extended charsets");
}

void KeepRules::keep_resources() {
    if (exposure_.section("RESOURCES") == 0)
        return;
    ClassPath &class_path = program_.class_path();
    // The JDK gives a resource's file name, its bundle's name, or the extension that it adds to a name.
    std::set<std::string> named;
    for (const Mention<std::string> &mention : analysis_.strings()) {
        const std::string &text = mention.what;
        if (!mention.by->is_application())
            named.insert({text.substr(text.rfind('/') + 1), text.substr(text.rfind('.') + 1) + ".properties",
                          mention.by->module + text});
    }
    const auto is_named = [&](const std::string &name) { return named.contains(name.substr(name.rfind('/') + 1)); };
    for (const auto &[module, library] : class_path.open_modules())
        for (const auto &[name, entry] : library->resources())
            if (fs::path(name).extension() != ".class" &&
                (is_named(name) || named.contains(module + fs::path(name).extension().string()) ||
                 (name.starts_with("sun/text/resources/") && analysis_.has_feature("break iterator data"))))
                resources_.push_back({name, library.get(), false});
    for (const char *file :
         {"conf/logging.properties", "conf/net.properties", "conf/security/java.security", "lib/security/blocked.certs",
          "lib/security/cacerts", "lib/security/public_suffix_list.dat", "lib/tzdb.dat", "lib/psfontj2d.properties"})
        if (is_named(file) && fs::exists(class_path.jdk().home() / file))
            resources_.push_back({file, nullptr, false});
    for (const std::unique_ptr<LibraryReader> &library : class_path.applications())
        for (const auto &[name, entry] : library->resources())
            resources_.push_back({name, library.get(), true});
}

} // namespace nanocoat
