/* Throwing, and the raw side of stack traces. */
#include "system.h"

#include <nanocoat/natives.h>

NC_NOINLINE uintptr_t nc_stack_pointer(void) {
    volatile char here = 0;
    volatile uintptr_t address = (uintptr_t)&here;
    return address; /* It is only compared. */
}

void nc_throw(nc_ref exception) {
    /* A loop that goes round by throwing has no poll of its own. */
    if (NC_SAFEPOINT_IS_DUE())
        nc_safepoint();
    for (nc_frame *frame = nc_self.frames; frame; frame = nc_self.frames) {
        if (!frame->monitor && ((nc_try_frame *)frame)->region >= 0) {
            nc_self.thrown = exception;
            NC_ANNOUNCE_JUMP(((nc_try_frame *)frame)->jump);
            NC_LONG_JUMP(((nc_try_frame *)frame)->jump);
        }
        nc_self.frames = frame->outer;
        if (frame->monitor)
            nc_monitor_exit(frame->monitor);
    }
    nc_fatal("an exception left the outermost Java method", "");
}

NC_NOINLINE void nc_clear_dead_frames(void) {
    volatile uintptr_t below[1024];
    for (size_t i = 0; i < sizeof below / sizeof *below; i++)
        below[i] = 0;
}

#if NC_HAS_TRACES
#include "threads.h"

/* A run of what NC_MARK_SITE records. They are in order of address, and each field counts from itself. */
typedef struct nc_site_run {
    int32_t first_address;
    int32_t marks;
} site_run;

NC_DECLARE_CODE
static const nc_code own_code = NC_THIS_CODE;

nc_ref nc_capture_trace(void) {
    enum { DEEPEST = 1040 };
    nc_int addresses[DEEPEST];
    nc_int count = 0;
    void *const *frame = (void *const *)NC_STACK_POINTER();
    while (count < DEEPEST && (uintptr_t)frame < nc_os_self->stack_top) {
        const char *address = NC_RETURN_ADDRESS(frame);
        if (address >= own_code.start && address <= own_code.end)
            addresses[count++] = (nc_int)(address - own_code.start);
#if NC_OPEN
        else if ((addresses[count] = nc_position_in_module(address)) != 0)
            count++;
#endif
        if ((uintptr_t)NC_CALLER_FRAME(frame) <= (uintptr_t)frame)
            break;
        frame = NC_CALLER_FRAME(frame);
    }
    return nc_new_filled_array(NC_TYPE_INT, count, addresses);
}

static uintptr_t place_of(const int32_t *distance) { return (uintptr_t)distance + (uintptr_t)*distance; }

static uint32_t read_step(uintptr_t *place, bool is_signed) {
    uint64_t bits = 0;
    int count = 0;
    for (uint8_t byte = 0x80; byte & 0x80; count += 7) {
        byte = *(const uint8_t *)(*place)++;
        bits |= (uint64_t)(byte & 0x7f) << count;
    }
    return (uint32_t)(is_signed && bits >> (count - 1) ? bits - (UINT64_C(1) << count) : bits);
}

/* The site is that of the first mark at or after the address. */
nc_int nc_site_of_address(nc_int address) {
#if NC_OPEN
    const nc_code *code = &nc_part_at(address)->code;
    address -= nc_base_of_position(address);
#else
    const nc_code *code = &own_code;
#endif
    const uintptr_t wanted = (uintptr_t)(code->start + address);
    const site_run *run = code->runs;
    for (const site_run *end = code->runs_end; end - run > 1;) {
        const site_run *middle = run + (end - run) / 2;
        if (place_of(&middle->first_address) < wanted)
            run = middle;
        else
            end = middle;
    }
    uint32_t site = 0;
    for (; run < code->runs_end; run++) {
        const uintptr_t end = run + 1 < code->runs_end ? place_of(&run[1].marks) : (uintptr_t)code->sites_end;
        uintptr_t marked = place_of(&run->first_address);
        site = 0;
        for (uintptr_t place = place_of(&run->marks); place < end;) {
            marked += read_step(&place, false);
            site += read_step(&place, true);
            if (marked >= wanted)
                return (nc_int)site;
        }
    }
    return (nc_int)site;
}

#else

nc_ref nc_capture_trace(void) { return nc_new_array(NC_TYPE_INT, 0); }

nc_int nc_site_of_address(nc_int address) { return address; }

#endif
