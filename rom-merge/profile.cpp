// A profile is a line of JSON, zeros up to a multiple of 16 bytes, and a hash table of big-endian or little-endian
// pairs: 64 bits for a key, and 64 for its count. A key is 1 above a site of the ROM and an outcome. The first pair
// holds 1, which shows the byte order.
#include "rom-merge/profile.hpp"

#include "rom-merge/symbols.hpp"
#include "shared-tables/error.hpp"
#include "shared-tables/text.hpp"

#include <boost/endian/conversion.hpp>
#include <nlohmann/json.hpp>

namespace nanocoat {
namespace {

constexpr int profile_version = 1;
constexpr size_t pair_size = 16;

std::string key_of(Method &method) { return symbol_of(method) + " " + method.code->body.fragment; }

} // namespace

uint64_t Profile::Counts::at(uint32_t site, uint32_t outcome) const {
    const auto found = by_site_and_outcome_.find({site, outcome});
    return found == by_site_and_outcome_.end() ? 0 : found->second;
}

uint64_t Profile::Counts::at(uint32_t site) const {
    uint64_t sum = 0;
    for (auto each = by_site_and_outcome_.lower_bound({site, 0});
         each != by_site_and_outcome_.end() && each->first.first == site; ++each)
        sum += each->second;
    return sum;
}

Profile::Profile(const fs::path &path) {
    if (!fs::exists(path))
        fail("{}: no such profile: build with --profile-generate and run the program in this folder, or name the file "
             "with --profile-file",
             path.string());
    const std::string bytes = read_file(path);
    const size_t heading_size = std::min(bytes.find('\n'), bytes.size());
    const size_t table = (heading_size / pair_size + 1) * pair_size;
    std::map<uint32_t, Counts *> by_first_site;
    try {
        const nlohmann::json heading = nlohmann::json::parse(bytes.substr(0, heading_size));
        if (heading.at("profile") != profile_version || bytes.size() <= table || bytes.size() % pair_size != 0)
            fail("{}: the profile is cut short, or of another version of NanoCoat: make it again", path.string());
        class_names_ = heading.at("classes");
        for (const auto &[key, first_site] : heading.at("methods").items())
            by_first_site[first_site] = &counts_by_key_[key];
    } catch (const nlohmann::json::exception &) {
        fail("{}: not a profile", path.string());
    }
    const auto number_at = [&, is_little = bytes[table] == 1](size_t position) {
        const auto *at = reinterpret_cast<const unsigned char *>(&bytes[position]);
        return is_little ? boost::endian::load_little_u64(at) : boost::endian::load_big_u64(at);
    };
    for (size_t position = table + pair_size; position < bytes.size(); position += pair_size) {
        const uint64_t key = number_at(position);
        const auto site = static_cast<uint32_t>((key - 1) >> 32);
        auto method = by_first_site.upper_bound(site);
        if (key == 0 || method-- == by_first_site.begin())
            continue;
        const uint64_t count = number_at(position + pair_size / 2);
        method->second->by_site_and_outcome_[{site - method->first, static_cast<uint32_t>(key - 1)}] = count;
        method->second->total_ += count;
        total_ += count;
    }
}

const Profile::Counts *Profile::counts_of(Method &method) const {
    const auto found = counts_by_key_.find(key_of(method));
    return found == counts_by_key_.end() ? nullptr : &found->second;
}

std::vector<std::pair<std::string, uint64_t>> Profile::receivers(const Counts &counts, uint32_t site) const {
    std::vector<std::pair<std::string, uint64_t>> found;
    for (auto each = counts.by_site_and_outcome_.lower_bound({site, 0});
         each != counts.by_site_and_outcome_.end() && each->first.first == site; ++each)
        if (each->first.second < class_names_.size())
            found.emplace_back(class_names_[each->first.second], each->second);
    return found;
}

std::string write_profile_heading(const std::string &path, const std::vector<Class *> &classes,
                                  const std::vector<Method *> &methods) {
    nlohmann::json heading = {{"profile", profile_version}};
    for (const Class *type : classes)
        heading["classes"].push_back(type->name());
    for (Method *method : methods)
        heading["methods"][key_of(*method)] = method->first_site;
    return fmt::format("\nconst char nc_profile_name[] = {};\n"
                       "const char nc_profile_heading[] =\n{};\n",
                       c_string(path),
                       c_string(heading.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) + "\n"));
}

} // namespace nanocoat
