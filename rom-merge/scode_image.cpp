#include "rom-merge/scode_image.hpp"

#include "shared-tables/error.hpp"

#include <algorithm>

namespace nanocoat {

ScodeImage::ScodeImage(const fs::path &path, const Platform &platform) : path_(path), bytes_(read_file(path)) {
    const nc_scode_image image = {reinterpret_cast<const uint8_t *>(bytes_.data()), bytes_.size(),
                                  platform.target.is_big_endian, platform.block_size};
    nc_scode_problem problem;
    if (nc_scode_decode(&image, 0, &program_, &problem) != 0)
        fail("{}: {}", path.string(), static_cast<const char *>(problem.text));
}

ScodeImage::~ScodeImage() { nc_scode_free_program(&program_); }

std::span<const ScodeImage::Instruction> ScodeImage::code_of(const nc_scode_method &method) const {
    const uint32_t end = &method == &methods().back() ? program_.instruction_count : (&method)[1].head;
    return instructions().subspan(method.head, end - method.head);
}

const nc_scode_method &ScodeImage::method_at(uint32_t head) const {
    return *std::ranges::lower_bound(methods(), head, {}, &nc_scode_method::head);
}

} // namespace nanocoat
