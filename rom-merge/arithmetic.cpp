#include "rom-merge/arithmetic.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <compare>
#include <limits>

namespace nanocoat {
namespace {

using ir::Type;

/// A double holds any float exactly, and rounding its sum, product or quotient gives the float's own.
double real_of(Type type, int64_t bits) {
    return type == Type::Float ? std::bit_cast<float>(static_cast<int32_t>(bits)) : std::bit_cast<double>(bits);
}

template <typename Number> int64_t bits_of(Type type, Number number) {
    return type == Type::Float ? std::bit_cast<int32_t>(static_cast<float>(number))
                               : std::bit_cast<int64_t>(static_cast<double>(number));
}

int64_t integer_arithmetic(ir::Arithmetic operation, Type type, int64_t a, int64_t b) {
    using enum ir::Arithmetic;
    const auto x = static_cast<uint64_t>(a);
    const auto y = static_cast<uint64_t>(b);
    const uint64_t distance = y & (type == Type::Int ? 31U : 63U);
    switch (operation) {
    case Add:
        return static_cast<int64_t>(x + y);
    case Sub:
        return static_cast<int64_t>(x - y);
    case Mul:
        return static_cast<int64_t>(x * y);
    case Div:
        return b == -1 ? static_cast<int64_t>(0 - x) : a / b;
    case Rem:
        return b == -1 ? 0 : a % b;
    case Neg:
        return static_cast<int64_t>(0 - x);
    case Shl:
        return static_cast<int64_t>(x << distance);
    case Shr:
        return a >> distance;
    case Ushr:
        return static_cast<int64_t>((type == Type::Int ? x & UINT32_MAX : x) >> distance);
    case And:
        return a & b;
    case Or:
        return a | b;
    default:
        return a ^ b;
    }
}

double real_arithmetic(ir::Arithmetic operation, double a, double b) {
    using enum ir::Arithmetic;
    switch (operation) {
    case Add:
        return a + b;
    case Sub:
        return a - b;
    case Mul:
        return a * b;
    case Div:
        return a / b;
    case Rem:
        return std::fmod(a, b);
    default:
        return -a;
    }
}

template <typename Integer> int64_t saturate(double value) {
    using Limits = std::numeric_limits<Integer>;
    if (std::isnan(value))
        return 0;
    if (std::abs(value) >= -static_cast<double>(Limits::min()))
        return value < 0 ? Limits::min() : Limits::max();
    return static_cast<Integer>(value);
}

int64_t convert(const ir::Instruction &instruction, int64_t value) {
    const Type from = instruction.operands[0].type;
    const Type to = instruction.result.type;
    if (to >= Type::Float)
        return from >= Type::Float ? bits_of(to, real_of(from, value)) : bits_of(to, value);
    if (from >= Type::Float)
        return to == Type::Int ? saturate<int32_t>(real_of(from, value)) : saturate<int64_t>(real_of(from, value));
    return to == Type::Long ? value : narrowed("IBCS"[instruction.detail], value);
}

std::partial_ordering compare(Type type, int64_t a, int64_t b) {
    if (type == Type::Float || type == Type::Double)
        return real_of(type, a) <=> real_of(type, b);
    return a <=> b;
}

} // namespace

int64_t number_of(const ir::Operand &constant) {
    return constant.type == Type::Float || constant.type == Type::Double ? bits_of(constant.type, constant.value)
                                                                         : constant.value;
}

int64_t number_of(const Link &link, size_t index) {
    const bool is_narrow = link.kind == Link::Kind::Int || link.kind == Link::Kind::Float;
    return narrowed(is_narrow ? 'I' : 'J', static_cast<int64_t>(link.values.at(index)));
}

int64_t narrowed(char descriptor, int64_t number) {
    switch (descriptor) {
    case 'Z':
        return number & 1;
    case 'B':
        return ((number & 0xff) ^ 0x80) - 0x80;
    case 'C':
        return static_cast<uint16_t>(number);
    case 'S':
        return static_cast<int16_t>(number);
    case 'J':
    case 'D':
        return number;
    default:
        return static_cast<int32_t>(number);
    }
}

int64_t evaluate(const ir::Instruction &instruction, int64_t first, int64_t second) {
    const Type type = instruction.operands[0].type;
    if (instruction.op == ir::Op::Convert)
        return convert(instruction, first);
    if (instruction.op == ir::Op::Compare) {
        const std::partial_ordering order = compare(type, first, second);
        if (order == std::partial_ordering::unordered)
            return instruction.detail_as<ir::Comparison>() == ir::Comparison::NanIsLess ? -1 : 1;
        return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
    }
    const auto operation = instruction.detail_as<ir::Arithmetic>();
    if (type >= Type::Float)
        return bits_of(type, real_arithmetic(operation, real_of(type, first), real_of(type, second)));
    return narrowed(type == Type::Int ? 'I' : 'J', integer_arithmetic(operation, type, first, second));
}

bool condition_holds(const ir::Instruction &branch, int64_t first, int64_t second) {
    if (branch.detail_as<ir::Condition>() == ir::Condition::IsTuned)
        return false;
    const std::partial_ordering order = compare(branch.operands[0].type, first, second);
    const std::array holds = {std::is_eq(order),    std::is_neq(order),  std::is_lt(order),    std::is_gteq(order),
                              std::is_gt(order),    std::is_lteq(order), !std::is_gteq(order), !std::is_lt(order),
                              !std::is_lteq(order), !std::is_gt(order)};
    return holds.at(branch.detail);
}

uint32_t switch_target(const ir::Instruction &instruction, int64_t key) {
    const auto found = std::ranges::lower_bound(instruction.keys, key);
    const bool matches = found != instruction.keys.end() && *found == key;
    return matches ? instruction.targets[static_cast<size_t>(found - instruction.keys.begin())]
                   : instruction.targets.back();
}

} // namespace nanocoat
