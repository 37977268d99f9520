/* The clock of sys::Sys without an operating system. It is the Java runtime's, so the firmware has a turn while scode
 * sleeps. Firmware that starts the VM by itself defines these two among its platform's sources. */
#include "../native.h"

#include <nanocoat/machine.h>
#include <nanocoat/natives.h>

#include "../../../core/bare/tasks.h"

int64_t sys_Sys_ticks(NATIVE_PARAMETERS) { return nc_host->clock(); }

Cell sys_Sys_sleep(NATIVE_PARAMETERS) {
    const int64_t duration = (int64_t)nc_scode_get_64(params);
    nc_thread_sleep(duration > 0 ? duration : 0);
    return nullCell;
}

/* The C library does not say. */
int64_t sys_PlatformService_getNativeMemAvailable(NATIVE_PARAMETERS) { return 0; }
