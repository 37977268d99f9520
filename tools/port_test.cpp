#include "tools/port_test.hpp"

#include "shared-tables/error.hpp"
#include "tools/builder.hpp"
#include "tools/emulator.hpp"
#include "tools/merge_options.hpp"
#include "tools/process.hpp"

namespace nanocoat {
namespace {

constexpr std::string_view usage = R"(Usage: nanocoat test --platform NAME|FILE [-o FILE] [options]

Builds the port's test suite for the platform, and runs it in the platform's emulator.
)";

/// The exit code that runtime/port-test/PortTest.java ends with.
constexpr int all_passed = 42;

} // namespace

int test_port(Arguments arguments) {
    std::string output;
    MergeOptions values;
    po::options_description options("Options");
    options.add_options()("output,o", po::value(&output)->value_name("FILE"),
                          "only write the program, to load into a board");
    add_merge_options(options, values);
    const fs::path suite = values.data_folder / "port-test.zip";
    arguments.insert(arguments.begin(), suite);
    const std::optional<Arguments> inputs = parse_arguments(arguments, usage, options);
    if (!inputs)
        return EXIT_SUCCESS;
    if (inputs->size() > 1)
        throw po::error("test takes no input, but was given '" + inputs->at(1) + "'");
    values.main_class = "PortTest";
    const Platform platform = read_platform(values.platform, values.data_folder);
    if (!output.empty()) {
        build_program({suite}, values, output);
        return EXIT_SUCCESS;
    }
    check_can_run(platform);
    const std::optional<int> code = run_attached(command_to_run(platform, build_program({suite}, values, ""), {}));
    if (code != all_passed)
        fail("{}: the suite {}, but ends with exit code {} if every check passes", platform.name,
             code ? fmt::format("ended with exit code {}", *code) : "was ended by a signal", all_passed);
    fmt::print("{} passed\n", platform.name);
    return EXIT_SUCCESS;
}

} // namespace nanocoat
