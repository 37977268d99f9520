#pragma once

#include "shared-tables/files.hpp"
#include "shared-tables/model.hpp"

#include <unordered_map>

namespace nanocoat {

/// Turns classes into the files of a library. The result does not depend on the order in which things are added.
class LibraryWriter {
public:
    explicit LibraryWriter(LibraryInfo info);

    /// Returns the name of the `code` entry.
    std::string add_fragment(const Fragment &fragment);
    void add_class(const ClassRecord &record);
    void add_resource(const std::string &name, std::string_view bytes);

    /// Takes over what another thread's writer has gathered.
    void absorb(LibraryWriter &other);

    /// The files of shared/ and lib/.
    FileSet sources() const;
    /// The files of index/, which only a library zip has.
    FileSet index() const;

private:
    std::string add_entry(std::string_view kind, const std::vector<std::string> &arguments);
    std::string add_text(std::string_view text);
    std::string add_class_name(std::string_view name);
    std::string add_field_type(std::string_view descriptor);
    std::string add_method_type(const std::string &descriptor);
    std::string add_link(const Link &link);
    std::string body_records(const Body &body);
    std::string module_source() const;

    LibraryInfo info_;
    /// File contents by entry name.
    std::unordered_map<std::string, std::string> entries_;
    std::unordered_map<std::string, std::string> method_types_;
    std::map<std::string, std::string> ir_by_fragment_;
    std::map<std::string, std::string> source_by_class_;
    std::map<std::string, std::string> entry_by_resource_;
};

} // namespace nanocoat
