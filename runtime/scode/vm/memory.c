#include <nanocoat/scode/memory.h>

#if UINTPTR_MAX > UINT32_MAX
#include <stdatomic.h>

enum { WINDOWS = 1 << (32 - NC_SCODE_WINDOW_BITS) };

/* No address fits a window that has this. Window 0 starts at address 0, so that null is stored as 0. */
#define FREE 1
#define FIVE(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
uintptr_t nc_scode_windows[WINDOWS] = {0, FIVE(FIVE(FIVE(FREE, FREE)), FREE)};

int nc_scode_put_distant_ref(void *place, const void *address) {
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_busy))
        ;
    /* Windows are never given back, so a search from the preferred one finds the address before any free one. */
    int error = ERR_OUT_OF_WINDOWS;
    for (uint32_t step = 0; step < WINDOWS && error; step++) {
        const uint32_t reference = (uint32_t)(uintptr_t)address + (step << NC_SCODE_WINDOW_BITS);
        uintptr_t *window = &nc_scode_windows[reference >> NC_SCODE_WINDOW_BITS];
        if (*window == FREE)
            *window = (uintptr_t)address - reference;
        if (*window + reference == (uintptr_t)address) {
            nc_scode_put_32(place, reference);
            error = 0;
        }
    }
    atomic_flag_clear(&is_busy);
    return error;
}
#endif

void *nc_scode_allocate(size_t size) {
    void *memory = calloc(size ? size : 1, 1);
    const uint32_t low_half = (uint32_t)(uintptr_t)memory;
    if (!memory || (low_half != 0 && size <= UINT32_MAX - low_half))
        return memory;
    void *other = nc_scode_allocate(size);
    free(memory);
    return other;
}

int nc_scode_init_array(uint8_t *array, int32_t length, int32_t object_size) {
    int error = 0;
    for (ptrdiff_t i = 0; i < length && !error; i++)
        error = nc_scode_put_ref(array + 4 * i, array + (ptrdiff_t)4 * length + i * object_size);
    return error;
}
