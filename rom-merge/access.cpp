#include "rom-merge/access.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace nanocoat {
namespace {

bool lists(const Class &type, std::string_view attribute, const std::string &name) {
    const Attribute *list = find_attribute(type.record.attributes, attribute);
    return list && std::ranges::count(list->values, name) > 0;
}

bool shares_package(const std::string &application_class, const Class &other) {
    return other.is_application() && package_of(application_class) == package_of(other.name());
}

/// Its natives take addresses.
bool is_runtime_internal(const Class &type) {
    return type.name().starts_with("nanocoat/internal/") || type.name() == "java/lang/invoke/Linker";
}

bool can_name(const std::string &application_class, const Class &type) {
    return (type.has(acc::is_public) && !is_runtime_internal(type)) || shares_package(application_class, type);
}

const Class &nest_of(Program &program, Class &member) {
    Class &type = host_of(program, member);
    const Attribute *claim = find_attribute(type.record.attributes, "NestHost");
    const Class *host = claim && type.is_application() ? program.find_class(claim->values[0]) : nullptr;
    return host && shares_package(type.name(), *host) && lists(*host, "NestMembers", type.name()) ? *host : type;
}

bool can_use(Program &program, Class &user, const MemberRecord &member, Class &owner, const Class &named) {
    if (member.has(acc::is_public) || &user == &owner)
        return true;
    if (member.has(acc::is_private))
        return &nest_of(program, user) == &nest_of(program, owner);
    if (shares_package(user.name(), owner) || (named.component && member.name == "clone"))
        return true;
    return member.has(acc::is_protected) && user.is_subtype_of(&owner) &&
           (member.has(acc::is_static) || user.is_subtype_of(&named) || named.is_subtype_of(&user));
}

const Method *final_method_overridden(const ClassRecord &record, const MethodRecord &method, const Class &super) {
    if (method.has(acc::is_private | acc::is_static) || method.name == "<init>")
        return nullptr;
    const std::string signature = method.name + method.descriptor;
    for (const Class *level = &super; level; level = level->super) {
        const Method *upper = level->declared_method(signature);
        if (upper && upper->has(acc::is_final) && !upper->has(acc::is_private | acc::is_static | acc::is_hidden) &&
            (upper->has(acc::is_public | acc::is_protected) || shares_package(record.name, *level)))
            return upper;
    }
    return nullptr;
}

} // namespace

std::optional<Failure> access_failure(Program &program, const Method &caller, const Slot &slot) {
    if (!caller.owner->is_application())
        return std::nullopt;
    // What the translator wrote acts for its host, and also calls the overlay's helpers.
    Class &user = host_of(program, *caller.owner);
    const bool is_lowered = caller.has(acc::is_hidden);
    const auto refusal = [&](std::string_view deed, const std::string &what) {
        return Failure{Failure::Kind::IllegalAccess,
                       fmt::format("class {} tried to {} {}", user.java_name(), deed, what)};
    };
    if (is_lowered && is_runtime_internal(*slot.type))
        return std::nullopt;
    if (!is_lowered && !can_name(user.name(), *slot.type->base()))
        return refusal("access class", slot.type->java_name());
    if (slot.method && !can_use(program, user, slot.method->record, *slot.method->owner, *slot.type))
        return refusal("access method", slot.method->display_name());
    if (!slot.field)
        return std::nullopt;
    const Field &field = *slot.field;
    const bool writes = slot.instruction->op == ir::Op::PutField || slot.instruction->op == ir::Op::PutStatic;
    if (!can_use(program, user, field.record, *field.owner, *slot.type))
        return refusal("access field", field.owner->java_name() + "." + field.record.name);
    if (writes && field.has(acc::is_final) && field.owner != caller.owner)
        return refusal("change the final field", field.owner->java_name() + "." + field.record.name);
    return std::nullopt;
}

bool precedes_unresolved(Program &program, Method &method, const ir::Instruction &null_check) {
    const ir::Instruction &use = *std::next(&null_check);
    if (!method.owner->is_application() || !use.has_slot())
        return false;
    const std::optional<Failure> &failure = program.link(method, use.slot).failure;
    return failure && failure->kind != Failure::Kind::Abstract;
}

std::optional<Failure> inheritance_failure(const ClassRecord &record, const std::vector<Class *> &supertypes) {
    const auto refusal = [&](Failure::Kind kind, std::string_view deed, const std::string &what) {
        return Failure{kind, fmt::format("class {} {} {}", dotted(record.name), deed, what)};
    };
    for (const Class *super : supertypes) {
        if (!can_name(record.name, *super))
            return refusal(Failure::Kind::IllegalAccess, "cannot access its supertype", super->java_name());
        if (find_attribute(super->record.attributes, "PermittedSubclasses") &&
            !(super->is_application() && lists(*super, "PermittedSubclasses", record.name)))
            return refusal(Failure::Kind::IncompatibleChange, "cannot inherit from the sealed", super->java_name());
        if (super->is_interface())
            continue;
        for (const MethodRecord &method : record.methods)
            if (const Method *upper = final_method_overridden(record, method, *super))
                return refusal(Failure::Kind::IncompatibleChange, "overrides the final method", upper->display_name());
    }
    return std::nullopt;
}

} // namespace nanocoat
