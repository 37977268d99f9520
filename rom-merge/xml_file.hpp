#pragma once

#include "shared-tables/error.hpp"
#include "shared-tables/files.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>

namespace nanocoat {

using Words = std::initializer_list<std::string_view>;

/// An XML file whose faults are reported with its name and line.
class XmlFile {
public:
    explicit XmlFile(const fs::path &path) : path_(path), text_(read_file(path)) {
        if (const pugi::xml_parse_result result = document_.load_buffer(text_.data(), text_.size()); !result)
            reject_at(result.offset, result.description());
    }

    pugi::xml_node root() const { return document_.document_element(); }

    [[noreturn]] void reject(const pugi::xml_node &element, const std::string &problem) const {
        reject_at(element.offset_debug(), fmt::format("<{}> {}", element.name(), problem));
    }

    /// A misspelt name would otherwise give a default without a word.
    void allow_only(const pugi::xml_node &element, Words attributes, Words children) const {
        for (const pugi::xml_attribute &attribute : element.attributes())
            if (std::ranges::count(attributes, std::string_view(attribute.name())) == 0)
                reject(element, fmt::format("has no attribute \"{}\"", attribute.name()));
        for (const pugi::xml_node &child : element.children())
            if (child.type() == pugi::node_element && std::ranges::count(children, std::string_view(child.name())) == 0)
                reject(child, fmt::format("does not belong in <{}>", element.name()));
    }

    std::string required(const pugi::xml_node &element, const char *attribute) const {
        std::string value = element.attribute(attribute).value();
        if (value.empty())
            reject(element, fmt::format("needs the attribute \"{}\"", attribute));
        return value;
    }

    std::string one_of(const pugi::xml_node &element, const char *attribute, Words choices,
                       const std::string &fallback) const {
        std::string value = element.attribute(attribute).as_string(fallback.c_str());
        if (std::ranges::count(choices, value) == 0)
            reject(element, fmt::format("takes {} as {}, not \"{}\"", fmt::join(choices, " or "), attribute, value));
        return value;
    }

    uint32_t size(const pugi::xml_node &element, const char *attribute, Words choices, uint32_t fallback) const {
        return static_cast<uint32_t>(std::stoul(one_of(element, attribute, choices, std::to_string(fallback))));
    }

    bool flag(const pugi::xml_node &element, const char *attribute) const {
        return one_of(element, attribute, {"true", "false"}, "false") == "true";
    }

private:
    [[noreturn]] void reject_at(ptrdiff_t offset, std::string_view problem) const {
        const auto end = text_.begin() + std::clamp<ptrdiff_t>(offset, 0, std::ssize(text_));
        fail("{}:{}: {}", path_.string(), 1 + std::count(text_.begin(), end, '\n'), problem);
    }

    fs::path path_;
    std::string text_;
    pugi::xml_document document_;
};

} // namespace nanocoat
