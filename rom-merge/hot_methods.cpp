// Where no profile tells, a method can be hot if hot code calls it on a path that does not end in a throw. An
// initialiser runs once, so only what it calls from a loop counts. A call through the table reaches most of the
// program, so of the class library's classes it counts only for those that hot code makes or that are in the image.
#include "rom-merge/hot_methods.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

class HeatSpreader {
public:
    HeatSpreader(const Analysis &analysis, const CallGraph &graph) : graph_(graph) {
        for (const Object *object : analysis.objects())
            common_classes_.insert(object->type);
    }

    void run() {
        for (Method *root : graph_.roots()) {
            if (root->owner->is_application() || root->owner->name() == "nanocoat/internal/Exports")
                warm(*root);
            if (!root->is_hot)
                unspread_.push_back(root);
        }
        while (!unspread_.empty()) {
            const Method &method = *unspread_.back();
            unspread_.pop_back();
            for (const CallGraph::Call &call : graph_.calls_of(method))
                if (call.heat >= (method.is_hot ? Heat::Once : Heat::InLoop))
                    spread_over(*call.slot);
        }
    }

private:
    /// A long method without branches is a table of data, such as a resource bundle.
    bool is_table(const Method &method) const {
        constexpr uint32_t table_weight = 600;
        const auto is_string = [](const Slot &slot) { return slot.link->kind == Link::Kind::String; };
        return method.kind == Method::Kind::Java && method.code->function.blocks.size() <= 2 &&
               graph_.shape_of(method).weight > table_weight &&
               std::ranges::count_if(method.code->slots, is_string) > table_weight / 16;
    }

    void warm(Method &method) {
        if (method.is_hot || is_table(method) || method.record.name == "<clinit>" ||
            overlay_annotation(method.record.attributes, "Cold"))
            return;
        method.is_hot = true;
        unspread_.push_back(&method);
    }

    void spread_over(const Slot &slot) {
        const Routes &routes = graph_.routes_of(slot);
        for (const Route &route : routes.direct)
            if (route.target)
                warm(*route.target);
        if (routes.selector && hot_selectors_.insert(routes.selector).second)
            warm_targets(*routes.selector);
        if (slot.method->is_constructor() && common_classes_.insert(slot.method->owner).second)
            for (Method *target : waiting_targets_[slot.method->owner])
                warm(*target);
    }

    void warm_targets(const Selector &selector) {
        for (const auto &[type, target] : selector.targets) {
            if (target && (type->is_application() || common_classes_.contains(type)))
                warm(*target);
            else if (target)
                waiting_targets_[type].push_back(target);
        }
    }

    const CallGraph &graph_;
    std::vector<Method *> unspread_;
    std::unordered_set<const Selector *> hot_selectors_;
    std::unordered_set<const Class *> common_classes_;
    /// What becomes hot if hot code turns out to make the class.
    std::unordered_map<const Class *, std::vector<Method *>> waiting_targets_;
};

} // namespace

void find_hot_methods(const Analysis &analysis, const CallGraph &graph) {
    // Low, as the profile's input may be far smaller than the real one.
    constexpr uint64_t fewest_counts = 100;
    HeatSpreader(analysis, graph).run();
    for (Method *method : analysis.methods())
        if (const Profile::Counts *counts =
                method->kind == Method::Kind::Java ? graph.shape_of(*method).counts : nullptr)
            method->is_hot = counts->total() >= fewest_counts;
}

} // namespace nanocoat
