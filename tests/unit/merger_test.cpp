#include "rom-merge/keep_pattern.hpp"
#include "rom-merge/patches.hpp"
#include "rom-merge/program.hpp"
#include "rom-merge/shipped_rules.hpp"
#include "rom-merge/words.hpp"
#include "shared-tables/error.hpp"

#include <catch2/catch.hpp>

namespace nanocoat {
namespace {

Program &class_library() {
    static ClassPath class_path({}, NANOCOAT_DATA_DIR "/overlay-17.zip", {});
    static Program program(class_path);
    return program;
}

Value instances(std::initializer_list<const char *> names) {
    Value value;
    for (const char *name : names)
        value.join(Value::instance_of(&class_library().library_class(name)));
    return value;
}

} // namespace

TEST_CASE("every patch fits the JDK, and all that the overlay's code names exists") {
    Program &program = class_library();
    for (const std::string &name : program.class_path().overlay().class_names()) {
        for (Method &method : program.library_class(name).methods) {
            if (method.kind != Method::Kind::Java || method.library != &program.class_path().overlay())
                continue;
            for (uint32_t slot = 0; slot < program.code_of(method).slots.size(); slot++)
                if (const std::optional<Failure> &failure = program.link(method, slot).failure)
                    FAIL_CHECK(method.display_name() << " refers to " << failure->message);
        }
    }
    CHECK(program.library_class("java/lang/Object").declared_method("hashCode()I")->kind == Method::Kind::Java);
}

TEST_CASE("a patch that matches nothing is an error") {
    ClassRecord patch;
    patch.methods.push_back(
        {{0, "absent", "()V", {{"InvisibleAnnotation", {"Lnanocoat/internal/Replace;", "0"}}}}, nullptr});
    CHECK_THROWS_WITH(apply_patch(class_library().library_class("java/lang/Void"), patch, nullptr),
                      Catch::Contains("java.lang.Void lacks absent()V"));
}

TEST_CASE("a value keeps a few exact classes, and then their common superclass") {
    Value value = instances({"java/lang/Integer", "java/lang/Long", "java/lang/Short", "java/lang/Byte"});
    CHECK(value.classes.size() == 4);
    CHECK_FALSE(value.join(instances({"java/lang/Long"})));
    CHECK(value.narrowed_to(&class_library().library_class("java/lang/String")).is_nothing());
    CHECK(value.join(instances({"java/lang/Double"})));
    CHECK(value.bound->name() == "java/lang/Number");
    CHECK_FALSE(value.may_be_null);
}

TEST_CASE("one star stays in its package, and two do not") {
    CHECK(glob_matches("a/*", "a/B$C"));
    CHECK_FALSE(glob_matches("a/*", "a/b/C"));
    CHECK(glob_matches("a/**Impl", "a/b/CImpl"));
    CHECK(KeepPattern::parse("a.B#get*", "").matches_member("getName"));
    CHECK_FALSE(KeepPattern::parse("a.B#get*", "").matches_member("setName"));
}

TEST_CASE("a class counts as named in a list or a setting, but not in a sentence") {
    CHECK(class_like_words("driver = a.One a.Two\nusage=Run java a.Three [file]\n<x class=\"a.Four\"/>") ==
          std::vector<std::string>{"a/One", "a/Two", "a/Four"});
}

TEST_CASE("a service file may have a byte-order mark, CRLF, comments and blank lines") {
    CHECK(parse_service_file("\xef\xbb\xbf# list\r\n\r\n  a.One # first\r\na.Two") ==
          std::vector<std::string>{"a/One", "a/Two"});
}

} // namespace nanocoat
