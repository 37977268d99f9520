package nanocoat.internal;

/** Hands signals to a Java thread. runtime/include/nanocoat/posix/signals.h documents the functions. */
public final class PosixSignals {
    public static final int IGNORE = 1, CATCH = 2;

    private static final String PART = "posix/signals";

    private PosixSignals() {}

    @Native(value = "nc_signal_prepare", part = PART)
    public static native void prepare();
    @Native(value = "nc_signal_action", part = PART)
    public static native long action(int number);
    @Native(value = "nc_signal_set_action", part = PART)
    public static native long setAction(int number, int kind);
    @Native(value = "nc_signal_await", part = PART)
    public static native int await();
    @Native(value = "nc_signal_raise", part = PART)
    public static native void raise(int number);
}
