#include "aot/passes.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

/// What each pass through the loop adds to the variable, or 0 unless its only change is a constant step at the end.
int32_t step_of(const ir::Function &function, const ir::Loop &loop, const ir::Operand &counter) {
    int32_t step = 0;
    for (uint32_t i = loop.header; i <= loop.last; i++) {
        for (const ir::Instruction &instruction : function.blocks[i].instructions) {
            if (instruction.result != counter)
                continue;
            if (i != loop.last || step != 0 || instruction.op != ir::Op::Arithmetic ||
                instruction.detail_as<ir::Arithmetic>() != ir::Arithmetic::Add || instruction.operands[0] != counter ||
                instruction.operands[1].is_variable)
                return 0;
            step = instruction.operands[1].value;
        }
    }
    return step;
}

/// Whether the header leaves the loop on a test that the counter must meet before it can wrap around.
bool counts_to_limit(const ir::Function &function, const ir::Loop &loop) {
    using enum ir::Condition;
    for (uint32_t i = loop.header; i <= loop.last; i++)
        if (function.blocks[i].region >= 0 ||
            (i < loop.last && std::ranges::count(function.blocks[i].successors(), loop.header) > 0))
            return false;
    const ir::Instruction &test = function.blocks[loop.header].instructions.back();
    if (test.op != ir::Op::Branch || test.targets[0] <= loop.last || test.operands[0].type != ir::Type::Int ||
        !test.operands[0].is_variable)
        return false;
    const int32_t step = step_of(function, loop, test.operands[0]);
    const auto exit = test.detail_as<ir::Condition>();
    if (test.operands[1].is_variable)
        return (exit == Ge && step == 1) || (exit == Le && step == -1);
    // Constants in the IR and steps both fit 16 bits.
    return ((exit == Ge || exit == Gt) && step > 0) || ((exit == Le || exit == Lt) && step < 0);
}

} // namespace

void add_polls(ir::Function &function) {
    const std::vector<ir::Loop> loops = ir::find_loops(function);
    for (size_t i = 0; i < loops.size(); i++) {
        const bool is_innermost = i + 1 == loops.size() || loops[i + 1].header > loops[i].last;
        if (is_innermost && counts_to_limit(function, loops[i]))
            continue;
        std::vector<ir::Instruction> &instructions = function.blocks[loops[i].header].instructions;
        ir::Instruction poll;
        poll.op = ir::Op::Poll;
        poll.pc = instructions.front().pc;
        poll.line = instructions.front().line;
        instructions.insert(instructions.begin(), poll);
    }
}

} // namespace nanocoat
