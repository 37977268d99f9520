#include "rom-merge/specializer.hpp"

#include "rom-merge/access.hpp"
#include "rom-merge/arithmetic.hpp"
#include "rom-merge/method_flow.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

using ir::Op;

Known completes() { return {Value::any_number()}; }

/// The class whose flag tells whether this one is ready. One without an initialiser defers to its only such supertype.
Class *class_to_check(Class *type) {
    if (type->setup != Class::Setup::AtRunTime)
        return nullptr;
    std::vector<Class *> earlier = type->initialized_before();
    std::erase_if(earlier, [](const Class *each) { return each->setup != Class::Setup::AtRunTime; });
    return !type->initializer() && earlier.size() == 1 ? class_to_check(earlier[0]) : type;
}

/// Whether each array that the value may be can hold the element.
bool always_accepts(const Value &array, const Value &element) {
    const auto accepts = [&](const Class *type) { return type->component && element.is_always(type->component); };
    if (array.kind == Value::Kind::Exact)
        return std::ranges::all_of(array.classes, accepts);
    const Class *base = array.bound->base();
    return element.is_null() ||
           (accepts(array.bound) &&
            (base->primitive != '\0' ||
             (base->is_shared ? base->has(acc::is_final) && !base->is_imported
                              : base->is_live && !base->is_interface() && base->last_number == base->number)));
}

} // namespace

void Specializer::plan_function(Method &method, FunctionWalk &walk) {
    Plan &plan = walk.plan;
    plan.root.method = &method;
    std::vector<Known> arguments;
    arguments.reserve(method.parameters.size());
    for (const Cell &parameter : method.parameters)
        arguments.push_back({parameter.value});
    Specializer root(walk, plan.root, nullptr, 0);
    root.run(arguments, UINT32_MAX);
    plan.returns_new_object = root.result_.object != nullptr;
    root.result_.escape();
    for (NewObject &object : plan.objects)
        if (!object.escapes())
            object.assign_locals(plan.local_count);
}

Specializer::Specializer(FunctionWalk &walk, Instance &instance, const Specializer *caller, uint32_t stretch)
    : walk_(walk), instance_(instance), caller_(caller), code_(*instance.method->code),
      shape_(walk.graph.shape_of(*instance.method)), entry_stretch_(stretch), variables_(code_.variables.size()),
      is_entered_(shape_.blocks.size()) {
    instance.bindings.resize(code_.slots.size());
    instance.site_count = code_.site_count;
}

bool Specializer::run(const std::vector<Known> &arguments, uint32_t limit) {
    const Method &method = *instance_.method;
    for (size_t i = 0; i < arguments.size(); i++)
        assign(i, arguments[i]);
    if (!method.is_static())
        instance_.receiver = arguments[0].object;
    if (method.has(acc::is_synchronized) && walk_.rules.locks) {
        walk_.epoch++;
        if (!method.is_static())
            arguments[0].escape();
    }
    for (enter(0); !pending_.empty() && instance_.weight - instance_.excused_weight < limit;) {
        const uint32_t block = pending_.top();
        pending_.pop();
        visit_block(block);
    }
    bind_handlers();
    return instance_.weight - instance_.excused_weight < limit;
}

void Specializer::enter(uint32_t block) {
    if (!is_entered_[block])
        pending_.push(block);
    is_entered_[block] = true;
}

void Specializer::visit_block(uint32_t index) {
    const ir::Block &block = code_.function.blocks[index];
    const Shape::Block &shape = shape_.blocks[index];
    const bool is_on_every_path = pending_.empty() && result_.value.is_nothing() && !shape.may_repeat;
    const size_t initialized_count = walk_.initialized.size();
    stretch_ = is_on_every_path ? entry_stretch_ : ++walk_.stretch_count;
    block_ = &shape;
    is_in_try_ = false;
    walk_.epoch += shape.may_repeat ? 1 : 0;
    for (const ir::Handler &handler : code_.function.handlers_of(block)) {
        if (handler.slot >= 0)
            instance_.bindings[static_cast<size_t>(handler.slot)].is_live =
                code_.slots[static_cast<size_t>(handler.slot)].is_live;
        is_in_try_ |= code_.live_lengths[handler.block] > 0;
        enter(handler.block);
    }
    for (uint32_t i = 0; i < code_.live_lengths[index]; i++) {
        const ir::Instruction &instruction = block.instructions[i];
        site_ = shape.first_site + i;
        walk_.steps++;
        operands_.clear();
        for (const ir::Operand &operand : instruction.operands)
            operands_.push_back(read(operand));
        if (std::ranges::any_of(operands_, [](const Known &known) { return known.value.is_nothing(); }))
            break;
        if (instruction.op >= Op::Goto) {
            branch(instruction);
            break;
        }
        const Known result = compute(instruction);
        if (result.value.is_nothing())
            break;
        if (instruction.result.is_variable)
            assign(instruction.result.variable(), result);
    }
    if (!is_on_every_path)
        walk_.initialized.resize(initialized_count);
}

