#include "rom-merge/tree_output.hpp"
#include "shared-tables/error.hpp"
#include "tools/merge_options.hpp"

namespace nanocoat {
namespace {

constexpr std::string_view usage = R"(Usage: nanocoat-merge app.zip lib.zip ... -o DIR [options]

Flattens libraries from nanocoat-aot, and the class library, into a ROM tree. Inputs are ordered like a class path.
Build the tree with:

  cmake -S DIR -B BUILD && cmake --build BUILD --parallel
)";

int merge_libraries(const Arguments &arguments) {
    std::string output;
    MergeOptions values;
    po::options_description options("Options");
    options.add_options()("output,o", po::value(&output)->required()->value_name("DIR"),
                          "the folder, or a name that ends in .zip");
    add_merge_options(options, values);
    const std::optional<Arguments> inputs = parse_arguments(arguments, usage, options);
    if (!inputs)
        return EXIT_SUCCESS;
    check_tree_output(output);
    ClassPath::Libraries libraries;
    for (const std::string &input : *inputs) {
        check_distinct_files(input, output);
        libraries.push_back(std::make_unique<LibraryReader>(input));
    }
    write_tree(output, merge(std::move(libraries), values).files);
    return EXIT_SUCCESS;
}

} // namespace
} // namespace nanocoat

int main(int argc, char **argv) { return nanocoat::run_tool("nanocoat-merge", argc, argv, nanocoat::merge_libraries); }
