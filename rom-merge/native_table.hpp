// The scode VM's view of the ROM's entries.
#pragma once

#include "rom-merge/scode_image.hpp"
#include "rom-merge/sedona_kits.hpp"

namespace nanocoat {

class NativeTable {
public:
    /// Requires an entry for each native. Throws Error if two have one id, or if a patch names none.
    NativeTable(const std::vector<KitNative> &natives, const Platform &platform, EntryTable &entries);

    /// Throws Error if the image calls a native that is absent, or that takes or gives other cells. The entries must
    /// have been resolved, as for all below.
    void check_calls(const ScodeImage &image) const;

    /// A C file with nativeTable and isNativeIdValid.
    std::string write() const;
    std::vector<ManifestNative> manifest() const;

private:
    /// By kit << 8 | method.
    std::map<uint16_t, const Entry *> entries_;
};

/// "kit_Type_method"
std::string c_name_of(const KitNative &native);

} // namespace nanocoat
