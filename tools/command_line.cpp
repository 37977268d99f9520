#include "tools/command_line.hpp"

#include "shared-tables/error.hpp"

#include <iostream>
#include <sstream>

namespace nanocoat {

int run_tool(std::string_view tool, int argc, char **argv, const std::function<int(const Arguments &)> &work) {
    constexpr int usage_error = 2;
    try {
        return work(Arguments(argv + 1, argv + argc));
    } catch (const po::error &error) {
        fmt::print(stderr, "{0}: error: {1}\nTry '{0} --help'.\n", tool, error.what());
        return usage_error;
    } catch (const std::exception &error) {
        std::istringstream lines(error.what());
        for (std::string line; std::getline(lines, line);)
            fmt::print(stderr, "{}{}\n", line.starts_with(' ') ? "" : fmt::format("{}: error: ", tool), line);
        return EXIT_FAILURE;
    }
}

std::optional<Arguments> parse_arguments(const Arguments &arguments, std::string_view usage,
                                         po::options_description options) {
    options.add_options()("help,h", "show this help")("version", "show the version");
    const po::parsed_options parsed =
        po::command_line_parser(arguments)
            .options(options)
            .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
            .run();
    po::variables_map values;
    po::store(parsed, values);
    if (values.contains("help")) {
        std::cout << usage << '\n' << options;
        return std::nullopt;
    }
    if (values.contains("version")) {
        std::cout << "NanoCoat " NANOCOAT_VERSION "\n";
        return std::nullopt;
    }
    Arguments inputs = po::collect_unrecognized(parsed.options, po::include_positional);
    if (inputs.empty() && !values.contains("scode") && !values.contains("platform"))
        throw po::error("no input is given");
    po::notify(values);
    return inputs;
}

} // namespace nanocoat
