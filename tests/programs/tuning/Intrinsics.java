import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32;

/** The word-wide and vector forms of text, number and digest loops, at every length around their steps. */
public class Intrinsics {
    static final Random RANDOM = new Random(7);

    static String text(int length, char odd) {
        char[] units = new char[length];
        for (int i = 0; i < length; i++) units[i] = (char) ('a' + RANDOM.nextInt(3));
        if (length > 0) units[RANDOM.nextInt(length)] = odd;
        return new String(units);
    }

    static long texts(int length, char odd) {
        String text = text(length, odd);
        int cut = RANDOM.nextInt(length + 1);
        String other = text.substring(0, cut) + text(length - cut, 'b');
        String word = text.substring(cut, Math.min(length, cut + 1 + RANDOM.nextInt(9)));
        char[] units = new char[length + 3];
        text.getChars(cut, length, units, 2);
        ByteBuffer encoded = ByteBuffer.allocate(length + 1);
        StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text.toCharArray()), encoded, true);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return Arrays.hashCode(new int[] {text.hashCode(), text.compareTo(other), other.compareTo(text + '\0'),
                text.compareTo(text.substring(0, cut)), text.equals(other) ? 1 : 0,
                text.equals(new String(bytes, StandardCharsets.UTF_8)) ? 1 : 0, text.indexOf(word),
                other.indexOf(word, cut / 2), text.indexOf("abcd"), new StringBuilder(other).indexOf(word),
                Arrays.hashCode(units), (text + '\u20ac').hashCode(), Arrays.hashCode(encoded.array()),
                StandardCharsets.UTF_8.decode(ByteBuffer.wrap(bytes)).hashCode()});
    }

    static BigInteger number(int bits) {
        return RANDOM.nextInt(4) == 0 ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE)
                                      : new BigInteger(bits, RANDOM);
    }

    static long numbers(int bits) {
        BigInteger a = number(bits);
        BigInteger modulus = number(bits + 1).setBit(0);
        return Arrays.asList(a.multiply(number(1 + RANDOM.nextInt(2 * bits))), a.multiply(a), a.pow(3),
                a.modPow(number(40), modulus), modulus.subtract(BigInteger.ONE).modPow(number(20), modulus)).hashCode();
    }

    static long sums(int length) throws Exception {
        byte[] bytes = new byte[length + 5];
        RANDOM.nextBytes(bytes);
        MessageDigest[] digests = {MessageDigest.getInstance("SHA-1"), MessageDigest.getInstance("SHA-224"),
                MessageDigest.getInstance("SHA-256")};
        CRC32 crc = new CRC32();
        crc.update(length);
        crc.update(bytes, 3, length);
        long sum = crc.getValue();
        for (MessageDigest digest : digests) {
            digest.update(bytes, 3, length);
            sum = sum * 31 + Arrays.hashCode(digest.digest());
        }
        return sum;
    }

    public static void main(String[] arguments) throws Exception {
        for (int length = 0; length < 1400; length += 1 + length / 140 * 12) {
            for (char odd : "c\0\u00e9\u0100".toCharArray()) System.out.print(texts(length, odd) + " ");
            System.out.println(numbers(1 + length * 13) + " " + sums(length));
        }
    }
}
