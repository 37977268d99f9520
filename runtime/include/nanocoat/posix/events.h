/* Waiting for descriptors and for changes to folders. For nanocoat.internal.PosixEvents, by the conventions of posix.h.
 */
#ifndef NANOCOAT_POSIX_EVENTS_H
#define NANOCOAT_POSIX_EVENTS_H

#include <nanocoat/object.h>

nc_long nc_events_poll(nc_long entries, nc_int count, nc_int millis);
nc_long nc_events_open_set(void);
nc_long nc_events_change_set(nc_int set, nc_int operation, nc_int descriptor, nc_int events);
nc_long nc_events_await_set(nc_int set, nc_long events, nc_int count, nc_int millis);
/* The layout of an epoll_event depends on the processor. */
nc_int nc_events_event_size(void);
nc_int nc_events_event_data_offset(void);
nc_long nc_events_open_counter(void);
nc_long nc_events_open_watcher(void);
nc_long nc_events_watch(nc_int watcher, nc_long path, nc_int mask);
nc_long nc_events_unwatch(nc_int watcher, nc_int watch);

#endif
