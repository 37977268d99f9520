// Gives a simple counted loop a second copy without checks, which the C compiler can vectorise. Tests before the loop
// choose the copy if no check could fail, and else the original, which then fails where Java says it does.
//
//     for (i = from; i < to; i++)          if (from < to && a != null && from + k >= 0 && to + k <= a.length)
//         a[i + k] = 0;                        for (n = 0, i = from; i < to; i++, n++) a[from + k + n] = 0;
//                                          else ...
//
// A value is *fixed* if each pass through the loop gives it the same, and *stepping* if each adds one to it. The tests
// compute the fixed values once, and the first of each stepping one.
#include "aot/passes.hpp"

#include <algorithm>
#include <map>

namespace nanocoat {
namespace {

using ir::Condition;
using ir::Op;
using ir::Operand;
using ir::Type;

/// Longer loops seldom vectorise, and their checks are a small part of their time.
constexpr size_t most_instructions = 80;

constexpr Operand zero = {Type::Int, false, 0};

class LoopCopier {
public:
    LoopCopier(BuiltMethod &method, const ir::Loop &loop, const std::vector<uint32_t> &definitions)
        : method_(method), function_(method.function), loop_(loop), definitions_(definitions),
          test_(function_.blocks[loop.header].instructions.back()) {}

    /// Returns whether it could.
    bool run() {
        if (!has_simple_flow())
            return false;
        const size_t variable_count = function_.variables.size();
        const size_t slot_count = method_.links.size();
        if (make_copy()) {
            insert_copy();
            return true;
        }
        function_.variables.resize(variable_count);
        method_.locals.resize(variable_count);
        method_.links.resize(slot_count);
        return false;
    }

private:
    enum class Kind : uint8_t { Fixed, Stepping, Other };

    /// The header alone enters and leaves the loop, and the last block alone goes back.
    bool has_simple_flow() const {
        if (test_.op != Op::Branch || test_.detail_as<Condition>() != Condition::Ge ||
            test_.operands[0].type != Type::Int || test_.targets[0] <= loop_.last ||
            test_.targets[1] != loop_.header + 1 || function_.blocks[loop_.last].instructions.back().op != Op::Goto)
            return false;
        size_t length = 0;
        for (uint32_t i = 0; i < function_.blocks.size(); i++) {
            const ir::Block &block = function_.blocks[i];
            const auto is_wrong = [&](uint32_t target) {
                if (!is_inside(i))
                    return is_inside(target) && target != loop_.header;
                return i != loop_.header && i != loop_.last && (target <= i || target > loop_.last);
            };
            if (std::ranges::any_of(block.successors(), is_wrong) ||
                (is_inside(i) && (block.region >= 0 || block.successors().empty())))
                return false;
            length += is_inside(i) ? block.instructions.size() : 0;
        }
        return length <= most_instructions;
    }

    bool is_inside(uint32_t block) const { return block >= loop_.header && block <= loop_.last; }

    static bool adds_one(const ir::Instruction &instruction) {
        return instruction.op == Op::Arithmetic && instruction.detail_as<ir::Arithmetic>() == ir::Arithmetic::Add &&
               instruction.operands[0] == instruction.result && instruction.operands[1] == Operand{Type::Int, false, 1};
    }

    Kind kind_of(const Operand &operand) const {
        const auto found = operand.is_variable ? kinds_.find(operand.variable()) : kinds_.end();
        return found == kinds_.end() ? Kind::Fixed : found->second;
    }

    /// A variable steps until the one instruction that changes it, if that adds one on every pass.
    void find_changed_variables() {
        for (uint32_t i = loop_.header; i <= loop_.last; i++)
            for (const ir::Instruction &instruction : function_.blocks[i].instructions)
                if (instruction.result.is_variable)
                    if (!kinds_
                             .emplace(instruction.result.variable(),
                                      i == loop_.last && adds_one(instruction) ? Kind::Stepping : Kind::Other)
                             .second)
                        kinds_[instruction.result.variable()] = Kind::Other;
    }

    Operand new_long() {
        function_.variables.push_back({Type::Long});
        method_.locals.push_back(-1);
        return {Type::Long, true, static_cast<int32_t>(function_.variables.size() - 1)};
    }

    ir::Instruction made(Op op, Operand result, std::vector<Operand> operands) const {
        ir::Instruction instruction;
        instruction.op = op;
        instruction.result = result;
        instruction.operands = std::move(operands);
        instruction.pc = test_.pc;
        instruction.line = test_.line;
        return instruction;
    }

