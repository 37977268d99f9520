/* What the thin wrappers around system calls have in common. */
#ifndef NANOCOAT_POSIX_CALLS_H
#define NANOCOAT_POSIX_CALLS_H

#include "../portable.h"

#include <errno.h>

static inline nc_long nc_or_errno(nc_long result) { return result < 0 ? -errno : result; }

/* Returns the result of a call that may block, or its negated errno. */
#define NC_RETURN_INTERRUPTIBLE(call)                                                                                  \
    do {                                                                                                               \
        nc_long nc_result = 0;                                                                                         \
        NC_BLOCKING(0, nc_result = (call));                                                                            \
        return nc_or_errno(nc_result);                                                                                 \
    } while (0)

/* The same, but starts again after a signal. */
#define NC_RETURN_RESTARTING(call)                                                                                     \
    do {                                                                                                               \
        nc_long nc_result = 0;                                                                                         \
        do                                                                                                             \
            NC_BLOCKING(0, nc_result = (call));                                                                        \
        while (nc_result < 0 && errno == EINTR);                                                                       \
        return nc_or_errno(nc_result);                                                                                 \
    } while (0)

#endif
