#include "rom-merge/analysis.hpp"

#include "rom-merge/arithmetic.hpp"
#include "rom-merge/method_flow.hpp"
#include "rom-merge/open_world.hpp"
#include "shared-tables/error.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

constexpr const char *unconstructed_objects = "unconstructed objects";

} // namespace

bool is_caller_sensitive(const Method &method) {
    return !method.owner->is_application() &&
           annotation_values(method.record.attributes, "jdk/internal/reflect/CallerSensitive").has_value();
}

bool can_throw(const Method &method) {
    if (method.kind == Method::Kind::Native)
        return method.owner->is_application() ||
               overlay_annotation(method.record.attributes, "Native", "throwing") == "1";
    return method.kind != Method::Kind::Fact && method.kind != Method::Kind::Empty;
}

Failure unbound_failure(const Method &method) {
    return {Failure::Kind::NoNative, fmt::format("'{} {}'", display_type(method.type.result), method.display_name())};
}

Analysis::Analysis(Program &program, const Target &target)
    : program_(program), heap_(program, target), interpreter_(program, heap_) {
    for (const std::string &feature : target.features())
        enable(feature);
    for (Class *type : program.built_in_classes()) {
        make_live(*type, {nullptr, "is built in"});
        if (type->component)
            instantiate(*type, {nullptr, "is built in"});
    }
}

void Analysis::open() {
    program_.open();
    open_world_ = std::make_shared<OpenWorld>(*this);
}

bool Analysis::run() {
    const auto has_work = [&] { return !queue_.empty() || !unscanned_objects_.empty(); };
    while (has_work() || (open_world_ && open_world_->complete_next())) {
        has_changed_ = true;
        if (!has_work())
            continue;
        if (!unscanned_objects_.empty()) {
            const auto [object, from] = unscanned_objects_.back();
            unscanned_objects_.pop_back();
            scan_object(*object, from);
            continue;
        }
        Method &method = *queue_.front();
        queue_.pop_front();
        method.is_queued = false;
        if (method.kind == Method::Kind::Java)
            MethodFlow(*this, method).run();
    }
    return std::exchange(has_changed_, false);
}

/// The verifier does not check assignments to interfaces, so such a declaration proves nothing.
Class *Analysis::verified_type(const std::string &descriptor) {
    const auto [known, is_new] = verified_types_.try_emplace(descriptor);
    if (is_new) {
        Class *type = program_.find_type(descriptor);
        known->second = type && !type->base()->is_interface() ? type : program_.object_class();
    }
    return known->second;
}

Value Analysis::declared_value(const std::string &descriptor) {
    return is_reference(descriptor) ? Value::within(verified_type(descriptor)) : Value::any_number();
}

Value Analysis::assigned_value(const Value &value, const std::string &descriptor) {
    if (value.is_number())
        return Value::of_number(narrowed(descriptor[0], value.number));
    return is_reference(descriptor) && !value.is_null() ? value.narrowed_to(verified_type(descriptor)) : value;
}

const Value &Analysis::read(Cell &cell, Method &reader) {
    if (cell.value.kind != Value::Kind::AnyNumber && (cell.readers.empty() || cell.readers.back() != &reader) &&
        subscriptions_.emplace(&cell, &reader).second)
        cell.readers.push_back(&reader);
    return cell.value;
}

void Analysis::join(Cell &cell, const Value &value) {
    if (!cell.value.join(value))
        return;
    for (Method *reader : cell.readers)
        enqueue(*reader);
    for (Cell *follower : cell.followers)
        join(*follower, cell.value);
}

void Analysis::follow(Cell &leader, Cell &follower) {
    leader.followers.push_back(&follower);
    join(follower, leader.value);
}

void Analysis::enqueue(Method &method) {
    if (!std::exchange(method.is_queued, true))
        queue_.push_back(&method);
}

