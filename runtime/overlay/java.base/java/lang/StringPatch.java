package java.lang;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import nanocoat.internal.*;

@Patch(String.class)
final class StringPatch {
    /** The literals are in the ROM. Other strings stay interned only for as long as something uses them. */
    private static final class Interned {
        static final Map<String, WeakReference<String>> STRINGS = new WeakHashMap<>();
    }

    /** A program can tell whether a name is interned only by comparing it with a literal, or by interning. */
    @Add
    @Fact("interning")
    static native boolean internsNames();

    @Replace
    @Enables("interning")
    public String intern() {
        String self = (String) (Object) this;
        Metadata literals = Metadata.global(Section.LITERALS);
        for (int row = literals.firstRow(self.hashCode()); literals.hasKey(row, self.hashCode()); row++) {
            if (Vm.imageObject(literals.valueAt(row)) instanceof String literal && literal.equals(self)) return literal;
        }
        synchronized (Interned.STRINGS) {
            WeakReference<String> known = Interned.STRINGS.get(self);
            String canonical = known == null ? null : known.get();
            if (canonical == null) Interned.STRINGS.put(self, new WeakReference<>(canonical = self));
            return canonical;
        }
    }

    /** Every change of case can reach this, so it must not bring in break iterators or the normaliser. */
    @Patch(ConditionalSpecialCasing.class)
    static final class CasingPatch {
        private static native boolean isCased(int point);

        @Add
        private static boolean isInWord(int point) {
            int type = Character.getType(point);
            return Character.isLetterOrDigit(point) && !Character.isIdeographic(point)
                    || type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK
                    || type == Character.ENCLOSING_MARK || type == Character.FORMAT;
        }

        /** Whether the word has a cased letter in that direction. Some punctuation joins two letters into one word. */
        @Add
        private static boolean wordHasCased(String text, int sigma, int step) {
            for (int at = sigma + step; at >= 0 && at < text.length(); at += step) {
                int point =
                        Character.isLowSurrogate(text.charAt(at)) ? text.codePointBefore(at + 1) : text.codePointAt(at);
                int type = Character.getType(point);
                boolean joins = (type == Character.DASH_PUNCTUATION || type == Character.CONNECTOR_PUNCTUATION
                                        || "'\".\u2027".indexOf(point) >= 0)
                        && at > 0 && at + 1 < text.length() && Character.isLetter(text.charAt(at - 1))
                        && Character.isLetter(text.charAt(at + 1));
                if (isCased(point)) return true;
                if (!joins && !isInWord(point)) return false;
            }
            return false;
        }

        @Replace
        private static boolean isFinalCased(String text, int index, java.util.Locale locale) {
            return wordHasCased(text, index, -1) && !wordHasCased(text, index, 1);
        }

        @Original("isConditionMet")
        private static native boolean meetsAnyCondition(String text, int index, java.util.Locale locale, int condition);

        /** Only Lithuanian, Turkish and Azeri have other conditions than that of the final sigma. */
        @Replace
        private static boolean isConditionMet(String text, int index, java.util.Locale locale, int condition) {
            if (condition == ConditionalSpecialCasing.FINAL_CASED) return isFinalCased(text, index, locale);
            if (condition == 0) return true;
            Locales.require(locale);
            return Locales.areNamed() && meetsAnyCondition(text, index, locale, condition);
        }
    }

    /** The originals use String.format, and every change of case can reach them. */
    @Patch(Character.class)
    static final class CharacterPatch {
        @Replace
        public static char[] toChars(int point) {
            char[] units = new char[Character.charCount(point)];
            toChars(point, units, 0);
            return units;
        }

        @Replace
        public static int toChars(int point, char[] units, int index) {
            if (!Character.isValidCodePoint(point)) {
                throw new IllegalArgumentException("Not a valid Unicode code point: 0x"
                        + Text.hexadecimal(Integer.toUnsignedLong(point), 'A'));
            }
            if (Character.isBmpCodePoint(point)) units[index] = (char) point;
            else Character.toSurrogates(point, units, index);
            return Character.charCount(point);
        }
    }

    @Patch(StringUTF16.class)
    static final class Utf16Patch {
        @Replace
        private static boolean isBigEndian() {
            return Platform.isBigEndian();
        }

        @Replace
        static char getChar(byte[] value, int index) {
            return (char) Memory.getShort(value, Vm.ARRAY_DATA + 2L * index);
        }

        @Replace
        static void putChar(byte[] value, int index, int unit) {
            Memory.putShort(value, Vm.ARRAY_DATA + 2L * index, (short) unit);
        }
    }
}