    void add_to(ir::Block &block, ir::Instruction instruction) {
        if (instruction.has_slot()) {
            method_.links.push_back(method_.links[instruction.slot]);
            instruction.slot = static_cast<uint32_t>(method_.links.size() - 1);
        }
        block.instructions.push_back(std::move(instruction));
    }

    Operand compute_long(Op op, std::vector<Operand> operands, ir::Arithmetic arithmetic = ir::Arithmetic::Add) {
        ir::Instruction instruction = made(op, new_long(), std::move(operands));
        instruction.detail = static_cast<uint8_t>(arithmetic);
        tests_.back().instructions.push_back(instruction);
        return instruction.result;
    }

    Operand widened(const Operand &value) { return compute_long(Op::Convert, {value}); }

    Operand length_of(const Operand &array) {
        Operand length = new_long();
        function_.variables.back().type = length.type = Type::Int;
        tests_.back().instructions.push_back(made(Op::ArrayLength, length, {array}));
        return length;
    }

    /// Goes on if the condition holds, and else to the original. insert_copy fills in the targets.
    void require(const Operand &a, Condition condition, const Operand &b) {
        tests_.back().instructions.emplace_back(made(Op::Branch, {}, {a, b})).detail = static_cast<uint8_t>(condition);
        tests_.emplace_back();
    }

    bool replace_bounds_check(const Operand &array, const Operand &index) {
        if (kind_of(array) != Kind::Fixed || kind_of(index) == Kind::Other || !passes_.is_variable)
            return false;
        require(index, Condition::Ge, zero);
        if (kind_of(index) == Kind::Fixed) {
            require(index, Condition::Lt, length_of(array));
            return true;
        }
        const Operand first = first_indices_[index.variable()] = widened(index);
        const Operand end = compute_long(Op::Arithmetic, {first, passes_});
        require(end, Condition::Le, widened(length_of(array)));
        return true;
    }

    Kind kind_of_result(const ir::Instruction &instruction) const {
        // With its one definition before all its uses, it does no harm to set it early.
        if (definitions_[instruction.result.variable()] != 1)
            return Kind::Other;
        const std::vector<Operand> &operands = instruction.operands;
        const auto arithmetic = instruction.detail_as<ir::Arithmetic>();
        const bool is_arithmetic = instruction.op == Op::Arithmetic;
        if (std::ranges::all_of(operands, [&](const Operand &operand) { return kind_of(operand) == Kind::Fixed; }))
            return instruction.op == Op::ArrayLoad && instruction.result.type != Type::Ref ? Kind::Other : Kind::Fixed;
        const auto steps = [&](size_t stepping, size_t fixed) {
            return kind_of(operands[stepping]) == Kind::Stepping && kind_of(operands[fixed]) == Kind::Fixed;
        };
        if (instruction.op == Op::Move)
            return kind_of(operands[0]);
        return is_arithmetic && ((arithmetic == ir::Arithmetic::Add && (steps(0, 1) || steps(1, 0))) ||
                                 (arithmetic == ir::Arithmetic::Sub && steps(0, 1)))
                   ? Kind::Stepping
                   : Kind::Other;
    }

    /// A 64-bit index cannot wrap around, so the C compiler sees that it walks along the array.
    void copy_array_access(ir::Block &block, ir::Instruction instruction) {
        Operand &index = instruction.operands[1];
        if (kind_of(index) == Kind::Stepping) {
            block.instructions.push_back(
                made(Op::Arithmetic, new_long(), {first_indices_.at(index.variable()), pass_}));
            index = block.instructions.back().result;
        }
        block.instructions.push_back(std::move(instruction));
    }

    /// Returns false if the loop cannot do without checks.
    bool copy(const ir::Instruction &instruction, ir::Block &block) {
        const std::vector<Operand> &operands = instruction.operands;
        switch (instruction.op) {
        case Op::NullCheck:
        case Op::ZeroCheck:
            require(operands[0], Condition::Ne, {operands[0].type, false, 0});
            return kind_of(operands[0]) == Kind::Fixed;
        case Op::BoundsCheck:
            return replace_bounds_check(operands[0], operands[1]);
        case Op::ArrayStore:
            copy_array_access(block, instruction);
            return instruction.detail_as<ir::Element>() != ir::Element::Ref;
        case Op::Goto:
        case Op::Branch:
            block.instructions.push_back(instruction);
            return true;
        case Op::Constant:
            // Only a number is sure not to fail.
            return instruction.result.type != Type::Ref && copy_computation(instruction, block);
        case Op::GetField:
            return kind_of_result(instruction) == Kind::Fixed && copy_computation(instruction, block);
        default:
            return instruction.op < Op::MonitorEnter && copy_computation(instruction, block);
        }
    }