void Analysis::reach(Method &method, const Reason &reason) {
    if (std::exchange(method.is_reachable, true))
        return;
    has_changed_ = true;
    method.reason = {reason.from, reason.how, methods_.size()};
    method.parameters.resize(method.type.parameters.size() + (method.is_static() ? 0 : 1));
    methods_.push_back(&method);
    if (program_.is_open())
        make_live(*method.owner, reason);
    if (method.owner->is_shared)
        generalize(method);
    switch (method.kind) {
    case Method::Kind::Java:
        program_.code_of(method);
        check_constraints(method);
        for (Cell &parameter : method.parameters)
            parameter.readers.push_back(&method);
        if (method.is_static() && method.has(acc::is_synchronized))
            reach_object(heap_.mirror(method.owner), nullptr, &method);
        return enqueue(method);
    case Method::Kind::Fact:
        facts_.emplace(method.binding, &method);
        return join(method.result, Value::of_number(has_feature(method.binding) ? 1 : 0));
    case Method::Kind::Native:
        enable(method.binding);
        [[fallthrough]];
    case Method::Kind::Empty:
    case Method::Kind::ProxyStub:
    case Method::Kind::Imported:
        return join(method.result, declared_value(method.type.result));
    default:
        return reach_failure(unbound_failure(method));
    }
}

/// The class library has been verified as a whole by its makers, and the overlay by javac.
void Analysis::check_constraints(const Method &method) {
    if (!method.owner->is_application())
        return;
    for (const Constraint &constraint : method.code->body.constraints) {
        // A class that cannot be loaded has no instances, so any use of it is safe.
        const Class *actual = program_.find_class(constraint.actual);
        const Class *expected = actual ? program_.find_class(constraint.expected) : nullptr;
        if (!actual || (expected && actual->is_subtype_of(expected)))
            continue;
        if (expected && expected->is_interface()) {
            enable("unverified interfaces");
            for (Class *supertype : expected->supertypes)
                supertype->is_unverified = supertype->is_interface();
        } else {
            problems_.push_back(fmt::format("{}: {} does not verify: it uses a {} as a {}",
                                            method.library->path().string(), method.display_name(), actual->java_name(),
                                            display_type(descriptor_of_class(constraint.expected))));
        }
    }
}

void Analysis::add_root(Method &method, const Reason &reason) {
    if (method.owner->is_sealed)
        return;
    if (method.is_static() && !method.is_initializer())
        initialize(*method.owner, reason);
    reach(method, reason);
    method.is_root = true;
    generalize(method);
}

void Analysis::generalize(Method &method) {
    if (open_world_ && open_world_->holds_back(method))
        return;
    const std::vector<std::string> types = method.argument_types();
    for (size_t i = 0; i < types.size(); i++) {
        const bool is_receiver = i == 0 && !method.is_static();
        join(method.parameters[i], is_receiver ? Value::within(method.owner).without_null() : declared_value(types[i]));
    }
}

void Analysis::make_callable(Method &method, const Reason &reason) {
    const bool is_dispatched = method.is_virtual();
    if ((!is_dispatched && method.kind == Method::Kind::Abstract) || method.owner->is_sealed ||
        std::exchange(method.is_callable, true))
        return;
    has_changed_ = true;
    if (method.is_constructor() && !method.owner->has(acc::is_abstract)) {
        initialize(*method.owner, reason);
        instantiate(*method.owner, reason);
    }
    if (!is_dispatched)
        return add_root(method, reason);
    Selector &calls = selector(*method.owner, method, reason.from);
    for (size_t i = 0; i < method.type.parameters.size(); i++)
        join(calls.parameters[i + 1], declared_value(method.type.parameters[i]));
}

void Analysis::open_field(Field &field, const Reason &reason) {
    if (field.owner->is_sealed)
        return;
    // Reflection can only read it, and a shared class's static fields are all kept.
    if (field.owner->is_shared && field.is_static() && field.has(acc::is_final) && !field.is_open)
        return initialize(*field.owner, reason);
    has_changed_ |= !field.is_open;
    field.is_open = field.is_written = true;
    if (field.is_static())
        initialize(*field.owner, reason);
    mark_read(field, reason.from);
    join(field.cell, declared_value(field.record.descriptor));
}