Known Specializer::read(const ir::Operand &operand) const {
    if (!operand.is_variable)
        return {operand.type == ir::Type::Ref ? Value::null() : Value::of_number(number_of(operand))};
    const size_t variable = operand.variable();
    return shape_.is_followed[variable] ? variables_[variable] : Known{code_.variables[variable]};
}

void Specializer::assign(size_t variable, Known known) {
    // The jump to a handler keeps only volatile locals.
    if (!shape_.is_followed[variable] || code_.function.variables[variable].is_live_in_handler)
        known.escape();
    known.value = known.value.sharpened_by(code_.variables[variable]);
    variables_[variable].join(known);
}

void Specializer::add_weight(uint32_t weight) {
    instance_.weight += weight;
    walk_.weight += weight;
    // Cold code costs the caller compile time, but neither cache nor registers.
    if (block_->heat == Heat::Cold && is_for_speed())
        instance_.excused_weight += weight;
}

void Specializer::calls_out() {
    // Even a type test calls Java code, if it meets a proxy.
    walk_.epoch++;
    may_throw();
}

void Specializer::may_throw() {
    instance_.may_be_traced = true;
    instance_.sets_jump |= is_in_try_;
}

void Specializer::add_check(std::string_view catching_macro) {
    instance_.may_be_traced = true;
    add_weight(2);
    if (is_in_try_)
        caught_checks_.emplace_back(site_, catching_macro);
}

void Specializer::bind_handlers() {
    if (code_.function.regions.empty() || instance_.sets_jump)
        return;
    std::ranges::copy(caught_checks_, std::back_inserter(instance_.special_sites));
}

void Specializer::bind_chance(const ir::Instruction &branch) {
    // The greatest chance that each macro stands for.
    constexpr std::array<std::pair<double, std::string_view>, 7> macros = {{{0.002, "NC_CHANCE_0"},
                                                                            {0.05, "NC_CHANCE_2"},
                                                                            {0.3, "NC_CHANCE_15"},
                                                                            {0.7, "NC_CHANCE_50"},
                                                                            {0.95, "NC_CHANCE_85"},
                                                                            {0.998, "NC_CHANCE_98"},
                                                                            {1, "NC_CHANCE_100"}}};
    constexpr uint64_t fewest_counts = 20;
    if (walk_.analysis.counts_for_profile())
        return bind_site("NC_COUNTED");
    const uint64_t total = shape_.counts ? shape_.counts->at(site_) : 0;
    const auto is_cold = [&](size_t target) { return shape_.blocks[branch.targets[target]].heat == Heat::Cold; };
    if (total < fewest_counts && (!is_for_speed() || is_cold(0) == is_cold(1)))
        return;
    const double chance = total >= fewest_counts
                              ? static_cast<double>(shape_.counts->at(site_, 1)) / static_cast<double>(total)
                              : static_cast<double>(is_cold(1));
    bind_site(std::ranges::find_if(macros, [&](const auto &each) { return chance <= each.first; })->second);
}

std::optional<uint32_t> Specializer::choose_block(const ir::Instruction &end) {
    if (end.op == Op::Goto)
        return end.targets[0];
    if (end.op != Op::Branch || end.detail_as<ir::Condition>() != ir::Condition::IsTuned)
        return block_taken(end, operands_[0].value, operands_.back().value);
    const bool is_tuned = is_for_speed() && block_->heat != Heat::Cold && shape_.may_read_fields_early;
    instance_.has_unchecked_loop |= is_tuned;
    return end.targets[is_tuned ? 0 : 1];
}

void Specializer::branch(const ir::Instruction &instruction) {
    if (instruction.op == Op::Return) {
        Known returned = operands_.empty() ? completes() : operands_[0];
        if (returned.value.is_number())
            returned.value.number = narrowed(instance_.method->type.result[0], returned.value.number);
        return result_.join(returned);
    }
    if (instruction.op == Op::Throw) {
        operands_[0].escape();
        // Only the caller's jump could catch it.
        instance_.may_be_traced = true;
    }
    const std::optional<uint32_t> taken = choose_block(instruction);
    if (taken && instruction.op == Op::Branch)
        bind_site(*taken == instruction.targets[0] ? "NC_ALWAYS" : "NC_NEVER");
    if (taken)
        return enter(*taken);
    if (instruction.op == Op::Branch && throw_out_of_line(instruction))
        return;
    if (instruction.op == Op::Branch)
        bind_chance(instruction);
    add_weight(weight_of(instruction));
    for (const uint32_t target : instruction.targets)
        enter(target);
}

