#include "rom-merge/annotations.hpp"

#include "shared-tables/descriptor.hpp"
#include "shared-tables/error.hpp"

namespace nanocoat {
namespace {

void put_u1(std::string &out, size_t value) { out += static_cast<char>(value); }

void put_u2(std::string &out, size_t value) {
    put_u1(out, value >> 8);
    put_u1(out, value);
}

/// Reads one attribute's words, and gives both its bytes and the types that it uses.
class AnnotationWalker {
public:
    AnnotationWalker(const Attribute &attribute, AnnotationPool &pool) : words_(attribute.values), pool_(pool) {
        if (attribute.name == "AnnotationDefault") {
            value();
            return;
        }
        if (attribute.name == "ParameterAnnotation") {
            parameter_count = count();
            parameter = count();
        } else if (attribute.name.ends_with("TypeAnnotation")) {
            type_target();
        }
        annotation();
    }

    std::string bytes;
    AnnotationUses uses;
    size_t parameter_count = 0;
    size_t parameter = 0;

private:
    const std::string &word() { return words_.at(next_++); }
    size_t count() { return std::stoul(word()); }

    const std::string &text() {
        const std::string &taken = word();
        put_u2(bytes, pool_.index_of(taken));
        return taken;
    }

    /// A malformed descriptor is left for the class library to object to.
    void type(std::vector<std::string> &list) {
        const std::string &descriptor = text();
        try {
            check_field_descriptor(descriptor);
            list.push_back(descriptor);
        } catch (const Error &) {
            list.emplace_back("V");
        }
    }

    size_t length() {
        const size_t taken = count();
        put_u2(bytes, taken);
        return taken;
    }

    void type_target() {
        const size_t kind = count();
        const size_t place = count();
        put_u1(bytes, kind);
        if (kind == 0x00 || kind == 0x01 || kind == 0x16)
            put_u1(bytes, place);
        else if (kind < 0x13 || kind > 0x15)
            put_u2(bytes, place);
        const size_t steps = count();
        put_u1(bytes, steps);
        for (size_t i = 0; i < steps; i++)
            length();
    }

    void annotation() {
        type(uses.annotations);
        for (size_t pairs = length(); pairs > 0; pairs--) {
            text();
            value();
        }
    }

    void value() {
        const char tag = word().at(0);
        bytes += tag;
        if (tag == '@') {
            annotation();
        } else if (tag == '[') {
            for (size_t elements = length(); elements > 0; elements--)
                value();
        } else if (tag == 'c' || tag == 'e' || tag == 's') {
            if (tag != 's')
                type(uses.classes);
            if (tag != 'c')
                text();
        } else {
            put_u2(bytes, pool_.index_of(int64_t{std::stoll(word())}));
        }
    }

    const std::vector<std::string> &words_;
    size_t next_ = 0;
    AnnotationPool &pool_;
};

} // namespace

bool is_annotation_attribute(const Attribute &attribute) {
    const std::string &name = attribute.name;
    return name == "AnnotationDefault" || (name.ends_with("Annotation") && !name.ends_with("InvisibleAnnotation") &&
                                           !name.ends_with("MalformedAnnotation"));
}

AnnotationUses uses_of_annotation(const Attribute &attribute) {
    AnnotationPool unused;
    return AnnotationWalker(attribute, unused).uses;
}

uint16_t AnnotationPool::index_of(const Entry &entry) {
    const auto [known, is_new] = indices_.try_emplace(entry, entries_.size());
    if (is_new)
        entries_.push_back(entry);
    return known->second;
}

std::string AnnotationPool::encode(const Attributes &attributes, std::string_view name,
                                   const std::function<bool(const std::string &)> &is_recorded) {
    struct Group {
        size_t count = 0;
        std::string bytes;
    };
    std::vector<Group> groups;
    for (const Attribute &attribute : attributes) {
        // A lone byte is malformed too, so the class library throws as it would on the original.
        if (attribute.name == "MalformedAnnotation" && name == "Annotation")
            return "!";
        if (attribute.name != name)
            continue;
        if (name == "AnnotationDefault")
            return AnnotationWalker(attribute, *this).bytes;
        if (!is_recorded(uses_of_annotation(attribute).annotations.at(0)))
            continue;
        const AnnotationWalker walker(attribute, *this);
        groups.resize(std::max<size_t>(walker.parameter_count, 1));
        groups.at(walker.parameter).count++;
        groups.at(walker.parameter).bytes += walker.bytes;
    }
    std::string bytes;
    if (name == "ParameterAnnotation" && !groups.empty())
        put_u1(bytes, groups.size());
    for (const Group &group : groups) {
        put_u2(bytes, group.count);
        bytes += group.bytes;
    }
    return bytes;
}

} // namespace nanocoat