void Analysis::make_live(Class &type, const Reason &reason) {
    if (std::exchange(type.is_live, true))
        return;
    has_changed_ = true;
    if (!type.is_instantiated)
        type.reason = reason;
    live_classes_.push_back(&type);
    for (Class *supertype : type.supertypes)
        make_live(*supertype, reason);
    if (type.component)
        make_live(*type.component, reason);
}

void Analysis::instantiate(Class &type, const Reason &reason) {
    make_live(type, reason);
    if (program_.header_class(&type) != &type || type.is_sealed || std::exchange(type.is_instantiated, true))
        return;
    has_changed_ = true;
    type.reason = {reason.from, reason.how, methods_.size()};
    for (Class *supertype : type.supertypes)
        add_instance(*supertype, type);
    if (open_world_)
        open_world_->add_instance(type);
}

void Analysis::add_instance(Class &supertype, Class &type) {
    supertype.instantiated_subtypes.push_back(&type);
    join(supertype.has_instances, Value::any_number());
    for (size_t i = 0; i < supertype.selectors.size(); i++) // The list may grow.
        add_target(*supertype.selectors[i], type, nullptr);
}

void Analysis::add_proxy_interface(Class &interface, const Reason &reason) {
    if (interface.is_sealed)
        return;
    Class &proxy = program_.proxy_class();
    instantiate(proxy, reason);
    const size_t known = proxy.supertypes.size();
    program_.proxy_class(&interface);
    make_live(interface, reason);
    for (size_t i = known; i < proxy.supertypes.size(); i++)
        add_instance(*proxy.supertypes[i], proxy);
    if (program_.is_open() && proxy.supertypes.size() > known)
        for (Method &stub : proxy.methods)
            open_world_->dispatch(stub, stub, reason);
    // A cast that a proxy could not pass before may succeed now.
    if (proxy.supertypes.size() > known)
        for (Method *reader : proxy.has_instances.readers)
            enqueue(*reader);
}

void Analysis::initialize(Class &type, const Reason &reason) {
    if (type.is_sealed || std::exchange(type.is_initialized, true))
        return;
    has_changed_ = true;
    interpreter_.set_up(type);
    for (Field *field : interpreter_.take_opened_fields())
        open_field(*field, reason);
    for (Class *earlier : type.initialized_before())
        initialize(*earlier, reason);
    if (type.is_shared)
        open_world_->share_statics(type, reason);
    if (type.setup == Class::Setup::AtMergeTime)
        return;
    enable("initialisers");
    make_live(type, reason);
    if (Method *initializer = type.initializer())
        add_root(*initializer, {reason.from, reason.from ? "needs" : reason.how});
}

void Analysis::enable(const std::string &feature) {
    if (!features_.insert(feature).second)
        return;
    has_changed_ = true;
    for (auto [fact, end] = facts_.equal_range(feature); fact != end; ++fact)
        join(fact->second->result, Value::of_number(1));
    if (feature == unconstructed_objects)
        for (Field *field : constructed_fields_)
            join(field->cell, field->is_reference() ? Value::null() : Value::of_number(0));
}

Selector &Analysis::selector(Class &receiver, Method &method, const Method *caller) {
    const auto [found, is_new] = selectors_.try_emplace({&receiver, &method});
    Selector &calls = found->second;
    if (is_new) {
        calls.receiver = &receiver;
        calls.method = &method;
        calls.parameters.resize(method.type.parameters.size() + 1);
        receiver.selectors.push_back(&calls);
        for (size_t i = 0, count = receiver.instantiated_subtypes.size(); i < count; i++)
            add_target(calls, *receiver.instantiated_subtypes[i], caller);
        if (is_open(calls))
            open_world_->share_selector(calls, caller);
    }
    return calls;
}

