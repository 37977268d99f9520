#include "rom-merge/binder.hpp"

#include "rom-merge/arithmetic.hpp"
#include "rom-merge/debug_code.hpp"
#include "rom-merge/field_packing.hpp"
#include "rom-merge/late_checks.hpp"
#include "rom-merge/object_model.hpp"
#include "rom-merge/part.hpp"
#include "rom-merge/symbols.hpp"
#include "shared-tables/layout.hpp"
#include "shared-tables/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nanocoat {
namespace {

using ir::Op;

/// A call that can be in a stack trace.
std::string traced(uint32_t site, ir::Type type, const std::string &call) {
    if (type == ir::Type::Void)
        return fmt::format("NC_RUN_AT(nc_here + {}, {})", site, call);
    return fmt::format("NC_CALL_AT(nc_here + {}, {}, {})", site, ir::c_type(type), call);
}

std::string dead(ir::Type type) { return fmt::format("NC_DEAD({})", ir::c_type(type)); }

bool is_local(const NewObject *object) { return object && !object->escapes(); }

std::string local_field(const NewObject &object, const Field &field) {
    return fmt::format("nc_locals[{}].as_{}", object.local_of(field), c_type_of(field.record.descriptor));
}

std::string new_local_object(const NewObject &object) {
    std::string text;
    for (const NewObject::UsedField &used : object.fields())
        text += local_field(object, *used.field) + " = 0, ";
    return text + fmt::format("NC_LOCAL_OBJECT({})", object.number());
}

std::string definitions_of(const std::string &name, const std::vector<std::string> &macros) {
    std::string text;
    for (const std::string &macro : macros)
        text += fmt::format("#define {}_{}\n", name, macro);
    return text;
}

/// Wraps whatever the branch is bound to.
void add_late_check(const std::string &name, const LateCheck &check, std::vector<std::string> &macros) {
    const std::string head = fmt::format("at_{} , ", check.site);
    const auto bound = std::ranges::find_if(macros, [&](const std::string &macro) { return macro.starts_with(head); });
    std::string &binding = bound == macros.end() ? macros.emplace_back(head + "NC_EITHER") : *bound;
    const std::string inner =
        std::exchange(binding, fmt::format("{}{}_check_{}", head, name, check.site)).substr(head.size());
    macros.push_back(fmt::format("check_{}(condition, site) NC_CHECK_STACK_{}({}(condition, site))", check.site,
                                 check.if_taken ? "IF" : "UNLESS", inner));
}

std::string inclusion(const Method &method, const std::string &name, std::string_view form) {
    return fmt::format("#define NC_SELF {}\n#define NC_FORM {}\n#include \"{}\"\n#undef NC_SELF\n#undef NC_FORM\n\n",
                       name, form, entry_path(method.code->body.fragment));
}

} // namespace

std::string Binder::declarations() const { return fmt::format("{}\n", fmt::join(declarations_, "\n")); }

std::string Binder::function(Method &method) {
    if (!method.is_replaceable)
        return body(method);
    std::string name = symbol_of(method) + "_call";
    declarations_.insert(c_signature(method, name) + ";");
    return name;
}

const std::string &Binder::body(Method &method) {
    declarations_.insert(fmt::format("{}{}{}", rom_.part && rom_.part->exports(method) ? "NC_VISIBLE " : "",
                                     method.result.value.is_nothing() ? "NC_OPAQUE " : "",
                                     linker_names_.declaration(method)));
    return symbol_of(method);
}

