/* What natives can use on every platform. */
#ifndef NANOCOAT_NATIVES_PORTABLE_H
#define NANOCOAT_NATIVES_PORTABLE_H

#include <nanocoat/object.h>

#if NC_BARE
#define NC_BLOCKING(pinned, statement) statement
#else
#include "../core/threads.h"
#endif

/* A parameter that may point into a Java array. Being volatile, it lies on the stack, where the collector sees it. */
typedef const volatile nc_long nc_pinned_address;

static inline void *nc_pointer(nc_long address) { return (void *)(uintptr_t)address; }

#endif
