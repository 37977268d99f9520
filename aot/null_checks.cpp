#include "aot/passes.hpp"

#include <boost/dynamic_bitset.hpp>

#include <utility>

namespace nanocoat {
namespace {

using Bits = boost::dynamic_bitset<>;

bool is_known(const ir::Operand &operand, const Bits &non_null) {
    return operand.is_variable && non_null[operand.variable()];
}

void step(const ir::Instruction &instruction, Bits &non_null) {
    using enum ir::Op;
    const ir::Op op = instruction.op;
    if (op == NullCheck && instruction.operands[0].is_variable)
        non_null.set(instruction.operands[0].variable());
    if (instruction.result.is_variable)
        non_null[instruction.result.variable()] =
            op == New || op == NewArray || op == FilledArray || op == Constant || op == Caught ||
            ((op == Move || op == CheckCast) && is_known(instruction.operands[0], non_null));
}

/// The variable that a comparison with null shows to be an object, on the way to the successor at this position.
std::optional<size_t> tested_variable(const ir::Instruction &end, size_t position) {
    if (end.op != ir::Op::Branch || end.operands[0].type != ir::Type::Ref || !end.operands[0].is_variable ||
        end.operands[1].is_variable || (end.detail_as<ir::Condition>() == ir::Condition::Ne) != (position == 0))
        return std::nullopt;
    return end.operands[0].variable();
}

} // namespace

void remove_redundant_null_checks(ir::Function &function, bool has_receiver) {
    std::vector<Bits> on_entry(function.blocks.size(), ~Bits(function.variables.size()));
    on_entry[0].reset();
    if (has_receiver)
        on_entry[0].set(0);
    for (bool changed = true; changed;) {
        changed = false;
        const auto flow_to = [&](uint32_t block, const Bits &non_null) {
            changed |= !on_entry[block].is_subset_of(non_null);
            on_entry[block] &= non_null;
        };
        for (size_t i = 0; i < function.blocks.size(); i++) {
            const ir::Block &block = function.blocks[i];
            Bits non_null = on_entry[i];
            Bits throughout = non_null;
            for (const ir::Instruction &instruction : block.instructions) {
                step(instruction, non_null);
                if (instruction.result.is_variable && !is_known(instruction.result, non_null))
                    throughout.reset(instruction.result.variable());
            }
            for (const ir::Handler &handler : function.handlers_of(block))
                flow_to(handler.block, throughout);
            for (size_t position = 0; position < block.successors().size(); position++) {
                const std::optional<size_t> tested = tested_variable(block.instructions.back(), position);
                flow_to(block.successors()[position], tested ? Bits(non_null).set(*tested) : non_null);
            }
        }
    }
    for (size_t i = 0; i < function.blocks.size(); i++) {
        std::vector<ir::Instruction> kept;
        bool starts_statement = false;
        for (ir::Instruction &instruction : function.blocks[i].instructions) {
            starts_statement |= instruction.starts_statement;
            if (instruction.op == ir::Op::NullCheck && is_known(instruction.operands[0], on_entry[i]))
                continue;
            step(instruction, on_entry[i]);
            instruction.starts_statement = std::exchange(starts_statement, false);
            kept.push_back(std::move(instruction));
        }
        function.blocks[i].instructions = std::move(kept);
    }
}

} // namespace nanocoat
