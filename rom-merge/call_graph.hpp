#pragma once

#include "rom-merge/instance.hpp"
#include "rom-merge/shape.hpp"
#include "rom-merge/type_layout.hpp"

namespace nanocoat {

/// The calls of the whole program, each bound as well as it can be without knowing who called its method.
class CallGraph {
public:
    struct Call {
        const Slot *slot;
        Heat heat;
        bool is_conditional;
    };

    /// If `tests_receivers`, a call with a few targets tests the receiver's number instead of using the table.
    /// The profile may be null.
    CallGraph(Analysis &analysis, const TypeLayout &layout, bool tests_receivers, const Profile *profile);

    const Profile *profile() const { return profile_; }

    const Shape &shape_of(const Method &method) const { return shapes_.at(&method); }
    const std::vector<Call> &calls_of(const Method &method) const;
    const Routes &routes_of(const Slot &slot) const { return routes_.at(&slot); }
    /// For a receiver with exact classes.
    Routes routes_for(const Slot &slot, const Value &receiver) const;
    bool has_one_caller(const Method &method) const { return call_counts_.at(&method) == 1; }

    /// What the runtime or reflection calls.
    const std::vector<Method *> &roots() const { return roots_; }
    const std::vector<const Selector *> &reflected_selectors() const { return reflected_selectors_; }
    /// The Java methods, each after its direct callees, but for recursion.
    std::vector<Method *> bottom_up() const;

private:
    /// Where modules may add receivers, each route is for one class: those in between may yet get instances.
    enum class Span : uint8_t { Neighbours, OneClass };

    std::vector<Route> ranges_of(const std::vector<std::pair<Class *, Method *>> &targets, Span span) const;
    Routes choose_routes(const Slot &slot, Heat heat);
    std::vector<Route> guess_routes(const Method &caller, const Selector &selector) const;
    void apply_counts(Routes &routes, const Slot &slot, const Profile::Counts &counts);
    void find_calls(Method &method);
    void find_roots();

    Analysis &analysis_;
    const TypeLayout &layout_;
    const bool tests_receivers_;
    const Profile *profile_;
    std::unordered_map<const Method *, Shape> shapes_;
    std::unordered_map<const Method *, std::vector<Call>> calls_;
    std::unordered_map<const Slot *, Routes> routes_;
    std::unordered_map<const Selector *, std::vector<Route>> ranges_by_selector_;
    std::unordered_map<const Method *, uint32_t> call_counts_;
    std::vector<Method *> roots_;
    std::vector<const Selector *> reflected_selectors_;
};

} // namespace nanocoat
