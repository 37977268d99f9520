// Runs static initialisers at merge time, where no program could tell.
//
// An initialiser qualifies if it changes only its own class's fields and objects of its own making, and reads of
// anything else only what cannot change. Its result is then the same whenever it runs, and its objects go into the
// ROM's image. Anything else, be it a native method, an exception or a cycle among initialisers, makes the attempt give
// up. Nothing outside has been touched by then, so the initialiser simply runs in the program instead.
#pragma once

#include "rom-merge/heap.hpp"

#include <span>
#include <utility>

namespace nanocoat {

class Interpreter {
public:
    Interpreter(Program &program, Heap &heap) : program_(program), heap_(heap) {}

    /// Decides the class's `setup`, once, and gives its static fields their first values.
    void set_up(Class &type);

    static constexpr int64_t short_budget = 2000;

    /// What the call returns whenever it is made, if it keeps within the budget and changes nothing.
    std::optional<int64_t> evaluate_call(Method &method, std::span<const int64_t> arguments,
                                         int64_t budget = short_budget);

    /// The fields whose offsets initialisers have taken since the last call.
    std::vector<Field *> take_opened_fields() { return std::exchange(opened_fields_, {}); }

private:
    using Arguments = std::span<const int64_t>;
    struct GiveUp {};
    using Intrinsic = int64_t (*)(Interpreter &, Arguments);

    static void require(bool condition);
    /// The methods and C functions that have a meaning here without their code, by "Class.name" or by C name.
    static const std::unordered_map<std::string, Intrinsic> &intrinsics();

    void reset_statics(Class &type);
    void run_initializer(Class &type);
    void require_initialized(Class &type);
    bool is_constant(Field &field);
    size_t retained_size(Class &type);

    int64_t call(Method &method, Arguments arguments);
    int64_t run(Method &method, Arguments arguments);
    int64_t execute(const ir::Instruction &instruction, Arguments operands);
    int64_t execute_slot(Method &method, const ir::Instruction &instruction, Arguments operands);
    int64_t access_field(const ir::Instruction &instruction, Field &field, Arguments operands);
    int64_t constant(const Slot &slot);
    int64_t filled_array(const Slot &slot);

    Object &object(int64_t id);
    Object &readable(int64_t id);
    Object &writable(int64_t id);
    Class &mirrored(int64_t id);
    Object &new_object(Class *type);
    Object &new_array(Class *type, Arguments lengths);
    void store_element(Object &array, int64_t index, int64_t value);
    void copy_array(Arguments arguments);
    /// Checks that so many bytes at an offset lie inside the object, past its header.
    static uint64_t raw_offset(const Object &object, int64_t offset, int64_t size);

    Program &program_;
    Heap &heap_;
    Class *running_ = nullptr;
    /// What is left to the running initialiser, in instructions and bytes allocated.
    int64_t budget_ = 0;
    std::vector<Method *> stack_;
    std::vector<Field *> opened_fields_;
    std::unordered_map<const Field *, bool> is_constant_;
    std::unordered_map<const Method *, Intrinsic> intrinsic_by_method_;
};

} // namespace nanocoat
