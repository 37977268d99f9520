#include "aot/passes.hpp"

#include <boost/dynamic_bitset.hpp>

#include <map>

namespace nanocoat {
namespace {

using Bits = boost::dynamic_bitset<>;

/// The variables that each block may read before it writes them.
std::vector<Bits> find_live_variables(const ir::Function &function) {
    const size_t count = function.variables.size();
    std::vector<Bits> live_in(function.blocks.size(), Bits(count));
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = function.blocks.size(); i-- > 0;) {
            const ir::Block &block = function.blocks[i];
            Bits live(count);
            for (const uint32_t successor : block.successors())
                live |= live_in[successor];
            for (size_t position = block.instructions.size(); position-- > 0;) {
                const ir::Instruction &instruction = block.instructions[position];
                if (instruction.result.is_variable)
                    live.reset(instruction.result.variable());
                for (const ir::Operand &operand : instruction.operands)
                    if (operand.is_variable)
                        live.set(operand.variable());
            }
            for (const ir::Handler &handler : function.handlers_of(block))
                live |= live_in[handler.block];
            changed |= live != live_in[i];
            live_in[i] = std::move(live);
        }
    }
    return live_in;
}

/// Each definition, and each variable that is live on entry to a block, is a node. Nodes that flow into each other are
/// joined, and each resulting group becomes a variable.
class VariableSplitter {
public:
    explicit VariableSplitter(BuiltMethod &method)
        : method_(method), function_(method.function), entry_nodes_(function_.blocks.size()),
          current_(function_.variables.size()) {}

    void run() {
        for (size_t i = 0; i < function_.parameter_count; i++)
            entry_nodes_[0][i] = new_node(i);
        const std::vector<Bits> live_in = find_live_variables(function_);
        for (size_t block = 1; block < live_in.size(); block++)
            for (size_t i = live_in[block].find_first(); i != Bits::npos; i = live_in[block].find_next(i))
                entry_nodes_[block][i] = new_node(i);
        for (size_t block = 0; block < live_in.size(); block++)
            connect(block);
        renumber();
    }

private:
    struct Node {
        size_t parent;
        size_t original;
        int32_t number = -1;
    };

    size_t new_node(size_t variable) {
        nodes_.push_back({nodes_.size(), variable});
        return nodes_.size() - 1;
    }

    size_t root(size_t node) {
        while (nodes_[node].parent != node)
            node = nodes_[node].parent = nodes_[nodes_[node].parent].parent;
        return node;
    }

    void join(size_t a, size_t b) { nodes_[root(a)].parent = root(b); }

    void flow_to(uint32_t block) {
        for (const auto &[variable, node] : entry_nodes_[block])
            join(current_[variable], node);
    }

    /// Joins the block's nodes to its neighbours', and makes its operands refer to nodes.
    void connect(size_t index) {
        ir::Block &block = function_.blocks[index];
        for (const auto &[variable, node] : entry_nodes_[index])
            current_[variable] = node;
        for (const ir::Handler &handler : function_.handlers_of(block))
            flow_to(handler.block);
        for (ir::Instruction &instruction : block.instructions) {
            for (ir::Operand &operand : instruction.operands)
                if (operand.is_variable)
                    operand.value = static_cast<int32_t>(current_[operand.variable()]);
            if (!instruction.result.is_variable)
                continue;
            const size_t variable = instruction.result.variable();
            current_[variable] = new_node(variable);
            instruction.result.value = static_cast<int32_t>(current_[variable]);
            for (const ir::Handler &handler : function_.handlers_of(block))
                if (const auto found = entry_nodes_[handler.block].find(variable);
                    found != entry_nodes_[handler.block].end())
                    join(current_[variable], found->second);
        }
        for (const uint32_t successor : block.successors())
            flow_to(successor);
    }

    void renumber() {
        std::vector<ir::Variable> variables;
        std::vector<int32_t> locals;
        const auto number_of = [&](size_t node) {
            Node &group = nodes_[root(node)];
            if (group.number < 0) {
                group.number = static_cast<int32_t>(variables.size());
                variables.push_back(function_.variables[group.original]);
                locals.push_back(method_.locals[group.original]);
            }
            return group.number;
        };
        const auto rename = [&](ir::Operand &operand) {
            if (operand.is_variable)
                operand.value = number_of(operand.variable());
        };
        for (size_t i = 0; i < function_.parameter_count; i++)
            number_of(i);
        for (ir::Block &block : function_.blocks) {
            for (ir::Instruction &instruction : block.instructions) {
                std::ranges::for_each(instruction.operands, rename);
                rename(instruction.result);
            }
        }
        for (const std::vector<ir::Handler> &region : function_.regions) {
            for (const ir::Handler &handler : region) {
                for (const auto &[variable, node] : entry_nodes_[handler.block]) {
                    const auto number = static_cast<size_t>(number_of(node));
                    variables[number].is_live_in_handler = true;
                }
            }
        }
        function_.variables = std::move(variables);
        method_.locals = std::move(locals);
    }

    BuiltMethod &method_;
    ir::Function &function_;
    std::vector<Node> nodes_;
    std::vector<std::map<size_t, size_t>> entry_nodes_;
    std::vector<size_t> current_;
};

} // namespace

void split_variables(BuiltMethod &method) { VariableSplitter(method).run(); }

} // namespace nanocoat
