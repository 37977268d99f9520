#include "rom-merge/scode_fragment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace nanocoat {
namespace {

using Instruction = ScodeImage::Instruction;

struct Operation {
    enum class Kind : uint8_t { Control, Step, If, Unless };
    Kind kind;
    std::string_view name;
};

constexpr Operation operations[] = {
#define CONTROL(name) {Operation::Kind::Control, #name},
#define STEP(name, ...) {Operation::Kind::Step, #name},
#define TEST(name, condition) STEP(name){Operation::Kind::If, #name}, {Operation::Kind::Unless, #name},
#include <nanocoat/scode/operations.def>
#undef CONTROL
#undef STEP
#undef TEST
};

bool jumps(const Instruction &instruction) {
    const Operation::Kind kind = operations[instruction.operation].kind;
    return kind == Operation::Kind::If || kind == Operation::Kind::Unless || instruction.operation == NC_OP_jump ||
           instruction.operation == NC_OP_if_returns || instruction.operation == NC_OP_if_exhausted;
}

bool makes_call(const Instruction &instruction) {
    return instruction.operation == NC_OP_call || instruction.operation == NC_OP_call_virtual ||
           calls_native(instruction);
}

class FragmentWriter {
public:
    FragmentWriter(const ScodeImage &image, const nc_scode_method &method)
        : head_(method.head), code_(image.code_of(method)) {}

    ScodeFragment run() {
        const Instruction &head = code_.front();
        slots_.push_back({ScodeSlot::Kind::Number, static_cast<uint32_t>(head.k)});
        const int parameters = NC_SCODE_PARAMETERS(head.b);
        text_ = fmt::format("NC_SCODE_METHOD(NC_SCODE_CONTEXT{}) {{\n    NC_UNUSED Cell r[{}] = {{0}};\n",
                            scode_parameters(parameters), head.a);
        for (int i = 0; i < parameters; i++)
            line("r[{0}] = p{0};", i);
        if (std::ranges::any_of(code_, makes_call))
            line("NC_SCODE_CHECK_STACK({});", head.a);
        std::set<size_t> labels;
        for (size_t i = 0; i < code_.size(); i++)
            if (jumps(code_[i]))
                labels.insert(target(i));
        for (size_t i = 1; i < code_.size(); i++) {
            if (labels.contains(i))
                text_ += fmt::format("L{}:\n", i);
            if (code_[i].operation == NC_OP_select)
                i = write_select(i);
            else
                write_instruction(code_[i], target(i));
        }
        return {text_ + "}\n", slots_};
    }

private:
    template <typename... Args> void line(fmt::format_string<Args...> format, Args &&...args) {
        text_ += "    " + fmt::format(format, std::forward<Args>(args)...) + "\n";
    }

    size_t target(size_t index) const { return index + static_cast<size_t>(code_[index].k); }

    std::string slot(ScodeSlot::Kind kind, uint32_t value) {
        const auto index = std::find(slots_.begin() + 1, slots_.end(), ScodeSlot{kind, value}) - slots_.begin();
        if (index == std::ssize(slots_))
            slots_.push_back({kind, value});
        return fmt::format("NC_SCODE_SLOT({})", index);
    }

    /// Returns the index of its last case.
    size_t write_select(size_t index) {
        line("switch ((uint32_t)r[{}].bits) {{", code_[index].a);
        for (size_t i = 0; i < static_cast<size_t>(code_[index].k); i++)
            line("case {}: goto L{};", i, target(index + 1 + i));
        line("}}");
        return target(index);
    }

    void write_call(const Instruction &call, const std::string &callee, int shape) {
        std::string arguments;
        for (int i = 0; i < NC_SCODE_PARAMETERS(shape); i++)
            arguments += fmt::format(", r[{}]", i == 0 ? call.b : call.a + i);
        const std::string expression = fmt::format("{}(vm, frame + {}{})", callee, call.a, arguments);
        if (shape & 1 << 0)
            line("{};", expression);
        else if (shape & 1 << 1)
            line("r[{}].bits = (uintptr_t){};", call.d, expression);
        else
            line("nc_scode_set_wide(r + {}, {});", call.d, expression);
    }

    void write_native_call(const Instruction &call) {
        const int count = call.k >> 16;
        for (int i = 0; i < count; i++)
            line("frame[{}] = r[{}];", call.a + i, i == 0 ? call.b : call.a + i);
        const bool is_wide = call.operation == NC_OP_call_native_wide;
        const std::string expression = fmt::format(
            "{}(frame + {}, {})",
            slot(is_wide ? ScodeSlot::Kind::WideNative : ScodeSlot::Kind::Native, native_id_of(call)), call.a, count);
        if (is_wide)
            line("nc_scode_set_wide(r + {}, (uint64_t){});", call.d, expression);
        else
            line("r[{}].bits = {}.bits;", call.d, expression);
    }

    void write_control(const Instruction &at, size_t label) {
        switch (at.operation) {
        case NC_OP_call:
            return write_call(at, slot(ScodeSlot::Kind::Method, static_cast<uint32_t>(head_ + label)), (&at)[at.k].b);
        case NC_OP_call_virtual:
            return write_call(at,
                              fmt::format("NC_SCODE_VIRTUAL(r[{}], {}, {}, NC_SCODE_CONTEXT{})", at.b,
                                          at.k & UINT16_MAX, at.k >> 16,
                                          scode_parameters(NC_SCODE_PARAMETERS(at.k >> 16))),
                              at.k >> 16);
        case NC_OP_return_void:
            return line("return 0;");
        case NC_OP_return_cell:
            return line("return r[{}].bits;", at.a);
        case NC_OP_return_wide:
            return line("return nc_scode_wide(r + {});", at.a);
        case NC_OP_jump:
            return line("goto L{};", label);
        case NC_OP_if_returns:
            return line("if (NC_SCODE_ENTRY(r[{}], {})->shape == {}) goto L{};", at.a, at.d, at.b, label);
        case NC_OP_if_exhausted:
            return line("if (nc_scode_is_exhausted(r, {}, {})) goto L{};", at.d, at.a, label);
        case NC_OP_assertion:
            return line("NC_SCODE_ASSERT(r[{}], {});", at.a, at.k);
        default:
            return write_native_call(at);
        }
    }

    void write_instruction(const Instruction &at, size_t label) {
        const auto [kind, name] = operations[at.operation];
        const bool names_place =
            at.operation == NC_OP_code_address || at.operation == NC_OP_data_address || name.ends_with("_static");
        if (kind == Operation::Kind::Control)
            write_control(at, label);
        else if (kind != Operation::Kind::Step)
            line("if ({}nc_scode_test_{}(r, {}, {})) goto L{};", kind == Operation::Kind::If ? "" : "!", name, at.a,
                 at.b, label);
        else if (at.operation == NC_OP_fail)
            line("NC_SCODE_FAIL({});", at.k);
        else
            line("NC_SCODE_STEP({}, {}, {}, {}, {});", name, at.d, at.a, at.b,
                 names_place ? slot(ScodeSlot::Kind::Number, static_cast<uint32_t>(at.k)) : std::to_string(at.k));
    }

    size_t head_;
    std::span<const Instruction> code_;
    std::string text_;
    std::vector<ScodeSlot> slots_;
};

} // namespace

ScodeFragment translate_scode_method(const ScodeImage &image, const nc_scode_method &method) {
    return FragmentWriter(image, method).run();
}

std::string scode_parameters(int count) {
    std::string text;
    for (int i = 0; i < count; i++)
        text += fmt::format(", Cell p{}", i);
    return text;
}

} // namespace nanocoat
