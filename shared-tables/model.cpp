#include "shared-tables/model.hpp"

namespace nanocoat {
namespace {

LinkPtr named_link(Link::Kind kind, Link::Mode mode, std::string owner, std::string name, std::string descriptor) {
    return std::make_shared<Link>(Link{kind, mode, std::move(owner), std::move(name), std::move(descriptor), {}});
}

} // namespace

LinkPtr class_link(std::string name) { return named_link(Link::Kind::Class, {}, std::move(name), {}, {}); }

LinkPtr string_link(std::string text) { return named_link(Link::Kind::String, {}, {}, std::move(text), {}); }

LinkPtr number_link(Link::Kind kind, std::vector<uint64_t> values) {
    return std::make_shared<Link>(Link{kind, {}, {}, {}, {}, std::move(values)});
}

LinkPtr field_link(Link::Mode mode, std::string owner, std::string name, std::string descriptor) {
    return named_link(Link::Kind::Field, mode, std::move(owner), std::move(name), std::move(descriptor));
}

LinkPtr method_link(Link::Mode mode, std::string owner, std::string name, std::string descriptor) {
    return named_link(Link::Kind::Method, mode, std::move(owner), std::move(name), std::move(descriptor));
}

const Attribute *find_attribute(const Attributes &attributes, std::string_view name) {
    for (const Attribute &attribute : attributes)
        if (attribute.name == name)
            return &attribute;
    return nullptr;
}

} // namespace nanocoat
