package nanocoat.internal;

/**
 * Compression and checksums, by zlib, whose own codes report failures. runtime/include/nanocoat/zlib.h documents the
 * functions.
 */
public final class Zlib {
    public static final int OK = 0, STREAM_END = 1, NEED_DICT = 2, STREAM_ERROR = -2, DATA_ERROR = -3, MEM_ERROR = -4;
    public static final int BUF_ERROR = -5, SYNC_FLUSH = 2;

    private Zlib() {}

    @Native("nc_zlib_checksum")
    public static native int checksum(boolean isAdler, int sum, long bytes, int size);
    @Native("nc_zlib_start")
    public static native long start(boolean deflates, int level, int strategy, boolean isRaw);
    @Native("nc_zlib_step")
    public static native int step(
            boolean deflates, long stream, long input, int inputSize, long output, int outputSize, int flush);
    @Native("nc_zlib_set_level")
    public static native int setLevel(
            long stream, long input, int inputSize, long output, int outputSize, int level, int strategy);
    @Native("nc_zlib_input_left")
    public static native int inputLeft(long stream);
    @Native("nc_zlib_output_left")
    public static native int outputLeft(long stream);
    @Native("nc_zlib_adler")
    public static native int adler(long stream);
    @Native("nc_zlib_message")
    private static native long messageAddress(long stream);
    @Native("nc_zlib_set_dictionary")
    public static native int setDictionary(boolean deflates, long stream, long bytes, int size);
    @Native("nc_zlib_reset")
    public static native int reset(boolean deflates, long stream);
    @Native("nc_zlib_end")
    public static native void end(boolean deflates, long stream);

    /** About the last failure. It may be null. */
    public static String message(long stream) {
        long address = messageAddress(stream);
        return address == 0 ? null : Memory.cString(address);
    }
}
