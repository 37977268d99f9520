/* The way from C into Java, for the functions that the merger writes for a ROM's entries. */
#ifndef NANOCOAT_ENTRY_H
#define NANOCOAT_ENTRY_H

#include <nanocoat/fragment.h>

#if NC_BARE
#include "../../core/system.h"
/* Threads take turns, so the collector never waits for one. */
#define nc_begin_blocking() ((void)0)
#define nc_end_blocking() ((void)0)
#else
#include "../../core/threads.h"
#endif

/* Whether this is a Java thread that has called out to C. Other threads may collect until it enters Java again. */
extern _Thread_local bool nc_may_enter_java;

NC_INLINE void nc_leave_java(void) {
    nc_may_enter_java = true;
    nc_begin_blocking();
}

NC_INLINE void nc_enter_java(void) {
    if (!nc_may_enter_java)
        nc_fatal("an entry in Java was called from C code that Java did not call", "");
    nc_end_blocking();
    nc_may_enter_java = false;
}

/* `type` is the class to initialise. If Java throws, `report` gets the exception and the function returns `failure`. */
#define NC_BEGIN_ENTRY(type, report, failure)                                                                          \
    nc_enter_java();                                                                                                   \
    nc_try_frame nc_try = {.frame = {nc_self.frames, NC_NULL}};                                                        \
    nc_self.frames = &nc_try.frame;                                                                                    \
    if (NC_SET_JUMP(nc_try.jump)) {                                                                                    \
        if (!*has_thrown) {                                                                                            \
            *has_thrown = true;                                                                                        \
            report(NC_CAUGHT());                                                                                       \
        }                                                                                                              \
        NC_END_ENTRY();                                                                                                \
        return failure;                                                                                                \
    }                                                                                                                  \
    nc_initialize(type)
#define NC_END_ENTRY() (NC_END_TRY(), nc_leave_java())

#endif
