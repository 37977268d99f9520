#include "shared-tables/error.hpp"
#include "tools/building/emulator.hpp"
#include "tools/command-line/process.hpp"
#include "tools/command-line/terminal.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/merge_options.hpp"
#include "tools/testing/ctest_script.hpp"
#include "tools/testing/port_suite.hpp"
#include "tools/testing/test_rom.hpp"

namespace nanocoat {
namespace {

/// Those of an earlier run would pass for this one's.
void remove_reports(const fs::path &folder) {
    for (const fs::directory_entry &file : fs::directory_iterator(folder))
        if (file.path().filename().string().starts_with("TEST-") && file.path().extension() == ".xml")
            fs::remove(file);
}

class TestCommand : public Command {
public:
    TestCommand()
        : Command({"nanocoat test",
                   "run JUnit tests natively, or the test suite for ports",
                   {"tests.jar app.jar lib.jar ... [options] [-- CLASS[#METHOD] ...]",
                    "--platform NAME|FILE [-o FILE] [options]"},
                   {"Builds the JUnit 4 and JUnit 5 tests of the inputs into a test ROM, with assertions on, and runs "
                    "them. The results folder gets their JUnit XML, and a file with which CTest runs them one by one. "
                    "The parts of JUnit that the inputs lack come from /usr/share/java.",
                    "Without inputs, builds the test suite for ports, and runs it in the platform's emulator."},
                   {{"nanocoat test tests.jar app.jar", "Runs all the tests."},
                    {"nanocoat test tests.jar app.jar --fixtures fixtures.jar -- OrderTest#adds", "Runs one."},
                    {"nanocoat test --platform mps2-an385", "Tests the port to a Cortex-M3."}}}) {
        auto add = options.add_options();
        add("fixtures", po::value(&fixtures_)->value_name("FILE"), "add an input of the source set testFixtures");
        add("results", po::value(&results_)->value_name("FOLDER"),
            "for JUnit XML and CTest's file (default: test-results)");
        add("output,o", po::value(&output_)->value_name("FILE"),
            "only write the program, and with --results CTest's file");
        add("ctest-prefix", po::value(&prefix_)->value_name("TEXT"), "what the tests' names in CTest start with");
        add_depfile_option(options, by_products_.depfile);
        add_merge_options(options, values_);
    }

private:
    int run(const Operands &operands) override {
        if (!fixtures_.empty() || !results_.empty() || !operands.passed_on.empty())
            require_inputs(operands);
        Arguments all_inputs = operands.inputs;
        all_inputs.insert(all_inputs.end(), fixtures_.begin(), fixtures_.end());
        check_outputs({output_, by_products_.depfile}, expand_class_path(all_inputs), values_);
        if (operands.inputs.empty()) {
            test_port(values_, output_, by_products_);
            return EXIT_SUCCESS;
        }
        const Platform platform = read_platform(values_.platform, values_.data_folder);
        if (platform.target.is_bare)
            fail("{}: JUnit needs an operating system", platform.name);
        const bool is_run = output_.empty();
        const fs::path results = is_run && results_.empty() ? "test-results" : results_;
        const fs::path program = is_run ? results / "test-rom" : fs::path(output_);
        if (!results.empty())
            check_ctest_script(results);
        build_test_rom(operands.inputs, fixtures_, values_, program, by_products_);
        if (!results.empty())
            write_ctest_script(results, prefix_, platform, program);
        print_result("Built", program, fs::file_size(program));
        if (!is_run)
            return EXIT_SUCCESS;
        remove_reports(results);
        Arguments arguments = {"--results", results};
        arguments.insert(arguments.end(), operands.passed_on.begin(), operands.passed_on.end());
        become(command_to_run(platform, fs::absolute(program), arguments));
    }

    Arguments fixtures_;
    std::string results_;
    std::string output_;
    std::string prefix_;
    ByProducts by_products_;
    MergeOptions values_;
};

} // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<TestCommand>(); }

} // namespace nanocoat
