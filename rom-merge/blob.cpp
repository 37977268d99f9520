#include "rom-merge/blob.hpp"

#include "shared-tables/error.hpp"

namespace nanocoat {

Blob::Run &Blob::Run::number(uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        data_ += static_cast<char>(value | 0x80);
    data_ += static_cast<char>(value);
    return *this;
}

Blob::Run &Blob::Run::fixed(uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8)
        data_ += static_cast<char>(value >> (blob_->is_big_endian_ ? 24 - shift : shift));
    return *this;
}

Blob::Run &Blob::Run::bytes(std::string_view contents) {
    number(contents.size());
    data_ += contents;
    return *this;
}

Blob::Run &Blob::Run::append(const Run &other) {
    data_ += other.data_;
    return *this;
}

Blob::Run &Blob::Run::section(uint32_t tag, const Run &contents) {
    return tag == 0 ? *this : number(tag).bytes(contents.data_);
}

uint32_t Blob::place(const Run &run) {
    const size_t position = bytes_.size();
    if (position + run.data().size() > INT32_MAX)
        fail("the program's resources and metadata exceed the limit of 2 GiB");
    bytes_ += run.data();
    return static_cast<uint32_t>(position);
}

uint32_t Blob::place_once(const Run &run) {
    const auto [known, is_new] = positions_.try_emplace(run.data());
    if (is_new)
        known->second = place(run);
    return known->second;
}

uint32_t Blob::position_of(std::string_view text) { return place_once(run().bytes(text)); }

std::string Blob::finish(const Run &global_sections) {
    const uint32_t position = place(run().append(global_sections).number(0));
    bytes_.replace(0, 4, run().fixed(position).data());
    return std::move(bytes_);
}

} // namespace nanocoat
