#pragma once

#include "rom-merge/exposure.hpp"

namespace nanocoat {

/// Where a resource's bytes come from.
struct Resource {
    std::string name;
    /// Null for a file in the JDK's folder.
    LibraryReader *library;
    bool is_application;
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
    /// The providers of a service, as internal names.
    const std::vector<std::string> *providers_of(const Class &service) const;
    /// The languages, beside English, that the ROM has data for.
    const std::set<std::string> &languages() const { return languages_; }

private:
    enum Subject : unsigned {
        fields = 1,
        methods = 2,
        constructors = 4,
        classes = 8,
        services = 16,
        proxies = 32,
        initializers = 64
    };
    struct Api;

    /// A reflective look-up that the program may make, with what is constant about it.
    struct Request {
        unsigned subjects;
        Class *type;
        std::optional<std::string> name;
        const Method *from;
    };

    static const Api *api_of(const Method &method);

    void apply_overlay_annotations();
    void apply_patterns();
    void add_candidates();
    void find_requests();
    void add_request(const Method &caller, const Slot &slot, const Api &api);
    bool is_wanted(const Request &request, const MemberRecord &member, const Class &owner) const;
    static bool wants_constructor(const Request &request, const Method &constructor);
    bool wants_method(const Request &request, const Method &method) const;
    void keep_members(const Request &request, Class &type);
    void keep_named_classes();
    void keep_named_class(const std::string &name, const Reason &reason);
    void keep_classes_that_the_jdk_names();
    void keep_bundles();
    void keep_services(const Request &request);
    void keep_providers(Class &service, const Method *from);
    void keep_serializable(Class &type);
    void keep_resources();
    void find_languages();
    void read_strings();
    void find_charsets();
    void keep_frame_classes();

    Analysis &analysis_;
    Program &program_;
    Exposure &exposure_;
    std::vector<KeepPattern> patterns_;
    std::vector<std::string> named_locales_;
    bool has_read_shipped_rules_ = false;
    std::vector<Request> requests_;
    std::unordered_map<const Method *, const Api *> api_by_method_;

    /// The application's string constants, with a method that has each.
    std::map<std::string, const Method *> application_strings_;
    std::map<std::string, Mention<std::string>> library_strings_;
    size_t strings_read_ = 0;
    std::set<std::string> tried_names_;
    bool has_read_resource_words_ = false;

    std::vector<Resource> resources_;
    std::map<std::string, std::vector<std::string>> providers_;
    std::set<std::string> languages_;
};

} // namespace nanocoat
