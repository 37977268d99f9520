#include "aot/lowering.hpp"

namespace nanocoat {

const Constant &argument_of(const Constant &site, size_t index, Constant::Kind kind) {
    if (index >= site.arguments.size() || site.arguments[index]->kind != kind)
        fail("argument {} of the bootstrap method {} is missing or of the wrong kind", index, site.link->name);
    return *site.arguments[index];
}

const Link &plain_argument_of(const Constant &site, size_t index, Link::Kind kind) {
    const Link &link = *argument_of(site, index, Constant::Kind::Plain).link;
    if (link.kind != kind)
        fail("argument {} of the bootstrap method {} is of the wrong kind", index, site.link->name);
    return link;
}

LinkPtr Lowering::lower_call_site(const ConstantPtr &site) {
    const std::string &factory = site->link->owner;
    if (factory == "java/lang/invoke/LambdaMetafactory")
        return lower_lambda(*site);
    if (factory == "java/lang/invoke/StringConcatFactory")
        return lower_concatenation(*site);
    if (factory == "java/lang/runtime/ObjectMethods")
        return lower_record_method(*site);
    if (factory == "java/lang/runtime/SwitchBootstraps")
        return lower_pattern_switch(*site);
    return lower_bootstrapped_call(*site);
}

Assembler Lowering::start_host_method(std::string_view purpose, const std::string &descriptor) {
    // No class file can have a slash in a method's name.
    return {acc::is_static, fmt::format("{}/{}", purpose, next_number_++), descriptor};
}

LinkPtr Lowering::add_host_method(Assembler &out) {
    const MethodRecord &method = host_methods_.emplace_back(out.finish()).record;
    return method_link(Link::Mode::Static, host_.name, method.name, method.descriptor);
}

SyntheticClass &Lowering::add_class(std::string_view purpose) {
    SyntheticClass &added = classes_.emplace_back();
    added.record.flags = acc::is_final | acc::is_synthetic | acc::is_hidden;
    added.record.name = fmt::format("{}$${}${}", host_.name, purpose, classes_.size());
    added.record.super = "java/lang/Object";
    added.record.attributes = {{"Host", {host_.name}}};
    return added;
}

LinkPtr Lowering::add_lazy_value(const std::string &descriptor, const std::function<void(Assembler &)> &compute) {
    SyntheticClass &holder = add_class("Constant");
    holder.record.fields.push_back({{acc::is_static | acc::is_final, "value", descriptor, {}}, nullptr});
    const LinkPtr field = field_link(Link::Mode::Static, holder.record.name, "value", descriptor);

    Assembler initializer(acc::is_static, "<clinit>", "()V");
    compute(initializer);
    initializer.emit(Opcode::PutStatic, field);
    initializer.return_value();
    holder.methods.push_back(initializer.finish());

    Assembler getter(acc::is_static, "get", "()" + descriptor);
    getter.emit(Opcode::GetStatic, field);
    getter.return_value();
    holder.methods.push_back(getter.finish());
    return method_link(Link::Mode::Static, holder.record.name, "get", "()" + descriptor);
}

} // namespace nanocoat
