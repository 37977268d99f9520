#include "aot/translator.hpp"
#include "tools/command_line.hpp"

namespace nanocoat {
namespace {

constexpr std::string_view usage = R"(Usage: nanocoat-aot lib.jar -o lib.zip [options]

Translates a JAR, or a folder of classes, to a library of C tables and code fragments.
)";

int translate(const Arguments &arguments) {
    std::string output;
    LibraryInfo info;
    po::options_description options("Options");
    auto add = options.add_options();
    add("output,o", po::value(&output)->required()->value_name("FILE"), "the library zip to write");
    add("module", po::value(&info.module)->value_name("NAME"), "the library's name (default: the JAR's)");
    add("clutter", po::value(&info.clutter)->value_name("LEVEL"), "release (default) or debug");
    add("source-set", po::value(&info.source_set)->value_name("SET"), "main (default), test or testFixtures");
    const std::optional<Arguments> inputs = parse_arguments(arguments, usage, options);
    if (!inputs)
        return EXIT_SUCCESS;
    if (inputs->size() > 1)
        throw po::error("give one JAR at a time");
    if (info.module.empty())
        info.module = default_module_name(inputs->front());
    translate_library(inputs->front(), output, info);
    return EXIT_SUCCESS;
}

} // namespace
} // namespace nanocoat

int main(int argc, char **argv) { return nanocoat::run_tool("nanocoat-aot", argc, argv, nanocoat::translate); }
