/* The operating system, for the overlay's nanocoat.internal.Posix. A failure is a negated errno. Buffers and C strings
 * are addresses, which may lie inside Java arrays. */
#ifndef NANOCOAT_POSIX_H
#define NANOCOAT_POSIX_H

#include <nanocoat/object.h>

/* Every platform has these. Without an operating system, the only descriptors are those of the console. */

nc_long nc_posix_read(nc_int descriptor, nc_long buffer, nc_long size);
nc_long nc_posix_write(nc_int descriptor, nc_long buffer, nc_long size);
nc_long nc_posix_error_text(nc_int error);
nc_long nc_posix_nanoseconds(nc_int since_epoch);
nc_int nc_posix_processors(void);
nc_long nc_posix_environment(nc_int index);
/* The working folder, the user's name and home, and the system's name, release and machine. Zero if unknown. */
nc_long nc_posix_system_text(nc_int which);
void nc_posix_exit(nc_int status);

#endif