std::string Binder::define(Method &method) {
    const Plan &plan = *method.plan;
    Macros macros = bind(plan.root);
    if (rom_.is_debug && is_shown_to_debugger(method))
        return definitions_of(body(method), macros) + code_for_debugger(method, body(method), macros);
    const bool checks_stack = plan.root.makes_calls && !rom_.shallow_functions.contains(&method);
    const std::vector<LateCheck> late_checks = checks_stack && method.is_hot && !rom_.is_small && !rom_.is_debug
                                                   ? place_late_checks(method)
                                                   : std::vector<LateCheck>();
    for (const LateCheck &check : late_checks)
        add_late_check(symbol_of(method), check, macros);
    macros.push_back(
        fmt::format("start enum {{ nc_here = {} }}; {}{}", method.first_site,
                    plan.local_count > 0 ? fmt::format("NC_LOCALS({})", plan.local_count) : "NC_NO_LOCALS()",
                    checks_stack && late_checks.empty() ? "; NC_CHECK_STACK()" : ""));
    if (rom_.analysis.counts_for_profile())
        macros.back() += "; nc_count(nc_here, 0)";
    const std::string &name = this->body(method);
    std::string body = inclusion(method, name, "NC_STANDALONE");
    if (plan.root.has_unchecked_loop && !plan.root.sets_jump && !method.result.value.is_nothing())
        body = fmt::format(
            "#if NC_HAS_VERSIONS\n#define {}_linker_name \"{}\"\n{}{}NC_CHOOSE_VERSION({})\n#else\n{}#endif\n\n", name,
            linker_names_.of(method), inclusion(method, name, "NC_SSE2"), inclusion(method, name, "NC_AVX2"), name,
            body);
    return std::exchange(definitions_, "") + definitions_of(name, macros) + body;
}

std::string Binder::define_inlined(const Slot &call, const Arm &arm) {
    const Instance &instance = *arm.inlined;
    Macros macros = bind(instance);
    // The function shows in a trace as called from the caller's site, and the instance not at all.
    if (instance.throws_by_calling_itself)
        macros.push_back(fmt::format("throw NC_FAIL_AT(nc_here - {}, {}({}))", arm.first_site - call.site,
                                     function(*instance.method),
                                     replace_all(c_arguments(instance.method->parameters.size()), 'a', 'v')));
    std::string name = fmt::format("{}_i{}", symbol_of(*instance.method),
                                   fingerprint(fmt::format("{}", fmt::join(macros, "\n"))).substr(0, 12));
    if (inlined_names_.insert(name).second)
        definitions_ += definitions_of(name, macros) + inclusion(*instance.method, name, "NC_INLINED");
    return name;
}

Binder::Macros Binder::bind(const Instance &instance) {
    Method &method = *instance.method;
    Macros macros = entry_and_exit(instance);
    for (size_t i = 0; i < instance.bindings.size(); i++) {
        const Slot &slot = method.code->slots[i];
        macros.push_back(fmt::format("{}({}) {}", i,
                                     c_arguments(slot.instruction ? slot.instruction->operands.size() : 1),
                                     slot_expression(method, slot, instance.bindings[i])));
    }
    for (const auto &[site, macro] : instance.special_sites)
        macros.push_back(fmt::format("at_{} , {}", site, macro));
    if (!method.code->function.regions.empty() && !instance.sets_jump)
        macros.emplace_back("at_try , NC_WITH_GOTOS");
    return macros;
}

Binder::Macros Binder::entry_and_exit(const Instance &instance) {
    const Method &method = *instance.method;
    const auto writes_final = [](const Slot &slot) {
        return slot.is_made && slot.instruction->op == Op::PutField && slot.field->has(acc::is_final);
    };
    if (method.has(acc::is_synchronized) && rom_.analysis.observes_locks())
        return {fmt::format("enter NC_LOCK({})",
                            method.is_static() ? named_object(rom_.analysis.heap().mirror(method.owner)) : "v0"),
                "leave NC_UNLOCK()"};
    const bool publishes = method.is_constructor() && !is_local(instance.receiver) &&
                           std::ranges::any_of(method.code->slots, writes_final);
    return {"enter (void)0", publishes ? "leave NC_PUBLISH()" : "leave (void)0"};
}

std::string Binder::slot_expression(Method &method, const Slot &slot, const Binding &binding) {
    if (!slot.instruction)
        return binding.is_live ? handler_test(method, *slot.type) : "0";
    const Op op = slot.instruction->op;
    const ir::Type type = slot.instruction->result.type;
    if (!binding.is_live)
        return dead(type);
    if (op == Op::CheckCast || op == Op::InstanceOf)
        return type_test(slot, binding);
    if (slot.failure)
        return failure(*slot.failure, slot.site, type);
    std::string expression;
    if (op == Op::Constant)
        expression = constant(slot);
    else if (op == Op::Call)
        expression = call(method, slot, binding);
    else if (op == Op::New && is_local(binding.object))
        expression = new_local_object(*binding.object);
    else if (op == Op::New && slot.type->is_imported)
        expression = traced(slot.site, type, fmt::format("nc_new_object({})", number(*slot.type)));
    else if (op == Op::New)
        expression =
            fmt::format("NC_ALLOCATE({}, {}, {})", slot.site, number(*slot.type), aligned_size(slot.type->fields_end));
    else if (op == Op::NewArray)
        expression = new_array(slot);
    else if (op == Op::FilledArray)
        expression = filled_array(method, slot);
    else
        expression = field_access(slot, binding);
    if (binding.initializes)
        return fmt::format("(NC_REQUIRE_INIT({}, {}), {})", slot.site, number(*binding.initializes), expression);
    return fmt::format("({})", expression);
}

