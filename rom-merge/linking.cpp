// Resolution and selection, as chapter 5 of the JVM specification lays them down.
#include "rom-merge/program.hpp"

#include "aot/stored_code.hpp"
#include "rom-merge/access.hpp"
#include "shared-tables/error.hpp"

#include <algorithm>
#include <utility>

namespace nanocoat {
namespace {

/// Interfaces may be reached by many paths, so each is searched only once.
Field *resolve_field(Class *start, const Link &link, std::vector<const Class *> &searched) {
    if (std::ranges::count(searched, start) > 0)
        return nullptr;
    for (Field &field : start->fields)
        if (field.record.name == link.name && field.record.descriptor == link.descriptor)
            return &field;
    searched.push_back(start);
    for (Class *interface : start->interfaces)
        if (Field *field = resolve_field(interface, link, searched))
            return field;
    return start->super ? resolve_field(start->super, link, searched) : nullptr;
}

/// The interface methods with the signature that no other of the class's interfaces overrides.
std::vector<Method *> most_specific(const Class *type, const std::string &signature) {
    std::vector<Method *> all;
    for (const Class *supertype : type->supertypes)
        if (Method *method = supertype->is_interface() ? supertype->declared_method(signature) : nullptr)
            if (!method->has(acc::is_private | acc::is_static))
                all.push_back(method);
    std::vector<Method *> kept;
    std::ranges::copy_if(all, std::back_inserter(kept), [&](const Method *method) {
        return std::ranges::none_of(
            all, [&](const Method *other) { return other != method && other->owner->is_subtype_of(method->owner); });
    });
    return kept;
}

Method *only_default(std::vector<Method *> methods) {
    std::erase_if(methods, [](const Method *method) { return method->has(acc::is_abstract); });
    return methods.size() == 1 ? methods[0] : nullptr;
}

bool overrides(const Method &lower, const Method &upper) {
    const auto takes_part = [](const Method &method) { return !method.has(acc::is_private | acc::is_static); };
    const auto is_open = [](const Method &method) { return method.has(acc::is_public | acc::is_protected); };
    const auto is_near = [&](const Class &type) { return package_of(type.name()) == package_of(upper.owner->name()); };
    if (&lower == &upper)
        return true;
    if (!takes_part(lower) || !takes_part(upper))
        return false;
    if (is_open(upper) || is_near(*lower.owner))
        return true;
    // A method in between may have opened it to other packages.
    for (const Class *between = lower.owner->super; between && between != upper.owner; between = between->super)
        if (const Method *middle = is_near(*between) ? between->declared_method(upper.signature()) : nullptr)
            if (takes_part(*middle) && is_open(*middle))
                return true;
    return false;
}

std::optional<size_t> find_returned_parameter(const ir::Function &function) {
    std::optional<ir::Operand> returned;
    for (const ir::Block &block : function.blocks) {
        const ir::Instruction &end = block.instructions.back();
        if (end.op == ir::Op::Return &&
            (end.operands.empty() || returned.emplace(returned.value_or(end.operands[0])) != end.operands[0]))
            return std::nullopt;
    }
    if (!returned || !returned->is_variable || returned->type != ir::Type::Ref ||
        returned->variable() >= function.parameter_count)
        return std::nullopt;
    for (const ir::Block &block : function.blocks)
        if (std::ranges::count(block.instructions, *returned, &ir::Instruction::result) > 0)
            return std::nullopt;
    return returned->variable();
}

} // namespace

Method *Program::resolve_method(const Class *start, const std::string &signature) {
    for (const Class *type = start; type; type = type->super) {
        Method *method = type->declared_method(signature);
        // An interface has only the public methods of Object.
        if (method && (type == start || !start->is_interface() || method->has(acc::is_public)))
            return method;
    }
    const std::vector<Method *> inherited = most_specific(start, signature);
    Method *chosen = only_default(inherited);
    return chosen || inherited.empty() ? chosen : inherited[0];
}

Method *Program::select(const Class *receiver, Method *method) {
    const std::string signature = method->signature();
    for (const Class *type = receiver; type; type = type->super)
        if (Method *candidate = type->declared_method(signature); candidate && overrides(*candidate, *method))
            return candidate->has(acc::is_abstract) ? nullptr : candidate;
    return only_default(most_specific(receiver, signature));
}

bool needs_a_display(const Class &type) {
    constexpr std::array<std::string_view, 6> roots = {"java/awt/Component",  "java/awt/MenuComponent",
                                                       "java/awt/EventQueue", "javax/swing/UIManager",
                                                       "sun/awt/SunToolkit",  "sun/font/SunFontManager"};
    for (const Class *level = &type; level; level = level->super)
        if (level->module == "java.desktop" && std::ranges::count(roots, level->name()) > 0)
            return true;
    return false;
}

MethodCode &Program::code_of(Method &method) {
    if (method.code)
        return *method.code;
    auto code = std::make_unique<MethodCode>();
    code->body = method.record.body();
    const std::string_view bytes = method.library->read_ir(code->body.fragment);
    try {
        code->function = ir::decode(bytes);
        if (method.owner->is_application())
            check_stored_code(method.record, code->body, code->function);
    } catch (const Error &error) {
        fail("{}: damaged library: the code of {}: {}", method.library->path().string(), method.display_name(),
             error.what());
    }
    for (LinkPtr link : code->body.links) {
        if (std::string descriptor = without_patch_names(link->descriptor); descriptor != link->descriptor)
            link = std::make_shared<Link>(
                Link{link->kind, link->mode, link->owner, link->name, std::move(descriptor), {}});
        code->slots.emplace_back().link = link;
    }
    for (const ir::Block &block : code->function.blocks) {
        for (const ir::Instruction &instruction : block.instructions) {
            if (instruction.has_slot()) {
                code->slots[instruction.slot].instruction = &instruction;
                code->slots[instruction.slot].site = code->site_count;
            }
            code->site_count++;
        }
    }
    code->returned_parameter = find_returned_parameter(code->function);
    return *(method.code = std::move(code));
}

Slot &Program::link(Method &method, uint32_t index) {
    Slot &slot = method.code->slots[index];
    const Link &link = *slot.link;
    if (std::exchange(slot.is_linked, true) || link.kind > Link::Kind::Method)
        return slot;
    slot.type = find_class(link.owner);
    if (!slot.type) {
        slot.failure = failure_of(link.owner);
    } else if (link.kind == Link::Kind::Field) {
        link_field(slot);
    } else if (link.kind == Link::Kind::Method) {
        link_method(method, slot);
    } else if (slot.instruction && slot.instruction->op == ir::Op::New) {
        slot.initializes = slot.type;
        if (slot.type->has(acc::is_abstract | acc::is_interface))
            slot.failure = {Failure::Kind::Instantiation, slot.type->java_name()};
    }
    if (!slot.failure)
        slot.failure = access_failure(*this, method, slot);
    if (slot.initializes && needs_a_display(*slot.initializes))
        slot.failure = {Failure::Kind::NoNative,
                        slot.initializes->java_name() + " needs AWT's native code, which a NanoCoat program lacks"};
    return slot;
}

void Program::link_field(Slot &slot) {
    const Link &link = *slot.link;
    std::vector<const Class *> searched;
    slot.field = resolve_field(slot.type, link, searched);
    if (!slot.field)
        slot.failure = {Failure::Kind::NoField, link.name};
    else if (slot.field->is_static() != (link.mode == Link::Mode::Static))
        slot.failure = {Failure::Kind::IncompatibleChange,
                        fmt::format("{}.{} has changed between static and not", slot.type->java_name(), link.name)};
    else if (slot.field->is_static())
        slot.initializes = slot.field->owner;
}

void Program::link_method(const Method &caller, Slot &slot) {
    const Link &link = *slot.link;
    const std::string signature = link.name + link.descriptor;
    const bool is_constructor = link.name == "<init>";
    const bool calls_super = link.mode == Link::Mode::Special && !is_constructor && !slot.type->is_interface() &&
                             slot.type != caller.owner && caller.owner->is_subtype_of(slot.type) &&
                             !caller.owner->has(acc::is_hidden);
    Method *method = is_constructor ? slot.type->declared_method(signature)
                                    : resolve_method(calls_super ? caller.owner->super : slot.type, signature);
    const auto fails = [&](Failure::Kind kind) {
        const MethodType type = MethodType::parse(link.descriptor);
        std::string parameters;
        for (const std::string &parameter : type.parameters)
            parameters += (parameters.empty() ? "" : ", ") + display_type(parameter);
        slot.failure = {kind, fmt::format("'{} {}.{}({})'", display_type(type.result), slot.type->java_name(),
                                          link.name, parameters)};
    };
    const bool is_dispatched = link.mode == Link::Mode::Virtual || link.mode == Link::Mode::Interface;
    if (!method)
        return fails(Failure::Kind::NoMethod);
    if (method->is_static() != (link.mode == Link::Mode::Static) ||
        (is_dispatched && slot.type->is_interface() != (link.mode == Link::Mode::Interface)))
        return fails(Failure::Kind::IncompatibleChange);
    slot.method = method->kind == Method::Kind::Main ? main_method_ : method;
    slot.is_virtual = is_dispatched && method->is_virtual();
    if (method->is_static() &&
        (method->owner->is_application() ||
         (method->kind != Method::Kind::Native && !overlay_annotation(method->record.attributes, "Unguarded"))))
        slot.initializes = method->kind == Method::Kind::Main ? main_class_ : method->owner;
    if (!slot.is_virtual && method->kind == Method::Kind::Abstract)
        fails(Failure::Kind::Abstract);
}

} // namespace nanocoat
