/* Other processes. For nanocoat.internal.PosixProcesses, by the conventions of posix.h. */
#ifndef NANOCOAT_POSIX_PROCESSES_H
#define NANOCOAT_POSIX_PROCESSES_H

#include <nanocoat/object.h>

/* Takes two lists of C strings and three descriptors. A zero environment or folder is inherited. */
nc_long nc_process_start(nc_long arguments, nc_long environment, nc_long folder, nc_long streams);
/* Returns the exit code, or 128 plus the signal. */
nc_long nc_process_await_exit(nc_long process, nc_int reaps);
nc_long nc_process_signal(nc_long process, nc_int number);
nc_long nc_process_current(void);
nc_long nc_process_ticks_per_second(void);

#endif
