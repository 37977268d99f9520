package java.util;

import java.io.IOException;
import nanocoat.internal.*;

/**
 * Nearly every program can reach String.format, so it must not bring in regular expressions, calendars or locale data.
 */
@Patch(Formatter.class)
final class FormatterPatch {
    private Locale l;

    static {}

    @Add
    private static int skip(String text, int from, String characters) {
        int at = from;
        while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) at++;
        return at;
    }

    @Replace
    private List<Object> parse(String format) {
        List<Object> parts = new ArrayList<>();
        for (int at = 0; at < format.length(); ) {
            int percent = format.indexOf('%', at);
            int end = percent < 0 ? format.length() : percent;
            if (end > at) parts.add(new FixedPatch(this, format, at, end));
            if (percent < 0) break;
            SpecifierPatch specifier = new SpecifierPatch(this, 's');
            at = specifier.read(format, percent + 1);
            parts.add(specifier);
        }
        return parts;
    }

    @Original("zero")
    private native char zeroOfLocale();

    @Replace
    private char zero() {
        return Locales.unlessPlain(l) == null ? '0' : zeroOfLocale();
    }

    @Patch(name = "java/util/Formatter$FixedString")
    static final class FixedPatch {
        FixedPatch(FormatterPatch formatter, String text, int start, int end) {}
    }

    @Patch(name = "java/util/Formatter$Flags")
    static final class FlagsPatch {
        static FlagsPatch UPPERCASE;

        native FlagsPatch add(FlagsPatch flag);
    }

    @Patch(name = "java/util/Formatter$Conversion")
    static final class ConversionPatch {
        static native boolean isGeneral(char conversion);
        static native boolean isCharacter(char conversion);
        static native boolean isInteger(char conversion);
        static native boolean isFloat(char conversion);
    }

    @Patch(name = "java/util/Formatter$FormatSpecifier")
    static final class SpecifierPatch {
        @Add private static final String DIGITS = "0123456789";

        private FlagsPatch f;
        private boolean dt;
        private char c;

        SpecifierPatch(FormatterPatch formatter, char conversion) {}

        private native void index(String format, int start, int end);
        private native void flags(String format, int start, int end);
        private native void width(String format, int start, int end);
        private native void precision(String format, int start, int end);
        private native void conversion(char conversion);
        private native void checkDateTime();
        private native void checkGeneral();
        private native void checkCharacter();
        private native void checkInteger();
        private native void checkFloat();
        private native void checkText();

        @Add
        private static boolean isConversion(String format, int at) {
            char unit = at < format.length() ? format.charAt(at) : 0;
            return unit == '%' || (unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z');
        }

        /** Reads [index$][flags][width][.precision][t]conversion, and returns where it ends. */
        @Add
        int read(String format, int start) {
            int digitsEnd = skip(format, start, DIGITS);
            int flagsStart = digitsEnd > start && format.startsWith("$", digitsEnd) ? digitsEnd + 1 : start;
            int widthStart = skip(format, flagsStart, "-#+ 0,(<");
            int dot = skip(format, widthStart, DIGITS);
            int precisionEnd = format.startsWith(".", dot) ? skip(format, dot + 1, DIGITS) : dot;
            if (precisionEnd == dot + 1 || !isConversion(format, precisionEnd)) {
                throw new UnknownFormatConversionException(
                        start < format.length() ? format.substring(start, start + 1) : "%");
            }
            if (flagsStart > start) index(format, start, flagsStart);
            flags(format, flagsStart, widthStart);
            if (dot > widthStart) width(format, widthStart, dot);
            if (precisionEnd > dot) precision(format, dot, precisionEnd);
            char letter = format.charAt(precisionEnd);
            dt = (letter == 't' || letter == 'T') && isConversion(format, precisionEnd + 1);
            if (dt && letter == 'T') f.add(FlagsPatch.UPPERCASE);
            int last = dt ? precisionEnd + 1 : precisionEnd;
            conversion(format.charAt(last));
            check();
            return last + 1;
        }

        @Add
        private void check() {
            if (dt) checkDateTime();
            else if (ConversionPatch.isGeneral(c)) checkGeneral();
            else if (ConversionPatch.isCharacter(c)) checkCharacter();
            else if (ConversionPatch.isInteger(c)) checkInteger();
            else if (ConversionPatch.isFloat(c)) checkFloat();
            else checkText();
        }

        /** The merger sets this when a string of the program has a %t conversion. */
        @Add
        @Fact("keep java.util.Formatter")
        private static native boolean formatsDates();

        @Original("printDateTime")
        private native void printKeptDateTime(Object value, Locale locale) throws IOException;

        @Replace
        private void printDateTime(Object value, Locale locale) throws IOException {
            if (!formatsDates())
                throw LeftOutError.needs("the formatting of dates with %t", "--keep java.util.Formatter");
            printKeptDateTime(value, locale);
        }

        @Original("getZero")
        private native char zeroOfLocale(Locale locale);

        @Replace
        private char getZero(Locale locale) {
            return locale != null && Locales.unlessPlain(locale) == null ? '0'
                                                                         : zeroOfLocale(Locales.unlessPlain(locale));
        }

        @Original("localizedMagnitude")
        private native StringBuilder magnitudeInLocale(
                StringBuilder out, CharSequence digits, int offset, FlagsPatch flags, int width, Locale locale);

        @Replace
        private StringBuilder localizedMagnitude(
                StringBuilder out, CharSequence digits, int offset, FlagsPatch flags, int width, Locale locale) {
            return magnitudeInLocale(out, digits, offset, flags, width, Locales.unlessPlain(locale));
        }
    }
}
