/* Checked reading of an image, and the decoder's memory. */
#include "decoder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void nc_scode_refuse(decoder *d, int error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(d->problem->text, sizeof d->problem->text, format, arguments);
    va_end(arguments);
    d->error = error;
    longjmp(d->refusal, 1);
}

void nc_scode_refuse_code(decoder *d, uint32_t position, const char *cause) {
    nc_scode_refuse(d, ERR_BAD_IMAGE_STRUCTURE, "%s, at offset %u in the method of block %u", cause, (unsigned)position,
                    (unsigned)d->block);
}

static void *allocated(decoder *d, void *memory) {
    if (!memory)
        nc_scode_refuse(d, ERR_MALLOC_IMAGE, "there is not enough memory to decode it");
    return memory;
}

void *nc_scode_grow(decoder *d, void *elements, uint32_t count, uint32_t *capacity, size_t element_size) {
    if (count < *capacity)
        return elements;
    /* No image that sedonac can write comes near this, and the sizes below cannot overflow. */
    if (count > 1 << 22)
        nc_scode_refuse(d, ERR_BAD_IMAGE_STRUCTURE, "its code is too tangled to decode");
    *capacity = count + count / 2 + 16;
    return allocated(d, realloc(elements, *capacity * element_size));
}

void *nc_scode_zeroed(decoder *d, size_t count, size_t element_size) {
    return allocated(d, calloc(count + 1, element_size));
}

uint64_t nc_scode_read(decoder *d, uint32_t position, uint32_t size) {
    if (position + size > d->image.size)
        nc_scode_refuse(d, ERR_BAD_IMAGE_STRUCTURE, "a method or table runs past its end");
    uint64_t value = 0;
    for (uint32_t i = 0; i < size; i++)
        value = value << 8 | d->image.bytes[position + (d->image.is_big_endian ? i : size - 1 - i)];
    return value;
}

uint32_t nc_scode_claim(decoder *d, uint32_t block, enum content content, const char *what) {
    const uint32_t position = block * d->image.block_size;
    if (position < NC_SCODE_HEADER_SIZE || position >= d->image.size)
        nc_scode_refuse(d, ERR_BAD_IMAGE_STRUCTURE, "%s is said to be in block %u, which is %s", what, (unsigned)block,
                        position < NC_SCODE_HEADER_SIZE ? "in the header" : "past the end");
    if (d->contents[block] & content)
        return position;
    d->contents[block] |= (uint8_t)content;
    if (content == METHOD_CONTENT)
        *APPEND(d, d->methods) = (method){.block = (uint16_t)block};
    else if (content == VTABLE_CONTENT)
        *APPEND(d, d->vtables) = (vtable){.start = position / 2};
    return position;
}

uint32_t nc_scode_claim_string(decoder *d, uint32_t block) {
    const uint32_t position = nc_scode_claim(d, block, DATA_CONTENT, "a string");
    if (!memchr(d->image.bytes + position, 0, d->image.size - position))
        nc_scode_refuse(d, ERR_BAD_IMAGE_STRUCTURE, "the string in block %u has no end", (unsigned)block);
    return position;
}

void nc_scode_claim_name(decoder *d, uint32_t block) {
    const uint32_t name = nc_scode_claim(d, block, DATA_CONTENT, "a method's name");
    const uint32_t type = nc_scode_claim(d, (uint32_t)nc_scode_read(d, name, 2), DATA_CONTENT, "a type's name");
    nc_scode_claim_string(d, (uint32_t)nc_scode_read(d, name + 2, 2));
    nc_scode_claim_string(d, (uint32_t)nc_scode_read(d, type, 2));
    nc_scode_claim_string(d, (uint32_t)nc_scode_read(d, type + 2, 2));
}