std::string Binder::handler_test(const Method &method, Class &caught) const {
    Program &program = rom_.analysis.program();
    const Value any = Value::within(program.object_class());
    Class &exhausted = program.library_class("java/lang/OutOfMemoryError");
    std::string test = is_instance(caught, any);
    if (rom_.target().is_bare || !method.owner->is_application() || !exhausted.is_subtype_of(&caught))
        return test;
    return fmt::format("({} && ({} ? nc_clear_dead_frames() : (void)0, 1))", test, is_instance(exhausted, any));
}

std::string Binder::failure(const Failure &failure, uint32_t site, ir::Type type) {
    return fmt::format("NC_FAIL({}, {}, nc_java_throw_linkage({}, {}))", site, ir::c_type(type),
                       static_cast<int>(failure.kind), named_object(rom_.analysis.heap().literal(failure.message)));
}

std::string Binder::object(Object &constant, const std::string &symbol) {
    objects_[symbol] = &constant;
    declarations_.insert(fmt::format("extern const nc_slot {};", symbol));
    if (constant.type->component)
        return fmt::format("nc_known_array({}, {})", symbol, constant.length());
    return fmt::format("nc_known_object({})", symbol);
}

std::string Binder::named_object(Object &constant) {
    const std::string text = constant.mirrored ? constant.mirrored->name() : rom_.analysis.heap().text_of(constant);
    return object(constant, fmt::format("{}_{}", constant.mirrored ? "C" : "S", fingerprint(text).substr(0, 20)));
}

std::string Binder::constant(const Slot &slot) {
    return slot.result.object() ? named_object(*slot.result.object())
                                : c_number(slot.instruction->result.type, slot.result.number);
}

std::string Binder::field_access(const Slot &slot, const Binding &binding) {
    const Field &field = *slot.field;
    const ir::Type type = slot.instruction->result.type;
    if (!slot.is_made)
        return dead(type);
    const std::string symbol = symbol_of(field);
    // Even a volatile field that never changes orders the accesses around it.
    if (type != ir::Type::Void && !field.has(acc::is_volatile)) {
        if (binding.result.is_number())
            return c_number(type, binding.result.number);
        if (binding.result.is_null())
            return "NC_NULL";
        if (field.is_static() && binding.result.constant())
            return object(*binding.result.constant(), symbol + "_value");
    }
    const char *value = field.is_static() ? "a0" : "a1";
    const std::string stored =
        field.is_reference() ? value : fmt::format("NC_NARROW_{}({})", keyword_of(field.record.descriptor), value);
    if (is_local(binding.object))
        return local_field(*binding.object, field) + (type == ir::Type::Void ? " = " + stored : "");
    if (is_dropped(field))
        return "(void)0";
    declarations_.insert(field.is_static() ? fmt::format("extern {} {};", c_storage_type(field), symbol)
                                           : fmt::format("struct {} {{ {} value; }};", symbol, c_storage_type(field)));
    std::string place = field.is_static() ? symbol : fmt::format("NC_FIELD_AT(a0, {}, {})", symbol, field.offset);
    if (type != ir::Type::Void)
        return field.is_reference() ? fmt::format("NC_UNPACK({})", place) : place;
    if (!field.is_reference())
        return fmt::format("{} = {}", place, stored);
    if (field.is_static() || !binding.marks_card)
        return fmt::format("{} = NC_PACK({})", place, stored);
    return fmt::format("NC_PUT_REF({}, a1)", place);
}

