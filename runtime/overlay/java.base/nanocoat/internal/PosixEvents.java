package nanocoat.internal;

/**
 * Waiting for descriptors and for changes to folders. runtime/include/nanocoat/posix/events.h documents the functions.
 */
public final class PosixEvents {
    public static final short POLLIN = 1, POLLOUT = 4, POLLERR = 8, POLLHUP = 16, POLLNVAL = 32;

    private static final String PART = "posix/events";

    private PosixEvents() {}

    @Native(value = "nc_events_poll", part = PART)
    public static native long poll(long entries, int count, int millis);
    @Native(value = "nc_events_open_set", part = PART)
    public static native long openSet();
    @Native(value = "nc_events_change_set", part = PART)
    public static native long changeSet(int set, int operation, int descriptor, int events);
    @Native(value = "nc_events_await_set", part = PART)
    public static native long awaitSet(int set, long events, int count, int millis);
    @Native(value = "nc_events_event_size", part = PART)
    public static native int eventSize();
    @Native(value = "nc_events_event_data_offset", part = PART)
    public static native int eventDataOffset();
    @Native(value = "nc_events_open_counter", part = PART)
    public static native long openCounter();
    @Native(value = "nc_events_open_watcher", part = PART)
    public static native long openWatcher();
    @Native(value = "nc_events_watch", part = PART)
    public static native long watch(int watcher, long path, int mask);
    @Native(value = "nc_events_unwatch", part = PART)
    public static native long unwatch(int watcher, int watch);

    /** Returns the events that have come, which are none after the time-out or a signal. Or a negated errno. */
    public static long await(int descriptor, int events, long millis) {
        int[] entry = {descriptor, events};
        long result = poll(Posix.address(entry), 1, (int) Math.max(-1, Math.min(millis, Integer.MAX_VALUE)));
        return result < 0 && result != -Posix.EINTR ? result : entry[1] >>> Short.SIZE;
    }
}
