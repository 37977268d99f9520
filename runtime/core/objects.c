/* Making and copying objects and arrays. */
#include "system.h"

#include <nanocoat/natives.h>

static nc_ref published(nc_ref object) {
    atomic_thread_fence(memory_order_release);
    return object;
}

nc_ref nc_new_object(nc_type type) {
    nc_ref object = nc_allocate_bytes(nc_classes[type].size);
    object->type = type;
    return published(object);
}

nc_ref nc_new_array(nc_type_code element, nc_int length) {
    if (length < 0)
        nc_java_throw_negative_size(length);
    const bool is_primitive = element >= NC_TYPE_FIRST_PRIMITIVE && element <= NC_TYPE_LAST_PRIMITIVE;
    const nc_type type = NC_TYPE_REF_ARRAY + (is_primitive ? element - NC_TYPE_FIRST_PRIMITIVE + 1 : 0);
    /* The JVM refuses the last two lengths whatever the heap's size, and programs test for it. */
    nc_ref array = nc_allocate_bytes(length > INT32_MAX - 2 ? UINT64_C(1) << 40 : nc_array_size(type, length));
    *NC_AS_ARRAY(array) = (nc_array){{type, 0}, length, element};
    return published(array);
}

nc_ref nc_new_filled_array(nc_type_code element, nc_int length, const void *values) {
    nc_ref array = nc_new_array(element, length);
    memcpy(NC_DATA(array), values, (size_t)length << nc_classes[array->type].size);
    return array;
}

nc_ref nc_new_multi_array(nc_type_code array_type, nc_int dimensions, const nc_int *lengths) {
    for (nc_int i = 0; i < dimensions; i++)
        if (lengths[i] < 0)
            nc_java_throw_negative_size(lengths[i]);
    nc_ref array = nc_new_array(array_type - NC_DIMENSION, lengths[0]);
    for (nc_int i = 0; dimensions > 1 && i < lengths[0]; i++)
        nc_store_element(array, i, nc_new_multi_array(array_type - NC_DIMENSION, dimensions - 1, lengths + 1));
    return array;
}

nc_ref nc_new_array_of_lengths(nc_int array_type, nc_ref lengths) {
    return nc_new_multi_array((nc_type_code)array_type, NC_LENGTH(lengths), NC_DATA(lengths));
}

/* A young object needs no cards marked, and nothing can make this one old before it is filled. */
nc_ref nc_clone(nc_ref object) {
    const uint64_t size = nc_size_of(object);
    nc_ref copy = nc_allocate_bytes(size);
    memcpy(copy + 1, object + 1, size - sizeof *object);
    copy->type = object->type;
    return published(copy);
}

void nc_store_element(nc_ref array, nc_int index, nc_ref value) {
    if (value && !nc_is_instance(value, NC_AS_ARRAY(array)->element))
        nc_java_throw_store(value);
    NC_ELEMENT(ref, array, index) = NC_PACK(value);
    NC_MARK_CARD(&NC_ELEMENT(ref, array, index));
}

static NC_NOINLINE void copy_references(nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count) {
    if (!nc_is_subtype(NC_AS_ARRAY(from)->element, NC_AS_ARRAY(to)->element)) {
        for (nc_int i = 0; i < count; i++)
            nc_store_element(to, to_index + i, NC_UNPACK(NC_ELEMENT(ref, from, from_index + i)));
    } else if (count > 0) {
        nc_slot *first = &NC_ELEMENT(ref, to, to_index);
        memmove(first, &NC_ELEMENT(ref, from, from_index), (size_t)count * sizeof(nc_slot));
        NC_MARK_CARDS(first, first + count - 1);
    }
}

void nc_array_copy(nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count) {
    if (NC_UNLIKELY(!from || !to || from->type != to->type || !NC_IS_ARRAY(from) ||
                    !nc_spans_fit(from, from_index, to, to_index, count)))
        nc_java_throw_copy(from, from_index, to, to_index, count);
    else if (from->type == NC_TYPE_REF_ARRAY)
        copy_references(from, from_index, to, to_index, count);
    else
        nc_move_elements((int)nc_classes[from->type].size, from, from_index, to, to_index, count);
}
