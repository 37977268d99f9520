#include "rom-merge/image.hpp"

#include "rom-merge/object_model.hpp"

namespace nanocoat {
namespace {

void describe_mirror(const Rom &rom, const Class &type, Object &copy) {
    Program &program = rom.analysis.program();
    copy.write(program.library_field("java/lang/Class", "code"), TypeLayout::type_code(type));
    // The run-time code finds an array's Class through its component's.
    const Object *array = rom.analysis.heap().existing_mirror(program.array_of(copy.mirrored));
    copy.write(program.library_field("java/lang/Class", "arrayClass"), array && array->is_reached ? slot_of(array) : 0);
}

std::string bytes_of(const Rom &rom, const Object &object) {
    Heap &heap = rom.analysis.heap();
    Object copy = object;
    copy.write(0, 'I', rom.layout.header_number(object.type));
    if (const Class *component = object.type->component) {
        copy.write(array_element_offset, 'I', TypeLayout::type_code(*component));
        for (int32_t i = 0; component->primitive == '\0' && i < object.length(); i++)
            copy.write(object.element_offset(i), 'I', slot_of(heap.at(object.element(i))));
    }
    Heap::for_each_field(object.type, [&](const Field &field) {
        if (field.is_reference())
            copy.write(field, field.is_read ? slot_of(heap.at(object.read(field))) : 0);
    });
    if (object.mirrored)
        describe_mirror(rom, *object.mirrored, copy);
    return std::move(copy.bytes);
}

} // namespace

uint32_t slot_of(const Object *object) { return object ? first_heap_slot + object->offset / object_alignment : 0; }

std::string lay_out_image(const Rom &rom) {
    size_t size = 0;
    for (Object *object : rom.analysis.objects())
        object->offset = static_cast<uint32_t>(std::exchange(size, size + object->bytes.size()));
    std::string image;
    image.reserve(size);
    for (const Object *object : rom.analysis.objects())
        image += bytes_of(rom, *object);
    return image;
}

} // namespace nanocoat
