// What a library zip says about its classes, as the translator writes it and the merger reads it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace nanocoat {

/// The class file's access flags, and one of our own.
namespace acc {
constexpr uint32_t is_public = 0x1;
constexpr uint32_t is_private = 0x2;
constexpr uint32_t is_protected = 0x4;
constexpr uint32_t is_static = 0x8;
constexpr uint32_t is_final = 0x10;
constexpr uint32_t is_synchronized = 0x20;
constexpr uint32_t is_volatile = 0x40;
constexpr uint32_t is_transient = 0x80;
constexpr uint32_t is_native = 0x100;
constexpr uint32_t is_interface = 0x200;
constexpr uint32_t is_abstract = 0x400;
constexpr uint32_t is_synthetic = 0x1000;
constexpr uint32_t is_annotation = 0x2000;
constexpr uint32_t is_enum = 0x4000;
constexpr uint32_t is_module = 0x8000;
/// Made by the translator: absent from reflection and from stack traces.
constexpr uint32_t is_hidden = 0x10000;
} // namespace acc

/// What fills one slot of a code fragment.
struct Link {
    enum class Kind : uint8_t { Class, Field, Method, String, Int, Long, Float, Double };
    /// How a member is reached. An instance field is Virtual.
    enum class Mode : uint8_t { Static, Virtual, Special, Interface };

    Kind kind = Kind::Class;
    Mode mode = Mode::Static;
    /// The class itself, or the one in which the look-up of a member starts.
    std::string owner;
    /// A member's name, or a string's text.
    std::string name;
    std::string descriptor;
    /// The bits of one number, or of each element of an array initialiser.
    std::vector<uint64_t> values;
};
using LinkPtr = std::shared_ptr<const Link>;

LinkPtr class_link(std::string name);
LinkPtr string_link(std::string text);
LinkPtr number_link(Link::Kind kind, std::vector<uint64_t> values);
LinkPtr field_link(Link::Mode mode, std::string owner, std::string name, std::string descriptor);
LinkPtr method_link(Link::Mode mode, std::string owner, std::string name, std::string descriptor);

/// A class file attribute with its constant pool references spelled out. docs/library-format.md lists them.
struct Attribute {
    std::string name;
    std::vector<std::string> values;
};
using Attributes = std::vector<Attribute>;

const Attribute *find_attribute(const Attributes &attributes, std::string_view name);

/// The method is type-safe only if `actual` may be assigned to `expected`, which takes the whole program to tell.
struct Constraint {
    std::string actual;
    std::string expected;
    auto operator<=>(const Constraint &) const = default;
};

/// The source line of a site, and of the sites after it up to the next LineStart.
struct LineStart {
    uint32_t site;
    uint32_t line;
};

/// Ties a method to its fragment.
struct Body {
    /// The name of a `code` entry.
    std::string fragment;
    uint32_t max_locals = 0;
    uint32_t max_stack = 0;
    std::vector<LinkPtr> links;
    std::vector<LineStart> lines;
    std::vector<Constraint> constraints;
    /// The Java name of each of the fragment's variables, empty where there is none. Debug libraries only.
    std::vector<std::string> variable_names;
};

struct MemberRecord {
    uint32_t flags = 0;
    std::string name;
    std::string descriptor;
    Attributes attributes;

    bool has(uint32_t flag) const { return (flags & flag) != 0; }
};

struct FieldRecord : MemberRecord {
    /// The value that a static field has before its class is initialised, if any.
    LinkPtr constant;
};

struct MethodRecord : MemberRecord {
    /// Empty for abstract and native methods. A function, because the merger reads only the bodies that it reaches.
    std::function<Body()> body;
};

struct ClassRecord {
    uint32_t flags = 0;
    std::string name;
    /// Empty for java/lang/Object.
    std::string super;
    std::vector<std::string> interfaces;
    Attributes attributes;
    std::vector<FieldRecord> fields;
    std::vector<MethodRecord> methods;

    bool has(uint32_t flag) const { return (flags & flag) != 0; }
};

/// A method body in its two forms.
struct Fragment {
    std::string c_text;
    std::string ir;
};

struct LibraryInfo {
    std::string module;
    std::string clutter = "release";
    std::string source_set = "main";
    /// Empty if the manifest names none.
    std::string main_class;
};

} // namespace nanocoat
