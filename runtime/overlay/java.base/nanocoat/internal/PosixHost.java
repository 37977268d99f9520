package nanocoat.internal;

/**
 * The accounts, terminal, time zone and entropy of the machine. runtime/include/nanocoat/posix/host.h documents the
 * functions.
 */
public final class PosixHost {
    public static final int PROCESS_CLOCK = 2, THREAD_CLOCK = 3, BOOT_CLOCK = 7;
    private static final String PART = "posix/host";

    private PosixHost() {}

    @Native(value = "nc_host_account_number", part = PART)
    public static native long accountNumber(boolean isGroup, long name);
    @Native(value = "nc_host_account_name", part = PART)
    private static native long accountName(boolean isGroup, int number, long name, int size);
    @Native(value = "nc_host_is_terminal", part = PART)
    public static native boolean isTerminal(int descriptor);
    @Native(value = "nc_host_set_echo", part = PART)
    public static native long setEcho(boolean isOn);
    @Native(value = "nc_host_zone_offset", part = PART)
    public static native int zoneOffset();
    @Native(value = "nc_host_clock", part = PART)
    public static native long clock(int clock);

    @Native(value = "nc_host_random", part = PART)
    public static native long random(long buffer, int size);

    /** Null if there is no such user or group. */
    public static byte[] accountName(boolean isGroup, int number) {
        byte[] name = new byte[256];
        if (accountName(isGroup, number, Posix.address(name), name.length) < 0) return null;
        return Memory.bytesOfCString(Posix.address(name));
    }
}
