package nanocoat.internal;

/**
 * The accounts, terminal, time zone and entropy of the machine. runtime/include/nanocoat/posix/host.h documents the
 * functions.
 */
public final class PosixHost {
    public static final int PROCESS_CLOCK = 2, THREAD_CLOCK = 3, BOOT_CLOCK = 7;

    private PosixHost() {}

    @Native("nc_host_account_number")
    public static native long accountNumber(boolean isGroup, long name);
    @Native("nc_host_account_name")
    private static native long accountName(boolean isGroup, int number, long name, int size);
    @Native("nc_host_is_terminal")
    public static native boolean isTerminal(int descriptor);
    @Native("nc_host_set_echo")
    public static native long setEcho(boolean isOn);
    @Native("nc_host_zone_offset")
    public static native int zoneOffset();
    @Native("nc_host_clock")
    public static native long clock(int clock);

    @Native("nc_host_random")
    public static native long random(long buffer, int size);

    /** Null if there is no such user or group. */
    public static byte[] accountName(boolean isGroup, int number) {
        byte[] name = new byte[256];
        if (accountName(isGroup, number, Posix.address(name), name.length) < 0) return null;
        return Memory.bytesOfCString(Posix.address(name));
    }
}
