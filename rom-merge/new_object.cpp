#include "rom-merge/new_object.hpp"

#include <algorithm>
#include <utility>

namespace nanocoat {

void Known::escape() const {
    if (object)
        object->escape();
}

void Known::join(const Known &other) {
    if (other.value.is_nothing())
        return;
    if (value.is_nothing()) {
        object = other.object;
    } else if (object != other.object) {
        escape();
        other.escape();
        object = nullptr;
    }
    value.join(other.value);
}

void NewObject::escape() {
    if (std::exchange(escapes_, true))
        return;
    for (const UsedField &used : fields_)
        if (used.settled)
            used.settled->escape();
}

NewObject::UsedField &NewObject::use(const Field &field) {
    if (field.is_open || field.has(acc::is_volatile))
        escape();
    const auto found = std::ranges::find(fields_, &field, &UsedField::field);
    return found != fields_.end() ? *found : fields_.emplace_back(UsedField{&field, false, std::nullopt, 0});
}

void NewObject::forget(UsedField &used) {
    used.is_stored = true;
    if (const std::optional<Known> settled = std::exchange(used.settled, std::nullopt))
        settled->escape();
}

void NewObject::store(const Field &field, const Known &stored, uint32_t stretch) {
    UsedField &used = use(field);
    // In the allocation's own stretch, the store comes before every later load.
    const bool settles = field.is_settled() && stretch == stretch_ && !used.is_stored;
    forget(used);
    if (settles)
        used.settled = stored;
    if (!settles || escapes_)
        stored.escape();
}

const Known *NewObject::load(const Field &field) {
    const std::optional<Known> &settled = use(field).settled;
    return settled ? &*settled : nullptr;
}

void NewObject::forget_fields_of(const Class &type) {
    for (UsedField &used : fields_)
        if (type.is_subtype_of(used.field->owner))
            forget(used);
}

void NewObject::assign_locals(uint32_t &count) {
    for (UsedField &used : fields_)
        used.local = count++;
}

uint32_t NewObject::local_of(const Field &field) const {
    return std::ranges::find(fields_, &field, &UsedField::field)->local;
}

} // namespace nanocoat
