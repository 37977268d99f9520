// Every file of a library other than a code fragment is a run of records: macro calls such as
//
//     NC_LNFA(lnfa_12ab..., NC_STATIC, lncl_34cd..., char_56ef..., tyfi_7890...)
//
// whose arguments are words, unsigned numbers and string literals. A C compiler and the merger read the same text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nanocoat {

struct Record {
    std::string tag;
    /// String literals are decoded.
    std::vector<std::string> arguments;

    /// These throw Error if the argument is absent or malformed.
    const std::string &text(size_t index) const;
    uint64_t number(size_t index) const;
    uint32_t small_number(size_t index) const;
};

/// Throws Error on anything that is not a record.
std::vector<Record> parse_records(std::string_view text);

/// One line. The arguments are C text already.
std::string format_record(std::string_view tag, const std::vector<std::string> &arguments);

} // namespace nanocoat
