#include "shared-tables/descriptor.hpp"
#include "shared-tables/error.hpp"
#include "shared-tables/layout.hpp"
#include "shared-tables/records.hpp"
#include "shared-tables/text.hpp"

#include <catch2/catch.hpp>

namespace nanocoat {

TEST_CASE("any bytes survive being written as a record's string") {
    std::string bytes;
    for (int i = 0; i < 3000; i++)
        bytes += {static_cast<char>(i), static_cast<char>('0' + i % 10)};
    const std::vector<Record> records = parse_records(format_record("NC_X", {"0x1f", c_string(bytes), c_string("")}));
    REQUIRE(records.size() == 1);
    CHECK(records[0].number(0) == 31);
    CHECK(records[0].text(1) == bytes);
    CHECK(records[0].text(2).empty());
    CHECK_THROWS_AS(records[0].text(3), Error);
}

TEST_CASE("a C string has no trigraphs") { CHECK(c_string("?\?/").find('?') == std::string::npos); }

TEST_CASE("malformed records are refused") {
    for (const char *text : {"NC_X(", "NC_X(\"open)", "NC_X(1 2)", "#include <x>"})
        CHECK_THROWS_AS(parse_records(text), Error);
}

TEST_CASE("modified UTF-8 has no zero bytes, and keeps surrogates apart") {
    CHECK(to_modified_utf8(std::u16string(1, 0)) == "\xc0\x80");
    CHECK(to_modified_utf8("\xf0\x9f\x98\x80") == "\xed\xa0\xbd\xed\xb8\x80");
    CHECK(to_utf16("\xed\xa0\xbd\xed\xb8\x80") == u"\U0001f600");
    CHECK_THROWS_AS(to_utf16("\xe2\x82"), Error);
}

TEST_CASE("descriptors are parsed and checked") {
    const MethodType type = MethodType::parse("(I[[JLa/B;)V");
    CHECK(type.parameters == std::vector<std::string>{"I", "[[J", "La/B;"});
    CHECK(type.descriptor() == "(I[[JLa/B;)V");
    for (const char *descriptor : {"", "()", "(V)V", "(L;)V", "(I)II", "(La.B;)V", "I"})
        CHECK_THROWS_AS(MethodType::parse(descriptor), Error);
}

TEST_CASE("class files have short names that differ in more than case") {
    CHECK(class_stem("p/Name").substr(5) != class_stem("p/name").substr(5));
    CHECK(class_stem(std::string(300, 'x')).size() < 52);
    CHECK(class_stem("../1 \"").find_first_of("./ \"") == std::string::npos);
}

TEST_CASE("a module name cannot leave its folder") {
    CHECK(safe_name("commons-math3.6") == "commons-math3.6");
    CHECK(safe_name("..") == "__");
    CHECK_THROWS_AS(check_library_info({"a/b", "release", "main", ""}), Error);
}

} // namespace nanocoat