    bool copy_computation(const ir::Instruction &instruction, ir::Block &block) {
        const Kind kind = kind_of_result(instruction);
        if (kind != Kind::Other)
            add_to(tests_.back(), instruction);
        if (kind != Kind::Fixed && instruction.op == Op::ArrayLoad)
            copy_array_access(block, instruction);
        else if (kind != Kind::Fixed)
            add_to(block, instruction);
        kinds_[instruction.result.variable()] = kind;
        return true;
    }

    bool make_copy() {
        find_changed_variables();
        tests_.emplace_back();
        require(zero, Condition::IsTuned, zero);
        pass_ = new_long();
        for (uint32_t i = loop_.header; i <= loop_.last; i++) {
            ir::Block &block = copies_.emplace_back();
            for (const ir::Instruction &instruction : function_.blocks[i].instructions)
                if (!copy(instruction, block))
                    return false;
            if (i != loop_.header)
                continue;
            const Operand &counter = test_.operands[0];
            const Operand &limit = test_.operands[1];
            if (kind_of(counter) != Kind::Stepping || kind_of(limit) != Kind::Fixed)
                return false;
            require(counter, Condition::Lt, limit);
            const Operand end = widened(limit);
            passes_ = compute_long(Op::Arithmetic, {end, widened(counter)}, ir::Arithmetic::Sub);
        }
        tests_.back().instructions.push_back(made(Op::Move, pass_, {{Type::Long, false, 0}}));
        tests_.back().instructions.push_back(made(Op::Goto, {}, {}));
        std::vector<ir::Instruction> &last = copies_.back().instructions;
        last.insert(last.end() - 1, made(Op::Arithmetic, pass_, {pass_, {Type::Long, false, 1}}));
        return !first_indices_.empty();
    }

    /// The tests and the copy go before the original.
    void insert_copy() {
        const auto test_count = static_cast<uint32_t>(tests_.size());
        const auto added = static_cast<uint32_t>(test_count + copies_.size());
        for (uint32_t i = 0; i < function_.blocks.size(); i++)
            for (uint32_t &target : function_.blocks[i].instructions.back().targets)
                target += target > loop_.header || (target == loop_.header && is_inside(i)) ? added : 0;
        for (std::vector<ir::Handler> &region : function_.regions)
            for (ir::Handler &handler : region)
                handler.block += handler.block > loop_.header ? added : 0;
        for (uint32_t i = 0; i < test_count; i++) {
            ir::Instruction &end = tests_[i].instructions.back();
            end.targets = {loop_.header + i + 1};
            if (end.op == Op::Branch)
                end.targets.push_back(loop_.header + added);
        }
        for (ir::Block &block : copies_)
            for (uint32_t &target : block.instructions.back().targets)
                target += is_inside(target) ? test_count : added;
        std::ranges::move(copies_, std::back_inserter(tests_));
        function_.blocks.insert(function_.blocks.begin() + loop_.header, tests_.begin(), tests_.end());
        function_.slot_count = static_cast<uint32_t>(method_.links.size());
    }

    BuiltMethod &method_;
    ir::Function &function_;
    const ir::Loop loop_;
    const std::vector<uint32_t> &definitions_;
    const ir::Instruction test_;

    /// Of the variables that the loop sets, at the instruction being copied.
    std::map<size_t, Kind> kinds_;
    /// By stepping variable.
    std::map<size_t, Operand> first_indices_;
    /// How many passes there are, and how many have been made.
    Operand passes_;
    Operand pass_;
    std::vector<ir::Block> tests_;
    std::vector<ir::Block> copies_;
};

} // namespace

bool add_unchecked_loops(BuiltMethod &method) {
    std::vector<uint32_t> definitions(method.function.variables.size());
    std::fill_n(definitions.begin(), method.function.parameter_count, 1);
    for (const ir::Block &block : method.function.blocks)
        for (const ir::Instruction &instruction : block.instructions)
            if (instruction.result.is_variable)
                definitions[instruction.result.variable()]++;
    const std::vector<ir::Loop> loops = ir::find_loops(method.function);
    bool has_added = false;
    // From the end, so that the loops still to come keep their places.
    for (size_t i = loops.size(); i-- > 0;)
        if (i + 1 == loops.size() || loops[i + 1].header > loops[i].last)
            has_added |= LoopCopier(method, loops[i], definitions).run();
    return has_added;
}

} // namespace nanocoat
