#include "rom-merge/call_graph.hpp"

#include "rom-merge/open_world.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

/// More tests of the receiver than this cost more than a call through the table.
constexpr size_t most_routes = 3;

} // namespace

CallGraph::CallGraph(Analysis &analysis, const TypeLayout &layout, bool tests_receivers, const Profile *profile)
    : analysis_(analysis), layout_(layout), tests_receivers_(tests_receivers), profile_(profile) {
    for (Method *method : analysis.methods()) {
        call_counts_.try_emplace(method);
        if (method->kind == Method::Kind::Java)
            find_calls(*method);
    }
    find_roots();
}

const std::vector<CallGraph::Call> &CallGraph::calls_of(const Method &method) const {
    static const std::vector<Call> none;
    const auto found = calls_.find(&method);
    return found == calls_.end() ? none : found->second;
}

std::vector<Route> CallGraph::ranges_of(const std::vector<std::pair<Class *, Method *>> &targets, Span span) const {
    std::map<uint32_t, std::pair<Class *, Method *>> by_number;
    for (const auto &each : targets)
        by_number[layout_.header_number(each.first)] = each;
    std::vector<Route> routes;
    for (const auto &[number, each] : by_number) {
        const auto [type, target] = each;
        if (routes.empty() || span == Span::OneClass || routes.back().target != target) {
            routes.push_back({target, number, number, type->component ? nullptr : type});
        } else {
            routes.back().last_type = number;
            routes.back().receiver = nullptr;
        }
    }
    return routes;
}

Routes CallGraph::routes_for(const Slot &slot, const Value &receiver) const {
    std::vector<std::pair<Class *, Method *>> targets;
    for (Class *type : receiver.classes)
        targets.emplace_back(type, Program::select(type, slot.method));
    // A module's classes get their numbers in any order.
    std::vector<Route> routes = ranges_of(targets, Span::Neighbours);
    return {routes.size() > 1 && analysis_.program().is_module() ? ranges_of(targets, Span::OneClass) : routes,
            nullptr};
}

Routes CallGraph::choose_routes(const Slot &slot, Heat heat) {
    const Value &receiver = slot.subject;
    if (!slot.is_virtual || (receiver.kind == Value::Kind::Bounded && receiver.bound->component))
        return {{{slot.method}}, nullptr};
    if (receiver.kind == Value::Kind::Exact)
        return routes_for(slot, receiver);
    const auto [known, is_new] = ranges_by_selector_.try_emplace(slot.selector);
    const bool is_open = analysis_.is_open(*slot.selector);
    if (is_new)
        known->second = ranges_of(slot.selector->targets, is_open ? Span::OneClass : Span::Neighbours);
    if (is_open)
        std::erase_if(known->second, [](const Route &route) { return route.receiver && route.receiver->is_imported; });
    if (!is_open && known->second.size() <= (heat == Heat::Cold || !tests_receivers_ ? 1 : most_routes))
        return {known->second, nullptr};
    return {{}, slot.selector};
}

/// A wrong guess costs one test. The application's calls mostly reach its own classes, and the keys of the class
/// library's collections are mostly strings.
std::vector<Route> CallGraph::guess_routes(const Method &caller, const Selector &selector) const {
    if (analysis_.is_open(selector) && ranges_by_selector_.at(&selector).size() <= most_routes)
        return ranges_by_selector_.at(&selector);
    const bool compares_keys =
        package_of(caller.owner->name()).starts_with("java/util") &&
        (selector.method->record.name == "hashCode" || selector.method->record.name == "equals" ||
         selector.method->record.name == "compareTo");
    std::vector<Route> routes;
    for (const Route &route : ranges_by_selector_.at(&selector)) {
        if (route.target &&
            (caller.owner->is_application() ? route.target->owner->is_application()
                                            : compares_keys && route.target->owner->name() == "java/lang/String"))
            routes.push_back(route);
        if (routes.size() == most_routes)
            return {};
    }
    return routes;
}

