/* The console, the clocks and the end of the program, from the firmware's nc_machine. */
#include "../../core/bare/tasks.h"
#include "../portable.h"

#include <nanocoat/posix.h>

/* The one failure, as Linux numbers it. */
enum { BAD_DESCRIPTOR = 9 };

typedef struct input {
    char *bytes;
    size_t capacity;
    ptrdiff_t count;
} input;

static bool takes_input(nc_task *task) {
    input *request = task->subject;
    request->count = nc_host->read ? nc_host->read(request->bytes, request->capacity) : 0;
    return request->count != NC_NO_INPUT_YET;
}

nc_long nc_posix_read(nc_int descriptor, nc_long buffer, nc_long size) {
    if (descriptor != 0)
        return -BAD_DESCRIPTOR;
    input request = {nc_pointer(buffer), (size_t)size, 0};
    nc_running->subject = &request;
    nc_wait_until(takes_input, NC_RUNNABLE, -1);
    nc_running->subject = NULL;
    return request.count;
}

nc_long nc_posix_write(nc_int descriptor, nc_long buffer, nc_long size) {
    if (descriptor == 0)
        return -BAD_DESCRIPTOR;
    if (nc_host->write)
        nc_host->write(descriptor, nc_pointer(buffer), (size_t)size);
    return size;
}

nc_long nc_posix_error_text(nc_int error) {
    (void)error;
    return (nc_long)(uintptr_t) "Bad file descriptor";
}

nc_long nc_posix_nanoseconds(nc_int since_epoch) { return nc_host->clock() + (since_epoch ? nc_host->clock_start : 0); }

nc_int nc_posix_processors(void) { return 1; }

nc_long nc_posix_environment(nc_int index) {
    (void)index;
    return 0;
}

/* Only the working folder is known, as the class library needs one. */
nc_long nc_posix_system_text(nc_int which) { return which == 0 ? (nc_long)(uintptr_t) "/" : 0; }

void nc_posix_exit(nc_int status) { nc_exit(status); }
