#pragma once

#include "rom-merge/classes.hpp"
#include "shared-tables/files.hpp"

namespace nanocoat {

/// What runs of a program built with --profile-generate have counted. runtime/profiling/profile.c writes the file.
class Profile {
public:
    /// How often each site had each outcome. A branch's is whether its condition held, a virtual call's is the
    /// receiver's number in that build, and any other call's is 0. Site 0 counts the method's entries.
    class Counts {
    public:
        uint64_t at(uint32_t site, uint32_t outcome) const;
        uint64_t at(uint32_t site) const;
        /// Of all sites.
        uint64_t total() const { return total_; }

    private:
        friend class Profile;
        std::map<std::pair<uint32_t, uint32_t>, uint64_t> by_site_and_outcome_;
        uint64_t total_ = 0;
    };

    /// Throws Error unless the file is a profile.
    explicit Profile(const fs::path &path);

    /// Null for a method that is new, or has changed, since the profile was made.
    const Counts *counts_of(Method &method) const;
    /// The internal names of a virtual call's receivers, each with its count.
    std::vector<std::pair<std::string, uint64_t>> receivers(const Counts &counts, uint32_t site) const;
    uint64_t total() const { return total_; }

private:
    std::vector<std::string> class_names_;
    std::unordered_map<std::string, Counts> counts_by_key_;
    uint64_t total_ = 0;
};

/// C that tells the runtime where to write the profile, and which classes and methods its numbers stand for.
std::string write_profile_heading(const std::string &path, const std::vector<Class *> &classes,
                                  const std::vector<Method *> &methods);

} // namespace nanocoat