bool Specializer::throw_out_of_line(const ir::Instruction &branch) {
    const auto throws = [&](size_t target) { return shape_.blocks[branch.targets[target]].always_throws; };
    const auto is_unallocated = [](const Known &known) { return known.object && !known.object->escapes(); };
    if (!caller_ || !is_for_speed() || !block_->is_repeatable || throws(0) == throws(1) ||
        std::any_of(variables_.begin(), variables_.begin() + code_.function.parameter_count, is_unallocated))
        return false;
    bind_site(throws(0) ? "NC_THROW_IF" : "NC_THROW_UNLESS");
    instance_.throws_by_calling_itself = instance_.may_be_traced = true;
    add_weight(2);
    enter(branch.targets[throws(0) ? 1 : 0]);
    return true;
}

Known Specializer::compute(const ir::Instruction &instruction) {
    if (instruction.has_slot()) {
        Binding &binding = instance_.bindings[instruction.slot];
        binding.is_live = true;
        Known result = compute_slot(code_.slots[instruction.slot], binding);
        binding.result = result.value;
        return result;
    }
    Known result = completes();
    switch (instruction.op) {
    case Op::Move:
        return operands_[0];
    case Op::NullCheck:
        return check_null(instruction);
    case Op::Arithmetic:
    case Op::Convert:
    case Op::Compare:
        if (operands_[0].value.is_number() && operands_.back().value.is_number())
            return {Value::of_number(evaluate(instruction, operands_[0].value.number, operands_.back().value.number))};
        break;
    case Op::ZeroCheck:
        if (operands_[0].value.is_number() && operands_[0].value.number != 0)
            return result;
        add_check("NC_CATCH_DIVISOR");
        return operands_[0].value.is_number() ? Known() : result;
    case Op::BoundsCheck:
        add_check("NC_CATCH_INDEX");
        return result;
    case Op::ArrayLength:
        if (const Object *array = operands_[0].value.object())
            return {Value::of_number(array->length())};
        break;
    case Op::ArrayLoad:
    case Op::Caught:
        result.value = code_.variables[instruction.result.variable()];
        break;
    case Op::ArrayStore:
        if (instruction.detail_as<ir::Element>() != ir::Element::Ref)
            break;
        store_reference();
        return result;
    case Op::MonitorEnter:
    case Op::MonitorExit:
        instance_.may_be_traced = true;
        if (instruction.op == Op::MonitorExit)
            add_check("NC_CATCH_EXIT");
        operands_[0].escape();
        [[fallthrough]];
    case Op::Poll:
        walk_.epoch++;
        break;
    default:
        break;
    }
    add_weight(weight_of(instruction));
    return result;
}

Known Specializer::check_null(const ir::Instruction &check) {
    if (precedes_unresolved(walk_.analysis.program(), *instance_.method, check)) {
        bind_site("NC_PROVEN");
        return operands_[0];
    }
    if (operands_[0].value.may_be_null)
        add_check("NC_CATCH_NULL");
    else
        bind_site("NC_PROVEN");
    return {operands_[0].value.without_null()};
}

bool Specializer::needs_card(const Known &holder, const Known &stored) const {
    // The image's objects are never young, but a module's constants are made when it is loaded.
    const bool may_be_young =
        !stored.value.is_null() && (stored.value.objects.empty() || walk_.analysis.program().is_module());
    return may_be_young && !(holder.object && holder.object->is_young(walk_.epoch));
}

void Specializer::store_reference() {
    operands_[2].escape();
    const bool is_proven = always_accepts(operands_[0].value, operands_[2].value);
    const bool marks_card = needs_card(operands_[0], operands_[2]);
    if (is_proven)
        bind_site(marks_card ? "NC_STORE_PROVEN" : "NC_STORE_UNMARKED");
    else
        calls_out();
    add_weight(!is_proven ? 6 : marks_card ? 2 : 1);
}

