/* The macros of code fragments that mean the same however a fragment's slots are bound. rom.h and library.h add the
 * others. Together they are part of the library format.
 *
 * A `site` is an instruction's position in its fragment. `nc_here` is what turns it into a number for the whole ROM. */
#ifndef NANOCOAT_FRAGMENT_H
#define NANOCOAT_FRAGMENT_H

#include <nanocoat/runtime.h>

#include <math.h>

NC_ALLOW_JAVA_HABITS

#define NC_PASTE(a, b) NC_PASTE_EXPANDED(a, b)
#define NC_PASTE_EXPANDED(a, b) a##b

/* Names the macro for a site: the usual one, unless the site's binding has a better one. */
#define NC_AT(site, usual) NC_SECOND(NC_PASTE(NC_SELF, _at_##site), usual, )
#define NC_SECOND(...) NC_SECOND_EXPANDED(__VA_ARGS__)
#define NC_SECOND_EXPANDED(first, second, ...) second

/* Java's integers wrap around, and its shifts use only the low bits of the distance. */
#define NC_UNSIGNED_int uint32_t
#define NC_UNSIGNED_long uint64_t
#define NC_DISTANCE_int 31
#define NC_DISTANCE_long 63
#define NC_WRAPPING(type, a, operator, b) ((nc_##type)((NC_UNSIGNED_##type)(a) operator(NC_UNSIGNED_##type)(b)))
#define NC_ADD(type, a, b) NC_WRAPPING(type, a, +, b)
#define NC_SUB(type, a, b) NC_WRAPPING(type, a, -, b)
#define NC_MUL(type, a, b) NC_WRAPPING(type, a, *, b)
#define NC_NEG(type, a) NC_WRAPPING(type, 0, -, a)
#define NC_DIV(type, a, b) ((b) == -1 ? NC_NEG(type, a) : (a) / (b))
#define NC_REM(type, a, b) ((b) == -1 ? 0 : (a) % (b))
#define NC_SHL(type, a, b) NC_WRAPPING(type, a, <<, (b)&NC_DISTANCE_##type)
#define NC_USHR(type, a, b) NC_WRAPPING(type, a, >>, (b)&NC_DISTANCE_##type)
#define NC_SHR(type, a, b) ((nc_##type)(a) >> ((b)&NC_DISTANCE_##type))

/* Named for where NaN sorts. */
#define NC_COMPARE_LOW(a, b) (((a) > (b)) - !((a) >= (b)))
#define NC_COMPARE_HIGH(a, b) (!((a) <= (b)) - ((a) < (b)))

#define nc_rem_float fmodf
#define nc_rem_double fmod

NC_INLINE nc_int nc_saturate_int(nc_double value) {
    if (NC_UNLIKELY(!(fabs(value) < 0x1p31)))
        return isnan(value) ? 0 : value < 0 ? INT32_MIN : INT32_MAX;
    return (nc_int)value;
}

NC_INLINE nc_long nc_saturate_long(nc_double value) {
    if (NC_UNLIKELY(!(fabs(value) < 0x1p63)))
        return isnan(value) ? 0 : value < 0 ? INT64_MIN : INT64_MAX;
    return (nc_long)value;
}

#define NC_FAIL_IF(condition, site, call) (NC_UNLIKELY(condition) ? NC_FAIL_AT(nc_here + (site), call) : (void)0)
#define NC_TEST_NULL(ref, site) NC_FAIL_IF(!(ref), site, nc_java_throw_null())
#define NC_TEST_DIVISOR(divisor, site) NC_FAIL_IF((divisor) == 0, site, nc_java_throw_division())
#define NC_TEST_INDEX(array, index, site)                                                                              \
    NC_FAIL_IF((uint32_t)(index) >= (uint32_t)NC_LENGTH(array), site, nc_java_throw_index(index, NC_LENGTH(array)))

