// Method handles, variable handles and bootstrap methods that the translator does not know all become calls into the
// overlay's java/lang/invoke/Linker.
#include "aot/lowering.hpp"

#include <algorithm>
#include <array>

namespace nanocoat {
namespace {

constexpr const char *linker = "java/lang/invoke/Linker";
constexpr const char *handle_class = "java/lang/invoke/MethodHandle";
constexpr const char *handle_descriptor = "Ljava/lang/invoke/MethodHandle;";
constexpr const char *type_descriptor = "Ljava/lang/invoke/MethodType;";
constexpr const char *var_handle_descriptor = "Ljava/lang/invoke/VarHandle;";

/// A family of VarHandle access modes. The rest of a mode's name gives its memory order.
struct AccessFamily {
    std::string_view prefix;
    size_t values;
};

/// The position is the operation's number in the overlay. The first prefix that fits counts.
constexpr std::array<AccessFamily, 10> access_families = {{{"getAndSet", 1},
                                                           {"getAndAdd", 1},
                                                           {"getAndBitwiseOr", 1},
                                                           {"getAndBitwiseAnd", 1},
                                                           {"getAndBitwiseXor", 1},
                                                           {"compareAndExchange", 2},
                                                           {"compareAndSet", 2},
                                                           {"weakCompareAndSet", 2},
                                                           {"get", 0},
                                                           {"set", 1}}};
constexpr int32_t release_store = 10;
/// In a call site's signature.
constexpr int32_t drops_result = 1 << 16;

const AccessFamily *access_family(std::string_view name) {
    for (const AccessFamily &family : access_families)
        for (const std::string_view order : {"", "Plain", "Opaque", "Acquire", "Release", "Volatile"})
            if (name.starts_with(family.prefix) && name.substr(family.prefix.size()) == order)
                return &family;
    return nullptr;
}

/// The call's type with the handle as the first parameter.
std::string with_receiver(const Link &method) {
    return "(" + descriptor_of_class(method.owner) + method.descriptor.substr(1);
}

void push_method_type(Assembler &out, const std::string &descriptor) {
    const MethodType type = MethodType::parse(descriptor);
    out.push_class(type.result);
    out.push_array("java/lang/Class", type.parameters.size(), [&](size_t i) { out.push_class(type.parameters[i]); });
    out.call_static(linker, "methodType", fmt::format("(Ljava/lang/Class;[Ljava/lang/Class;){}", type_descriptor));
}

void push_boxed_parameters(Assembler &out, size_t first) {
    out.push_array("java/lang/Object", out.type().parameters.size() - first, [&](size_t i) {
        out.load_parameter(first + i);
        out.convert(out.type().parameters[first + i], object_descriptor);
    });
}

/// The one primitive type of the values and the result, "Object" if none is primitive, or empty if they are mixed.
std::string uniform_value_type(const MethodType &type, const AccessFamily &family) {
    std::vector<std::string> types(type.parameters.end() - static_cast<ptrdiff_t>(family.values),
                                   type.parameters.end());
    const bool gives_flag = family.prefix.ends_with("ompareAndSet");
    if (type.result != "V" && !gives_flag)
        types.push_back(type.result);
    if (std::ranges::all_of(types, is_reference))
        return object_descriptor;
    return std::ranges::count(types, types[0]) == std::ssize(types) ? types[0] : "";
}

void to_bits(Assembler &out, const std::string &type) {
    if (type == "F")
        out.call_static("java/lang/Float", "floatToRawIntBits", "(F)I");
    if (type == "D")
        out.call_static("java/lang/Double", "doubleToRawLongBits", "(D)J");
    if (!is_wide(type))
        out.emit(Opcode::I2l);
}

void from_bits(Assembler &out, const std::string &type) {
    constexpr Opcode long_to_int = Opcode::I2l + 3;
    if (type == "V")
        out.emit(Opcode::Pop2);
    else if (!is_wide(type))
        out.emit(long_to_int);
    if (type == "F")
        out.call_static("java/lang/Float", "intBitsToFloat", "(I)F");
    if (type == "D")
        out.call_static("java/lang/Double", "longBitsToDouble", "(J)D");
}

/// Pushes a holder and an index. Returns false, having pushed nothing, if the coordinates are not of that shape.
bool push_coordinates(Assembler &out, size_t count) {
    const std::vector<std::string> &parameters = out.type().parameters;
    if (count > 2 || (count >= 1 && !is_reference(parameters[1])) || (count == 2 && parameters[2] != "I"))
        return false;
    if (count >= 1)
        out.load_parameter(1);
    else
        out.emit(Opcode::AconstNull);
    if (count == 2)
        out.load_parameter(2);
    else
        out.push_int(0);
    return true;
}

} // namespace

LinkPtr Lowering::lower_call(const LinkPtr &method) {
    const bool is_var_handle = method->owner == "java/lang/invoke/VarHandle" && access_family(method->name);
    const bool is_method_handle =
        method->owner == handle_class && (method->name == "invoke" || method->name == "invokeExact");
    if (method->mode != Link::Mode::Virtual || (!is_var_handle && !is_method_handle))
        return method;
    LinkPtr &adapter = adapter_by_signature_[method->name + method->descriptor];
    if (!adapter)
        adapter = is_var_handle ? lower_var_handle(*method) : lower_method_handle(*method);
    return adapter;
}

/// The usual shapes pass their values unboxed. Any other goes through an array, and the overlay converts or objects.
LinkPtr Lowering::lower_var_handle(const Link &method) {
    const AccessFamily &family = *access_family(method.name);
    Assembler out = start_host_method(method.name, with_receiver(method));
    const MethodType &type = out.type();
    const size_t passed = type.parameters.size() - 1;
    const bool is_weak_store = family.prefix == "set" && method.name != "setVolatile";
    const bool has_values = passed >= family.values;
    const size_t coordinates = has_values ? passed - family.values : 0;
    const std::string value_type = has_values ? uniform_value_type(type, family) : "";

    out.load_parameter(0);
    out.push_int(is_weak_store ? release_store : static_cast<int32_t>(&family - access_families.data()));
    if (value_type.empty() || !push_coordinates(out, coordinates)) {
        push_boxed_parameters(out, 1);
        out.call_static(linker, "accessBoxed", fmt::format("({0}I[{1}){1}", var_handle_descriptor, object_descriptor));
        out.convert(object_descriptor, type.result);
    } else {
        const bool of_references = is_reference(value_type);
        for (size_t i = 0; i < 2; i++) {
            if (i >= family.values) {
                out.emit(of_references ? Opcode::AconstNull : Opcode::Lconst);
                continue;
            }
            out.load_parameter(1 + coordinates + i);
            if (!of_references)
                to_bits(out, value_type);
        }
        out.push_int((type.result == "V" ? drops_result : 0) | static_cast<int32_t>(coordinates) << 8 | value_type[0]);
        out.call_static(linker, of_references ? "accessReference" : "accessPrimitive",
                        fmt::format("({0}I{1}I{2}{2}I){2}", var_handle_descriptor, object_descriptor,
                                    of_references ? object_descriptor : "J"));
        if (of_references)
            out.convert(object_descriptor, type.result);
        else
            from_bits(out, type.result);
    }
    out.return_value();
    return add_host_method(out);
}

LinkPtr Lowering::lower_method_handle(const Link &method) {
    Assembler out = start_host_method(method.name, with_receiver(method));
    out.load_parameter(0);
    out.emit(Opcode::Invoke,
             add_lazy_value(type_descriptor, [&](Assembler &value) { push_method_type(value, method.descriptor); }));
    push_boxed_parameters(out, 1);
    out.call_static(linker, method.name,
                    fmt::format("({0}{1}[{2}){2}", handle_descriptor, type_descriptor, object_descriptor));
    out.convert(object_descriptor, out.type().result);
    out.return_value();
    return add_host_method(out);
}

void Lowering::push_method_handle(Assembler &out, HandleKind kind, const Link &member) const {
    out.push_int(static_cast<int32_t>(kind));
    out.emit(Opcode::Ldc, class_link(host_.name));
    out.emit(Opcode::Ldc, class_link(member.owner));
    out.push_string(member.name);
    push_method_type(out, member.kind == Link::Kind::Field ? "()" + member.descriptor : member.descriptor);
    out.call_static(linker, "methodHandle",
                    fmt::format("(ILjava/lang/Class;Ljava/lang/Class;{}{}){}", string_descriptor, type_descriptor,
                                handle_descriptor));
}

void Lowering::push_boxed(Assembler &out, const ConstantPtr &constant) {
    if (constant->kind == Constant::Kind::Plain) {
        out.emit(Opcode::Ldc, constant->link);
        out.convert(constant_descriptor(*constant->link), object_descriptor);
    } else {
        const LinkPtr getter = lower_constant(constant);
        out.emit(Opcode::Invoke, getter);
        out.convert(MethodType::parse(getter->descriptor).result, object_descriptor);
    }
}

void Lowering::push_bootstrap_result(Assembler &out, const Constant &dynamic) {
    push_method_handle(out, dynamic.handle_kind, *dynamic.link);
    out.emit(Opcode::Ldc, class_link(host_.name));
    out.push_string(dynamic.name);
    if (dynamic.descriptor.starts_with('('))
        push_method_type(out, dynamic.descriptor);
    else
        out.push_class(dynamic.descriptor);
    out.push_array("java/lang/Object", dynamic.arguments.size(),
                   [&](size_t i) { push_boxed(out, dynamic.arguments[i]); });
    out.call_static(
        linker, "bootstrap",
        fmt::format("({0}Ljava/lang/Class;{1}{2}[{2}){2}", handle_descriptor, string_descriptor, object_descriptor));
}

LinkPtr Lowering::lower_constant(const ConstantPtr &constant) {
    LinkPtr &getter = getter_by_constant_[constant];
    if (getter)
        return getter;
    if (constant->kind == Constant::Kind::MethodType)
        return getter = add_lazy_value(type_descriptor,
                                       [&](Assembler &out) { push_method_type(out, constant->descriptor); });
    if (constant->kind == Constant::Kind::MethodHandle)
        return getter = add_lazy_value(handle_descriptor, [&](Assembler &out) {
                   push_method_handle(out, constant->handle_kind, *constant->link);
               });
    return getter = add_lazy_value(constant->descriptor, [&](Assembler &out) {
               push_bootstrap_result(out, *constant);
               out.convert(object_descriptor, constant->descriptor);
           });
}

LinkPtr Lowering::lower_bootstrapped_call(const Constant &site) {
    Assembler out = start_host_method("dynamic", site.descriptor);
    out.emit(Opcode::Invoke,
             add_lazy_value(object_descriptor, [&](Assembler &value) { push_bootstrap_result(value, site); }));
    push_boxed_parameters(out, 0);
    out.call_static(linker, "invokeCallSite", fmt::format("({0}[{0}){0}", object_descriptor));
    out.convert(object_descriptor, out.type().result);
    out.return_value();
    return add_host_method(out);
}

} // namespace nanocoat
