#include "rom-merge/method_flow.hpp"

#include "rom-merge/access.hpp"
#include "rom-merge/arithmetic.hpp"
#include "rom-merge/assertions.hpp"
#include "rom-merge/open_world.hpp"
#include "rom-merge/plain_formats.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace nanocoat {
namespace {

using ir::Op;

/// Whether two references are the same in every run, or differ in every run.
std::optional<bool> are_same(const Value &a, const Value &b) {
    if (a.is_null() || b.is_null())
        return a.is_null() && b.is_null() ? true : a.may_be_null && b.may_be_null ? std::optional<bool>() : false;
    if (a.constant() && a.constant() == b.constant())
        return true;
    const bool may_be_same = a.objects.empty() || b.objects.empty() || (a.may_be_null && b.may_be_null) ||
                             std::ranges::find_first_of(a.objects, b.objects) != a.objects.end();
    return may_be_same ? std::optional<bool>() : false;
}

} // namespace

std::optional<uint32_t> block_taken(const ir::Instruction &end, const Value &first, const Value &second) {
    if (end.op == Op::Switch && first.is_number())
        return switch_target(end, first.number);
    if (end.op != Op::Branch || end.detail_as<ir::Condition>() == ir::Condition::IsTuned)
        return std::nullopt;
    if (first.is_number() && second.is_number())
        return end.targets[condition_holds(end, first.number, second.number) ? 0 : 1];
    if (const std::optional<bool> same = end.operands[0].type == ir::Type::Ref ? are_same(first, second) : std::nullopt)
        return end.targets[condition_holds(end, 0, *same ? 0 : 1) ? 0 : 1];
    return std::nullopt;
}

MethodFlow::MethodFlow(Analysis &analysis, Method &method)
    : analysis_(analysis), program_(analysis.program()), method_(method), code_(*method.code),
      is_entered_(code_.function.blocks.size()), constructs_receiver_(constructs_receiver(method)) {}

void MethodFlow::run() {
    code_.variables.resize(code_.function.variables.size());
    code_.live_lengths.resize(code_.function.blocks.size());
    for (size_t i = 0; i < method_.parameters.size(); i++)
        code_.variables[i].join(method_.parameters[i].value);
    for (enter(0); std::exchange(has_changed_, false);)
        for (uint32_t block = 0; block < is_entered_.size(); block++)
            if (is_entered_[block])
                scan_block(block);
}

void MethodFlow::enter(uint32_t block) {
    has_changed_ |= !is_entered_[block];
    is_entered_[block] = true;
}

bool MethodFlow::has_instances(Class &type) {
    return type.component || type.is_shared || !analysis_.read(type.has_instances, method_).is_number();
}

void MethodFlow::enter_handlers(const ir::Block &block) {
    for (const ir::Handler &handler : code_.function.handlers_of(block)) {
        if (handler.slot >= 0) {
            Slot &slot = program_.link(method_, static_cast<uint32_t>(handler.slot));
            if (slot.failure || !has_instances(*slot.type))
                continue;
            slot.is_live = true;
            if (slot.type->is_shared)
                analysis_.make_live(*slot.type, reason("catches"));
        }
        enter(handler.block);
    }
}

void MethodFlow::scan_block(uint32_t index) {
    const ir::Block &block = code_.function.blocks[index];
    enter_handlers(block);
    uint32_t length = 0;
    for (const ir::Instruction &instruction : block.instructions) {
        operands_.clear();
        for (const ir::Operand &operand : instruction.operands) {
            operands_.push_back(operand.is_variable             ? code_.variables[operand.variable()]
                                : operand.type == ir::Type::Ref ? Value::null()
                                                                : Value::of_number(number_of(operand)));
            if (operands_.back().is_nothing())
                return;
        }
        code_.live_lengths[index] = std::max(code_.live_lengths[index], ++length);
        if (instruction.op >= Op::Goto)
            return branch(instruction);
        const Value result = compute(instruction);
        if (result.is_nothing())
            return;
        if (instruction.result.is_variable)
            has_changed_ |= code_.variables[instruction.result.variable()].join(result);
    }
}

void MethodFlow::branch(const ir::Instruction &instruction) {
    if (instruction.op == Op::Return)
        return analysis_.join(method_.result, operands_.empty()
                                                  ? Value::any_number()
                                                  : analysis_.assigned_value(operands_[0], method_.type.result));
    if (const std::optional<uint32_t> taken =
            operands_.empty() ? std::nullopt : block_taken(instruction, operands_[0], operands_.back()))
        return enter(*taken);
    for (const uint32_t target : instruction.targets)
        enter(target);
}

