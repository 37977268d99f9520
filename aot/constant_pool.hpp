#pragma once

#include "aot/byte_reader.hpp"
#include "shared-tables/model.hpp"

namespace nanocoat {

/// The reference kinds of a method handle constant.
enum class HandleKind : uint8_t {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface
};

struct Constant;
using ConstantPtr = std::shared_ptr<const Constant>;

/// Anything that `ldc` loads or a bootstrap method takes, or an `invokedynamic` call site.
struct Constant {
    enum class Kind : uint8_t { Plain, MethodType, MethodHandle, Dynamic };

    Kind kind = Kind::Plain;
    /// Plain: the number, string or class. MethodHandle: the member. Dynamic: the bootstrap method.
    LinkPtr link;
    /// MethodHandle and Dynamic.
    HandleKind handle_kind = HandleKind::InvokeStatic;
    /// Dynamic only.
    std::string name;
    /// MethodType and Dynamic.
    std::string descriptor;
    /// Dynamic: the bootstrap method's static arguments.
    std::vector<ConstantPtr> arguments;
};

/// Throws Error unless a field or method can have the name.
void check_member_name(std::string_view name);

/// Every accessor throws Error if the index is out of range or holds another kind of entry.
class ConstantPool {
public:
    explicit ConstantPool(ByteReader &in);

    void read_bootstrap_methods(ByteReader in);
    /// The JVM refuses a class for a malformed entry even if nothing uses it.
    void check_entries(int version) const;

    std::string text(uint16_t index) const;
    /// Empty for index 0.
    std::string optional_text(uint16_t index) const;
    std::string class_name(uint16_t index) const;
    std::string optional_class_name(uint16_t index) const;
    std::string package_name(uint16_t index) const;
    std::pair<std::string, std::string> name_and_type(uint16_t index) const;
    LinkPtr field(uint16_t index, Link::Mode mode) const;
    LinkPtr method(uint16_t index, Link::Mode mode) const;
    /// A number, string or class.
    LinkPtr plain(uint16_t index) const;
    ConstantPtr loadable(uint16_t index, int depth = 0) const;
    ConstantPtr call_site(uint16_t index) const;

private:
    enum class Tag : uint8_t;
    struct Entry {
        Tag tag{};
        uint16_t first = 0;
        uint16_t second = 0;
        uint64_t bits = 0;
        std::string_view text;
    };

    const Entry &at(uint16_t index) const;
    const Entry &at(uint16_t index, Tag tag) const;
    Constant handle(uint16_t index) const;
    Constant dynamic(const Entry &entry, int depth) const;

    std::vector<Entry> entries_;
    /// Each is a method handle's index, then its arguments' indices.
    std::vector<std::vector<uint16_t>> bootstrap_methods_;
    /// Dynamic constants form a graph. Sharing them keeps the work linear, and lets each be resolved once.
    mutable std::vector<ConstantPtr> loaded_;
};

} // namespace nanocoat
