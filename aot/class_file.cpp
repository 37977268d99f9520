#include "aot/class_file.hpp"

#include "aot/attributes.hpp"
#include "shared-tables/descriptor.hpp"

#include <set>

namespace nanocoat {
namespace {

MemberRecord read_member_head(ByteReader &in, const ConstantPool &pool) {
    MemberRecord member{in.u2(), pool.text(in.u2()), pool.text(in.u2()), {}};
    if (member.name.empty() || member.name.find_first_of(".;[/") != std::string::npos)
        fail("\"{}\" is not a legal member name", member.name);
    return member;
}

Link::Kind constant_kind(std::string_view descriptor) {
    switch (descriptor[0]) {
    case 'J':
        return Link::Kind::Long;
    case 'F':
        return Link::Kind::Float;
    case 'D':
        return Link::Kind::Double;
    case 'L':
    case '[':
        return Link::Kind::String;
    default:
        return Link::Kind::Int;
    }
}

FieldRecord read_field(ByteReader &in, const ConstantPool &pool) {
    FieldRecord field{read_member_head(in, pool), nullptr};
    check_field_descriptor(field.descriptor);
    for_each_attribute(in, pool, [&](const std::string &name, ByteReader contents) {
        if (name == "ConstantValue" && field.has(acc::is_static))
            field.constant = pool.plain(contents.u2());
        else
            keep_attribute(name, contents, pool, field.attributes);
    });
    if (field.constant && (field.constant->kind != constant_kind(field.descriptor) ||
                           (is_reference(field.descriptor) && field.descriptor != "Ljava/lang/String;")))
        fail("field {} has a constant of another type", field.name);
    return field;
}

void read_method(ByteReader &in, ClassFile &file) {
    MethodRecord method{read_member_head(in, file.pool), nullptr};
    const MethodType type = MethodType::parse(method.descriptor);
    if (method.name == "<clinit>")
        method.flags = acc::is_static;
    const bool is_constructor = method.name == "<init>" && !method.has(acc::is_static) && type.result == "V";
    const bool is_initializer = method.name == "<clinit>" && method.descriptor == "()V";
    if (method.name.find_first_of("<>") != std::string::npos && !is_constructor && !is_initializer)
        fail("{}{} is not a legal method", method.name, method.descriptor);
    std::optional<ByteReader> &code = file.code.emplace_back();
    for_each_attribute(in, file.pool, [&](const std::string &name, ByteReader contents) {
        if (name == "Code")
            code = contents;
        else
            keep_attribute(name, contents, file.pool, method.attributes);
    });
    if (code.has_value() == method.has(acc::is_abstract | acc::is_native))
        fail("method {}{} {}", method.name, method.descriptor,
             code ? "is abstract or native, but has code" : "has no code");
    file.record.methods.push_back(std::move(method));
}

template <typename Member> void check_distinct(const std::vector<Member> &members) {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    for (const Member &member : members)
        if (!seen.emplace(member.name, member.descriptor).second)
            fail("{} {} is declared twice", member.name, member.descriptor);
}

void check_class(const ClassRecord &record) {
    if (record.name == record.super)
        fail("the class is its own superclass");
    if (record.super.empty() && record.name != "java/lang/Object" && !record.has(acc::is_module))
        fail("the class has no superclass");
    if (record.has(acc::is_interface) && record.super != "java/lang/Object")
        fail("the interface has a superclass");
    if (record.name.starts_with('[') || record.super.starts_with('['))
        fail("the class is, or extends, an array");
    check_distinct(record.fields);
    check_distinct(record.methods);
}

} // namespace

ClassFile parse_class_file(std::string_view bytes) {
    ByteReader in(bytes);
    if (in.u4() != 0xcafebabe)
        fail("not a class file");
    in.u2();
    const int version = in.u2();
    if (version < ClassFile::oldest_version || version > ClassFile::newest_version)
        fail("class file version {} is outside the supported range, {} to {}", version, ClassFile::oldest_version,
             ClassFile::newest_version);
    ClassFile file{version, ConstantPool(in), {}, {}};
    ClassRecord &record = file.record;
    record.flags = in.u2();
    record.name = file.pool.class_name(in.u2());
    record.super = file.pool.optional_class_name(in.u2());
    for (int count = in.u2(); count > 0; count--)
        record.interfaces.push_back(file.pool.class_name(in.u2()));
    for (int count = in.u2(); count > 0; count--)
        record.fields.push_back(read_field(in, file.pool));
    for (int count = in.u2(); count > 0; count--)
        read_method(in, file);
    for_each_attribute(in, file.pool, [&](const std::string &name, ByteReader contents) {
        if (name == "BootstrapMethods")
            file.pool.read_bootstrap_methods(contents);
        else
            keep_attribute(name, contents, file.pool, record.attributes);
    });
    if (in.remaining() > 0)
        fail("{} bytes follow the end of the class", in.remaining());
    // The list names every nested class that the file mentions. Only this class and its members matter.
    std::erase_if(record.attributes, [&](const Attribute &attribute) {
        return attribute.name == "InnerClass" && attribute.values[0] != record.name &&
               attribute.values[1] != record.name;
    });
    check_class(record);
    return file;
}

} // namespace nanocoat
