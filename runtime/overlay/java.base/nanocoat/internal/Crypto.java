package nanocoat.internal;

/**
 * The CPU's own instructions for digests, ciphers and checksums. Each declines if the CPU that runs the program lacks
 * them. runtime/include/nanocoat/intrinsics.h documents them.
 */
public final class Crypto {
    private Crypto() {}

    @Native("nc_sha1") public static native boolean sha1(int[] state, byte[] bytes, int index);
    @Native("nc_sha256") public static native boolean sha256(int[] state, int[] constants, byte[] bytes, int index);
    @Native("nc_aes")
    public static native boolean aes(boolean decrypts, int[] keys, byte[] from, int fromIndex, byte[] to, int toIndex);
    @Native("nc_ghash")
    public static native boolean ghash(long[] state, long[] key, byte[] bytes, int index, int blocks);
    @Native("nc_crc32") public static native long crc32(int sum, long bytes, int size);
}
