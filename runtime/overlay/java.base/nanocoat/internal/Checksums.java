package nanocoat.internal;

/** CRC-32 and Adler-32 of raw memory. Only zlib's streams make a platform that may lack it depend on it. */
public final class Checksums {
    private static final int CRC_POLYNOMIAL = 0xedb88320;
    private static final int FOLDED_BLOCK = 64;
    private static final int SHORTEST_FOLDED = 512;
    private static final int ADLER_MODULUS = 65521;
    private static final int[] CRC_OF_BYTE = new int[256];

    static {
        for (int value = 0; value < CRC_OF_BYTE.length; value++) {
            int crc = value;
            for (int bit = 0; bit < Byte.SIZE; bit++) crc = crc >>> 1 ^ -(crc & 1) & CRC_POLYNOMIAL;
            CRC_OF_BYTE[value] = crc;
        }
    }

    private Checksums() {}

    public static int crc(int sum, long bytes, int size) {
        long folded = Bulk.isOn() && size >= SHORTEST_FOLDED ? Crypto.crc32(sum, bytes, size & -FOLDED_BLOCK) : -1;
        if (folded >= 0) return crc((int) folded, bytes + (size & -FOLDED_BLOCK), size % FOLDED_BLOCK);
        if (Platform.hasZlib()) return Zlib.checksum(false, sum, bytes, size);
        int crc = ~sum;
        for (int i = 0; i < size; i++) crc = crc >>> 8 ^ CRC_OF_BYTE[(crc ^ Memory.getByte(null, bytes + i)) & 0xff];
        return ~crc;
    }

    public static int adler(int sum, long bytes, int size) {
        if (Platform.hasZlib()) return Zlib.checksum(true, sum, bytes, size);
        int low = sum & 0xffff;
        int high = sum >>> 16;
        for (int i = 0; i < size; i++) {
            low = (low + (Memory.getByte(null, bytes + i) & 0xff)) % ADLER_MODULUS;
            high = (high + low) % ADLER_MODULUS;
        }
        return high << 16 | low;
    }
}
