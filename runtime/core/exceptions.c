/* Throwing, and the raw side of stack traces. */
#include "threads.h"

#include <nanocoat/natives.h>

void nc_throw(nc_ref exception) {
    /* A loop that goes round by throwing has no poll of its own. */
    if (atomic_load_explicit(&nc_stop_requested, memory_order_relaxed))
        nc_safepoint();
    for (nc_frame *frame = nc_self.frames; frame; frame = nc_self.frames) {
        if (!frame->monitor && ((nc_try_frame *)frame)->region >= 0) {
            nc_self.thrown = exception;
            NC_LONG_JUMP(((nc_try_frame *)frame)->jump);
        }
        nc_self.frames = frame->outer;
        if (frame->monitor)
            nc_monitor_exit(frame->monitor);
    }
    nc_fatal("an exception left the outermost Java method", "");
}

#if NC_HAS_TRACES

/* What NC_MARK_SITE records, in order of address. */
typedef struct site_mark {
    int32_t relative_address;
    int32_t site;
} site_mark;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for the bounds of a section. */
extern const char __start_nc_java[], __stop_nc_java[];
extern const site_mark __start_nc_sites[], __stop_nc_sites[];
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct machine_frame {
    const struct machine_frame *caller;
    const char *return_address;
} machine_frame;

nc_ref nc_capture_trace(void) {
    enum { DEEPEST = 1040 };
    nc_int addresses[DEEPEST];
    nc_int count = 0;
    const machine_frame *frame = (const machine_frame *)NC_STACK_POINTER();
    while (count < DEEPEST && (uintptr_t)frame < nc_os_self->stack_top) {
        if (frame->return_address >= __start_nc_java && frame->return_address <= __stop_nc_java)
            addresses[count++] = (nc_int)(frame->return_address - __start_nc_java);
        if (frame->caller <= frame)
            break;
        frame = frame->caller;
    }
    return nc_new_filled_array(NC_TYPE_INT, count, addresses);
}

nc_int nc_site_of_address(nc_int address) {
    const site_mark *low = __start_nc_sites;
    for (const site_mark *high = __stop_nc_sites - 1; low < high;) {
        const site_mark *middle = low + (high - low) / 2;
        if ((uintptr_t)middle + (uintptr_t)middle->relative_address < (uintptr_t)(__start_nc_java + address))
            low = middle + 1;
        else
            high = middle;
    }
    return low->site;
}

#else

nc_ref nc_capture_trace(void) { return nc_new_array(NC_TYPE_INT, 0); }

nc_int nc_site_of_address(nc_int address) { return address; }

#endif
