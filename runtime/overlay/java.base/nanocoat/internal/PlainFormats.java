package nanocoat.internal;

import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.*;
import jdk.internal.math.FormattedFloatingDecimal;

/**
 * Stands in for java.util.Formatter in a small ROM, at calls whose format the merger knows to have only the specifiers
 * that rom-merge/plain_formats.cpp lists. The ways back to the real one are dead code unless the program has other
 * locales, big numbers or a Formattable.
 */
public final class PlainFormats {
    private static final int DEFAULT_PRECISION = 6;

    private PlainFormats() {}

    @Fact("plain fractions") private static native boolean hasFractions();
    @Fact("default locale changes") private static native boolean localeChanges();

    public static String format(String format, Object[] arguments) {
        StringBuilder out = new StringBuilder();
        format(out, format, arguments);
        return out.toString();
    }

    public static void format(Appendable out, String format, Object[] arguments) {
        if (localeChanges() || Locales.hasOwnDefault()) {
            new Formatter(out).format(format, arguments);
            return;
        }
        try {
            for (int at = 0, index = 0, end; at < format.length(); at = end) {
                for (end = at; end < format.length() && format.charAt(end) != '%'; ) end++;
                if (end > at) {
                    out.append(format.substring(at, end));
                    continue;
                }
                for (end++; format.charAt(end) < 'A' && format.charAt(end) != '%'; ) end++;
                char letter = format.charAt(end++);
                if (letter == '%' || letter == 'n') out.append(letter == 'n' ? System.lineSeparator() : "%");
                else if (arguments == null) print(out, format.substring(at, end), letter, null);
                else if (index < arguments.length) print(out, format.substring(at, end), letter, arguments[index++]);
                else throw new MissingFormatArgumentException(format.substring(at, end));
            }
        } catch (IOException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static void print(Appendable out, String specifier, char letter, Object value) throws IOException {
        if (letter == 's' ? value instanceof Formattable : value instanceof BigInteger || value instanceof BigDecimal) {
            new Formatter(out).format(specifier, value);
            return;
        }
        int width = 0;
        int at = specifier.charAt(1) == '-' ? 2 : 1;
        for (char digit; (digit = specifier.charAt(at)) >= '0' && digit <= '9'; at++) width = 10 * width + digit - '0';
        int precision = specifier.charAt(at) == '.' ? specifier.charAt(at + 1) - '0' : DEFAULT_PRECISION;
        String text = textOf(value, letter, precision);
        char flag = specifier.charAt(1);
        if (flag == '#' && value != null) text = "0x".concat(text);
        if (width > 0 && width > text.length()) text = padded(text, width - text.length(), flag, value);
        out.append(text);
    }

    private static String padded(String text, int count, char flag, Object value) {
        if (flag == '-') return text.concat(" ".repeat(count));
        if (flag != '0' || value == null || text.endsWith("NaN") || text.endsWith("Infinity")) {
            return " ".repeat(count).concat(text);
        }
        int sign = text.charAt(0) == '-' ? 1 : 0;
        return Text.join(text.substring(0, sign), "0".repeat(count), text.substring(sign));
    }

    private static String textOf(Object value, char letter, int precision) {
        if (letter == 'b') return Boolean.toString(value instanceof Boolean truth ? truth : value != null);
        if (value == null && letter == 'f') return "null".substring(0, Math.min(precision, "null".length()));
        if (value == null) return letter == 'X' ? "NULL" : "null";
        if (letter == 's') return value.toString();
        if (letter == 'c' && value instanceof Character unit) return unit.toString();
        if (letter == 'f' && hasFractions() && (value instanceof Double || value instanceof Float)) {
            return fraction(((Number) value).doubleValue(), precision);
        }
        int bits = value instanceof Long ? 64 : value instanceof Integer ? 32 : value instanceof Short ? 16
                : value instanceof Byte ? 8 : 0;
        if (bits == 0 || letter == 'f' || (letter == 'c' && bits == 64)) {
            throw new IllegalFormatConversionException(letter == 'X' ? 'x' : letter, value.getClass());
        }
        long number = ((Number) value).longValue();
        if (letter == 'd') return Long.toString(number);
        if (letter != 'c') return Text.hexadecimal(number & -1L >>> -bits, letter == 'X' ? 'A' : 'a');
        if (!Character.isValidCodePoint((int) number)) throw new IllegalFormatCodePointException((int) number);
        return new StringBuilder().appendCodePoint((int) number).toString();
    }

    private static String fraction(double value, int precision) {
        if (Double.isNaN(value)) return "NaN";
        String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
        if (Double.isInfinite(value)) return sign.concat("Infinity");
        String digits = new String(FormattedFloatingDecimal
                .valueOf(Math.abs(value), precision, FormattedFloatingDecimal.Form.DECIMAL_FLOAT).getMantissa());
        int point = digits.indexOf('.');
        if (point < 0) return Text.join(sign, digits, precision == 0 ? "" : ".".concat("0".repeat(precision)));
        return Text.join(sign, digits, "0".repeat(precision - (digits.length() - point - 1)));
    }

    @Patch(String.class)
    static final class StringCallsPatch {
        @Add
        public static String formatPlainly(String format, Object[] arguments) {
            return format(format, arguments);
        }

        @Add
        public String formatPlainly(Object[] arguments) {
            return format((String) (Object) this, arguments);
        }
    }

    @Patch(PrintStream.class)
    static final class StreamCallsPatch {
        private boolean trouble;

        private native void ensureOpen() throws IOException;

        @Add
        public synchronized PrintStream formatPlainly(String format, Object[] arguments) {
            PrintStream self = (PrintStream) (Object) this;
            try {
                ensureOpen();
                format(self, format, arguments);
            } catch (IOException closed) {
                trouble = true;
            }
            return self;
        }
    }

    @Patch(Locale.class)
    static final class DefaultLocalePatch {
        @Original("setDefault")
        private static native void changeDefault(Locale.Category category, Locale locale);

        @Replace
        @Enables("default locale changes")
        public static void setDefault(Locale.Category category, Locale locale) {
            changeDefault(category, locale);
        }
    }
}
