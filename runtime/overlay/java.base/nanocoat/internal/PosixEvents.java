package nanocoat.internal;

/**
 * Waiting for descriptors and for changes to folders. runtime/include/nanocoat/posix/events.h documents the functions.
 */
public final class PosixEvents {
    public static final short POLLIN = 1, POLLOUT = 4, POLLERR = 8, POLLHUP = 16, POLLNVAL = 32;

    private PosixEvents() {}

    @Native("nc_events_poll")
    public static native long poll(long entries, int count, int millis);
    @Native("nc_events_open_set")
    public static native long openSet();
    @Native("nc_events_change_set")
    public static native long changeSet(int set, int operation, int descriptor, int events);
    @Native("nc_events_await_set")
    public static native long awaitSet(int set, long events, int count, int millis);
    @Native("nc_events_event_size")
    public static native int eventSize();
    @Native("nc_events_event_data_offset")
    public static native int eventDataOffset();
    @Native("nc_events_open_counter")
    public static native long openCounter();
    @Native("nc_events_open_watcher")
    public static native long openWatcher();
    @Native("nc_events_watch")
    public static native long watch(int watcher, long path, int mask);
    @Native("nc_events_unwatch")
    public static native long unwatch(int watcher, int watch);

    /** Returns the events that have come, which are none after the time-out or a signal. Or a negated errno. */
    public static long await(int descriptor, int events, long millis) {
        int[] entry = {descriptor, events};
        long result = poll(Posix.address(entry), 1, (int) Math.max(-1, Math.min(millis, Integer.MAX_VALUE)));
        return result < 0 && result != -Posix.EINTR ? result : entry[1] >>> Short.SIZE;
    }
}
