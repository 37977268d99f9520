// Follows the objects that a function makes, through its variables, its inlined callees and their own fields.
//
// An object that goes nowhere else is never allocated: its fields become C locals, and a small number stands for its
// address. Whether or not it escapes, what its constructor stored tells the exact classes of lambdas and iterators.
#pragma once

#include "rom-merge/classes.hpp"

namespace nanocoat {

class NewObject;

/// What is known of a value at one place in a function.
struct Known {
    Value value;
    /// Set if the value is always that object.
    NewObject *object = nullptr;

    /// The value goes where it cannot be followed.
    void escape() const;
    /// Widens this to cover the other. Objects that meet other values escape.
    void join(const Known &other);
};

class NewObject {
public:
    /// `stretch` and `epoch` are the specialiser's, at the allocation.
    NewObject(uint32_t number, uint32_t stretch, uint32_t epoch) : number_(number), stretch_(stretch), epoch_(epoch) {}

    uint32_t number() const { return number_; }
    bool escapes() const { return escapes_; }
    /// Whether no collection can have made it old.
    bool is_young(uint32_t epoch) const { return epoch == epoch_; }

    void escape();
    /// Adds to the weight that has been inlined only to keep it from escaping, and returns the sum.
    uint32_t charge(uint32_t weight) { return charged_ += weight; }
    void store(const Field &field, const Known &stored, uint32_t stretch);
    /// Null unless the field is sure to hold what was stored.
    const Known *load(const Field &field);
    /// A constructor of that class runs out of sight.
    void forget_fields_of(const Class &type);

    /// Gives each field that is used one of the function's locals, from `count` on.
    void assign_locals(uint32_t &count);
    uint32_t local_of(const Field &field) const;

    struct UsedField {
        const Field *field;
        bool is_stored = false;
        std::optional<Known> settled;
        uint32_t local = 0;
    };
    const std::vector<UsedField> &fields() const { return fields_; }

private:
    UsedField &use(const Field &field);
    static void forget(UsedField &used);

    uint32_t number_;
    uint32_t stretch_;
    uint32_t epoch_;
    bool escapes_ = false;
    uint32_t charged_ = 0;
    std::vector<UsedField> fields_;
};

} // namespace nanocoat
