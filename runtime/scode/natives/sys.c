/* sys::Sys, Str and PlatformService: the platform's names, memory, and numbers as text and bits. */
#include "native.h"

#include <sedonaPlatform.h>

#include <float.h>
#include <stdarg.h>

Cell sys_Sys_platformType(NATIVE_PARAMETERS) {
#ifdef PLATFORM_TYPE
    return nc_scode_address_cell(PLATFORM_TYPE);
#else
    return nc_scode_address_cell("sys::PlatformService");
#endif
}

Cell sys_PlatformService_doPlatformId(NATIVE_PARAMETERS) { return nc_scode_address_cell(PLATFORM_ID); }
Cell sys_PlatformService_getPlatVersion(NATIVE_PARAMETERS) { return nc_scode_address_cell(PLAT_BUILD_VERSION); }

Cell sys_Sys_scodeAddr(NATIVE_PARAMETERS) { return nc_scode_address_cell(vm->codeBaseAddr); }

Cell sys_Sys_malloc(NATIVE_PARAMETERS) {
    return nc_scode_address_cell(params[0].ival < 0 ? NULL : nc_scode_allocate((size_t)params[0].ival));
}

Cell sys_Sys_free(NATIVE_PARAMETERS) {
    free(params[0].aval);
    return nullCell;
}

Cell sys_Sys_copy(NATIVE_PARAMETERS) {
    const int32_t length = params[4].ival;
    if (length > 0)
        memmove(nc_scode_bytes(vm, params + 2, length), nc_scode_bytes(vm, params, length), (size_t)length);
    return nullCell;
}

Cell sys_Sys_compareBytes(NATIVE_PARAMETERS) {
    const int32_t length = params[4].ival;
    const int order =
        length > 0 ? memcmp(nc_scode_bytes(vm, params, length), nc_scode_bytes(vm, params + 2, length), (size_t)length)
                   : 0;
    return number((order > 0) - (order < 0));
}

Cell sys_Sys_setBytes(NATIVE_PARAMETERS) {
    const int32_t length = params[3].ival;
    if (length > 0)
        memset(nc_scode_bytes(vm, params + 1, length), params[0].ival, (size_t)length);
    return nullCell;
}

Cell sys_Sys_andBytes(NATIVE_PARAMETERS) {
    const uint8_t mask = (uint8_t)params[0].ival;
    const int32_t length = params[3].ival;
    uint8_t *bytes = nc_scode_bytes(vm, params + 1, length);
    for (int32_t i = 0; i < length; i++)
        bytes[i] &= mask;
    return nullCell;
}

Cell sys_Sys_orBytes(NATIVE_PARAMETERS) {
    const uint8_t mask = (uint8_t)params[0].ival;
    const int32_t length = params[3].ival;
    uint8_t *bytes = nc_scode_bytes(vm, params + 1, length);
    for (int32_t i = 0; i < length; i++)
        bytes[i] |= mask;
    return nullCell;
}

Cell sys_Str_fromBytes(NATIVE_PARAMETERS) { return (Cell){.bits = params[0].bits + (uintptr_t)params[1].ival}; }

/* The kit documents that all these share one buffer. It has room for the largest double. */
static Cell formatted(const char *format, ...) {
    static char text[DBL_MAX_10_EXP + sizeof "-0.000000"];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return nc_scode_address_cell(text);
}

Cell sys_Sys_intStr(NATIVE_PARAMETERS) { return formatted("%ld", (long)params[0].ival); }
Cell sys_Sys_hexStr(NATIVE_PARAMETERS) { return formatted("%lx", (unsigned long)(uint32_t)params[0].ival); }
Cell sys_Sys_longStr(NATIVE_PARAMETERS) { return formatted("%lld", (long long)nc_scode_wide(params)); }
Cell sys_Sys_longHexStr(NATIVE_PARAMETERS) { return formatted("%llx", (unsigned long long)nc_scode_wide(params)); }
Cell sys_Sys_floatStr(NATIVE_PARAMETERS) { return formatted("%f", (double)params[0].fval); }
Cell sys_Sys_doubleStr(NATIVE_PARAMETERS) { return formatted("%f", nc_scode_double(nc_scode_wide(params))); }

Cell sys_Sys_floatToBits(NATIVE_PARAMETERS) { return params[0]; }
Cell sys_Sys_bitsToFloat(NATIVE_PARAMETERS) { return params[0]; }
int64_t sys_Sys_doubleToBits(NATIVE_PARAMETERS) { return (int64_t)nc_scode_wide(params); }
int64_t sys_Sys_bitsToDouble(NATIVE_PARAMETERS) { return (int64_t)nc_scode_wide(params); }

Cell sys_Sys_rand(NATIVE_PARAMETERS) { return number(rand()); }
