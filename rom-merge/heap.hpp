#pragma once

#include "rom-merge/program.hpp"
#include "rom-merge/target.hpp"

namespace nanocoat {

/// An object that exists at merge time: a string literal, a Class, or something that an initialiser made.
struct Object {
    Class *type = nullptr;
    /// Stands for it in fields, elements and the interpreter's variables. Zero is null.
    int32_t id = 0;
    /// The class whose initialiser made it. Null for literals and mirrors.
    Class *maker = nullptr;
    /// Laid out as at run time, but for type numbers, which are not known yet.
    std::string bytes;
    bool is_big_endian = false;
    /// For a java.lang.Class.
    Class *mirrored = nullptr;
    bool is_interned = false;
    /// The characters of a string, or an enum's list of constants: any initialiser may read it.
    bool is_frozen = false;

    bool is_reached = false;
    /// Its place in the image.
    uint32_t offset = 0;

    int32_t length() const;
    int64_t read(uint64_t at, char descriptor) const;
    void write(uint64_t at, char descriptor, int64_t value);
    int64_t read(const Field &field) const { return read(field.offset, field.record.descriptor[0]); }
    void write(const Field &field, int64_t value) { write(field.offset, field.record.descriptor[0], value); }

    /// The first letter of an array's element type.
    char element_letter() const { return type->name()[1]; }
    uint64_t element_offset(int64_t index) const;
    int64_t element(int64_t index) const { return read(element_offset(index), element_letter()); }
};

class Heap {
public:
    Heap(Program &program, const Target &target);

    const Target &target() const { return target_; }

    /// Null for 0.
    Object *at(int64_t id) { return id == 0 ? nullptr : &objects_[static_cast<size_t>(id) - 1]; }

    Object &new_object(Class *type, Class *maker);
    Object &new_array(Class *type, int32_t length, Class *maker);
    /// The interned string. The text is modified UTF-8.
    Object &literal(const std::string &text);
    Object &mirror(Class *type);
    /// Null if none has been made.
    Object *existing_mirror(const Class *type) const;

    bool is_string(const Object &object) const { return object.type == value_.owner; }
    std::string text_of(const Object &string);

    /// Calls `visit` with each instance field of the class, inherited ones included.
    static void for_each_field(Class *type, const std::function<void(Field &)> &visit);

private:
    Program &program_;
    Target target_;
    Field &value_;
    Field &coder_;
    std::deque<Object> objects_;
    std::unordered_map<std::string, Object *> literals_;
    std::unordered_map<const Class *, Object *> mirrors_;
};

/// As String.hashCode() computes it.
int32_t string_hash(std::string_view modified_utf8);

} // namespace nanocoat
