#include "rom-merge/call_plan.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

using ir::Op;

/// More tests of the receiver than this cost more than a call through the table.
constexpr size_t most_arms = 3;

// Weights are roughly machine instructions. A callee is inlined if it is lighter than the limit for the call.
constexpr uint32_t as_light_as_a_call = 8;
constexpr uint32_t ordinary_limit = 36;
constexpr uint32_t loop_limit = 150;
constexpr uint32_t only_call_limit = 500;
/// Past this, the C compiler's time grows faster than the gain.
constexpr uint32_t heaviest_caller = 1500;

uint32_t weight_of(const ir::Instruction &instruction) {
    switch (instruction.op) {
    case Op::Move:
    case Op::Goto:
    case Op::Constant:
    case Op::Return:
        return 0;
    case Op::NullCheck:
    case Op::BoundsCheck:
    case Op::CheckCast:
        return 2;
    case Op::Call:
        return 3;
    case Op::New:
    case Op::NewArray:
        return 6;
    case Op::ArrayStore:
        return instruction.detail_as<ir::Element>() == ir::Element::Ref ? 6 : 1;
    default:
        return 1 + static_cast<uint32_t>(instruction.keys.size() / 2);
    }
}

/// How often a block may run, against its method.
enum class Heat : uint8_t { Cold, Once, InLoop };

/// A block is cold if it only leads to a throw.
std::vector<Heat> heat_of_blocks(const MethodCode &code) {
    const std::vector<ir::Block> &blocks = code.function.blocks;
    std::vector<Heat> heat(blocks.size(), Heat::Cold);
    std::vector<bool> is_header(blocks.size());
    const std::vector<ir::Loop> loops = ir::find_loops(code.function);
    for (const ir::Loop &loop : loops)
        is_header[loop.header] = true;
    for (size_t i = blocks.size(); i-- > 0;) {
        const auto goes_on = [&](uint32_t next) { return is_header[next] || heat[next] != Heat::Cold || next <= i; };
        if (code.live_lengths[i] == blocks[i].instructions.size() &&
            (blocks[i].instructions.back().op == Op::Return || std::ranges::any_of(blocks[i].successors(), goes_on)))
            heat[i] = Heat::Once;
    }
    for (const ir::Loop &loop : loops)
        for (uint32_t i = loop.header; i <= loop.last; i++)
            heat[i] = heat[i] == Heat::Cold ? Heat::Cold : Heat::InLoop;
    return heat;
}

/// A long method without branches is a table of data, such as a resource bundle.
bool can_be_hot(const Method &method) {
    constexpr uint32_t table_weight = 600;
    const bool is_table = method.code && method.code->function.blocks.size() <= 2 && method.weight > table_weight &&
                          std::ranges::count_if(method.code->slots, [](const Slot &slot) {
                              return slot.link->kind == Link::Kind::String;
                          }) > table_weight / 16;
    return !is_table && method.record.name != "<clinit>" && !overlay_annotation(method.record.attributes, "Cold");
}

struct Call {
    Slot *slot;
    Heat heat;
};

class CallPlanner {
public:
    CallPlanner(Analysis &analysis, const TypeLayout &layout, DispatchTable &dispatch, Inlining inlining)
        : analysis_(analysis), layout_(layout), dispatch_(dispatch), inlining_(inlining) {}

    std::vector<Method *> run() {
        for (Method *method : analysis_.methods())
            if (method->kind == Method::Kind::Java)
                find_calls(*method);
        std::vector<Method *> roots = find_roots();
        spread_heat(roots);
        for (Method *method : analysis_.methods())
            visit_bottom_up(*method);
        mark_used(std::move(roots));
        dispatch_.pack();
        std::erase_if(order_, [](const Method *method) { return !method->needs_function && !method->is_inlined; });
        return order_;
    }

private:
    std::vector<Arm> arms_of(const std::vector<std::pair<Class *, Method *>> &targets) const {
        std::map<uint32_t, Method *> by_number;
        for (const auto &[type, target] : targets)
            by_number[layout_.header_number(type)] = target;
        std::vector<Arm> arms;
        for (const auto &[number, target] : by_number) {
            if (arms.empty() || arms.back().target != target)
                arms.push_back({target, number, std::nullopt});
            arms.back().last_type = number;
        }
        return arms;
    }

