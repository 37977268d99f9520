#include "tools/manuals/man_pages.hpp"

#include "shared-tables/text.hpp"
#include "tools/command-line/help.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

namespace nanocoat {
namespace {

constexpr std::string_view environment_section = R"(.SH ENVIRONMENT
.TP
.B XDG_CACHE_HOME
The cache is its folder nanocoat, or else ~/.cache/nanocoat.
.TP
.B NANOCOAT_CACHE_SIZE
The cache's bound, such as 500m. The default is 10g.
.TP
.B JAVA_HOME
The JDK 17 whose class library is used, unless \-\-jdk names one.
.TP
.BR CC ", " CFLAGS ", " LDFLAGS ", " CMAKE_TOOLCHAIN_FILE
Go to CMake, which compiles the ROM.
.TP
.B NO_COLOR
If not empty, turns colour off.
.TP
.B NANOCOAT_OPTIONS
A built program takes \-Xmx, \-Xss and \-D settings from it.
.SH "EXIT STATUS"
0 on success, 1 if the work failed, and 2 if the command line is at fault.
)";

std::string escape(std::string text) {
    boost::replace_all(text, "\\", "\\e");
    boost::replace_all(text, "-", "\\-");
    boost::replace_all(text, "'", "\\(aq");
    return text.starts_with('.') ? "\\&" + text : text;
}

std::string page_name(const Manual &manual) { return escape(replace_all(manual.name, ' ', '-')); }

std::string page(const Manual &manual, const std::string &sections, std::string_view related) {
    std::string text = fmt::format(".TH {} 1 \"\" \"{}\"\n.nh\n.ad l\n.SH NAME\n{} \\- {}\n.SH SYNOPSIS\n",
                                   boost::to_upper_copy(page_name(manual)), boost::trim_copy(version_text()),
                                   page_name(manual), escape(manual.summary));
    for (const std::string &form : manual.forms)
        text += fmt::format("\\fB{}\\fR {}\n.br\n", escape(manual.name), escape(form));
    text += ".SH DESCRIPTION\n";
    for (const std::string &paragraph : manual.description)
        text += (text.ends_with("DESCRIPTION\n") ? "" : ".PP\n") + escape(paragraph) + "\n";
    text += sections + ".SH EXAMPLES\n";
    for (const Manual::Example &example : manual.examples)
        text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", escape(example.command), escape(example.purpose));
    return text + fmt::format(".SH \"SEE ALSO\"\n{}\n.PP\nThe manual is in share/doc/nanocoat.\n", related);
}

} // namespace

std::string man_page(const Command &command) {
    std::string sections = ".SH OPTIONS\n";
    const po::options_description options = command.all_options();
    for (const auto &option : options.options())
        sections += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                                escape(fmt::format("{}", fmt::join(option_names(*option), ", "))),
                                escape(value_name(*option)), escape(option->description()));
    return page(command.manual(), sections, ".BR nanocoat (1)");
}

std::string man_page(const Manual &program, const std::vector<std::unique_ptr<Command>> &commands) {
    std::string sections = ".SH COMMANDS\n";
    for (const std::unique_ptr<Command> &command : commands)
        sections += fmt::format(".TP\n.B {}\n{}: see\n.BR {} (1)\n", command->word(), escape(command->manual().summary),
                                page_name(command->manual()));
    return page(program, sections.append(environment_section), ".BR nanocoat\\-aot (1),\n.BR nanocoat\\-merge (1)");
}

} // namespace nanocoat
