#include "aot/assembler.hpp"

#include <algorithm>
#include <array>

namespace nanocoat {
namespace {

struct Primitive {
    char letter;
    std::string_view keyword;
    std::string_view box;
};

constexpr std::array<Primitive, 9> primitives = {{{'Z', "boolean", "java/lang/Boolean"},
                                                  {'B', "byte", "java/lang/Byte"},
                                                  {'C', "char", "java/lang/Character"},
                                                  {'S', "short", "java/lang/Short"},
                                                  {'I', "int", "java/lang/Integer"},
                                                  {'J', "long", "java/lang/Long"},
                                                  {'F', "float", "java/lang/Float"},
                                                  {'D', "double", "java/lang/Double"},
                                                  {'V', "void", "java/lang/Void"}}};

const Primitive &primitive_for(char letter) { return *std::ranges::find(primitives, letter, &Primitive::letter); }

/// The type's place in an opcode family.
int family_offset(std::string_view descriptor) {
    const size_t position = std::string_view("IJFDL[").find(descriptor[0]);
    return position == std::string_view::npos ? 0 : std::min(static_cast<int>(position), 4);
}

} // namespace

std::string box_class(std::string_view primitive) { return std::string(primitive_for(primitive[0]).box); }

Assembler::Assembler(uint32_t flags, std::string name, const std::string &descriptor)
    : method_{{{flags | acc::is_synthetic | acc::is_hidden, std::move(name), descriptor, {}}, nullptr}, {}},
      type_(MethodType::parse(descriptor)) {
    int32_t local = (flags & acc::is_static) != 0 ? 0 : 1;
    for (const std::string &parameter : type_.parameters) {
        parameter_locals_.push_back(local);
        local += is_wide(parameter) ? 2 : 1;
    }
    method_.code.max_locals = static_cast<uint32_t>(local);
    // Room for a call with the most arguments that there can be, inside an array under construction.
    method_.code.max_stack = 300;
}

void Assembler::emit(Opcode opcode, LinkPtr link, int32_t operand) {
    Bytecode &instruction = method_.code.instructions.emplace_back();
    instruction.opcode = opcode;
    instruction.link = std::move(link);
    instruction.operand = operand;
}

void Assembler::push_int(int32_t value) { emit(Opcode::Iconst, nullptr, value); }

void Assembler::push_string(std::string text) { emit(Opcode::Ldc, string_link(std::move(text))); }

void Assembler::push_class(const std::string &descriptor) {
    if (is_reference(descriptor))
        emit(Opcode::Ldc, class_link(class_of_descriptor(descriptor)));
    else
        emit(Opcode::GetStatic, field_link(Link::Mode::Static, box_class(descriptor), "TYPE", "Ljava/lang/Class;"));
}

void Assembler::load_this() { emit(Opcode::Aload); }

void Assembler::load_parameter(size_t index) {
    emit(Opcode::Iload + family_offset(type_.parameters.at(index)), nullptr, parameter_locals_.at(index));
}

void Assembler::call_static(std::string owner, std::string name, std::string descriptor) {
    emit(Opcode::Invoke, method_link(Link::Mode::Static, std::move(owner), std::move(name), std::move(descriptor)));
}

void Assembler::call_virtual(std::string owner, std::string name, std::string descriptor) {
    emit(Opcode::Invoke, method_link(Link::Mode::Virtual, std::move(owner), std::move(name), std::move(descriptor)));
}

void Assembler::call_constructor(std::string owner, std::string descriptor) {
    emit(Opcode::Invoke, method_link(Link::Mode::Special, std::move(owner), "<init>", std::move(descriptor)));
}

void Assembler::start_new(std::string class_name) {
    emit(Opcode::New, class_link(std::move(class_name)));
    emit(Opcode::Dup);
}

void Assembler::push_array(const std::string &element_class, size_t length,
                           const std::function<void(size_t)> &push_element) {
    push_int(static_cast<int32_t>(length));
    emit(Opcode::NewArray, class_link("[" + descriptor_of_class(element_class)), 1);
    for (size_t i = 0; i < length; i++) {
        emit(Opcode::Dup);
        push_int(static_cast<int32_t>(i));
        push_element(i);
        emit(Opcode::Aastore);
    }
}

void Assembler::widen(char from, char to) {
    using enum Opcode;
    if (from == to || (to != 'J' && to != 'F' && to != 'D'))
        return;
    if (from == 'F')
        emit(F2d);
    else if (from == 'J')
        emit(to == 'F' ? L2f : L2d);
    else
        emit(to == 'J' ? I2l : to == 'F' ? I2f : I2d);
}

void Assembler::unbox(const std::string &from, const std::string &to) {
    const auto *const boxed = std::ranges::find(primitives, class_of_descriptor(from), &Primitive::box);
    const Primitive &held = boxed == primitives.end() ? primitive_for(to[0]) : *boxed;
    // Of a value that is only known to be an Object, any Number will do.
    const bool any_number = boxed == primitives.end() && to != "Z" && to != "C";
    const std::string owner(any_number ? "java/lang/Number" : held.box);
    convert(from, descriptor_of_class(owner));
    call_virtual(owner, std::string(held.keyword) + "Value", {'(', ')', held.letter});
    widen(held.letter, to[0]);
}

void Assembler::convert(const std::string &from, const std::string &to) {
    if (from == to)
        return;
    if (to == "V") {
        emit(is_wide(from) ? Opcode::Pop2 : Opcode::Pop);
    } else if (is_reference(from) && is_reference(to)) {
        if (to != object_descriptor)
            emit(Opcode::CheckCast, class_link(class_of_descriptor(to)));
    } else if (is_reference(from)) {
        unbox(from, to);
    } else if (is_reference(to)) {
        const std::string box = descriptor_of_class(box_class(from));
        call_static(box_class(from), "valueOf", "(" + from + ")" + box);
        convert(box, to);
    } else {
        widen(from[0], to[0]);
    }
}

void Assembler::return_value() {
    emit(type_.result == "V" ? Opcode::Return : Opcode::Ireturn + family_offset(type_.result));
}

Assembler::Label Assembler::new_label() {
    labels_.push_back(0);
    return static_cast<Label>(labels_.size() - 1);
}

void Assembler::jump(Opcode opcode, Label label) {
    emit(opcode);
    method_.code.instructions.back().targets = {label};
}

void Assembler::place(Label label) { labels_.at(label) = static_cast<uint32_t>(method_.code.instructions.size()); }

SyntheticMethod Assembler::finish() {
    for (Bytecode &instruction : method_.code.instructions)
        for (uint32_t &target : instruction.targets)
            target = labels_.at(target);
    return std::move(method_);
}

} // namespace nanocoat
