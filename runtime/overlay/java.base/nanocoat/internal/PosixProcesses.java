package nanocoat.internal;

/** Other processes. runtime/include/nanocoat/posix/processes.h documents the functions. */
public final class PosixProcesses {
    public static final int SIGKILL = 9, SIGTERM = 15;

    private PosixProcesses() {}

    @Native("nc_process_start")
    public static native long start(long arguments, long environment, long folder, long streams);
    @Native("nc_process_await_exit")
    public static native long awaitExit(long process, boolean reaps);
    @Native("nc_process_signal")
    public static native long signal(long process, int number);
    @Native("nc_process_current")
    public static native long current();
    @Native("nc_process_ticks_per_second")
    public static native long ticksPerSecond();
}