#define NC_CHECK_NULL(ref, site) NC_AT(site, NC_TEST_NULL)(ref, site)
#define NC_CHECK_DIVISOR(divisor, site) NC_AT(site, NC_TEST_DIVISOR)(divisor, site)
#define NC_CHECK_INDEX(array, index, site) NC_AT(site, NC_TEST_INDEX)(array, index, site)
#define NC_BRANCH(condition, site) NC_AT(site, NC_EITHER)(condition, site)
#define NC_EITHER(condition, site) (condition)
#define NC_STORE_REF(array, index, value, site) NC_AT(site, NC_STORE_CHECKED)(array, index, value, site)

#define NC_LOAD(kind, array, index) NC_ELEMENT(kind, array, index)
#define NC_STORE(kind, array, index, value) (NC_ELEMENT(kind, array, index) = NC_NARROW_##kind(value))
#define NC_ELEMENT_AT(kind, array, index) (((nc_##kind##_element *)NC_DATA(array))[index].value)
#define NC_STORE_AT(kind, array, index, value) (NC_ELEMENT_AT(kind, array, index) = NC_NARROW_##kind(value))
#define NC_LOAD_REF(array, index) NC_UNPACK(NC_ELEMENT(ref, array, index))

#define NC_MONITOR_ENTER(ref, site) nc_monitor_enter(ref)
#define NC_MONITOR_EXIT(ref, site) NC_AT(site, NC_RELEASE)(ref, site)
#define NC_RELEASE(ref, site) NC_RUN_AT(nc_here + (site), nc_monitor_exit(ref))

/* A method with handlers links one frame on entry, and notes in it which try block it is in. nc_throw jumps to the
 * method's dispatch label. Methods without handlers pay nothing. */
#define NC_WITH_JUMP_TRY(dispatch)                                                                                     \
    nc_try_frame nc_try;                                                                                               \
    nc_try.frame = (nc_frame){nc_self.frames, NC_NULL};                                                                \
    nc_try.region = -1;                                                                                                \
    nc_self.frames = &nc_try.frame;                                                                                    \
    if (NC_SET_JUMP(nc_try.jump))                                                                                      \
    goto dispatch
#define NC_WITH_JUMP_END() (nc_self.frames = nc_try.frame.outer)
#define NC_WITH_JUMP_THROW(exception) nc_throw(exception)
#define NC_REGION(number) (nc_try.region = (number))
#define NC_IN_REGION(number) (nc_try.region == (number))
#define NC_CAUGHT() nc_self.thrown

#define NC_HANDLING(part) NC_PASTE(NC_AT(try, NC_WITH_JUMP), part)
#define NC_TRY(dispatch) NC_HANDLING(_TRY)(dispatch)
#define NC_END_TRY() NC_HANDLING(_END)()
#define NC_THROW(exception) NC_HANDLING(_THROW)(exception)
#define NC_RETHROW() (NC_END_TRY(), nc_throw(nc_self.thrown))

/* For an atomic load, GCC first computes the thread's address. */
#define NC_CHECK_STACK()                                                                                               \
    (NC_UNLIKELY(NC_STACK_POINTER() < *(volatile uintptr_t *)&nc_self.stack_limit)                                     \
         ? NC_RUN_AT(nc_here, nc_stack_limit_reached())                                                                \
         : (void)0)
#define NC_POLL_COLLECTOR() (NC_UNLIKELY(NC_SAFEPOINT_IS_DUE()) ? nc_safepoint() : (void)0)

/* All that goes through a slot. NC_BOUND(slot) names something to call. */
#define NC_CONSTANT NC_BOUND
#define NC_GET_STATIC NC_BOUND
#define NC_PUT_STATIC NC_BOUND
#define NC_GET_FIELD NC_BOUND
#define NC_PUT_FIELD NC_BOUND
#define NC_CALL NC_BOUND
#define NC_NEW NC_BOUND
#define NC_NEW_ARRAY NC_BOUND
#define NC_FILLED_ARRAY(slot, kind) NC_BOUND(slot)
#define NC_CHECK_CAST NC_BOUND
#define NC_INSTANCE_OF NC_BOUND

#endif