    void choose_arms(Slot &slot, Heat heat) {
        const Value &receiver = slot.subject;
        if (!slot.is_virtual || (receiver.kind == Value::Kind::Bounded && receiver.bound->component)) {
            slot.arms = {{slot.method, 0, std::nullopt}};
        } else if (receiver.kind == Value::Kind::Exact) {
            std::vector<std::pair<Class *, Method *>> targets;
            for (Class *type : receiver.classes)
                targets.emplace_back(type, Program::select(type, slot.method));
            slot.arms = arms_of(targets);
        } else {
            const auto [known, is_new] = arms_by_selector_.try_emplace(slot.selector);
            if (is_new)
                known->second = arms_of(slot.selector->targets);
            if (known->second.size() <= (heat == Heat::Cold || inlining_ != Inlining::ForSpeed ? 1 : most_arms))
                slot.arms = known->second;
        }
    }

    void find_calls(Method &method) {
        MethodCode &code = *method.code;
        const std::vector<Heat> heat = heat_of_blocks(code);
        std::vector<Call> &calls = calls_[&method];
        for (size_t block = 0; block < heat.size(); block++) {
            for (uint32_t i = 0; i < code.live_lengths[block]; i++) {
                const ir::Instruction &instruction = code.function.blocks[block].instructions[i];
                method.weight += weight_of(instruction);
                if (instruction.op != Op::Call || !code.slots[instruction.slot].is_made)
                    continue;
                Slot &slot = code.slots[instruction.slot];
                choose_arms(slot, heat[block]);
                calls.push_back({&slot, heat[block]});
                for_each_target(slot, [&](Method &target) { call_counts_[&target] += slot.arms.empty() ? 2U : 1U; });
            }
        }
    }

    static void for_each_target(const Slot &slot, const std::function<void(Method &)> &visit) {
        for (const Arm &arm : slot.arms)
            if (arm.target)
                visit(*arm.target);
        if (slot.arms.empty())
            for (Method *target : slot.selector->distinct_targets)
                visit(*target);
    }

    /// What the runtime or reflection calls.
    std::vector<Method *> find_roots() {
        std::vector<Method *> roots;
        std::ranges::copy_if(analysis_.methods(), std::back_inserter(roots), &Method::is_root);
        for (Class *type : layout_.classes()) {
            for (Method &method : type->methods) {
                if (!method.is_callable || !method.is_virtual())
                    continue;
                const Selector &selector = analysis_.selector(*type, method, nullptr);
                dispatch_.add(selector);
                std::ranges::copy(selector.distinct_targets, std::back_inserter(roots));
            }
        }
        for (Method *root : roots)
            call_counts_[root] += 2;
        return roots;
    }

    /// A method can be hot if hot code calls it on a path that does not end in a throw. An initialiser runs once, so
    /// only what it calls from a loop counts. A call through the table reaches most of the program, so of the class
    /// library's classes it counts only for those that hot code makes or that are in the image.
    void spread_heat(const std::vector<Method *> &roots) {
        for (const Object *object : analysis_.objects())
            common_classes_.insert(object->type);
        for (Method *root : roots) {
            if (root->owner->is_application() || root->owner->name() == "nanocoat/internal/Exports")
                warm(*root);
            if (!root->is_hot)
                unspread_.push_back(root);
        }
        std::unordered_set<const Selector *> hot_selectors;
        while (!unspread_.empty()) {
            const Method &method = *unspread_.back();
            unspread_.pop_back();
            for (const Call &call : calls_[&method]) {
                const Slot &slot = *call.slot;
                if (call.heat < (method.is_hot ? Heat::Once : Heat::InLoop))
                    continue;
                if (!slot.arms.empty())
                    for_each_target(slot, [&](Method &target) { warm(target); });
                else if (hot_selectors.insert(slot.selector).second)
                    warm_targets(*slot.selector);
                if (slot.method->is_constructor() && common_classes_.insert(slot.method->owner).second)
                    for (Method *target : waiting_targets_[slot.method->owner])
                        warm(*target);
            }
        }
    }

    void warm(Method &method) {
        if (!method.is_hot && (method.is_hot = can_be_hot(method)))
            unspread_.push_back(&method);
    }

    void warm_targets(const Selector &selector) {
        for (const auto &[type, target] : selector.targets) {
            if (target && (type->is_application() || common_classes_.contains(type)))
                warm(*target);
            else if (target)
                waiting_targets_[type].push_back(target);
        }
    }

