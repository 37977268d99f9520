import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import nanocoat.ScodeNative;
import org.tukaani.xz.check.CRC64;

/** The natives of the kit sampleChecksum, on XZ for Java. */
final class Checksum {
    private Checksum() {}

    @ScodeNative("sampleChecksum::Checksum.crc64")
    static long crc64(String text) {
        CRC64 check = new CRC64();
        check.update(text.getBytes(StandardCharsets.UTF_8));
        return ByteBuffer.wrap(check.finish()).order(ByteOrder.LITTLE_ENDIAN).getLong();
    }

    @ScodeNative("sampleChecksum::Checksum.hex")
    static String hex(long value) {
        return HexFormat.of().toHexDigits(value);
    }
}
