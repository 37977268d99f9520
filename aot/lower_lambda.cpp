// A lambda becomes a class with a field for each captured value, and a static `create` that the call site calls.
#include "aot/lowering.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

class LambdaWriter {
public:
    LambdaWriter(const Constant &site, SyntheticClass &lambda)
        : site_(site), lambda_(lambda), name_(lambda.record.name), factory_(MethodType::parse(site.descriptor)),
          erased_(argument_of(site, 0, Constant::Kind::MethodType).descriptor),
          target_(argument_of(site, 1, Constant::Kind::MethodHandle)),
          instantiated_(MethodType::parse(argument_of(site, 2, Constant::Kind::MethodType).descriptor)) {}

    void write(const std::string &host) {
        lambda_.record.interfaces = {class_of_descriptor(factory_.result)};
        std::vector<std::string> descriptors = {erased_};
        const bool is_serializable = site_.link->name == "altMetafactory" && read_extras(descriptors);
        for (size_t i = 0; i < factory_.parameters.size(); i++)
            lambda_.record.fields.push_back(
                {{acc::is_private | acc::is_final, capture(i)->name, factory_.parameters[i], {}}, nullptr});
        write_constructor();
        write_factory();
        for (const std::string &descriptor : descriptors)
            write_forwarder(descriptor);
        if (is_serializable)
            write_replacement(host);
    }

private:
    static void add_once(std::vector<std::string> &list, const std::string &item) {
        if (std::ranges::count(list, item) == 0)
            list.push_back(item);
    }

    /// Reads altMetafactory's marker interfaces and bridges. Returns whether the lambda is serializable.
    bool read_extras(std::vector<std::string> &descriptors) {
        constexpr uint64_t serializable = 1;
        constexpr uint64_t markers = 2;
        constexpr uint64_t bridges = 4;
        size_t next = 3;
        const auto number = [&] { return plain_argument_of(site_, next++, Link::Kind::Int).values[0]; };
        const uint64_t flags = number();
        for (uint64_t count = (flags & markers) != 0 ? number() : 0; count > 0; count--)
            add_once(lambda_.record.interfaces, plain_argument_of(site_, next++, Link::Kind::Class).owner);
        for (uint64_t count = (flags & bridges) != 0 ? number() : 0; count > 0; count--)
            add_once(descriptors, argument_of(site_, next++, Constant::Kind::MethodType).descriptor);
        if ((flags & serializable) != 0)
            add_once(lambda_.record.interfaces, "java/io/Serializable");
        return (flags & serializable) != 0;
    }

    LinkPtr capture(size_t index) const {
        return field_link(Link::Mode::Virtual, name_, fmt::format("arg${}", index + 1), factory_.parameters[index]);
    }

    std::string constructor_descriptor() const { return MethodType{factory_.parameters, "V"}.descriptor(); }

    void write_constructor() {
        Assembler out(acc::is_private, "<init>", constructor_descriptor());
        out.load_this();
        out.call_constructor("java/lang/Object", "()V");
        for (size_t i = 0; i < factory_.parameters.size(); i++) {
            out.load_this();
            out.load_parameter(i);
            out.emit(Opcode::PutField, capture(i));
        }
        out.return_value();
        lambda_.methods.push_back(out.finish());
    }

    void push_new(Assembler &out) const {
        out.start_new(name_);
        for (size_t i = 0; i < factory_.parameters.size(); i++)
            out.load_parameter(i);
        out.call_constructor(name_, constructor_descriptor());
    }

