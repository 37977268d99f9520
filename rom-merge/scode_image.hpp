#pragma once

#include "rom-merge/platform.hpp"

#include <nanocoat/scode/program.h>

#include <span>

namespace nanocoat {

/// An scode image, checked and decoded by the VM's own decoder.
class ScodeImage {
public:
    using Instruction = nc_scode_instruction;

    /// Throws Error if the image is damaged, or not for the platform.
    ScodeImage(const fs::path &path, const Platform &platform);
    ScodeImage(const ScodeImage &) = delete;
    ScodeImage &operator=(const ScodeImage &) = delete;
    ~ScodeImage();

    const fs::path &path() const { return path_; }
    const std::string &bytes() const { return bytes_; }
    const nc_scode_program &program() const { return program_; }
    std::span<const nc_scode_method> methods() const { return {program_.methods, program_.method_count}; }
    std::span<const Instruction> instructions() const { return {program_.instructions, program_.instruction_count}; }

    /// From the method's head on.
    std::span<const Instruction> code_of(const nc_scode_method &method) const;
    const nc_scode_method &method_at(uint32_t head) const;

private:
    fs::path path_;
    std::string bytes_;
    nc_scode_program program_ = {};
};

inline bool calls_native(const nc_scode_instruction &instruction) {
    return instruction.operation == NC_OP_call_native || instruction.operation == NC_OP_call_native_wide;
}

/// kit << 8 | method
inline uint16_t native_id_of(const nc_scode_instruction &call) { return static_cast<uint16_t>(call.k); }

} // namespace nanocoat
