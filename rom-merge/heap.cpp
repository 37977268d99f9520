#include "rom-merge/heap.hpp"

#include "rom-merge/arithmetic.hpp"
#include "rom-merge/object_model.hpp"
#include "shared-tables/text.hpp"

#include <algorithm>

namespace nanocoat {

int32_t Object::length() const { return static_cast<int32_t>(read(array_length_offset, 'I')); }

int64_t Object::read(uint64_t at, char descriptor) const {
    const uint32_t size = 1U << size_shift(descriptor);
    uint64_t bits = 0;
    for (uint32_t i = 0; i < size; i++)
        bits = bits << 8 | static_cast<uint8_t>(bytes[at + (is_big_endian ? i : size - 1 - i)]);
    return narrowed(descriptor, static_cast<int64_t>(bits));
}

void Object::write(uint64_t at, char descriptor, int64_t value) {
    const uint32_t size = 1U << size_shift(descriptor);
    value = narrowed(descriptor, value);
    for (uint32_t i = 0; i < size; i++, value >>= 8)
        bytes[at + (is_big_endian ? size - 1 - i : i)] = static_cast<char>(value);
}

uint64_t Object::element_offset(int64_t index) const {
    return array_header_size + (static_cast<uint64_t>(index) << size_shift(element_letter()));
}

int32_t string_hash(std::string_view modified_utf8) {
    uint32_t hash = 0;
    for (const char16_t unit : to_utf16(modified_utf8))
        hash = 31 * hash + unit;
    return static_cast<int32_t>(hash);
}

Heap::Heap(Program &program, const Target &target)
    : program_(program), target_(target), value_(program.library_field("java/lang/String", "value")),
      coder_(program.library_field("java/lang/String", "coder")) {}

Object &Heap::new_object(Class *type, Class *maker) {
    Object &object = objects_.emplace_back();
    object.type = type;
    object.id = static_cast<int32_t>(objects_.size());
    object.maker = maker;
    object.is_big_endian = target_.is_big_endian;
    object.bytes.resize(aligned_size(type->fields_end));
    return object;
}

Object &Heap::new_array(Class *type, int32_t length, Class *maker) {
    Object &array = new_object(type, maker);
    array.bytes.resize(aligned_size(array.element_offset(length)));
    array.write(array_length_offset, 'I', length);
    return array;
}

Object &Heap::literal(const std::string &text) {
    Object *&string = literals_[text];
    if (string)
        return *string;
    const std::u16string units = to_utf16(text);
    const bool is_latin1 = std::ranges::all_of(units, [](char16_t unit) { return unit <= UINT8_MAX; });
    const size_t unit_size = is_latin1 ? 1 : 2;
    Object &bytes = new_array(program_.find_class("[B"), static_cast<int32_t>(units.size() * unit_size), nullptr);
    bytes.is_frozen = true;
    for (size_t i = 0; i < units.size(); i++)
        bytes.write(array_header_size + i * unit_size, is_latin1 ? 'B' : 'C', units[i]);
    string = &new_object(value_.owner, nullptr);
    string->is_interned = true;
    string->write(value_, bytes.id);
    string->write(coder_, is_latin1 ? 0 : 1);
    return *string;
}

std::string Heap::text_of(const Object &string) {
    const Object &bytes = *at(string.read(value_));
    const bool is_latin1 = string.read(coder_) == 0;
    std::u16string units;
    for (int32_t i = 0; i < bytes.length(); i += is_latin1 ? 1 : 2)
        units +=
            static_cast<char16_t>(is_latin1 ? bytes.element(i) & UINT8_MAX : bytes.read(bytes.element_offset(i), 'C'));
    return to_modified_utf8(units);
}

Object &Heap::mirror(Class *type) {
    if (Object *known = existing_mirror(type))
        return *known;
    Object &mirror = new_object(&program_.library_class("java/lang/Class"), nullptr);
    mirror.mirrored = type;
    if (type->component)
        mirror.write(program_.library_field("java/lang/Class", "componentType"), this->mirror(type->component).id);
    return *(mirrors_[type] = &mirror);
}

Object *Heap::existing_mirror(const Class *type) const {
    const auto found = mirrors_.find(type);
    return found == mirrors_.end() ? nullptr : found->second;
}

void Heap::for_each_field(Class *type, const std::function<void(Field &)> &visit) {
    for (; type; type = type->super)
        for (Field &field : type->fields)
            if (!field.is_static())
                visit(field);
}

} // namespace nanocoat
