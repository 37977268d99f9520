package nanocoat.internal;

/** Hands signals to a Java thread. runtime/include/nanocoat/posix/signals.h documents the functions. */
public final class PosixSignals {
    public static final int IGNORE = 1, CATCH = 2;

    private PosixSignals() {}

    @Native("nc_signal_prepare")
    public static native void prepare();
    @Native("nc_signal_action")
    public static native long action(int number);
    @Native("nc_signal_set_action")
    public static native long setAction(int number, int kind);
    @Native("nc_signal_await")
    public static native int await();
    @Native("nc_signal_raise")
    public static native void raise(int number);
}
