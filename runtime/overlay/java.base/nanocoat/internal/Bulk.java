package nanocoat.internal;

/**
 * Loops over text, in C that the compiler vectorises. Each declines what is out of bounds, and the JDK's own code
 * then does the job or throws. runtime/include/nanocoat/intrinsics.h documents them.
 */
public final class Bulk {
    private Bulk() {}

    /** Off where size counts for more than speed, and in initialisers that run at merge time. */
    @Fact("intrinsics") public static native boolean isOn();

    @Native("nc_widen")
    public static native boolean widen(byte[] from, int fromIndex, Object to, int toIndex, int count);
    @Native("nc_narrow")
    public static native int narrow(Object from, int fromIndex, byte[] to, int toIndex, int count, int highest);
    @Native("nc_count_ascii") public static native int countAscii(byte[] bytes, int index, int count);
    @Native("nc_mismatch") public static native int mismatch(byte[] a, byte[] b, int count);
    @Native("nc_find_bytes") public static native int find(byte[] text, int index, int end, byte[] word, int length);
}