    /// Call chains can be longer than our own stack allows, so this keeps a stack of its own.
    void visit_bottom_up(Method &start) {
        std::vector<std::pair<Method *, bool>> stack = {{&start, false}};
        while (!stack.empty()) {
            const auto [method, is_expanded] = stack.back();
            stack.pop_back();
            if (is_expanded) {
                choose_inlining(*method);
                order_.push_back(method);
            } else if (method->kind == Method::Kind::Java && visited_.insert(method).second) {
                stack.emplace_back(method, true);
                for (const Call &call : calls_[method])
                    for (const Arm &arm : call.slot->arms)
                        if (arm.target)
                            stack.emplace_back(arm.target, false);
            }
        }
    }

    uint32_t limit_for(const Method &caller, const Call &call, const Method &callee) {
        if (call.heat == Heat::Cold || !caller.is_hot || !callee.is_hot || inlining_ == Inlining::ForSize)
            return callee.makes_calls ? 0 : as_light_as_a_call - 2;
        if (caller.weight + callee.weight > heaviest_caller)
            return as_light_as_a_call;
        if (call.heat == Heat::InLoop)
            return call_counts_[&callee] == 1 ? only_call_limit : loop_limit;
        return call_counts_[&callee] == 1 ? loop_limit : ordinary_limit;
    }

    void choose_inlining(Method &method) {
        std::vector<Call> calls = calls_[&method];
        std::ranges::stable_sort(calls, std::greater(), &Call::heat);
        uint32_t site_count = method.code->site_count;
        for (const Call &call : calls) {
            method.makes_calls |= call.slot->arms.empty();
            for (Arm &arm : call.slot->arms) {
                Method *callee = arm.target;
                if (!callee || (callee->kind != Method::Kind::Java && callee->kind != Method::Kind::ProxyStub))
                    continue;
                // A callee without a count of sites is still open: the call is part of a recursion.
                // C compilers cannot inline a function that sets a jump.
                if (inlining_ == Inlining::None || callee->expanded_site_count == 0 ||
                    !callee->code->function.regions.empty() || callee->weight >= limit_for(method, call, *callee)) {
                    method.makes_calls = true;
                    continue;
                }
                arm.inlined_at = std::exchange(site_count, site_count + callee->expanded_site_count);
                method.weight += callee->weight - std::min(method.weight, weight_of(*call.slot->instruction));
                method.makes_calls |= callee->makes_calls;
            }
        }
        method.expanded_site_count = site_count;
    }

    void mark_used(std::vector<Method *> pending) {
        std::unordered_set<const Method *> used(pending.begin(), pending.end());
        for (Method *root : pending)
            root->needs_function = true;
        std::unordered_set<const Selector *> done;
        while (!pending.empty()) {
            const Method &method = *pending.back();
            pending.pop_back();
            for (const Call &call : calls_[&method]) {
                const Slot &slot = *call.slot;
                if (slot.arms.empty() && !done.insert(slot.selector).second)
                    continue;
                if (slot.arms.empty())
                    dispatch_.add(*slot.selector);
                for (const Arm &arm : slot.arms)
                    if (arm.target && arm.target->kind == Method::Kind::Java)
                        (arm.inlined_at ? arm.target->is_inlined : arm.target->needs_function) = true;
                    else if (arm.target && arm.target->kind == Method::Kind::ProxyStub)
                        arm.target->needs_function = true;
                for_each_target(slot, [&](Method &target) {
                    if (used.insert(&target).second)
                        pending.push_back(&target);
                });
            }
        }
    }

    Analysis &analysis_;
    const TypeLayout &layout_;
    DispatchTable &dispatch_;
    const Inlining inlining_;
    std::unordered_map<const Method *, std::vector<Call>> calls_;
    std::unordered_map<const Method *, uint32_t> call_counts_;
    std::unordered_map<const Selector *, std::vector<Arm>> arms_by_selector_;
    std::vector<Method *> unspread_;
    std::unordered_set<const Class *> common_classes_;
    /// What becomes hot if hot code turns out to make the class.
    std::unordered_map<const Class *, std::vector<Method *>> waiting_targets_;
    std::unordered_set<const Method *> visited_;
    std::vector<Method *> order_;
};

} // namespace

std::vector<Method *> plan_calls(Analysis &analysis, const TypeLayout &layout, DispatchTable &dispatch,
                                 Inlining inlining) {
    return CallPlanner(analysis, layout, dispatch, inlining).run();
}

} // namespace nanocoat