std::string Binder::call(Method &method, const Slot &slot, const Binding &binding) {
    const ir::Type type = slot.instruction->result.type;
    std::string before;
    if (slot.link->mode == Link::Mode::Interface && slot.type->is_unverified) {
        const bool can_pass = slot.type->is_live && slot.is_made;
        before = fmt::format(
            "NC_FAIL_IF(!{}, {}, nc_java_throw_incompatible(a0)), ",
            can_pass ? is_instance(*slot.type, Value::within(rom_.analysis.program().object_class())) : "0", slot.site);
    }
    if (!slot.is_made)
        return before + (slot.result.is_number() ? c_number(type, slot.result.number) : dead(type));
    if (rom_.analysis.has_feature("nc_caller_type") && is_caller_sensitive(*slot.method) &&
        slot.method->record.name != "getCallerClass")
        before += fmt::format("nc_self.caller = {}, ", number(*method.owner));
    if (rom_.analysis.counts_for_profile())
        before += fmt::format("nc_count(nc_here + {}, {}), ", slot.site, slot.is_virtual ? "(nc_int)a0->type" : "0");
    if (binding.tested)
        return fmt::format("{}(a1 && {})", before, is_instance(*binding.tested, binding.subject, "a1"));
    if (binding.copied)
        return fmt::format("NC_COPY_ELEMENTS({}, {}, {})", slot.site, size_shift(binding.copied->name()[1]),
                           c_arguments(5));
    std::string expression;
    for (const Arm &arm : binding.arms) {
        const Route &route = arm.route;
        if (binding.selector || (rom_.analysis.program().is_module() && &arm != &binding.arms.back()))
            expression += fmt::format("NC_IN_RANGE(a0, {}, {}) ? {} : ", rom_.layout.c_type_number(route.first_type),
                                      route.last_type - route.first_type + 1, call_arm(slot, arm));
        else if (&arm != &binding.arms.back())
            expression += fmt::format("a0->type <= {} ? {} : ", route.last_type, call_arm(slot, arm));
        else
            expression += call_arm(slot, arm);
    }
    if (binding.selector)
        expression +=
            traced(slot.site, type,
                   fmt::format("{}({})", selected(*binding.selector), c_arguments(slot.instruction->operands.size())));
    // The caller's branches on a known result fold, as they did in the analysis.
    if (type != ir::Type::Void && binding.result.is_number())
        return fmt::format("{}({}), {}", before, expression, c_number(type, binding.result.number));
    return fmt::format("{}({})", before, expression);
}

std::string Binder::selected(const Selector &selector) {
    const Method &method = *selector.method;
    if (!rom_.analysis.is_open(selector))
        return fmt::format("NC_DISPATCH(a0, {}, {})", rom_.dispatch.row_of(method), c_signature(method, ""));
    const uint64_t key = selector_key(method);
    declarations_.insert(fmt::format("extern nc_selection {}[];", cache_symbol_of(key)));
    return fmt::format("NC_SELECT(a0, {}, {}, {:#x}u, {})", cache_symbol_of(key), rom_.part->cache_sizes().at(key) - 1,
                       key, c_signature(method, ""));
}

std::string Binder::call_arm(const Slot &slot, const Arm &arm) {
    const ir::Type type = slot.instruction->result.type;
    Method *target = arm.route.target;
    if (!target)
        return fmt::format("NC_FAIL({}, {}, nc_java_throw_abstract())", slot.site, ir::c_type(type));
    const std::string arguments = c_arguments(slot.instruction->operands.size());
    if (arm.inlined)
        return fmt::format("{}(nc_here + {}, nc_locals{}{})", define_inlined(slot, arm), arm.first_site,
                           arguments.empty() ? "" : ", ", arguments);
    if (target->has_own_symbol())
        return traced(slot.site, type, fmt::format("{}({})", function(*target), arguments));
    return call_without_fragment(*target, slot.site);
}

std::string Binder::call_without_fragment(Method &target, uint32_t site) {
    const ir::Type type = ir::type_of(target.type.result[0]);
    switch (target.kind) {
    case Method::Kind::Native: {
        const std::string text = fmt::format("{}({})", target.binding, c_arguments(target.parameters.size()));
        // A mark would keep the C compiler from moving or vectorising the call.
        return can_throw(target) ? traced(site, type, text) : text;
    }
    case Method::Kind::Fact:
        return rom_.analysis.has_feature(target.binding) ? "1" : "0";
    case Method::Kind::Empty:
        return "(void)0";
    default:
        return failure(unbound_failure(target), site, type);
    }
}

