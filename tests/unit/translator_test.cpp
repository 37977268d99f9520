#include "aot/assembler.hpp"
#include "aot/c_emitter.hpp"
#include "aot/jar.hpp"
#include "aot/passes.hpp"
#include "shared-tables/error.hpp"

#include <catch2/catch.hpp>

#include <algorithm>

namespace nanocoat {
namespace {

struct Translated {
    ir::Function function;
    std::vector<Constraint> constraints;

    size_t count(ir::Op op) const {
        size_t total = 0;
        for (const ir::Block &block : function.blocks)
            total += static_cast<size_t>(std::ranges::count(block.instructions, op, &ir::Instruction::op));
        return total;
    }
};

Translated translate(Assembler &out) {
    SyntheticMethod method = out.finish();
    ClassRecord owner;
    owner.name = "Owner";
    const Verified verified = verify(owner, method.record, method.code);
    BuiltMethod built = build_ir(method.record, method.code, verified);
    split_variables(built);
    remove_redundant_null_checks(built.function, false);
    return {built.function, verified.constraints};
}

} // namespace

TEST_CASE("where paths meet, each class that a value may have becomes a constraint") {
    Assembler out(acc::is_static, "pick", "(ILA;LB;)LC;");
    const Assembler::Label other = out.new_label();
    const Assembler::Label end = out.new_label();
    out.load_parameter(0);
    out.jump(Opcode::Ifeq, other);
    out.load_parameter(1);
    out.jump(Opcode::Goto, end);
    out.place(other);
    out.load_parameter(2);
    out.place(end);
    out.return_value();
    CHECK(translate(out).constraints == std::vector<Constraint>{{"A", "C"}, {"B", "C"}});
}

TEST_CASE("a reference is checked for null only once") {
    Assembler out(acc::is_static, "twice", "([I)I");
    for (int i = 0; i < 2; i++) {
        out.load_parameter(0);
        out.emit(Opcode::ArrayLength);
    }
    out.emit(Opcode::Iadd);
    out.return_value();
    const Translated translated = translate(out);
    CHECK(translated.count(ir::Op::NullCheck) == 1);
    CHECK(translated.count(ir::Op::ArrayLength) == 2);
}

TEST_CASE("the stored IR gives the same C, and is refused when cut short") {
    Assembler out(acc::is_static, "call", "(J)D");
    out.load_parameter(0);
    out.push_int(-70000);
    out.call_static("Other", "mix", "(JI)D");
    out.return_value();
    const ir::Function function = translate(out).function;
    const std::string bytes = ir::encode(function);
    CHECK(emit_c(ir::decode(bytes)) == emit_c(function));
    CHECK(emit_c(function).find("Other") == std::string::npos);
    for (size_t size = 0; size < bytes.size(); size++)
        CHECK_THROWS_AS(ir::decode(bytes.substr(0, size)), Error);
}

TEST_CASE("a manifest may have a byte-order mark, CRLF, continued lines and other sections") {
    const std::string manifest =
        "\xef\xbb\xbfmain-class: a.Ver\r\n yLong \r\nOther: x\r\n\r\nName: b\r\nMain-Class: no\r\n";
    CHECK(manifest_attribute(manifest, "Main-Class") == "a.VeryLong");
    CHECK(manifest_attribute(manifest, "Class-Path").empty());
}

} // namespace nanocoat
