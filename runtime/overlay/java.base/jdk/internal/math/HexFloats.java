package jdk.internal.math;

import nanocoat.internal.*;

/** Hexadecimal floating point, without the regular expressions that would come with every Double.parseDouble. */
final class HexFloats {
    private static final int LARGEST_EXPONENT = 1 << 28;

    private final String text;
    private int at;
    /** The value is significand * 2^exponent. The lowest bit stands for all the digits that did not fit. */
    private long significand;
    private long exponent;

    private HexFloats(String text) {
        this.text = text;
    }

    private boolean accept(String choices) {
        boolean found = at < text.length() && choices.indexOf(text.charAt(at)) >= 0;
        if (found) at++;
        return found;
    }

    private int digit(int radix) {
        return at < text.length() && text.charAt(at) < 0x80 ? Character.digit(text.charAt(at), radix) : -1;
    }

    private boolean readDigits(boolean isFraction) {
        int start = at;
        for (int digit; (digit = digit(16)) >= 0; at++) {
            boolean fits = significand >>> 58 == 0;
            significand = fits ? significand << 4 | digit : significand | Math.min(digit, 1);
            exponent += (fits ? 0 : 4) - (isFraction ? 4 : 0);
        }
        return at > start;
    }

    private boolean readExponent() {
        boolean isNegative = accept("+-") && text.charAt(at - 1) == '-';
        int start = at;
        long value = 0;
        for (int digit; (digit = digit(10)) >= 0; at++) value = Math.min(value * 10 + digit, 4L * Integer.MAX_VALUE);
        exponent = Math.max(-LARGEST_EXPONENT, Math.min(exponent + (isNegative ? -value : value), LARGEST_EXPONENT));
        return at > start;
    }

    /** Rounds half to even, to so many bits, none of which may be worth less than 2^lowest. */
    private double round(int precision, int lowest) {
        int dropped = (int) Math.max(Long.SIZE - Long.numberOfLeadingZeros(significand) - precision, lowest - exponent);
        if (dropped <= 0) return Math.scalb((double) significand, (int) exponent);
        if (dropped >= Long.SIZE - 1) return 0;
        long kept = significand + (1L << dropped - 1) - 1 + (significand >> dropped & 1) >> dropped;
        return Math.scalb((double) kept, (int) exponent + dropped);
    }

    private FloatingDecimal.ASCIIToBinaryConverter parse() {
        int sign = accept("+-") && text.charAt(0) == '-' ? -1 : 1;
        boolean isValid = accept("0") && accept("xX") && (readDigits(false) | (accept(".") && readDigits(true)))
                && accept("pP") && readExponent();
        accept("fFdD");
        if (!isValid || at < text.length()) throw new NumberFormatException("For input string: \"" + text + "\"");
        return new FloatingDecimal.PreparedASCIIToBinaryBuffer(sign * round(53, -1074), sign * (float) round(24, -149));
    }

    @Patch(FloatingDecimal.class)
    static final class ParserPatch {
        @Replace
        static FloatingDecimal.ASCIIToBinaryConverter parseHexString(String text) {
            return new HexFloats(text).parse();
        }
    }

    @Patch(Double.class)
    static final class PrinterPatch {
        @Replace
        public static String toHexString(double value) {
            if (!Double.isFinite(value)) return Double.toString(value);
            long bits = Double.doubleToRawLongBits(value);
            int power = Math.getExponent(value);
            // The leading one keeps the fraction's leading zeros.
            String fraction = Long.toHexString(bits & (1L << 52) - 1 | 1L << 52);
            int end = fraction.length();
            while (end > 2 && fraction.charAt(end - 1) == '0') end--;
            return (bits < 0 ? "-0x" : "0x") + (power < Double.MIN_EXPONENT ? "0." : "1.") + fraction.substring(1, end)
                    + "p" + (value == 0 ? 0 : Math.max(power, Double.MIN_EXPONENT));
        }
    }
}
