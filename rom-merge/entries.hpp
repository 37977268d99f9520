// A ROM's one table of entries. An entry has a name and a type, and either a C function or a Java method provides it.
//
// Whatever needs entries, as the scode VM's table of natives does, requires them here, and then lays out its own view
// of the result. What is missing, duplicate or mistyped is reported from here alone.
#pragma once

#include "rom-merge/analysis.hpp"
#include "rom-merge/c_definitions.hpp"

namespace nanocoat {

/// What can pass between C and Java. Text is a C string in UTF-8, and an address is any other pointer.
enum class EntryType : char {
    Void = 'V',
    Bool = 'Z',
    Int = 'I',
    Long = 'J',
    Float = 'F',
    Double = 'D',
    Text = 'S',
    Address = 'R',
};

struct EntrySignature {
    EntryType result;
    std::vector<EntryType> parameters;

    bool operator==(const EntrySignature &) const = default;
};

struct Entry {
    std::string name;
    /// Where it is declared, for messages.
    std::string origin;
    /// Absent if the declaration gives no types. A Java provider's then count.
    std::optional<EntrySignature> signature;
    /// The name of a C function that provides it, and the results that this may have. Any will do if none is listed.
    std::string c_name;
    std::vector<std::string> c_results;

    /// One of these is set once the table is resolved.
    std::optional<CDefinition> c_provider = {};
    Method *java_provider = nullptr;
};

class EntryTable {
public:
    /// The reference lasts as long as the table.
    Entry &require(Entry entry);

    void offer(const CDefinition &function);
    /// The same for a function of the runtime, which gives way to any other provider.
    void offer_default(const CDefinition &function);
    /// Offers each method of the application that has the annotation, for the entry that this names.
    void offer_annotated(Program &program, const std::string &annotation);

    /// Gives each entry its provider, and keeps the Java ones in the ROM. Throws Error, listing all that is wrong.
    void resolve(Analysis &analysis);

    const std::map<std::string, Entry> &entries() const { return entries_; }

private:
    void choose_provider(Entry &entry);
    void check_java_provider(Entry &entry);

    std::map<std::string, Entry> entries_;
    std::multimap<std::string, CDefinition> functions_;
    std::map<std::string, CDefinition> defaults_;
    std::multimap<std::string, Method *> methods_;
    std::vector<std::string> problems_;
};

/// The descriptor of the Java type that stands for it.
std::string_view java_type_of(EntryType type);

} // namespace nanocoat
