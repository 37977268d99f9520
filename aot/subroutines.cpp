// Compilers before Java 6 wrote `finally` as a subroutine. Each instruction is copied once for every chain of `jsr`
// calls that reaches it, so that `ret` becomes a plain jump. The return address itself becomes a null.
#include "aot/bytecode.hpp"

#include "shared-tables/error.hpp"
#include "shared-tables/limits.hpp"

#include <algorithm>
#include <map>

namespace nanocoat {
namespace {

/// The indices of the `jsr` instructions that are under way, outermost first.
using CallChain = std::vector<uint32_t>;
using Place = std::pair<CallChain, uint32_t>;

class SubroutineInliner {
public:
    explicit SubroutineInliner(const Code &code) : code_(code) {}

    Code run() {
        size_t steps = 0;
        std::vector<Place> pending = {{{}, 0}};
        while (!pending.empty()) {
            const Place place = std::move(pending.back());
            pending.pop_back();
            if (!new_index_.emplace(place, 0).second)
                continue;
            const size_t known = pending.size();
            for (Place &next : jumps_from(place))
                pending.push_back(std::move(next));
            if (at(place).falls_through())
                pending.emplace_back(place.first, place.second + 1);
            if (at(place).region >= 0)
                for (const CatchClause &clause : code_.regions[static_cast<size_t>(at(place).region)])
                    pending.emplace_back(place.first, clause.target);
            if ((steps += pending.size() - known) > limits::subroutine_edges)
                fail("the subroutines expand to more than the limit of {} jumps", limits::subroutine_edges);
        }
        uint32_t count = 0;
        for (auto &[place, index] : new_index_) {
            index = count;
            count += at(place).opcode == Opcode::Jsr ? 2U : 1U;
        }
        Code result{code_.max_stack, code_.max_locals, {}, {}, code_.local_names};
        for (const auto &[place, index] : new_index_)
            copy(place, result);
        return result;
    }

private:
    const Bytecode &at(const Place &place) const {
        if (place.second >= code_.instructions.size())
            fail("control falls off the end of the code");
        return code_.instructions[place.second];
    }

    uint32_t entry_of(uint32_t jsr) const { return code_.instructions[jsr].targets[0]; }

    std::vector<Place> jumps_from(const Place &place) const {
        const Bytecode &instruction = at(place);
        CallChain chain = place.first;
        if (instruction.opcode == Opcode::Ret) {
            // It may return from several subroutines at once: the local tells from which.
            while (!chain.empty()) {
                const uint32_t jsr = chain.back();
                chain.pop_back();
                const Bytecode &first = code_.instructions[entry_of(jsr)];
                if (first.opcode == Opcode::Astore && first.operand == instruction.operand)
                    return {{chain, jsr + 1}};
            }
            fail("pc {}: ret does not belong to a subroutine", instruction.pc);
        }
        if (instruction.opcode == Opcode::Jsr) {
            // Subroutines do not recurse, so one that is still in the chain was left by a jump.
            chain.erase(
                std::ranges::find_if(chain, [&](uint32_t jsr) { return entry_of(jsr) == instruction.targets[0]; }),
                chain.end());
            chain.push_back(place.second);
            if (std::ssize(chain) > limits::nesting)
                fail("subroutines are nested more than {} deep", limits::nesting);
        }
        std::vector<Place> jumps;
        jumps.reserve(instruction.targets.size());
        for (const uint32_t target : instruction.targets)
            jumps.emplace_back(chain, target);
        return jumps;
    }

    void copy(const Place &place, Code &result) {
        Bytecode instruction = at(place);
        if (instruction.region >= 0) {
            const auto [known, is_new] =
                new_region_.try_emplace({place.first, instruction.region}, result.regions.size());
            if (is_new)
                for (CatchClause &clause :
                     result.regions.emplace_back(code_.regions[static_cast<size_t>(instruction.region)]))
                    clause.target = new_index_.at({place.first, clause.target});
            instruction.region = static_cast<int32_t>(known->second);
        }
        instruction.targets.clear();
        if (instruction.opcode == Opcode::Jsr)
            result.instructions.emplace_back(instruction).opcode = Opcode::AconstNull;
        if (instruction.opcode == Opcode::Jsr || instruction.opcode == Opcode::Ret)
            instruction.opcode = Opcode::Goto;
        for (const Place &next : jumps_from(place))
            instruction.targets.push_back(new_index_.at(next));
        result.instructions.push_back(std::move(instruction));
    }

    const Code &code_;
    std::map<Place, uint32_t> new_index_;
    std::map<std::pair<CallChain, int32_t>, size_t> new_region_;
};

} // namespace

void inline_subroutines(Code &code) {
    const auto uses_subroutine = [](const Bytecode &b) { return b.opcode == Opcode::Jsr || b.opcode == Opcode::Ret; };
    if (std::ranges::any_of(code.instructions, uses_subroutine))
        code = SubroutineInliner(code).run();
}

} // namespace nanocoat
