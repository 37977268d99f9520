/* Throwing, and the raw side of stack traces. */
#include "system.h"

#include <nanocoat/natives.h>

NC_NOINLINE uintptr_t nc_stack_pointer(void) {
    volatile char here = 0;
    volatile uintptr_t address = (uintptr_t)&here;
    return address; /* NOLINT(clang-analyzer-core.StackAddressEscape): it is only compared. */
}

void nc_throw(nc_ref exception) {
    /* A loop that goes round by throwing has no poll of its own. */
    if (NC_SAFEPOINT_IS_DUE())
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
#include "threads.h"

/* What NC_MARK_SITE records, in order of address. */
typedef struct site_mark {
    int32_t relative_address;
    int32_t site;
} site_mark;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for the bounds of a section. */
extern const char __start_nc_java[], __stop_nc_java[];
extern const site_mark __start_nc_sites[], __stop_nc_sites[];
/* NOLINTEND(bugprone-reserved-identifier) */

nc_ref nc_capture_trace(void) {
    enum { DEEPEST = 1040 };
    nc_int addresses[DEEPEST];
    nc_int count = 0;
    void *const *frame = (void *const *)NC_STACK_POINTER();
    while (count < DEEPEST && (uintptr_t)frame < nc_os_self->stack_top) {
        const char *address = NC_RETURN_ADDRESS(frame);
        if (address >= __start_nc_java && address <= __stop_nc_java)
            addresses[count++] = (nc_int)(address - __start_nc_java);
        if ((uintptr_t)NC_CALLER_FRAME(frame) <= (uintptr_t)frame)
            break;
        frame = NC_CALLER_FRAME(frame);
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