Value MethodFlow::compute(const ir::Instruction &instruction) {
    if (instruction.has_slot()) {
        Slot &slot = program_.link(method_, instruction.slot);
        slot.is_live = true;
        if (!operands_.empty())
            slot.subject = operands_[0];
        return slot.result = compute_slot(slot);
    }
    switch (instruction.op) {
    case Op::Move:
        return operands_[0];
    case Op::Arithmetic:
    case Op::Convert:
    case Op::Compare:
        if (std::ranges::all_of(operands_, &Value::is_number))
            return Value::of_number(evaluate(instruction, operands_[0].number, operands_.back().number));
        return Value::any_number();
    case Op::NullCheck:
        return precedes_unresolved(program_, method_, instruction) ? operands_[0] : operands_[0].without_null();
    case Op::ZeroCheck:
        return operands_[0].is_number() && operands_[0].number == 0 ? Value() : operands_[0];
    case Op::ArrayLength:
        return operands_[0].object() ? Value::of_number(operands_[0].object()->length()) : Value::any_number();
    case Op::ArrayLoad:
        return instruction.result.type == ir::Type::Ref ? element_of(operands_[0]) : Value::any_number();
    case Op::Caught:
        return Value::within(&program_.library_class("java/lang/Throwable")).without_null();
    default:
        return Value::any_number();
    }
}

Value MethodFlow::element_of(const Value &array) {
    const auto within = [&](const Class *type) {
        return Value::within(type->is_reference_array() ? type->component : program_.object_class());
    };
    Value element = array.kind == Value::Kind::Bounded ? within(array.bound) : Value::null();
    for (const Class *type : array.classes)
        element.join(within(type));
    return element;
}

Value MethodFlow::compute_slot(Slot &slot) {
    const Op op = slot.instruction->op;
    if (slot.failure)
        analysis_.reach_failure(*slot.failure);
    if (op == Op::CheckCast || op == Op::InstanceOf)
        return test_type(slot);
    if (slot.failure)
        return {};
    if (slot.initializes && !slot.initializes->is_initialized)
        analysis_.initialize(*slot.initializes, reason("initialises"));
    switch (op) {
    case Op::Constant:
        return constant(slot);
    case Op::Call:
        return call(slot);
    case Op::FilledArray:
        slot.type = program_.find_class({'[', ir::element_letter(slot.instruction->detail_as<ir::Element>())});
        return Value::instance_of(slot.type);
    case Op::New:
    case Op::NewArray:
        if (!slot.type->is_instantiated)
            analysis_.instantiate(*slot.type, reason("creates"));
        // A later version of an imported class may override other methods.
        return slot.type->is_imported ? Value::within(slot.type).without_null() : Value::instance_of(slot.type);
    default:
        return access_field(slot);
    }
}

Value MethodFlow::constant(const Slot &slot) {
    if (!slot.type && slot.link->kind != Link::Kind::String)
        return Value::of_number(number_of(*slot.link));
    if (!slot.result.is_nothing())
        return slot.result;
    const Object &object = slot.type ? analysis_.heap().mirror(slot.type) : analysis_.heap().literal(slot.link->name);
    return analysis_.image_reference(object.id, method_.owner, &method_);
}

Value MethodFlow::access_field(Slot &slot) {
    Field &field = *slot.field;
    const Op op = slot.instruction->op;
    if (!field.is_static() && !has_instances(*slot.type))
        return {};
    slot.is_made = true;
    if (op == Op::PutField || op == Op::PutStatic) {
        field.is_written = true;
        field.is_changed |= !constructs_receiver_ || field.owner != method_.owner ||
                            slot.instruction->operands[0] != ir::Operand{ir::Type::Ref, true, 0};
        if (!is_assertion_switch(field))
            analysis_.join(field.cell, analysis_.assigned_value(operands_.back(), field.record.descriptor));
        if (method_.is_replaceable)
            analysis_.join(field.cell, analysis_.declared_value(field.record.descriptor));
        return Value::any_number();
    }
    if (field.is_static() && method_.owner->is_application() && !field.is_read_by_application) {
        field.is_read_by_application = true;
        analysis_.has_changed_ = true;
    }
    analysis_.mark_read(field, &method_);
    const Value &value = analysis_.read(field.cell, method_);
    const Object *holder = field.is_static() ? nullptr : operands_[0].object();
    if (holder && field.has(acc::is_final) && !field.is_open && !field.owner->is_application() &&
        holder->type->is_subtype_of(field.owner))
        return analysis_.image_value(field, holder->read(field), holder->maker, &method_);
    return value;
}

Value MethodFlow::test_type(Slot &slot) {
    const Value &subject = operands_[0];
    if (!slot.failure && !slot.type->is_live && (slot.instruction->op == Op::CheckCast || has_instances(*slot.type)))
        analysis_.make_live(*slot.type, reason("tests for"));
    for (Class *type : subject.classes)
        if (type->is_proxy && std::ranges::count(type->has_instances.readers, &method_) == 0)
            type->has_instances.readers.push_back(&method_);
    const bool can_pass = !slot.failure && has_instances(*slot.type);
    Value passing = can_pass ? subject.narrowed_to(slot.type) : subject.may_be_null ? Value::null() : Value();
    if (slot.instruction->op == Op::CheckCast)
        return passing;
    if (passing.without_null().is_nothing())
        return Value::of_number(0);
    return !subject.may_be_null && subject.is_always(slot.type) ? Value::of_number(1) : Value::any_number();
}

