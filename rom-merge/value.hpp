#pragma once

#include <boost/container/static_vector.hpp>

#include <cstdint>
#include <vector>

namespace nanocoat {

struct Class;
struct Method;
struct Object;

/// All that a variable, field, parameter or result may hold in any run of the program.
struct Value {
    /// Past this many classes only their common superclass is kept, and past this many objects only their classes.
    static constexpr size_t most_classes = 4;

    enum class Kind : uint8_t {
        /// No run produces a value.
        Nothing,
        OneNumber,
        AnyNumber,
        /// Instances of exactly `classes`, or null if `may_be_null`.
        Exact,
        /// Instances of `bound` or of its subtypes, or null if `may_be_null`.
        Bounded
    };

    Kind kind = Kind::Nothing;
    bool may_be_null = false;
    /// An int is sign-extended, and a float or double is its bits.
    int64_t number = 0;
    /// If not empty, the only objects that it may be. They are in the image.
    boost::container::static_vector<Object *, most_classes> objects;
    Class *bound = nullptr;
    boost::container::static_vector<Class *, most_classes> classes;

    static Value of_number(int64_t number);
    static Value any_number();
    static Value null();
    static Value instance_of(Class *exact);
    static Value of_object(Object &object);
    /// May be null.
    static Value within(Class *bound);

    bool is_nothing() const { return kind == Kind::Nothing; }
    bool is_number() const { return kind == Kind::OneNumber; }
    bool is_null() const { return kind == Kind::Exact && classes.empty(); }
    /// The one object that it is unless it is null.
    Object *object() const { return objects.size() == 1 ? objects[0] : nullptr; }
    /// The same object in every run.
    Object *constant() const { return may_be_null ? nullptr : object(); }

    /// Widens this value to cover the other. Returns whether it changed.
    bool join(const Value &other);
    Value without_null() const;
    /// The part that is null or an instance of the type.
    Value narrowed_to(Class *type) const;
    /// What is known of something that both values describe.
    Value sharpened_by(const Value &other) const;
    /// Whether each object that it may be is an instance of the type.
    bool is_always(const Class *type) const;
};

/// A value that only grows, with what must be looked at again when it does.
struct Cell {
    Value value;
    std::vector<Method *> readers;
    std::vector<Cell *> followers;
};

} // namespace nanocoat
