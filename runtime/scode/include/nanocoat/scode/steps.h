/* Makes an inline function of each STEP and TEST in operations.def. `r` is the method's registers. */
#ifndef NANOCOAT_SCODE_STEPS_H
#define NANOCOAT_SCODE_STEPS_H

#include <nanocoat/scode/cells.h>
#include <nanocoat/scode/program.h>

/* NaN, and whatever else does not fit, gives the lowest number on every host, as it does in Sedona's VM on x86. */
NC_INLINE int32_t nc_scode_to_int(double value) { return fabs(value) < 0x1p31 ? (int32_t)value : INT32_MIN; }
NC_INLINE int64_t nc_scode_to_long(double value) { return fabs(value) < 0x1p63 ? (int64_t)value : INT64_MIN; }

#define INT(n) ((int32_t)r[n].bits)
#define LONG(n) ((int64_t)nc_scode_wide(&r[n]))
#define FLOAT(n) nc_scode_float(r[n])
#define DOUBLE(n) nc_scode_double(nc_scode_wide(&r[n]))
#define ADDRESS(n) ((uint8_t *)r[n].bits)
#define SET_INT(value) r[d].bits = (uint32_t)(value)
#define SET_LONG(value) nc_scode_set_wide(&r[d], (uint64_t)(value))
#define SET_FLOAT(value) r[d] = nc_scode_float_cell((float)(value))
#define SET_DOUBLE(value) SET_LONG(nc_scode_double_bits((double)(value)))
#define SET_ADDRESS(value) r[d].bits = (uintptr_t)(value)
#define REQUIRE(condition, error)                                                                                      \
    if (NC_UNLIKELY(!(condition)))                                                                                     \
    return error
#define NOT_NULL(n) REQUIRE(r[n].bits, ERR_NULL_POINTER)
#define DIVISOR(value) REQUIRE(value, ERR_DIVISION_BY_ZERO)

#define CONTROL(name)
#define STEP(name, ...)                                                                                                \
    NC_INLINE int nc_scode_step_##name(const SedonaVM *vm, Cell *r, size_t d, size_t a, size_t b, int32_t k) {         \
        (void)vm, (void)r, (void)d, (void)a, (void)b, (void)k;                                                         \
        __VA_ARGS__;                                                                                                   \
        return 0;                                                                                                      \
    }
#define TEST(name, condition)                                                                                          \
    NC_INLINE bool nc_scode_test_##name(const Cell *r, size_t a, size_t b) { return condition; }                       \
    STEP(name, SET_INT(nc_scode_test_##name(r, a, b)))
#include <nanocoat/scode/operations.def>
#undef CONTROL
#undef STEP
#undef TEST

NC_INLINE bool nc_scode_is_exhausted(Cell *r, size_t d, size_t a) {
    SET_INT(r[d].bits + 1);
    return INT(d) >= INT(a);
}

/* Where in a program's entries to find a method of an object. The result may be out of their range. */
NC_INLINE uint32_t nc_scode_entry_of(const void *object, uint32_t index, uint32_t first_entry) {
    return nc_scode_get_16(object) * (uint32_t)SCODE_BLOCK_SIZE / 2 + index - first_entry;
}

#undef INT
#undef LONG
#undef FLOAT
#undef DOUBLE
#undef ADDRESS
#undef SET_INT
#undef SET_LONG
#undef SET_FLOAT
#undef SET_DOUBLE
#undef SET_ADDRESS
#undef REQUIRE
#undef NOT_NULL
#undef DIVISOR

#endif
