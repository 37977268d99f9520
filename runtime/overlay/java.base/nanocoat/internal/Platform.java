package nanocoat.internal;

/** What the platform definition says. Unlike other facts, these are known to initialisers that run at merge time. */
public final class Platform {
    private Platform() {}

    @Fact("platform big-endian") public static native boolean isBigEndian();
    @Fact("platform 64-bit") public static native boolean is64Bit();
    /** Without an operating system, and so without files, stack traces and NANOCOAT_OPTIONS. */
    @Fact("platform bare") public static native boolean isBare();
    @Fact("platform zlib") public static native boolean hasZlib();

    /** To or from the byte order of the network. */
    public static short bigEndian(short value) {
        return isBigEndian() ? value : Short.reverseBytes(value);
    }
}