Value MethodFlow::call(Slot &slot) {
    choose_formatter(analysis_, slot, operands_);
    Method &callee = *slot.method;
    if (method_.owner->is_application() && !callee.owner->is_application() &&
        !std::exchange(callee.is_called_by_application, true)) {
        analysis_.enable("module " + callee.owner->module);
        analysis_.enable(fmt::format("application calls {}.{}", callee.owner->java_name(), callee.record.name));
    }
    if (!method_.owner->is_live && is_caller_sensitive(callee))
        analysis_.make_live(*method_.owner, reason("is the caller of a caller-sensitive method in"));
    if (const std::optional<int64_t> result = slot.is_made ? std::nullopt : fold_call(slot))
        return Value::of_number(*result);
    slot.is_made = callee.is_static();
    if (callee.is_static()) {
        const Value result = call_target(callee, {});
        // In an open ROM the result covers all keys, and so would keep the code for each property that is not set.
        const Object *key = callee.record.name == "getSavedProperty" && callee.owner->is_shared &&
                                    !callee.owner->is_application() && !result.is_nothing()
                                ? operands_[0].constant()
                                : nullptr;
        return key && analysis_.interpreter_.evaluate_call(callee, std::array{int64_t{key->id}}) == 0 ? Value::null()
                                                                                                      : result;
    }
    if (!has_instances(*slot.type))
        return {};
    const Value receiver = slot.subject = operands_[0].narrowed_to(slot.type).without_null();
    if (receiver.is_nothing())
        return {};
    slot.is_made = true;
    if (!slot.is_virtual || (receiver.kind == Value::Kind::Bounded && receiver.bound->component))
        return call_target(callee, receiver);
    if (receiver.kind == Value::Kind::Bounded) {
        slot.is_made = has_instances(*receiver.bound);
        return slot.is_made ? call_selector(slot, *receiver.bound) : Value();
    }
    Value result;
    for (Class *type : receiver.classes)
        if (Method *target = Program::select(type, &callee))
            result.join(call_target(*target, receiver.classes.size() == 1 ? receiver : Value::instance_of(type)));
    return result;
}

/// A cell joins all its callers' arguments. For such calls as "x".equals(null), that would lose too much.
std::optional<int64_t> MethodFlow::fold_call(const Slot &slot) {
    Method &callee = *slot.method;
    if (slot.is_virtual || callee.kind != Method::Kind::Java || callee.type.result == "V" ||
        is_reference(callee.type.result) || operands_.empty() || package_of(callee.owner->name()) != "java/lang")
        return std::nullopt;
    std::vector<int64_t> arguments;
    for (const Value &operand : operands_) {
        const Object *constant = operand.constant();
        if (!operand.is_number() && !operand.is_null() && !(constant && constant->is_interned))
            return std::nullopt;
        arguments.push_back(constant ? constant->id : operand.number);
    }
    return slot.result.is_number() ? slot.result.number : analysis_.interpreter_.evaluate_call(callee, arguments);
}

Value MethodFlow::call_target(Method &target, const Value &receiver) {
    if (!target.is_reachable)
        analysis_.reach(target, receiver.classes.size() == 1 && target.is_virtual()
                                    ? Analysis::reason_to_select(&method_, *receiver.classes[0])
                                    : reason("calls"));
    const size_t first = target.is_static() ? 0 : 1;
    if (first == 1 && !target.owner->is_shared)
        analysis_.join(target.parameters[0], receiver);
    for (size_t i = first; i < operands_.size(); i++)
        analysis_.join(target.parameters[i], analysis_.assigned_value(operands_[i], target.type.parameters[i - first]));
    if (analysis_.open_world())
        analysis_.open_world()->note_call(method_, target);
    const Value &result = analysis_.read(target.result, method_);
    const std::optional<size_t> returned = target.code ? target.code->returned_parameter : std::nullopt;
    if (!returned || result.is_nothing())
        return result;
    return *returned < first ? receiver : operands_[*returned];
}

Value MethodFlow::call_selector(Slot &slot, Class &bound) {
    if (!slot.selector || slot.selector->receiver != &bound)
        slot.selector = &analysis_.selector(bound, *slot.method, &method_);
    for (size_t i = 1; i < operands_.size(); i++)
        analysis_.join(slot.selector->parameters[i],
                       analysis_.assigned_value(operands_[i], slot.method->type.parameters[i - 1]));
    return analysis_.read(slot.selector->result, method_);
}

} // namespace nanocoat
