#pragma once

#include "rom-merge/charset_rule.hpp"
#include "rom-merge/exposure.hpp"
#include "rom-merge/look_up_apis.hpp"
#include "rom-merge/shipped_rules.hpp"

namespace nanocoat {

/// Where a resource's bytes come from.
struct Resource {
    /// A folder's ends with a slash.
    std::string name;
    /// Null if the merger supplies the bytes.
    LibraryReader *library = nullptr;
    bool is_application = false;
    std::string bytes = {};
};

/// Decides what to keep beyond what the code refers to: what it may look up by name, serialize or load as a service.
/// docs/compatibility.md gives the rules. Each is applied again until the analysis has nothing new to show it.
class KeepRules {
public:
    KeepRules(Analysis &analysis, Exposure &exposure, std::vector<KeepPattern> user_patterns,
              std::vector<std::string> named_locales);

    /// Runs the analysis to its end.
    void run();

    /// In class path order.
    const std::vector<Resource> &resources() const { return resources_; }
    /// The names of the others, which must not look absent.
    const std::vector<std::string> &left_out_resources() const { return left_out_resources_; }
    /// The providers of a service, as internal names.
    const std::vector<std::string> *providers_of(const Class &service) const;
    /// The languages, beside English, that the ROM has data for.
    const std::set<std::string> &languages() const { return languages_; }

private:
    using enum LookUpApi::Subject;

    /// A reflective look-up that the program may make, with what is constant about it.
    struct Request {
        unsigned subjects;
        Class *type;
        std::optional<std::string> name;
        const Method *from;
    };

    void apply_overlay_annotations();
    void apply_patterns();
    void add_candidates();
    void add_result_candidates();
    void find_requests();
    void serve(const Request &request);
    void add_requests(const Method &caller, const Slot &slot, const LookUpApi &api);
    void add_request(Request request);
    const LookUpApi *api_of(const Method &method);
    void note_reflected_call(const Method &caller, const Method &method);
    void note_data_request(const Request &request, const Slot &slot);
    bool is_wanted(const Request &request, const MemberRecord &member, const Class &owner) const;
    bool wants_constructor(const Request &request, const Method &constructor) const;
    bool wants_method(const Request &request, const Method &method) const;
    void keep_members(const Request &request, Class &type);
    void keep_named_classes();
    void keep_classes_for_computed_names(const Method &from);
    void keep_classes_in_text(std::string_view text, const LibraryReader *library, const Reason &reason);
    void keep_completed_names();
    void keep_main_classes(const Method &from);
    void keep_own_classes(const Request &request);
    void keep_for_scripts(const Method &from);
    void keep_named_class(const std::string &name, const Reason &reason);
    void keep_classes_that_the_jdk_names();
    void keep_bundles();
    void keep_services(const Request &request);
    void keep_declared_services();
    std::vector<std::string> find_providers(const Class &service) const;
    void keep_providers(Class &service, const Method *from);

    void find_regex_features(const Request &request, const Slot &slot);
    void note_script_words(std::string_view text, const LibraryReader *library);
    void note_resource_name(const Mention<std::string> &mention);
    /// The module is empty for the application's.
    bool wants_resource(const std::string &path, const std::string &module) const;
    void keep_resources();

    void find_settings();
    bool is_main_library_small() const { return is_small_library(*program_.main_class()->library); }
    static std::string outermost(const Class &type) { return type.name().substr(0, type.name().find('$')); }
    bool is_main_library(const LibraryReader *library) const { return library == program_.main_class()->library; }
    void find_languages();
    void add_language(std::string_view tag);
    void read_strings();

    void keep_frame_classes();

    Analysis &analysis_;
    Program &program_;
    Exposure &exposure_;
    std::vector<KeepPattern> patterns_;
    std::vector<std::string> named_locales_;
    bool has_read_shipped_rules_ = false;
    std::vector<Request> requests_;
    /// What tells them apart: subjects, class, name and the JDK's class that asks.
    std::set<std::tuple<unsigned, const Class *, std::optional<std::string>, const Class *>> request_keys_;
    /// The subjects of the look-ups that the application calls by reflection, each with the first method to do so.
    std::map<unsigned, const Method *> reflected_look_ups_;
    /// How many of the candidates each kind of request has been applied to: by subjects, name and the JDK's class that
    /// asks.
    std::map<std::tuple<unsigned, std::optional<std::string>, const Class *>, size_t> served_;
    std::unordered_map<const Method *, const LookUpApi *> api_by_method_;

    /// The string constants, with the first mention of each.
    std::map<std::string, Mention<std::string>> application_strings_;
    std::map<std::string, Mention<std::string>> library_strings_;
    size_t strings_read_ = 0;
    std::set<std::string> tried_names_;
    /// How far the search for classes' names has come.
    size_t class_strings_read_ = 0;
    std::set<std::pair<const LibraryReader *, std::string>> resources_read_;
    /// What the application's scripts and templates may call.
    std::set<std::string> script_words_;
    bool application_computes_names_ = false;
    CharsetRule charsets_{analysis_, exposure_};
    /// The base names of bundles that are classes.
    std::map<std::string, const Method *> bundle_families_;
    size_t bundle_strings_read_ = 0;
    /// The application's outermost classes that make locales from computed names.
    std::set<std::string> locale_makers_;
    bool main_library_makes_locales_ = false;
    std::set<std::string> resource_names_;
    bool reads_any_resource_ = false;
    /// The library of the main class does.
    bool opens_urls_ = false;

    std::vector<Resource> resources_;
    std::vector<std::string> left_out_resources_;
    /// In class path order.
    std::vector<ServiceFile> service_files_;
    std::map<std::string, std::vector<std::string>> providers_;
    std::set<std::string> languages_;
};

} // namespace nanocoat
