// Field and method descriptors, such as "[Ljava/lang/String;" and "(IJ)V".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nanocoat {

struct MethodType {
    std::vector<std::string> parameters;
    std::string result;

    /// Throws Error if the descriptor is malformed.
    static MethodType parse(std::string_view descriptor);
    std::string descriptor() const;
};

/// Throws Error if the descriptor is malformed.
void check_field_descriptor(std::string_view descriptor);

inline bool is_reference(std::string_view descriptor) { return descriptor[0] == 'L' || descriptor[0] == '['; }
inline bool is_wide(std::string_view descriptor) { return descriptor[0] == 'J' || descriptor[0] == 'D'; }

/// "java/lang/String" becomes "Ljava/lang/String;". An array's name is its descriptor already.
std::string descriptor_of_class(std::string_view name);

/// The inverse of descriptor_of_class.
std::string class_of_descriptor(std::string_view descriptor);

} // namespace nanocoat
