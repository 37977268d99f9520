package nanocoat.internal;

/** Other processes. runtime/include/nanocoat/posix/processes.h documents the functions. */
public final class PosixProcesses {
    public static final int SIGKILL = 9, SIGTERM = 15;

    private static final String PART = "posix/processes";

    private PosixProcesses() {}

    @Native(value = "nc_process_start", part = PART)
    public static native long start(long arguments, long environment, long folder, long streams);
    @Native(value = "nc_process_await_exit", part = PART)
    public static native long awaitExit(long process, boolean reaps);
    @Native(value = "nc_process_signal", part = PART)
    public static native long signal(long process, int number);
    @Native(value = "nc_process_current", part = PART)
    public static native long current();
    @Native(value = "nc_process_ticks_per_second", part = PART)
    public static native long ticksPerSecond();
}
