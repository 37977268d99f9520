package nanocoat.internal;

import java.nio.charset.Charset;
import sun.nio.cs.UTF_8;

/** Strings to bytes and back, without the class library's machinery for charsets. */
public final class Text {
    private Text() {}

    @Fact("property file.encoding")
    public static native boolean hasOwnEncoding();

    public static String decode(byte[] utf8) {
        return new String(utf8, 0, utf8.length, UTF_8.INSTANCE);
    }

    /** As a concatenation, for the messages of code that every program has, and which should need no builder. */
    public static String join(String first, String second, String third) {
        return first.concat(second == null ? "null" : second).concat(third == null ? "null" : third);
    }

    public static String join(String first, int second, String third) {
        return join(first, Integer.toString(second), third);
    }

    /** Unsigned. `ten` is 'a' or 'A': a change of case would need the Unicode tables. */
    public static String hexadecimal(long number, char ten) {
        byte[] digits = new byte[(Long.SIZE - Long.numberOfLeadingZeros(number | 1) + 3) / 4];
        for (int i = 0; i < digits.length; i++) {
            int digit = (int) (number >>> 4 * i) & 0xf;
            digits[digits.length - 1 - i] = (byte) (digit < 10 ? '0' + digit : ten + digit - 10);
        }
        return LeanStringPatch.ofLatin1(digits);
    }

    public static byte[] encode(String text) {
        return text.getBytes(UTF_8.INSTANCE);
    }

    public static byte[] encodeForConsole(String text) {
        return hasOwnEncoding() ? text.getBytes(Charset.defaultCharset()) : encode(text);
    }
}
