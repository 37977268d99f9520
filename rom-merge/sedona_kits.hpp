// The native methods that Sedona's kits declare.
#pragma once

#include "rom-merge/entries.hpp"

namespace nanocoat {

struct KitNative {
    /// "kit::Type.method"
    std::string name;
    uint8_t kit_id;
    uint8_t method_id;
    /// With `this` first. Absent if there is only a kit.xml, without the source beside it.
    std::optional<EntrySignature> signature;
    std::string origin;
};

/// Those that the runtime has functions for, on some platform.
std::vector<KitNative> stock_natives();

/// Takes a dependency such as "sys 1.2+". The kit is the newest fitting .kit file in the home's kits/, or else a
/// kit.xml anywhere in the home or in the other folder, or else a stock kit. Either path may be empty. Throws Error if
/// none fits.
std::vector<KitNative> natives_of_kit(const std::string &dependency, const fs::path &home,
                                      const fs::path &other_folder);

} // namespace nanocoat
