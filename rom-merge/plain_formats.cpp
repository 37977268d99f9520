#include "rom-merge/plain_formats.hpp"

#include <algorithm>
#include <regex>

namespace nanocoat {
namespace {

struct FormatNeeds {
    bool is_plain = true;
    bool has_fractions = false;
};

/// The specifiers that PlainFormats knows. All of them are valid.
void examine(const std::string &format, FormatNeeds &needs) {
    static const std::regex plain("%([n%]|(-?[1-9][0-9]?)?[sbc]|([-0]?[1-9][0-9]?)?([dxX]|(\\.[0-9])?f)|#x)");
    std::smatch found;
    for (size_t at = 0; needs.is_plain && (at = format.find('%', at)) != std::string::npos;) {
        needs.is_plain = std::regex_search(format.begin() + static_cast<ptrdiff_t>(at), format.end(), found, plain,
                                           std::regex_constants::match_continuous);
        at += needs.is_plain ? static_cast<size_t>(found.length()) : 0;
        needs.has_fractions |= needs.is_plain && format[at - 1] == 'f';
    }
}

} // namespace

void choose_formatter(Analysis &analysis, Slot &call, std::span<const Value> operands) {
    const Link &link = *call.link;
    if ((link.name != "format" && link.name != "printf" && link.name != "formatted") || !analysis.has_feature("small"))
        return;
    const bool prints = call.type->name() == "java/io/PrintStream";
    Method *stand_in = prints || call.type->name() == "java/lang/String"
                           ? call.type->declared_method("formatPlainly" + link.descriptor)
                           : nullptr;
    if (!stand_in)
        return;
    const Value &format = operands[prints ? 1 : 0];
    const Value &receiver = operands[0];
    // A subclass of PrintStream may override the method.
    FormatNeeds needs = {
        .is_plain = !format.objects.empty() && !format.may_be_null &&
                    (!prints || (receiver.kind == Value::Kind::Exact &&
                                 std::ranges::count(receiver.classes, call.type) == std::ssize(receiver.classes)))};
    for (const Object *text : format.objects)
        examine(analysis.heap().text_of(*text), needs);
    if (needs.is_plain && needs.has_fractions)
        analysis.enable("plain fractions");
    call.method = needs.is_plain ? stand_in : call.type->declared_method(link.name + link.descriptor);
}

} // namespace nanocoat
