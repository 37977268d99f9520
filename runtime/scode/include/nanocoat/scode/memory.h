/* Reads and writes scode's objects, whose fields may be aligned to less than the host needs.
 *
 * An image gives a reference four bytes. On a 64-bit host, cells hold real pointers, and a stored reference is the
 * number of a 16 MiB window and an offset in it. Windows are handed out on first use, so any address fits. */
#ifndef NANOCOAT_SCODE_MEMORY_H
#define NANOCOAT_SCODE_MEMORY_H

#include <errorcodes.h>
#include <nanocoat/compiler.h>
#include <sedona.h>

#include <stddef.h>

#define NC_SCODE_DEFINE_ACCESS(bits)                                                                                   \
    NC_INLINE uint##bits##_t nc_scode_get_##bits(const void *place) {                                                  \
        uint##bits##_t value;                                                                                          \
        memcpy(&value, place, sizeof value);                                                                           \
        return value;                                                                                                  \
    }                                                                                                                  \
    NC_INLINE void nc_scode_put_##bits(void *place, uint##bits##_t value) { memcpy(place, &value, sizeof value); }
NC_SCODE_DEFINE_ACCESS(16)
NC_SCODE_DEFINE_ACCESS(32)
NC_SCODE_DEFINE_ACCESS(64)

NC_INLINE const uint8_t *nc_scode_get_const(const SedonaVM *vm, const void *place) {
    const uint16_t block = nc_scode_get_16(place);
    return block ? block2addr(vm->codeBaseAddr, block) : NULL;
}

#if UINTPTR_MAX > UINT32_MAX
#define NC_SCODE_WINDOW_BITS 24
/* For each window, what to add to a reference to get the address. */
extern uintptr_t nc_scode_windows[1 << (32 - NC_SCODE_WINDOW_BITS)];
NC_COLD int nc_scode_put_distant_ref(void *place, const void *address);

NC_INLINE uintptr_t nc_scode_unpack(uint32_t reference) {
    return nc_scode_windows[reference >> NC_SCODE_WINDOW_BITS] + reference;
}

/* Returns 0 or an error's code. An address prefers the window in which its low half is its reference. */
NC_INLINE int nc_scode_put_ref(void *place, const void *address) {
    const uint32_t reference = (uint32_t)(uintptr_t)address;
    if (NC_UNLIKELY(nc_scode_unpack(reference) != (uintptr_t)address))
        return nc_scode_put_distant_ref(place, address);
    nc_scode_put_32(place, reference);
    return 0;
}
#else
NC_INLINE uintptr_t nc_scode_unpack(uint32_t reference) { return reference; }

NC_INLINE int nc_scode_put_ref(void *place, const void *address) {
    nc_scode_put_32(place, (uintptr_t)address);
    return 0;
}
#endif

NC_INLINE void *nc_scode_get_ref(const void *place) { return (void *)nc_scode_unpack(nc_scode_get_32(place)); }

/* Points each reference of an inline array at its object. The objects follow the references. */
int nc_scode_init_array(uint8_t *array, int32_t length, int32_t object_size);

/* Zeroed memory for scode to use, or null. Release it with free. Scode tests only the low 32 bits of a pointer for
 * null, and no address in this memory has those all zero. */
void *nc_scode_allocate(size_t size);

#endif