std::string Binder::new_array(const Slot &slot) {
    const size_t dimensions = slot.instruction->operands.size();
    if (dimensions > 1)
        return traced(slot.site, ir::Type::Ref,
                      fmt::format("nc_new_multi_array({}, {}, (const nc_int[]){{{}}})",
                                  rom_.layout.c_type_code(*slot.type), dimensions, c_arguments(dimensions)));
    return fmt::format("NC_ALLOCATE_ARRAY({}, {}, {}, {}, a0)", slot.site, rom_.layout.header_number(slot.type),
                       rom_.layout.c_type_code(*slot.type->component), size_shift(slot.type->name()[1]));
}

std::string Binder::filled_array(Method &method, const Slot &slot) {
    const char letter = slot.type->component->primitive;
    const uint32_t bits = 8U << size_shift(letter);
    std::vector<std::string> values;
    values.reserve(slot.link->values.size());
    for (size_t i = 0; i < slot.link->values.size(); i++)
        values.push_back(fmt::format("{:#x}", static_cast<uint64_t>(narrowed(letter, number_of(*slot.link, i))) &
                                                  UINT64_MAX >> (64 - bits)));
    const std::string table = fmt::format("{}_table_{}", symbol_of(method), slot.site);
    declarations_.insert(fmt::format("static const uint{}_t {}[] = {{{}}};", bits, table, fmt::join(values, ",")));
    return traced(slot.site, ir::Type::Ref,
                  fmt::format("nc_new_filled_array({}, {}, {})", slot.type->component->number, values.size(), table));
}

std::string Binder::is_instance(Class &type, const Value &subject, std::string_view tested) const {
    if (subject.is_always(&type))
        return "1";
    if (type.component) {
        const bool header_tells = type.component->primitive != '\0' || !type.component->super;
        return header_tells ? fmt::format("NC_IN_RANGE({0}, {1}, 1)", tested, rom_.layout.header_number(&type))
                            : fmt::format("nc_is_instance({0}, {1})", tested, rom_.layout.c_type_code(type));
    }
    if (type.is_shared && !subject.narrowed_to(&type).without_null().is_nothing())
        return shared_instance_test(rom_.layout, type, tested);
    const std::vector<Class *> &instances = type.instantiated_subtypes;
    const Class *proxy = rom_.layout.proxy();
    if (instances.empty() || subject.narrowed_to(&type).without_null().is_nothing())
        return "0";
    // The table of marks has no room for the classes of modules.
    if (type.is_interface() && rom_.part)
        return shared_instance_test(rom_.layout, type, tested);
    if (type.is_interface() && proxy && proxy->is_subtype_of(&type) && !proxy->is_surely(&type))
        return fmt::format("(NC_IMPLEMENTS({0}, {1}, {2}) || NC_IS_PROXY_OF({0}, {3}, {4}))", tested, type.column,
                           type.mark, proxy->number, type.number);
    if (type.is_interface() && instances.size() > 1)
        return fmt::format("NC_IMPLEMENTS({0}, {1}, {2})", tested, type.column, type.mark);
    const auto [first, last] = std::ranges::minmax(instances, {}, &Class::number);
    return fmt::format("NC_IN_RANGE({0}, {1}, {2})", tested, first->number, last->number - first->number + 1);
}

std::string Binder::type_test(const Slot &slot, const Binding &binding) {
    const bool casts = slot.instruction->op == Op::CheckCast;
    if (slot.failure)
        return fmt::format("(a0 ? {} : {})", failure(*slot.failure, slot.site, slot.instruction->result.type),
                           casts ? "NC_NULL" : "0");
    if (!casts && binding.result.is_number())
        return std::to_string(binding.result.number);
    const std::string holds = is_instance(*slot.type, binding.subject);
    if (!casts)
        return fmt::format("(a0 && {})", holds);
    return holds == "1"
               ? "(a0)"
               : fmt::format("NC_CAST({}, a0, {}, (nc_int){})", slot.site, holds, rom_.layout.c_type_code(*slot.type));
}

} // namespace nanocoat