    void write_factory() {
        Assembler out(acc::is_static, "create/", site_.descriptor);
        if (factory_.parameters.empty()) {
            // A lambda that captures nothing is one object. Class initialisation makes sure of that among threads.
            const LinkPtr instance = field_link(Link::Mode::Static, name_, "instance", descriptor_of_class(name_));
            lambda_.record.fields.push_back(
                {{acc::is_static | acc::is_final | acc::is_hidden, instance->name, instance->descriptor, {}}, nullptr});
            Assembler initializer(acc::is_static, "<clinit>", "()V");
            push_new(initializer);
            initializer.emit(Opcode::PutStatic, instance);
            initializer.return_value();
            lambda_.methods.push_back(initializer.finish());
            out.emit(Opcode::GetStatic, instance);
        } else {
            push_new(out);
        }
        out.return_value();
        lambda_.methods.push_back(out.finish());
    }

    void write_forwarder(const std::string &descriptor) {
        const Link &method = *target_.link;
        if (method.kind != Link::Kind::Method)
            fail("a lambda's implementation is a field");
        const bool constructs = target_.handle_kind == HandleKind::NewInvokeSpecial;
        MethodType target = MethodType::parse(method.descriptor);
        if (constructs)
            target.result = descriptor_of_class(method.owner);
        else if (method.mode != Link::Mode::Static)
            target.parameters.insert(target.parameters.begin(), descriptor_of_class(method.owner));

        Assembler out(acc::is_public, site_.name, descriptor);
        const size_t captured = factory_.parameters.size();
        const size_t passed = out.type().parameters.size();
        if (captured + passed != target.parameters.size() || passed != instantiated_.parameters.size() ||
            (target.result == "V" && out.type().result != "V"))
            fail("a lambda's type does not fit its implementation, {}{}", method.name, method.descriptor);
        if (constructs)
            out.start_new(method.owner);
        for (size_t i = 0; i < captured; i++) {
            out.load_this();
            out.emit(Opcode::GetField, capture(i));
        }
        for (size_t i = 0; i < passed; i++) {
            const std::string &instantiated = instantiated_.parameters[i];
            const std::string &wanted = target.parameters[captured + i];
            out.load_parameter(i);
            out.convert(out.type().parameters[i], instantiated);
            if (!is_reference(instantiated) || !is_reference(wanted))
                out.convert(instantiated, wanted);
        }
        out.emit(Opcode::Invoke, target_.link);
        out.convert(target.result, out.type().result);
        out.return_value();
        lambda_.methods.push_back(out.finish());
    }

    void write_replacement(const std::string &host) {
        constexpr const char *replacement = "java/lang/invoke/SerializedLambda";
        Assembler out(acc::is_private | acc::is_final, "writeReplace", "()Ljava/lang/Object;");
        out.start_new(replacement);
        out.emit(Opcode::Ldc, class_link(host));
        for (const std::string &text : {lambda_.record.interfaces[0], site_.name, erased_})
            out.push_string(text);
        out.push_int(static_cast<int32_t>(target_.handle_kind));
        for (const std::string &text :
             {target_.link->owner, target_.link->name, target_.link->descriptor, instantiated_.descriptor()})
            out.push_string(text);
        out.push_array("java/lang/Object", factory_.parameters.size(), [&](size_t i) {
            out.load_this();
            out.emit(Opcode::GetField, capture(i));
            out.convert(factory_.parameters[i], object_descriptor);
        });
        out.call_constructor(replacement, fmt::format("(Ljava/lang/Class;{0}{0}{0}I{0}{0}{0}{0}[{1})V",
                                                      string_descriptor, object_descriptor));
        out.return_value();
        // Serialization finds this one by reflection.
        lambda_.methods.emplace_back(out.finish()).record.flags &= ~acc::is_hidden;
    }

    const Constant &site_;
    SyntheticClass &lambda_;
    const std::string name_;
    const MethodType factory_;
    const std::string erased_;
    const Constant &target_;
    const MethodType instantiated_;
};

} // namespace

LinkPtr Lowering::lower_lambda(const Constant &site) {
    SyntheticClass &lambda = add_class("Lambda");
    LambdaWriter(site, lambda).write(host_.name);
    return method_link(Link::Mode::Static, lambda.record.name, "create/", site.descriptor);
}

} // namespace nanocoat
