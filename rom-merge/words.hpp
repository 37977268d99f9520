// Finds names in a program's strings and resources, which may be binary, or hold scripts and templates.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nanocoat {

/// Whether the text could be the name of a class that is no array.
bool is_plain_name(std::string_view name);

/// The runs of letters, digits and the given punctuation.
std::vector<std::string> words_with(std::string_view punctuation, std::string_view text);

/// The words of a text that could be the names of classes, in internal form. Those in a sentence, such as a usage
/// message, are left out.
std::vector<std::string> class_like_words(std::string_view text);

/// The identifiers that a parenthesis follows, and with `or_dotted`, those next to a dot.
std::vector<std::string> code_like_words(std::string_view text, bool or_dotted);

} // namespace nanocoat
