#include "aot/constant_pool.hpp"

#include "shared-tables/descriptor.hpp"
#include "shared-tables/text.hpp"

#include <algorithm>

namespace nanocoat {

enum class ConstantPool::Tag : uint8_t {
    Unusable = 0,
    Utf8 = 1,
    Integer = 3,
    Float,
    Long,
    Double,
    Class,
    String,
    Field,
    Method,
    InterfaceMethod,
    NameAndType,
    MethodHandle = 15,
    MethodType,
    Dynamic,
    InvokeDynamic,
    Module,
    Package
};

ConstantPool::ConstantPool(ByteReader &in) : entries_(in.u2()), loaded_(entries_.size()) {
    for (size_t i = 1; i < entries_.size(); i++) {
        Entry &entry = entries_[i];
        entry.tag = static_cast<Tag>(in.u1());
        switch (entry.tag) {
        case Tag::Utf8:
            entry.text = in.take(in.u2());
            if (std::ranges::any_of(entry.text, [](char c) { return (c & 0x80) != 0; }))
                to_utf16(entry.text); // For its check of the encoding.
            break;
        case Tag::Integer:
        case Tag::Float:
            entry.bits = in.u4();
            break;
        case Tag::Long:
        case Tag::Double:
            entry.bits = in.u8();
            i++;
            break;
        case Tag::Class:
        case Tag::String:
        case Tag::MethodType:
        case Tag::Module:
        case Tag::Package:
            entry.first = in.u2();
            break;
        case Tag::Field:
        case Tag::Method:
        case Tag::InterfaceMethod:
        case Tag::NameAndType:
        case Tag::Dynamic:
        case Tag::InvokeDynamic:
        case Tag::MethodHandle:
            entry.first = entry.tag == Tag::MethodHandle ? in.u1() : in.u2();
            entry.second = in.u2();
            break;
        default:
            fail("bad constant pool: entry {} has the unknown tag {}", i, static_cast<int>(entry.tag));
        }
    }
}

void ConstantPool::read_bootstrap_methods(ByteReader in) {
    for (int count = in.u2(); count > 0; count--) {
        std::vector<uint16_t> &method = bootstrap_methods_.emplace_back(1, in.u2());
        for (int arguments = in.u2(); arguments > 0; arguments--)
            method.push_back(in.u2());
    }
}

const ConstantPool::Entry &ConstantPool::at(uint16_t index) const {
    if (index == 0 || index >= entries_.size())
        fail("bad constant pool: index {} is out of range", index);
    return entries_[index];
}

const ConstantPool::Entry &ConstantPool::at(uint16_t index, Tag tag) const {
    if (at(index).tag != tag)
        fail("bad constant pool: entry {} has tag {} where {} is needed", index, static_cast<int>(at(index).tag),
             static_cast<int>(tag));
    return at(index);
}

std::string ConstantPool::text(uint16_t index) const { return std::string(at(index, Tag::Utf8).text); }

std::string ConstantPool::optional_text(uint16_t index) const { return index == 0 ? "" : text(index); }

std::string ConstantPool::class_name(uint16_t index) const {
    std::string name = text(at(index, Tag::Class).first);
    check_field_descriptor(descriptor_of_class(name));
    return name;
}

std::string ConstantPool::optional_class_name(uint16_t index) const { return index == 0 ? "" : class_name(index); }

std::string ConstantPool::package_name(uint16_t index) const { return text(at(index, Tag::Package).first); }

std::pair<std::string, std::string> ConstantPool::name_and_type(uint16_t index) const {
    const Entry &entry = at(index, Tag::NameAndType);
    return {text(entry.first), text(entry.second)};
}

LinkPtr ConstantPool::field(uint16_t index, Link::Mode mode) const {
    const Entry &entry = at(index, Tag::Field);
    auto [name, descriptor] = name_and_type(entry.second);
    check_field_descriptor(descriptor);
    return field_link(mode, class_name(entry.first), std::move(name), std::move(descriptor));
}

LinkPtr ConstantPool::method(uint16_t index, Link::Mode mode) const {
    const Entry &entry = at(index).tag == Tag::InterfaceMethod ? at(index) : at(index, Tag::Method);
    auto [name, descriptor] = name_and_type(entry.second);
    MethodType::parse(descriptor);
    return method_link(mode, class_name(entry.first), std::move(name), std::move(descriptor));
}

LinkPtr ConstantPool::plain(uint16_t index) const {
    const Entry &entry = at(index);
    switch (entry.tag) {
    case Tag::Integer:
        return number_link(Link::Kind::Int, {entry.bits});
    case Tag::Float:
        return number_link(Link::Kind::Float, {entry.bits});
    case Tag::Long:
        return number_link(Link::Kind::Long, {entry.bits});
    case Tag::Double:
        return number_link(Link::Kind::Double, {entry.bits});
    case Tag::Class:
        return class_link(class_name(index));
    default:
        return string_link(text(at(index, Tag::String).first));
    }
}

Constant ConstantPool::handle(uint16_t index) const {
    using enum Link::Mode;
    constexpr Link::Mode modes[] = {Virtual, Static, Virtual, Static, Virtual, Static, Special, Special, Interface};
    const Entry &entry = at(index, Tag::MethodHandle);
    if (entry.first < 1 || entry.first > std::size(modes))
        fail("bad constant pool: entry {} has the unknown reference kind {}", index, entry.first);
    const auto kind = static_cast<HandleKind>(entry.first);
    const Link::Mode mode = modes[entry.first - 1];
    LinkPtr member = kind <= HandleKind::PutStatic ? field(entry.second, mode) : method(entry.second, mode);
    return {Constant::Kind::MethodHandle, std::move(member), kind, {}, {}, {}};
}

Constant ConstantPool::dynamic(const Entry &entry, int depth) const {
    constexpr int deepest = 100;
    if (entry.first >= bootstrap_methods_.size())
        fail("bad constant pool: there is no bootstrap method {}", entry.first);
    if (depth > deepest)
        fail("bad constant pool: dynamic constants are circular, or nested more than {} deep", deepest);
    const std::vector<uint16_t> &bootstrap = bootstrap_methods_[entry.first];
    Constant constant = handle(bootstrap[0]);
    constant.kind = Constant::Kind::Dynamic;
    std::tie(constant.name, constant.descriptor) = name_and_type(entry.second);
    for (size_t i = 1; i < bootstrap.size(); i++)
        constant.arguments.push_back(loadable(bootstrap[i], depth + 1));
    return constant;
}

ConstantPtr ConstantPool::loadable(uint16_t index, int depth) const {
    const Entry &entry = at(index);
    if (loaded_[index])
        return loaded_[index];
    Constant constant;
    if (entry.tag == Tag::MethodHandle) {
        constant = handle(index);
    } else if (entry.tag == Tag::MethodType) {
        constant.kind = Constant::Kind::MethodType;
        constant.descriptor = MethodType::parse(text(entry.first)).descriptor();
    } else if (entry.tag == Tag::Dynamic) {
        constant = dynamic(entry, depth);
        check_field_descriptor(constant.descriptor);
    } else {
        constant.link = plain(index);
    }
    return loaded_[index] = std::make_shared<Constant>(std::move(constant));
}

ConstantPtr ConstantPool::call_site(uint16_t index) const {
    Constant site = dynamic(at(index, Tag::InvokeDynamic), 0);
    MethodType::parse(site.descriptor);
    return std::make_shared<Constant>(std::move(site));
}

} // namespace nanocoat
