#include "rom-merge/wiring_graph.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

/// Fan-out through nested configurations can double with each.
constexpr size_t most_wires_passed = 100'000;
constexpr size_t longest_path = 1000;

bool have_same_types(const std::vector<NescType> &first, const std::vector<NescType> &second) {
    return std::ranges::equal(first, second, [](const NescType &a, const NescType &b) {
        return a.kind == b.kind && a.is_unsigned == b.is_unsigned;
    });
}

bool have_same_functions(const NescPort &first, const NescPort &second) {
    if (!first.interface.empty() || !second.interface.empty())
        return first.interface == second.interface;
    const NescFunction &a = first.functions[0];
    const NescFunction &b = second.functions[0];
    return a.is_command == b.is_command && have_same_types({a.result}, {b.result}) &&
           have_same_types(a.parameters, b.parameters);
}

std::string kind_of(const NescPort &port) {
    return !port.interface.empty()        ? "the interface " + port.interface
           : port.functions[0].is_command ? "a command of " + port.place
                                          : "an event of " + port.place;
}

} // namespace

struct WiringGraph::Walk {
    const std::multimap<const NescPort *, Edge> &edges;
    std::vector<Target> targets = {};
    std::vector<std::pair<const Edge *, std::optional<std::vector<int64_t>>>> path = {};
    size_t steps = 0;
};

WiringGraph::WiringGraph(const WiringSource &source, uint32_t pointer_size)
    : reader_(source.files, source.folder, problems_), parser_(reader_, source.top_file, pointer_size, problems_) {
    if (!files().contains(source.top_file))
        fail("{}: there is no such file, for --wiring", source.origin);
    problems_.report();
    for (const auto &[name, component] : components()) {
        std::set<const NescPort *> equated;
        const size_t earlier_problems = problems_.count();
        for (const NescWire &wire : component.wires)
            problems_.attempt([&, &configuration = component] { connect(configuration, wire, equated); });
        if (!component.is_configuration || problems_.count() > earlier_problems)
            continue;
        for (const auto &[port_name, port] : component.ports)
            if (!equated.contains(&port))
                problems_.add(fmt::format("{}: {}.{} is not fully wired: the configuration equates it with nothing",
                                          port.place, name, port_name));
    }
    problems_.report();
}

std::vector<WiringGraph::End> WiringGraph::candidates(const NescComponent &configuration, const NescEndpoint &endpoint,
                                                      const std::string &place) {
    if (const auto own = configuration.ports.find(endpoint.first);
        own != configuration.ports.end() && endpoint.second.empty())
        return {{&configuration, &own->second, endpoint.indexes, Side::Outer}};
    const auto part = configuration.parts.find(endpoint.first);
    if (part == configuration.parts.end())
        fail("{}: {} is not among the components of {}", place, endpoint.first, configuration.name);
    const NescComponent &component = *part->second;
    if (const auto port = component.ports.find(endpoint.second); port != component.ports.end())
        return {{&component, &port->second, endpoint.indexes, Side::Part}};
    if (!endpoint.second.empty())
        fail("{}: {} neither provides nor uses {}, by {}", place, component.name, endpoint.second, component.place);
    std::vector<End> ends;
    ends.reserve(component.ports.size());
    for (const auto &[name, port] : component.ports)
        ends.push_back({&component, &port, endpoint.indexes, Side::Part});
    return ends;
}

