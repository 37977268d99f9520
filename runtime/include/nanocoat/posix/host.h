/* The accounts, terminal, time zone and entropy of the machine. For nanocoat.internal.PosixHost, by the conventions of
 * posix.h. */
#ifndef NANOCOAT_POSIX_HOST_H
#define NANOCOAT_POSIX_HOST_H

#include <nanocoat/object.h>

nc_long nc_host_account_number(nc_int is_group, nc_long name);
nc_long nc_host_account_name(nc_int is_group, nc_int number, nc_long name, nc_int size);
nc_int nc_host_is_terminal(nc_int descriptor);
/* For standard input. Returns whether it was on. */
nc_long nc_host_set_echo(nc_int is_on);
/* In seconds east of Greenwich. */
nc_int nc_host_zone_offset(void);
/* Reads one of the clocks of clock_gettime, in nanoseconds. */
nc_long nc_host_clock(nc_int clock);
/* Returns how many bytes it has filled. */
nc_long nc_host_random(nc_long buffer, nc_int size);

#endif
