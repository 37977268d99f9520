#include "shared-tables/records.hpp"

#include "shared-tables/error.hpp"

#include <fmt/format.h>

#include <charconv>

namespace nanocoat {
namespace {

class RecordParser {
public:
    explicit RecordParser(std::string_view text) : text_(text) {}

    std::vector<Record> parse() {
        std::vector<Record> records;
        for (skip_space(); at_ < text_.size(); skip_space()) {
            Record &record = records.emplace_back(Record{word(), {}});
            expect('(');
            if (accept(')'))
                continue;
            do
                record.arguments.push_back(argument());
            while (accept(','));
            expect(')');
        }
        return records;
    }

private:
    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    void skip_space() {
        while (peek() == ' ' || peek() == '\n')
            at_++;
    }

    bool accept(char c) {
        skip_space();
        if (peek() != c)
            return false;
        at_++;
        return true;
    }

    void expect(char c) {
        if (!accept(c))
            fail("expected '{}' at byte {}", c, at_);
    }

    std::string word() {
        const size_t start = at_;
        while (std::isalnum(static_cast<unsigned char>(peek())) || peek() == '_')
            at_++;
        if (at_ == start)
            fail("expected a word at byte {}", at_);
        return std::string(text_.substr(start, at_ - start));
    }

    std::string argument() {
        if (!accept('"'))
            return word();
        std::string bytes;
        do {
            while (at_ < text_.size() && peek() != '"')
                bytes += peek() == '\\' ? octal_escape() : text_[at_++];
            expect('"');
        } while (accept('"'));
        return bytes;
    }

    char octal_escape() {
        int value = 0;
        at_++;
        for (int digits = 0; digits < 3 && peek() >= '0' && peek() <= '7'; digits++)
            value = value * 8 + (text_[at_++] - '0');
        return static_cast<char>(value);
    }

    std::string_view text_;
    size_t at_ = 0;
};

} // namespace

const std::string &Record::text(size_t index) const {
    if (index >= arguments.size())
        fail("{} has too few arguments", tag);
    return arguments[index];
}

uint64_t Record::number(size_t index) const {
    std::string_view digits = text(index);
    const bool hexadecimal = digits.starts_with("0x");
    digits.remove_prefix(hexadecimal ? 2 : 0);
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, hexadecimal ? 16 : 10);
    if (error != std::errc() || end != digits.end())
        fail("{}: \"{}\" is not a number", tag, text(index));
    return value;
}

uint32_t Record::small_number(size_t index) const {
    const uint64_t value = number(index);
    if (value > UINT32_MAX)
        fail("{}: {} is too large", tag, value);
    return static_cast<uint32_t>(value);
}

std::vector<Record> parse_records(std::string_view text) { return RecordParser(text).parse(); }

std::string format_record(std::string_view tag, const std::vector<std::string> &arguments) {
    return fmt::format("{}({})\n", tag, fmt::join(arguments, ", "));
}

} // namespace nanocoat
