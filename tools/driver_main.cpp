#include "aot/translator.hpp"
#include "shared-tables/error.hpp"
#include "tools/builder.hpp"
#include "tools/emulator.hpp"
#include "tools/merge_options.hpp"
#include "tools/port_test.hpp"
#include "tools/process.hpp"

#include <algorithm>

namespace nanocoat {
namespace {

constexpr std::string_view usage = R"(Usage: nanocoat build app.jar lib.jar ... -o app [options]
       nanocoat run app.jar lib.jar ... [options] [-- ARGUMENTS]
       nanocoat why app.jar lib.jar ... --for CLASS[.METHOD] [options]
       nanocoat test --platform NAME|FILE [options]

build  makes a native program from JARs, folders of classes or library zips, ordered like a class path
run    builds the program in the cache, and runs it
why    prints the chain that keeps a class or method in the program
test   runs the test suite for ports on a platform
)";

int drive(const Arguments &all) {
    const bool has_command = !all.empty() && !all[0].starts_with('-');
    const std::string command = has_command ? all[0] : "";
    if (command == "test")
        return test_port({all.begin() + 1, all.end()});
    if (has_command && command != "build" && command != "run" && command != "why")
        throw po::error("unknown command '" + command + "': use build, run, why or test");
    const auto end = command == "run" ? std::ranges::find(all, "--") : all.end();

    std::string output;
    std::string subject;
    MergeOptions values;
    po::options_description options("Options");
    if (!has_command || command == "build")
        options.add_options()("output,o", po::value(&output)->value_name("FILE"),
                              "the program to write (default: its name)");
    if (!has_command || command == "why")
        options.add_options()("for", po::value(&subject)->required()->value_name("NAME"),
                              "the class or method to explain");
    add_merge_options(options, values);
    const auto asks = [&](const char *option) { return std::ranges::count(all, option) > 0; };
    if (!has_command && !asks("--help") && !asks("-h") && !asks("--version"))
        throw po::error("start with a command: build, run, why or test");
    const std::optional<Arguments> named = parse_arguments({all.begin() + (has_command ? 1 : 0), end}, usage, options);
    if (!named)
        return EXIT_SUCCESS;

    const std::vector<fs::path> inputs = expand_class_path(*named);
    if (command == "why") {
        fmt::print("{}", explain_merge(open_libraries(inputs, values), values, subject));
        return EXIT_SUCCESS;
    }
    if (command == "run") {
        const Platform platform = read_platform(values.platform, values.data_folder);
        check_can_run(platform);
        become(
            command_to_run(platform, build_program(inputs, values, ""), {end == all.end() ? end : end + 1, all.end()}));
    }
    if (output.empty())
        output = !values.name.empty() ? values.name
                 : inputs.empty()     ? scode_program_name
                                      : default_module_name(inputs[0]);
    if (fs::is_directory(output))
        fail("{}: is a folder: name the program's file with -o", output);
    for (const fs::path &input : inputs)
        check_distinct_files(input, output);
    if (!values.scode.empty())
        check_distinct_files(values.scode, output);
    build_program(inputs, values, output);
    return EXIT_SUCCESS;
}

} // namespace
} // namespace nanocoat

int main(int argc, char **argv) { return nanocoat::run_tool("nanocoat", argc, argv, nanocoat::drive); }
