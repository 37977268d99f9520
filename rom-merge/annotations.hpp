// Annotations are stored as words (docs/library-format.md). The class library parses them in the class file's own
// form, so the ROM gets them back in that, with a small constant pool for each class.
#pragma once

#include "shared-tables/model.hpp"

#include <map>
#include <variant>

namespace nanocoat {

/// Any attribute that holds a visible annotation or a default value, a record component's included.
bool is_annotation_attribute(const Attribute &attribute);

/// As descriptors.
struct AnnotationUses {
    /// The outermost comes first.
    std::vector<std::string> annotations;
    /// Of class values and enum constants.
    std::vector<std::string> classes;
};
AnnotationUses uses_of_annotation(const Attribute &attribute);

class AnnotationPool {
public:
    using Entry = std::variant<int64_t, std::string>;

    /// Index 0 is unused.
    const std::vector<Entry> &entries() const { return entries_; }

    /// The contents of the class file attribute for all the stored attributes of that name, such as "Annotation" or
    /// "ComponentTypeAnnotation". Empty if there are none. `is_recorded` takes an annotation's descriptor.
    std::string encode(const Attributes &attributes, std::string_view name,
                       const std::function<bool(const std::string &)> &is_recorded);

    uint16_t index_of(const Entry &entry);

private:
    std::vector<Entry> entries_ = {0};
    std::map<Entry, uint16_t> indices_;
};

} // namespace nanocoat