/// A call through the table first tests for the receivers that it has mostly had.
void CallGraph::apply_counts(Routes &routes, const Slot &slot, const Profile::Counts &counts) {
    constexpr double smallest_share = 0.15;
    const uint64_t total = counts.at(slot.site);
    if (total == 0 || (!routes.selector && routes.direct.size() == 1))
        return;
    if (routes.selector)
        routes.direct = ranges_by_selector_.at(routes.selector);
    for (Route &route : routes.direct)
        route.share = 0;
    for (const auto &[name, count] : profile_->receivers(counts, slot.site))
        if (const Class *type = analysis_.program().find_class(name); type && type->is_instantiated)
            for (Route &route : routes.direct)
                if (route.first_type <= type->number && type->number <= route.last_type)
                    route.share += static_cast<double>(count) / static_cast<double>(total);
    if (!routes.selector)
        return;
    std::erase_if(routes.direct, [](const Route &route) { return route.share < smallest_share; });
    std::ranges::stable_sort(routes.direct, std::greater(), &Route::share);
    routes.direct.resize(std::min(routes.direct.size(), most_routes));
}

void CallGraph::find_calls(Method &method) {
    const MethodCode &code = *method.code;
    const Shape &shape =
        shapes_.try_emplace(&method, method, profile_ ? profile_->counts_of(method) : nullptr).first->second;
    for (size_t block = 0; block < shape.blocks.size(); block++) {
        for (uint32_t i = 0; i < code.live_lengths[block]; i++) {
            const ir::Instruction &instruction = code.function.blocks[block].instructions[i];
            if (instruction.op != ir::Op::Call || !code.slots[instruction.slot].is_made)
                continue;
            const Slot &slot = code.slots[instruction.slot];
            Routes &routes = routes_[&slot] = choose_routes(slot, shape.blocks[block].heat);
            if (shape.counts)
                apply_counts(routes, slot, *shape.counts);
            else if (routes.selector && tests_receivers_ && shape.blocks[block].heat != Heat::Cold)
                routes.direct = guess_routes(method, *routes.selector);
            calls_[&method].push_back({&slot, shape.blocks[block].heat, shape.blocks[block].is_conditional});
            for (const Route &route : routes.direct)
                call_counts_[route.target]++;
            if (routes.selector)
                for (const Method *target : routes.selector->distinct_targets)
                    call_counts_[target] += 2;
        }
    }
}

void CallGraph::find_roots() {
    std::ranges::copy_if(analysis_.methods(), std::back_inserter(roots_),
                         [](const Method *method) { return method->is_root && !method->is_in_host; });
    for (size_t i = 0; analysis_.open_world() && i < analysis_.open_world()->dispatched().size(); i++)
        if (Method *target = analysis_.open_world()->dispatched()[i].target; target->owner->is_application())
            roots_.push_back(target);
    for (Class *type : layout_.classes()) {
        for (Method &method : type->methods) {
            if (!method.is_callable || !method.is_virtual() || type->is_shared || type->is_sealed)
                continue;
            reflected_selectors_.push_back(&analysis_.selector(*type, method, nullptr));
            std::ranges::copy(reflected_selectors_.back()->distinct_targets, std::back_inserter(roots_));
        }
    }
    for (const Method *root : roots_)
        call_counts_[root] += 2;
}

/// Call chains can be longer than our own stack allows, so this keeps a stack of its own.
std::vector<Method *> CallGraph::bottom_up() const {
    std::vector<Method *> order;
    std::unordered_set<const Method *> visited;
    std::vector<std::pair<Method *, bool>> stack;
    for (Method *method : analysis_.methods())
        stack.emplace_back(method, false);
    // Where a cycle is entered bears on what is inlined, and the order of discovery changes with any edit.
    std::ranges::sort(stack, {}, [](const auto &entry) {
        return std::tie(entry.first->owner->name(), entry.first->record.name, entry.first->record.descriptor);
    });
    while (!stack.empty()) {
        const auto [method, is_expanded] = stack.back();
        stack.pop_back();
        if (is_expanded) {
            order.push_back(method);
        } else if (method->kind == Method::Kind::Java && visited.insert(method).second) {
            stack.emplace_back(method, true);
            for (const Call &call : calls_of(*method))
                for (const Route &route : routes_of(*call.slot).direct)
                    if (route.target)
                        stack.emplace_back(route.target, false);
        }
    }
    return order;
}

} // namespace nanocoat
