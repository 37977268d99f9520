// The form of a fragment that the emitter prints and the merger analyses: blocks of three-address instructions over
// typed variables, with every check explicit. It names nothing outside itself; that is left to numbered slots.
// An instruction's position, counted through all the blocks, is its site.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nanocoat::ir {

enum class Type : uint8_t { Int, Long, Float, Double, Ref, Void };

/// From a descriptor's first letter.
Type type_of(char letter);

/// "nc_int" and so on.
std::string_view c_type(Type type);

enum class Op : uint8_t {
    Move,
    /// The detail is an Arithmetic, a Conversion or a Comparison.
    Arithmetic,
    Convert,
    Compare,
    NullCheck,
    ZeroCheck,
    /// Array, index.
    BoundsCheck,
    ArrayLength,
    /// Array, index and value. The detail is an Element. In the unchecked copy of a loop, the index is a long.
    ArrayLoad,
    ArrayStore,
    MonitorEnter,
    MonitorExit,
    /// Gives the exception at the start of a handler.
    Caught,
    /// Lets the collector stop the thread inside a loop.
    Poll,

    // Each of these has a slot.
    Constant,
    GetStatic,
    PutStatic,
    GetField,
    PutField,
    Call,
    New,
    /// One operand for each length.
    NewArray,
    /// A new primitive array that holds the slot's values. The detail is an Element.
    FilledArray,
    CheckCast,
    InstanceOf,

    // Each of these ends a block.
    Goto,
    /// The detail is a Condition. The first target is taken if it holds, and the second if not.
    Branch,
    /// A target for each key, then the default.
    Switch,
    Return,
    Throw
};

enum class Arithmetic : uint8_t { Add, Sub, Mul, Div, Rem, Neg, Shl, Shr, Ushr, And, Or, Xor };
/// Between the operand's and the result's types, or to a narrow integer.
enum class Conversion : uint8_t { ByType, ToByte, ToChar, ToShort };
/// What a comparison gives if either number is NaN.
enum class Comparison : uint8_t { NanIsLess, NanIsGreater };
enum class Element : uint8_t { Int, Long, Float, Double, Ref, Byte, Char, Short, Boolean };
/// The "Not" forms hold for NaN, where their plain twins do not. IsTuned leads to the unchecked copy of a loop: it
/// ignores its operands, and holds only where the merger binds it so.
enum class Condition : uint8_t { Eq, Ne, Lt, Ge, Gt, Le, NotGe, NotLt, NotLe, NotGt, IsTuned };

/// "int", "byte" and so on, as the runtime's array macros spell them.
std::string_view element_name(Element element);
/// The first letter of its descriptor.
char element_letter(Element element);

struct Operand {
    Type type = Type::Void;
    bool is_variable = false;
    /// A variable's index, or a small whole number. A reference constant is null.
    int32_t value = 0;

    size_t variable() const { return static_cast<size_t>(value); }
    bool operator==(const Operand &) const = default;
};

struct Instruction {
    Op op = Op::Move;
    uint8_t detail = 0;
    /// A variable, or Void.
    Operand result;
    std::vector<Operand> operands;
    uint32_t slot = 0;
    std::vector<uint32_t> targets;
    std::vector<int32_t> keys;
    /// Whether the operand stack was empty before it, as it is between Java statements.
    bool starts_statement = false;
    /// Where it came from. Not part of the fragment.
    uint32_t pc = 0;
    uint32_t line = 0;

    bool has_slot() const { return op >= Op::Constant && op <= Op::InstanceOf; }
    template <typename Enum> Enum detail_as() const { return static_cast<Enum>(detail); }
};

struct Block {
    std::vector<Instruction> instructions;
    /// An index into Function::regions, or -1.
    int32_t region = -1;

    const std::vector<uint32_t> &successors() const { return instructions.back().targets; }
};

struct Handler {
    /// The slot of the class that it catches, or -1 for everything.
    int32_t slot;
    uint32_t block;
};

struct Variable {
    Type type;
    /// Its value must survive the jump to a handler.
    bool is_live_in_handler = false;
};

struct Function {
    Type result = Type::Void;
    /// The first variables are the parameters.
    uint32_t parameter_count = 0;
    uint32_t slot_count = 0;
    std::vector<Variable> variables;
    /// Nothing jumps to the first.
    std::vector<Block> blocks;
    std::vector<std::vector<Handler>> regions;

    /// Where an exception in the block may lead.
    const std::vector<Handler> &handlers_of(const Block &block) const;
};

/// The blocks from `header` to `last`, where some block jumps back to the header. Every cycle has such a jump, or
/// a throw.
struct Loop {
    uint32_t header;
    uint32_t last;
};
std::vector<Loop> find_loops(const Function &function);

std::string encode(const Function &function);
/// Throws Error if the bytes are not a well-formed function.
Function decode(std::string_view bytes);

} // namespace nanocoat::ir
