#pragma once

#include "rom-merge/program.hpp"

#include <unordered_set>

namespace nanocoat {

/// Finds the final fields whose first zero no code can see, as every constructor stores into them before it reads them,
/// returns, or shows its object to other code. So String.value is never null, and a final flag may be a constant.
class Constructions {
public:
    explicit Constructions(Program &program) : program_(program) {}

    bool is_set_before_use(const Field &field) { return !of(*field.owner).seen_unset.contains(&field); }

private:
    struct Construction {
        /// Other code may get hold of the object while a constructor of the class, or of a superclass, runs.
        bool shows_object = false;
        std::unordered_set<const Field *> seen_unset;
    };

    const Construction &of(Class &type);
    void follow(Method &constructor, Construction &construction);

    Program &program_;
    std::unordered_map<const Class *, Construction> by_class_;
};

/// Whether the first variable is the object under construction throughout.
bool constructs_receiver(const Method &method);

} // namespace nanocoat
