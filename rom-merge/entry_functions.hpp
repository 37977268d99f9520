// The C functions through which C calls the entries that Java provides. Each takes a `bool *` and then the entry's
// parameters in C's types. It sets the flag if Java threw, having printed the exception, which never unwinds C frames.
#pragma once

#include "rom-merge/entries.hpp"

namespace nanocoat {

/// Keeps all that the entry's function calls.
void keep_entry_function(Analysis &analysis, const Entry &entry);

std::string entry_function_name(const Entry &entry);

/// A C file that defines the functions, and a header that declares them. The classes must have their numbers.
std::string write_entry_functions(Program &program, const EntryTable &table);
std::string write_entry_declarations(const EntryTable &table);

} // namespace nanocoat