std::string WiringGraph::fault_of(const End &first, const End &second, bool is_equation) {
    const auto name = [](const End &end) { return end.component->name + "." + end.port->name; };
    const auto is_whole = [](const End &end) { return !end.port->indexes.empty() && end.indexes.empty(); };
    for (const End *end : {&first, &second}) {
        if (!end->indexes.empty() && end->indexes.size() != end->port->indexes.size())
            return fmt::format("{} takes {} parameters in brackets, not {}", name(*end), end->port->indexes.size(),
                               end->indexes.size());
        for (size_t i = 0; i < end->indexes.size(); i++)
            if (!end->port->indexes[i].can_hold(end->indexes[i]))
                return fmt::format("{} takes a {}, which cannot be {}", name(*end), end->port->indexes[i].spelling,
                                   end->indexes[i]);
        if (!is_equation && end->is_outer())
            return fmt::format("{} is the configuration's own, and must be wired with \"=\"", name(*end));
    }
    if (!have_same_functions(*first.port, *second.port))
        return fmt::format("{} is {}, which does not match {}, {}", name(first), kind_of(*first.port), name(second),
                           kind_of(*second.port));
    if (is_whole(first) != is_whole(second) ||
        (is_whole(first) && !have_same_types(first.port->indexes, second.port->indexes)))
        return fmt::format("{} and {} differ in their parameters in brackets", name(first), name(second));
    if (!is_equation)
        return first.port->is_provided     ? name(first) + " is provided, but the arrow must start at a user"
               : !second.port->is_provided ? name(second) + " is used, but the arrow must point to a provider"
                                           : "";
    if (!first.is_outer() && !second.is_outer())
        return fmt::format("neither {} nor {} is the configuration's own, as \"=\" needs", name(first), name(second));
    const bool is_passed_through = first.is_outer() && second.is_outer();
    if ((first.port->is_provided == second.port->is_provided) == is_passed_through)
        return fmt::format("of {} and {}, {}", name(first), name(second),
                           is_passed_through ? "one must be provided and one used"
                                             : "both must be provided or both used");
    return "";
}

void WiringGraph::connect(const NescComponent &configuration, const NescWire &wire,
                          std::set<const NescPort *> &equated) {
    const std::vector<End> firsts = candidates(configuration, wire.ends[0], wire.place);
    const std::vector<End> seconds = candidates(configuration, wire.ends[1], wire.place);
    const auto is_bare = [&](const NescEndpoint &end) {
        return end.second.empty() && configuration.parts.contains(end.first);
    };
    if (is_bare(wire.ends[0]) && is_bare(wire.ends[1]))
        fail("{}: names two components, and no interface of either", wire.place);
    std::vector<std::pair<End, End>> matches;
    std::string fault;
    for (const End &first : firsts)
        for (const End &second : seconds)
            if ((fault = fault_of(first, second, wire.is_equation)).empty())
                matches.emplace_back(first, second);
    if (matches.empty() && firsts.size() * seconds.size() == 1)
        fail("{}: {}", wire.place, fault);
    if (matches.size() != 1)
        fail("{}: {} has {} interface that fits this wire", wire.place, wire.ends[is_bare(wire.ends[0]) ? 0 : 1].first,
             matches.empty() ? "no" : "more than one");
    auto [user, provider] = matches[0];
    // Seen from inside, a configuration's own ports face the other way.
    if (user.port->is_provided != user.is_outer())
        std::swap(user, provider);
    equated.insert({user.port, provider.port});
    to_providers_.emplace(user.port, Edge{user, provider, &wire});
    to_users_.emplace(provider.port, Edge{provider, user, &wire});
}

void WiringGraph::follow(const Target &from, Walk &walk) const {
    for (auto [at, end] = walk.edges.equal_range(from.port); at != end; ++at) {
        const Edge &edge = at->second;
        if (++walk.steps > most_wires_passed || walk.path.size() > longest_path)
            fail("{}: one call would pass more than {} wires, or {} in a row", edge.wire->place, most_wires_passed,
                 longest_path);
        Target next = {edge.far.component, edge.far.port, from.when, from.indexes};
        if (!edge.near.indexes.empty()) {
            if (from.indexes && *from.indexes != edge.near.indexes)
                continue;
            next.when = from.indexes ? from.when : edge.near.indexes;
            next.indexes.emplace();
        }
        if (!edge.far.indexes.empty())
            next.indexes = edge.far.indexes;
        if (!next.component->is_configuration) {
            walk.targets.push_back(next);
            continue;
        }
        if (std::ranges::count(walk.path, std::pair(&edge, next.indexes)) > 0)
            fail("{}: the wires of {}.{} go round in a circle", edge.wire->place, next.component->name,
                 next.port->name);
        walk.path.emplace_back(&edge, next.indexes);
        follow(next, walk);
        walk.path.pop_back();
    }
}

std::vector<WiringGraph::Target> WiringGraph::targets_of(const NescPort &port) const {
    Walk walk = {port.is_provided ? to_users_ : to_providers_};
    follow({nullptr, &port, {}, port.indexes.empty() ? std::optional(std::vector<int64_t>()) : std::nullopt}, walk);
    return std::move(walk.targets);
}

} // namespace nanocoat
