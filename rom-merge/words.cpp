#include "rom-merge/words.hpp"

#include "shared-tables/text.hpp"

#include <cctype>

namespace nanocoat {
namespace {

/// Calls `visit` with where each word starts and ends.
void for_each_word(std::string_view punctuation, std::string_view text, const auto &visit) {
    const auto is_in_word = [&](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) || (c & 0x80) != 0 ||
               punctuation.find(c) != std::string_view::npos;
    };
    for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
        while (end < text.size() && is_in_word(text[end]))
            end++;
        if (end > start)
            visit(start, end);
    }
}

/// Whether the text ends with spaces after a word without dots, as in a sentence and not in a script.
bool follows_plain_word(std::string_view before) {
    const size_t end = before.find_last_not_of(' ');
    if (end == std::string_view::npos || end + 1 == before.size() ||
        !std::isalpha(static_cast<unsigned char>(before[end])))
        return false;
    const size_t start = before.find_last_of(" \n.", end);
    const std::string_view word = before.substr(start + 1, end - start);
    return (start == std::string_view::npos || before[start] != '.') && word != "new" && word != "import";
}

} // namespace

bool is_plain_name(std::string_view name) {
    constexpr size_t longest = 400;
    return !name.empty() && name.size() <= longest && name.find_first_of("[; \n") == std::string_view::npos;
}

std::vector<std::string> words_with(std::string_view punctuation, std::string_view text) {
    std::vector<std::string> words;
    for_each_word(punctuation, text,
                  [&](size_t start, size_t end) { words.emplace_back(text.substr(start, end - start)); });
    return words;
}

std::vector<std::string> class_like_words(std::string_view text) {
    std::vector<std::string> words;
    for_each_word("_$./", text, [&](size_t start, size_t end) {
        std::string word = replace_all(text.substr(start, end - start), '.', '/');
        if (word.find('/', 1) == std::string::npos || follows_plain_word(text.substr(0, start)))
            return;
        // DataOutput.writeUTF puts two bytes of length in front, and the second may pass for a letter.
        if (text.substr(0, start).ends_with('\0'))
            words.push_back(word.substr(1));
        words.push_back(std::move(word));
    });
    return words;
}

std::vector<std::string> code_like_words(std::string_view text, bool or_dotted) {
    std::vector<std::string> words;
    for_each_word("_", text, [&](size_t start, size_t end) {
        const std::string_view rest = text.substr(end);
        if (rest.starts_with('(') || (or_dotted && (rest.starts_with('.') || text.substr(0, start).ends_with('.'))))
            words.emplace_back(text.substr(start, end - start));
    });
    return words;
}

} // namespace nanocoat
