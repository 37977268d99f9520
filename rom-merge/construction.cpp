#include "rom-merge/construction.hpp"

#include <algorithm>
#include <set>

namespace nanocoat {
namespace {

using ir::Op;
using Fields = std::set<const Field *>;

constexpr ir::Operand receiver_operand = {ir::Type::Ref, true, 0};

Fields instance_fields(const Class &type) {
    Fields fields;
    for (const Field &field : type.fields)
        if (!field.is_static())
            fields.insert(&field);
    return fields;
}

} // namespace

bool constructs_receiver(const Method &method) {
    return method.is_constructor() && std::ranges::none_of(method.code->function.blocks, [&](const ir::Block &block) {
               return std::ranges::count(block.instructions, receiver_operand, &ir::Instruction::result) > 0;
           });
}

const Constructions::Construction &Constructions::of(Class &type) {
    if (const auto known = by_class_.find(&type); known != by_class_.end())
        return known->second;
    Construction construction;
    construction.shows_object = type.super && of(*type.super).shows_object;
    bool has_constructor = false;
    for (Method &method : type.methods) {
        has_constructor |= method.is_constructor();
        if (method.is_constructor())
            follow(method, construction);
    }
    // Another thread may see any other field unset, if the object reaches it without synchronisation.
    for (const Field *field : instance_fields(type))
        if (!has_constructor || !field->has(acc::is_final))
            construction.seen_unset.insert(field);
    return by_class_[&type] = std::move(construction);
}

void Constructions::follow(Method &constructor, Construction &construction) {
    const Class &type = *constructor.owner;
    const auto see = [&](const Fields &unset) { construction.seen_unset.insert(unset.begin(), unset.end()); };
    const auto show = [&](const Fields &unset) {
        construction.shows_object = true;
        see(unset);
    };
    if (constructor.kind != Method::Kind::Java)
        return show(instance_fields(type));
    const ir::Function &function = program_.code_of(constructor).function;
    if (!constructs_receiver(constructor))
        return show(instance_fields(type));

    // For each block, the fields that may be unset on the way in.
    std::map<uint32_t, Fields> unset_at = {{0, instance_fields(type)}};
    std::set<uint32_t> pending = {0};
    const auto flow_to = [&](uint32_t block, const Fields &unset) {
        const auto [known, is_new] = unset_at.try_emplace(block);
        const size_t before = known->second.size();
        known->second.insert(unset.begin(), unset.end());
        if (is_new || known->second.size() > before)
            pending.insert(block);
    };
    const auto step = [&](const ir::Instruction &instruction, Fields &unset) {
        const auto uses = std::ranges::count(instruction.operands, receiver_operand);
        const bool is_on_receiver = uses == 1 && instruction.operands[0] == receiver_operand && instruction.has_slot();
        const Slot *slot = is_on_receiver ? &program_.link(constructor, instruction.slot) : nullptr;
        const Class *built = slot && slot->method && slot->method->is_constructor() ? slot->method->owner : nullptr;
        if (instruction.op == Op::Return)
            see(unset);
        else if (slot && instruction.op == Op::PutField)
            unset.erase(slot->field);
        else if (slot && instruction.op == Op::GetField)
            see(unset.contains(slot->field) ? Fields{slot->field} : Fields());
        else if (built == &type) // That constructor answers for all the fields.
            unset.clear();
        else if (built ? built != type.super || of(*type.super).shows_object : uses > 0)
            show(unset);
    };
    while (!pending.empty()) {
        const uint32_t index = pending.extract(pending.begin()).value();
        const ir::Block &block = function.blocks[index];
        Fields unset = unset_at.at(index);
        for (const ir::Handler &handler : function.handlers_of(block))
            flow_to(handler.block, unset);
        for (const ir::Instruction &instruction : block.instructions)
            step(instruction, unset);
        for (const uint32_t successor : block.successors())
            flow_to(successor, unset);
    }
}

} // namespace nanocoat