Reason Analysis::reason_to_select(const Method *caller, const Class &receiver) {
    const Reason &made = receiver.reason;
    if (caller && (!made.from || made.from == caller || caller->reason.time >= made.time))
        return {caller, "calls"};
    return {made.from, made.from ? fmt::format("makes a {}, which runs", receiver.java_name()) : made.how};
}

void Analysis::add_target(Selector &selector, Class &type, const Method *caller) {
    Method *target = Program::select(&type, selector.method);
    selector.targets.emplace_back(&type, target);
    if (!target)
        return;
    if (!target->is_reachable)
        reach(*target, reason_to_select(caller, type));
    if (is_open(selector) && !type.is_imported)
        open_world_->dispatch(*target, *selector.method, {});
    // The header class of reference arrays stands for all of them.
    join(target->parameters[0], type.component ? Value::within(&type).without_null() : Value::instance_of(&type));
    if (std::ranges::count(selector.distinct_targets, target) > 0)
        return;
    selector.distinct_targets.push_back(target);
    for (size_t i = 1; i < selector.parameters.size(); i++)
        follow(selector.parameters[i], target->parameters[i]);
    follow(target->result, selector.result);
}

void Analysis::mark_read(Field &field, const Method *reader) {
    if (std::exchange(field.is_read, true))
        return;
    if (field.owner->is_shared)
        open_world_->share_field(field);
    // Every instance starts out with zeros.
    if (!field.is_static() && !has_feature(unconstructed_objects) && constructions_.is_set_before_use(field))
        constructed_fields_.push_back(&field);
    else
        join(field.cell, image_value(field, field.is_static() ? field.initial : 0, field.owner, reader));
    for (const Object *holder : std::exchange(field.holders, {}))
        join(field.cell, image_value(field, holder->read(field), holder->maker, reader));
    if (field.is_open)
        join(field.cell, declared_value(field.record.descriptor));
}

Value Analysis::image_value(const Field &field, int64_t bits, Class *holder_class, const Method *from) {
    return field.is_reference() ? image_reference(bits, holder_class, from) : Value::of_number(bits);
}

Value Analysis::image_reference(int64_t bits, Class *holder_class, const Method *from) {
    Object *object = heap_.at(bits);
    if (!object)
        return Value::null();
    reach_object(*object, holder_class, from);
    return Value::of_object(*object);
}

void Analysis::reach_failure(const Failure &failure) {
    enable("linkage errors");
    if (failure.kind == Failure::Kind::IllegalAccess)
        enable("illegal access");
    reach_object(heap_.literal(failure.message), nullptr, nullptr);
}

void Analysis::reach_object(Object &object, Class *by, const Method *from) {
    if (by && (object.mirrored || heap_.is_string(object)) && mentions_.emplace(&object, by).second) {
        has_changed_ = true;
        if (object.mirrored)
            class_literals_.push_back({object.mirrored, by, from});
        else
            strings_.push_back({heap_.text_of(object), by, from});
    }
    if (!std::exchange(object.is_reached, true)) {
        objects_.push_back(&object);
        unscanned_objects_.emplace_back(&object, from);
    }
}

void Analysis::scan_object(Object &object, const Method *from) {
    const Reason reason = {from, from ? "uses a constant of" : "is needed for an error message"};
    if (!object.type->component)
        initialize(*object.type, reason);
    instantiate(*object.type, reason);
    if (object.maker && object.maker->is_shared)
        initialize(*object.maker, reason);
    if (object.mirrored)
        make_live(*object.mirrored, {from, "names"});
    if (object.type->is_reference_array())
        for (int32_t i = 0; i < object.length(); i++)
            image_reference(object.element(i), object.maker, from);
    Heap::for_each_field(object.type, [&](Field &field) {
        if (field.is_read || field.is_open || field.owner->is_shared) {
            mark_read(field, from);
            join(field.cell, image_value(field, object.read(field), object.maker, from));
        } else {
            field.holders.push_back(&object);
        }
    });
}

} // namespace nanocoat
