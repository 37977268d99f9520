#pragma once

#include <boost/program_options.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace nanocoat {

namespace po = boost::program_options;

using Arguments = std::vector<std::string>;

/// Runs a program's work, and turns an exception into messages and a failing exit code.
int run_tool(std::string_view tool, int argc, char **argv, const std::function<int(const Arguments &)> &work);

/// Stores the options' values, and returns the other arguments: the inputs. There must be one at least, unless
/// an scode image or a platform is named, which may be all that a ROM has.
/// Returns nothing if it has answered --help or --version.
std::optional<Arguments> parse_arguments(const Arguments &arguments, std::string_view usage,
                                         po::options_description options);

} // namespace nanocoat
