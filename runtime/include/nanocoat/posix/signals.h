/* Hands signals to a Java thread. For nanocoat.internal.PosixSignals, by the conventions of posix.h. */
#ifndef NANOCOAT_POSIX_SIGNALS_H
#define NANOCOAT_POSIX_SIGNALS_H

#include <nanocoat/object.h>

/* Once, before any is caught. */
void nc_signal_prepare(void);
/* 0 for the default action, 1 to ignore, 2 to catch. */
nc_long nc_signal_action(nc_int number);
nc_long nc_signal_set_action(nc_int number, nc_int kind);
/* Returns the number of the next one caught. */
nc_int nc_signal_await(void);
void nc_signal_raise(nc_int number);

#endif
