#include "rom-merge/value.hpp"

#include "rom-merge/heap.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

/// The nearest class, or one of the two themselves, that has both as subtypes.
Class *common_bound(Class *a, Class *b) {
    if (a->is_surely(b))
        return b;
    while (!b->is_surely(a))
        a = a->super;
    return a;
}

} // namespace

Value Value::of_number(int64_t number) {
    Value value;
    value.kind = Kind::OneNumber;
    value.number = number;
    return value;
}

Value Value::any_number() {
    Value value;
    value.kind = Kind::AnyNumber;
    return value;
}

Value Value::null() {
    Value value;
    value.kind = Kind::Exact;
    value.may_be_null = true;
    return value;
}

Value Value::instance_of(Class *exact) {
    Value value;
    value.kind = Kind::Exact;
    value.classes.push_back(exact);
    return value;
}

Value Value::of_object(Object &object) {
    Value value = instance_of(object.type);
    value.objects.push_back(&object);
    return value;
}

Value Value::within(Class *bound) {
    Value value = null();
    value.kind = Kind::Bounded;
    value.bound = bound;
    return value;
}

bool Value::join(const Value &other) {
    if (other.is_nothing() || kind == Kind::AnyNumber)
        return false;
    if (is_nothing() || (is_null() && !other.is_null())) {
        const bool was_null = may_be_null;
        *this = other;
        may_be_null |= was_null;
        return true;
    }
    if (is_number()) {
        const bool differs = !other.is_number() || other.number != number;
        kind = differs ? Kind::AnyNumber : kind;
        return differs;
    }
    const Value before = *this;
    may_be_null |= other.may_be_null;
    if (!other.is_null() && other.objects.empty())
        objects.clear();
    for (Object *added : other.objects) {
        if (objects.empty() || std::ranges::count(objects, added) > 0)
            continue;
        if (objects.size() < most_classes)
            objects.push_back(added);
        else
            objects.clear();
    }
    const auto widen = [&](Class *type) {
        bound = kind == Kind::Bounded ? common_bound(bound, type) : type;
        for (Class *member : classes)
            bound = common_bound(bound, member);
        kind = Kind::Bounded;
        classes.clear();
    };
    if (other.kind == Kind::Bounded)
        widen(other.bound);
    for (Class *type : other.classes) {
        if (std::ranges::count(classes, type) > 0)
            continue;
        if (kind == Kind::Exact && classes.size() < most_classes)
            classes.push_back(type);
        else
            widen(type);
    }
    return may_be_null != before.may_be_null || objects.size() != before.objects.size() || bound != before.bound ||
           classes.size() != before.classes.size();
}

Value Value::without_null() const {
    Value value = is_null() ? Value() : *this;
    value.may_be_null = false;
    return value;
}

Value Value::narrowed_to(Class *type) const {
    Value value = *this;
    if (kind == Kind::Bounded && !bound->is_surely(type))
        value.bound = type;
    if (kind != Kind::Exact)
        return value;
    value.classes.clear();
    value.objects.clear();
    std::ranges::copy_if(classes, std::back_inserter(value.classes),
                         [&](Class *member) { return member->is_subtype_of(type); });
    std::ranges::copy_if(objects, std::back_inserter(value.objects),
                         [&](Object *member) { return member->type->is_subtype_of(type); });
    return !value.classes.empty() ? value : may_be_null ? null() : Value();
}

Value Value::sharpened_by(const Value &other) const {
    if (is_nothing() || other.is_nothing() || is_number() || is_null())
        return *this;
    if (kind == Kind::AnyNumber)
        return other;
    const bool is_sharper = kind == Kind::Exact ? !other.is_null() && (!objects.empty() || other.objects.empty())
                                                : other.kind == Kind::Bounded && bound->is_surely(other.bound);
    const Value &sharper = is_sharper ? *this : other;
    return may_be_null && other.may_be_null ? sharper : sharper.without_null();
}

bool Value::is_always(const Class *type) const {
    if (kind == Kind::Bounded)
        return bound->is_surely(type);
    return std::ranges::all_of(classes, [&](const Class *member) { return member->is_surely(type); });
}

} // namespace nanocoat
