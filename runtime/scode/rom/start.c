/* Runs the VM on a Java thread, so that its natives can be Java's. */
#include <nanocoat/entry.h>
#include <nanocoat/natives.h>

#include <stdio.h>

/* Our launcher. For a platform with its own bootstrap code, scode.cmake makes this name that code's main function. */
int nc_scode_launch(int argc, char **argv);

nc_int nc_scode_run(nc_int count, nc_long words) {
    NC_SPILL_REGISTERS();
    nc_leave_java();
    const int status = nc_scode_launch(count, (char **)(uintptr_t)words);
    fflush(stdout);
    nc_enter_java();
    return status;
}
