/* Waiting for descriptors and for changes to folders. */
#include "calls.h"

#include <nanocoat/posix/events.h>

#include <poll.h>
#include <stddef.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>

nc_long nc_events_poll(nc_pinned_address entries, nc_int count, nc_int millis) {
    NC_RETURN_INTERRUPTIBLE(poll(nc_pointer(entries), (nfds_t)count, millis));
}

nc_long nc_events_open_set(void) { return nc_or_errno(epoll_create1(EPOLL_CLOEXEC)); }

nc_long nc_events_change_set(nc_int set, nc_int operation, nc_int descriptor, nc_int events) {
    struct epoll_event event = {.events = (uint32_t)events, .data.fd = descriptor};
    return nc_or_errno(epoll_ctl(set, operation, descriptor, &event));
}

nc_long nc_events_await_set(nc_int set, nc_long events, nc_int count, nc_int millis) {
    NC_RETURN_INTERRUPTIBLE(epoll_wait(set, nc_pointer(events), count, millis));
}

nc_int nc_events_event_size(void) { return sizeof(struct epoll_event); }

nc_int nc_events_event_data_offset(void) { return offsetof(struct epoll_event, data); }

nc_long nc_events_open_counter(void) { return nc_or_errno(eventfd(0, EFD_CLOEXEC)); }

nc_long nc_events_open_watcher(void) { return nc_or_errno(inotify_init1(IN_CLOEXEC)); }

nc_long nc_events_watch(nc_int watcher, nc_pinned_address path, nc_int mask) {
    NC_RETURN_RESTARTING(inotify_add_watch(watcher, nc_pointer(path), (uint32_t)mask));
}

nc_long nc_events_unwatch(nc_int watcher, nc_int watch) { return nc_or_errno(inotify_rm_watch(watcher, watch)); }
