#include "aot/bytecode.hpp"

#include "shared-tables/descriptor.hpp"

#include <array>

namespace nanocoat {
namespace {

/// The letters of the operands, then of the result. A is any reference.
std::string simple_effect(Opcode opcode) {
    using enum Opcode;
    const auto repeat = [](size_t count, std::string_view types, int index) {
        return std::string(count, types[static_cast<size_t>(index) % types.size()]);
    };
    constexpr std::string_view elements = "IJFDAIII";
    if (between(opcode, Iaload, Saload))
        return "AI" + repeat(1, elements, opcode - Iaload);
    if (between(opcode, Iastore, Sastore))
        return "AI" + repeat(1, elements, opcode - Iastore) + "V";
    if (between(opcode, Iadd, Dneg))
        return repeat(opcode >= Ineg ? 2 : 3, "IJFD", opcode - Iadd);
    if (between(opcode, Ishl, Lxor))
        return opcode < Iand && (opcode - Ishl) % 2 == 1 ? "JIJ" : repeat(3, "IJ", opcode - Ishl);
    if (between(opcode, I2l, Dcmpg)) {
        constexpr std::array effects = {"IJ", "IF", "ID", "JI", "JF", "JD",  "FI",  "FJ",  "FD",  "DI",
                                        "DJ", "DF", "II", "II", "II", "JJI", "FFI", "FFI", "DDI", "DDI"};
        return effects.at(static_cast<size_t>(opcode - I2l));
    }
    if (between(opcode, Ifeq, Ifle) || opcode == Switch)
        return "IV";
    if (between(opcode, IfIcmpeq, IfAcmpne))
        return opcode <= IfIcmple ? "IIV" : "AAV";
    switch (opcode) {
    case AconstNull:
        return "A";
    case Iconst:
        return "I";
    case Lconst:
        return "J";
    case Fconst:
        return "F";
    case Dconst:
        return "D";
    case ArrayLength:
    case InstanceOf:
        return "AI";
    case MonitorEnter:
    case MonitorExit:
    case IfNull:
    case IfNonNull:
        return "AV";
    default:
        return "V";
    }
}

std::string descriptor_of_letter(char letter) { return letter == 'A' ? "Ljava/lang/Object;" : std::string(1, letter); }

} // namespace

bool Bytecode::falls_through() const {
    using enum Opcode;
    return !between(opcode, Goto, Return) && opcode != Athrow;
}

std::string constant_descriptor(const Link &link) {
    constexpr std::array descriptors = {"Ljava/lang/Class;", "", "", "Ljava/lang/String;", "I", "J", "F", "D"};
    return descriptors.at(static_cast<size_t>(link.kind));
}

StackEffect stack_effect(const Bytecode &instruction) {
    using enum Opcode;
    const Link *link = instruction.link.get();
    switch (instruction.opcode) {
    case Ldc:
        return {{}, constant_descriptor(*link)};
    case GetStatic:
        return {{}, link->descriptor};
    case PutStatic:
        return {{link->descriptor}};
    case GetField:
        return {{descriptor_of_class(link->owner)}, link->descriptor};
    case PutField:
        return {{descriptor_of_class(link->owner), link->descriptor}};
    case Invoke: {
        MethodType type = MethodType::parse(link->descriptor);
        if (link->mode != Link::Mode::Static)
            type.parameters.insert(type.parameters.begin(), descriptor_of_class(link->owner));
        return {std::move(type.parameters), std::move(type.result)};
    }
    case New:
        return {{}, descriptor_of_class(link->owner)};
    case NewArray:
        return {std::vector<std::string>(static_cast<size_t>(instruction.operand), "I"), link->owner};
    case CheckCast:
        return {{"Ljava/lang/Object;"}, descriptor_of_class(link->owner)};
    case Athrow:
        return {{"Ljava/lang/Throwable;"}};
    default:
        const std::string letters = simple_effect(instruction.opcode);
        StackEffect effect{{}, descriptor_of_letter(letters.back())};
        for (size_t i = 0; i + 1 < letters.size(); i++)
            effect.takes.push_back(descriptor_of_letter(letters[i]));
        return effect;
    }
}

Shuffle shuffle_of(Opcode opcode) {
    constexpr std::array<Shuffle, 9> shuffles = {
        {{1, ""}, {2, ""}, {1, "00"}, {2, "101"}, {3, "2012"}, {2, "0101"}, {3, "12012"}, {4, "230123"}, {2, "10"}}};
    return shuffles.at(static_cast<size_t>(opcode - Opcode::Pop));
}

std::vector<bool> find_block_starts(const Code &code) {
    const std::vector<Bytecode> &all = code.instructions;
    std::vector<bool> starts(all.size());
    for (size_t i = 0; i < all.size(); i++) {
        if (i == 0 || !all[i - 1].falls_through() || !all[i - 1].targets.empty() || all[i - 1].region != all[i].region)
            starts[i] = true;
        for (const uint32_t target : all[i].targets)
            starts[target] = true;
    }
    for (const std::vector<CatchClause> &region : code.regions)
        for (const CatchClause &clause : region)
            starts[clause.target] = true;
    return starts;
}

} // namespace nanocoat
