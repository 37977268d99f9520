#pragma once

#include "rom-merge/merger.hpp"
#include "tools/command_line.hpp"

namespace nanocoat {

/// Adds the options that nanocoat-merge and nanocoat share, and tells the merger where NanoCoat's own files are.
void add_merge_options(po::options_description &options, MergeOptions &values);

} // namespace nanocoat
