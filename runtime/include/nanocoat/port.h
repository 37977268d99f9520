/* What the runtime assumes of the platform: a 64-bit, little-endian POSIX system. */
#ifndef NANOCOAT_PORT_H
#define NANOCOAT_PORT_H

#include <stdint.h>

#if UINTPTR_MAX != UINT64_MAX || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
#error "This ROM was laid out for a 64-bit, little-endian platform."
#endif

/* The heap lies between these addresses, so a reference shrinks to 32 bits by a shift alone. The space is free in
 * both fixed and position-independent programs, and small numbers on a stack never look like references. */
#define NC_HEAP_START (UINT64_C(1) << 32)
#define NC_HEAP_END (UINT64_C(1) << 35)
#define NC_SLOT_SHIFT 3

#endif