Known Specializer::compute_slot(const Slot &slot, Binding &binding) {
    const Op op = slot.instruction->op;
    if (slot.failure)
        calls_out();
    if (op == Op::CheckCast || op == Op::InstanceOf)
        return test_type(slot, binding);
    if (slot.failure)
        return {};
    require_initialized(slot, binding);
    switch (op) {
    case Op::Call:
        return call(slot, binding);
    case Op::New:
    case Op::NewArray:
    case Op::FilledArray:
        return allocate(slot, binding);
    case Op::GetField:
        return get_field(slot, binding);
    case Op::PutField:
        put_field(slot, binding);
        break;
    case Op::PutStatic:
        operands_[0].escape();
        add_weight(1);
        break;
    default:
        break;
    }
    return {slot.result};
}

void Specializer::require_initialized(const Slot &slot, Binding &binding) {
    const Class *type = slot.initializes ? class_to_check(slot.initializes) : nullptr;
    if (!type)
        return;
    const auto implies = [&](const Class *ready) {
        return ready == type || (!type->is_interface() && ready->is_subtype_of(type));
    };
    // A class's own code runs only once its initialisation, and so its superclasses', has begun.
    for (const Specializer *each = this; each; each = each->caller_)
        if (Class *owner = each->instance_.method->owner;
            owner == type || implies(&host_of(walk_.analysis.program(), *owner)))
            return;
    if (std::ranges::any_of(walk_.initialized, implies))
        return;
    walk_.initialized.push_back(binding.initializes = type);
    add_weight(2);
    calls_out();
}

Known Specializer::allocate(const Slot &slot, Binding &binding) {
    std::deque<NewObject> &objects = walk_.plan.objects;
    calls_out();
    NewObject &object = objects.emplace_back(objects.size(), stretch_, walk_.epoch);
    // Knowing early that it escapes saves inlining its constructor in vain.
    const size_t variable = slot.instruction->result.variable();
    if (slot.instruction->op != Op::New || !walk_.rules.removes_allocations || shape_.is_stored[variable] ||
        (shape_.is_returned[variable] && !caller_))
        object.escape();
    // The rows of an array of arrays are allocated after it.
    walk_.epoch += operands_.size() > 1 ? 1 : 0;
    binding.object = &object;
    add_weight(weight_of(*slot.instruction));
    return {slot.result, &object};
}

Known Specializer::get_field(const Slot &slot, Binding &binding) {
    const Field &field = *slot.field;
    const Known &holder = operands_[0];
    binding.object = holder.object;
    if (const Known *settled = holder.object ? holder.object->load(field) : nullptr)
        return *settled;
    if (const Object *constant = holder.value.object();
        constant && slot.is_made && field.is_settled() && constant->type->is_subtype_of(field.owner)) {
        const int64_t bits = constant->read(field);
        if (!field.is_reference())
            return {Value::of_number(bits)};
        Object *held = walk_.analysis.heap().at(bits);
        if (!held || held->is_reached)
            return {held ? Value::of_object(*held) : Value::null()};
    }
    add_weight(1);
    return {slot.result};
}

void Specializer::put_field(const Slot &slot, Binding &binding) {
    const Known &holder = operands_[0];
    Known stored = operands_[1];
    binding.object = holder.object;
    binding.marks_card = slot.field->is_reference() && needs_card(holder, stored);
    add_weight(binding.marks_card ? 2 : 1);
    if (stored.value.is_number())
        stored.value.number = narrowed(slot.field->record.descriptor[0], stored.value.number);
    if (holder.object)
        holder.object->store(*slot.field, stored, stretch_);
    else
        stored.escape();
}

Known Specializer::test_type(const Slot &slot, Binding &binding) {
    const Known &subject = operands_[0];
    const bool casts = slot.instruction->op == Op::CheckCast;
    binding.subject = subject.value.sharpened_by(slot.subject);
    if (slot.result.is_number())
        return {slot.result};
    // No object can pass the cast.
    if (slot.failure || slot.result.is_nothing() || slot.result.is_null()) {
        subject.escape();
        add_weight(2);
        calls_out();
        return {slot.result};
    }
    const Value passing = binding.subject.narrowed_to(slot.type);
    const bool always_passes = binding.subject.is_always(slot.type);
    const bool never_passes = passing.without_null().is_nothing();
    // The test, or the error of a cast, reads the object's header.
    if (!always_passes && (casts || !never_passes)) {
        subject.escape();
        add_weight(2);
        calls_out();
    }
    if (casts)
        return {passing.sharpened_by(slot.result), subject.object};
    if (never_passes || (always_passes && !binding.subject.may_be_null))
        return {Value::of_number(never_passes ? 0 : 1)};
    return completes();
}

} // namespace nanocoat
