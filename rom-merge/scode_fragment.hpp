// One scode method as C. Like a Java method's fragment, it names the outside world only through numbered slots, so
// methods that differ only in what they name share it. runtime/scode/include/nanocoat/scode/fragment.h has its macros.
#pragma once

#include "rom-merge/scode_image.hpp"

namespace nanocoat {

struct ScodeSlot {
    enum class Kind : uint8_t {
        /// An offset in the image or the static data, or the block of the method's name.
        Number,
        /// The value is the callee's head.
        Method,
        /// The value is its id.
        Native,
        WideNative,
    };
    Kind kind;
    uint32_t value;

    bool operator==(const ScodeSlot &) const = default;
};

struct ScodeFragment {
    std::string text;
    /// The first is the method's name.
    std::vector<ScodeSlot> slots;
};

ScodeFragment translate_scode_method(const ScodeImage &image, const nc_scode_method &method);

/// ", Cell p0, Cell p1" and so on, to follow the parameters that all translated methods have.
std::string scode_parameters(int count);

} // namespace nanocoat
