#pragma once

#include "rom-merge/analysis.hpp"

namespace nanocoat {

/// Where a Branch or Switch leads, if the values of its first and last operands tell.
std::optional<uint32_t> block_taken(const ir::Instruction &end, const Value &first, const Value &second);

/// One scan of a method: it follows the paths that the values known so far allow, and tells the analysis what they do.
/// A variable has one value for the whole method, which loses little, as each live range has its own variable.
class MethodFlow {
public:
    MethodFlow(Analysis &analysis, Method &method);

    void run();

private:
    void scan_block(uint32_t index);
    void enter(uint32_t block);
    void enter_handlers(const ir::Block &block);
    void branch(const ir::Instruction &instruction);
    /// What an instruction gives: Nothing if it cannot complete, and any number if it has no result.
    Value compute(const ir::Instruction &instruction);
    Value compute_slot(Slot &slot);
    Value constant(const Slot &slot);
    Value element_of(const Value &array);
    Value access_field(Slot &slot);
    Value test_type(Slot &slot);
    Value call(Slot &slot);
    std::optional<int64_t> fold_call(const Slot &slot);
    Value call_target(Method &target, const Value &receiver);
    Value call_selector(Slot &slot, Class &bound);
    bool has_instances(Class &type);
    Reason reason(std::string_view how) const { return {&method_, std::string(how)}; }

    Analysis &analysis_;
    Program &program_;
    Method &method_;
    MethodCode &code_;
    std::vector<bool> is_entered_;
    const bool constructs_receiver_;
    /// Of the current instruction.
    std::vector<Value> operands_;
    bool has_changed_ = false;
};

} // namespace nanocoat
