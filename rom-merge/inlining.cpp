#include "rom-merge/inlining.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

constexpr uint32_t as_light_as_a_call = 8;
constexpr uint32_t ordinary_limit = 36;
constexpr uint32_t loop_limit = 150;
constexpr uint32_t only_call_limit = 500;
constexpr uint32_t allocation_bonus = 60;
/// Past this, the C compiler's time grows faster than the gain.
constexpr uint32_t heaviest_function = 1500;
/// Trials nest, so without a bound one function could take the merger exponential time.
constexpr uint32_t most_steps = 30'000;

/// Whether the call knows more than the analysis does about an argument, other than that it is not null.
bool has_context(const InliningRules::Call &call) {
    for (size_t i = 0; i < call.arguments.size(); i++) {
        const Value &here = call.arguments[i].value;
        const Value &anywhere = call.callee.parameters[i].value;
        if (call.arguments[i].object || here.kind != anywhere.kind || here.classes.size() < anywhere.classes.size() ||
            here.object() != anywhere.object())
            return true;
    }
    return false;
}

} // namespace

InliningRules::Limits InliningRules::limits_for(const Call &call) const {
    const Method &callee = call.callee;
    // C compilers cannot inline a function that sets a jump.
    if (inlining == Inlining::None || !callee.code->function.regions.empty() || call.nesting > 1 ||
        (call.nesting == 1 && (&callee != &call.root || !graph.shape_of(callee).calls_itself)))
        return {};
    Limits limits;
    const bool is_only_call = graph.has_one_caller(callee);
    const bool is_spent = call.function_steps > most_steps;
    if (call.heat == Heat::Cold || !call.root.is_hot || !callee.is_hot || inlining == Inlining::ForSize) {
        limits = {as_light_as_a_call - 2, as_light_as_a_call - 2, false};
    } else if (call.function_weight > heaviest_function || is_spent) {
        limits = {as_light_as_a_call, as_light_as_a_call};
    } else {
        limits.plain = call.heat == Heat::InLoop ? (is_only_call ? only_call_limit : loop_limit)
                       : is_only_call            ? loop_limit
                                                 : ordinary_limit;
        limits.greatest = limits.plain + allocation_bonus;
    }
    // What the callee weighs as a function of its own tells how a trial would end, unless this call knows more.
    const uint32_t expected = callee.plan ? callee.plan->root.weight : graph.shape_of(callee).weight;
    if (expected < limits.plain || (callee.plan && callee.plan->returns_new_object && expected < limits.greatest))
        return limits;
    constexpr uint32_t most_shrinking = 4;
    const bool may_shrink = !is_spent && graph.shape_of(callee).weight < most_shrinking * limits.greatest;
    return may_shrink && has_context(call) ? limits : Limits();
}

} // namespace nanocoat
