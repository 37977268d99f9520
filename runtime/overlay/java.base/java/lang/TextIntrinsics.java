package java.lang;

import nanocoat.internal.*;

/** The loops of strings and charsets, a word or a vector at a time. */
final class TextIntrinsics {
    /** Up to this many bytes, a call into C costs more than it saves. */
    private static final int SHORT = 32;

    private TextIntrinsics() {}

    private static long wordAt(byte[] bytes, int index) {
        return Memory.getLong(bytes, Vm.ARRAY_DATA + (long) index);
    }

    /** The first index at which the arrays differ, or else one at `count` or beyond. Zeros pad each to whole words. */
    static int mismatch(byte[] a, byte[] b, int count) {
        if (count > SHORT) return Bulk.mismatch(a, b, count);
        for (int at = 0; at < count; at += Long.BYTES) {
            long bits = wordAt(a, at) ^ wordAt(b, at);
            if (bits == 0) continue;
            return at + ((Platform.isBigEndian() ? Vm.leadingZeros(bits) : Vm.trailingZeros(bits)) >>> 3);
        }
        return count;
    }

    static boolean areEqual(byte[] a, byte[] b) {
        int length = a.length;
        if (length != b.length) return false;
        if (!Bulk.isOn() || length > 2 * Long.BYTES) {
            return Memory.compare(a, Vm.ARRAY_DATA, b, Vm.ARRAY_DATA, length) == 0;
        }
        int last = length - 1 & Long.BYTES;
        return length == 0 || (wordAt(a, 0) ^ wordAt(b, 0) | wordAt(a, last) ^ wordAt(b, last)) == 0;
    }

    @Patch(StringLatin1.class)
    static final class Latin1Patch {
        @Replace
        public static boolean equals(byte[] a, byte[] b) {
            return areEqual(a, b);
        }

        @Original("compareTo")
        private static native int compareEach(byte[] a, byte[] b);

        @Replace
        public static int compareTo(byte[] a, byte[] b) {
            if (!Bulk.isOn()) return compareEach(a, b);
            int count = Math.min(a.length, b.length);
            int at = mismatch(a, b, count);
            return at < count ? (a[at] & 0xff) - (b[at] & 0xff) : a.length - b.length;
        }

        /** Four characters at a time shorten the chain of multiplications. */
        @Replace
        public static int hashCode(byte[] value) {
            int hash = 0;
            int at = 0;
            for (; Bulk.isOn() && at < value.length - 3; at += 4) {
                int four = Memory.getInt(value, Vm.ARRAY_DATA + (long) at);
                if (Platform.isBigEndian()) four = Integer.reverseBytes(four);
                hash = hash * (31 * 31 * 31 * 31) + ((four & 0xff) * (31 * 31 * 31) + (four >>> 8 & 0xff) * (31 * 31)
                        + (four >>> 16 & 0xff) * 31 + (four >>> 24));
            }
            for (; at < value.length; at++) hash = 31 * hash + (value[at] & 0xff);
            return hash;
        }

        @Replace
        private static int indexOfChar(byte[] value, int unit, int from, int end) {
            long distance = unit >>> 8 != 0 ? -1 : Memory.find(value, Vm.ARRAY_DATA + from, end - from, unit);
            return distance < 0 ? -1 : from + (int) distance;
        }

        @Original("indexOf")
        private static native int searchEach(byte[] text, int end, byte[] word, int length, int from);

        @Replace
        public static int indexOf(byte[] text, int end, byte[] word, int length, int from) {
            int found = Bulk.isOn() ? Bulk.find(text, from, end, word, length) : -2;
            return found >= -1 ? found : searchEach(text, end, word, length, from);
        }

        @Original("inflate")
        private static native void widenEach(byte[] from, int fromIndex, char[] to, int toIndex, int count);

        @Replace
        public static void inflate(byte[] from, int fromIndex, char[] to, int toIndex, int count) {
            if (!Bulk.isOn() || !Bulk.widen(from, fromIndex, to, toIndex, count)) {
                widenEach(from, fromIndex, to, toIndex, count);
            }
        }

        @Replace
        public static void inflate(byte[] from, int fromIndex, byte[] to, int toIndex, int count) {
            if (!Bulk.isOn() || !Bulk.widen(from, fromIndex, to, toIndex, count)) {
                StringUTF16.inflate(from, fromIndex, to, toIndex, count);
            }
        }
    }

    @Patch(StringUTF16.class)
    static final class WidePatch {
        @Original("compress")
        private static native int narrowEach(char[] from, int fromIndex, byte[] to, int toIndex, int count);

        @Replace
        public static int compress(char[] from, int fromIndex, byte[] to, int toIndex, int count) {
            return Bulk.isOn() && Bulk.narrow(from, fromIndex, to, toIndex, count, 0xff) == count && count >= 0
                    ? count
                    : narrowEach(from, fromIndex, to, toIndex, count);
        }

        @Original("getChars")
        private static native void copyEach(byte[] from, int start, int end, char[] to, int toIndex);

        @Replace
        public static void getChars(byte[] from, int start, int end, char[] to, int toIndex) {
            if (Bulk.isOn() && 0 <= start && start <= end && end <= from.length / 2 && 0 <= toIndex
                    && toIndex <= to.length - (end - start)) {
                Memory.copy(from, Vm.ARRAY_DATA + 2L * start, to, Vm.ARRAY_DATA + 2L * toIndex, 2L * (end - start));
            } else {
                copyEach(from, start, end, to, toIndex);
            }
        }
    }

    @Patch(StringCoding.class)
    static final class CodingPatch {
        @Original("hasNegatives")
        private static native boolean testEach(byte[] bytes, int index, int count);

        @Replace
        public static boolean hasNegatives(byte[] bytes, int index, int count) {
            int ascii = Bulk.isOn() ? Bulk.countAscii(bytes, index, count) : -1;
            return ascii >= 0 ? ascii < count : testEach(bytes, index, count);
        }

        @Original("implEncodeAsciiArray")
        private static native int encodeEach(char[] from, int fromIndex, byte[] to, int toIndex, int count);

        @Replace
        public static int implEncodeAsciiArray(char[] from, int fromIndex, byte[] to, int toIndex, int count) {
            int done = Bulk.isOn() ? Bulk.narrow(from, fromIndex, to, toIndex, count, 0x7f) : -1;
            return done >= 0 ? done : encodeEach(from, fromIndex, to, toIndex, count);
        }
    }

    @Patch(String.class)
    static final class DecodingPatch {
        @Original("decodeASCII")
        private static native int decodeEach(byte[] from, int fromIndex, char[] to, int toIndex, int count);

        @Replace
        static int decodeASCII(byte[] from, int fromIndex, char[] to, int toIndex, int count) {
            int ascii = Bulk.isOn() ? Bulk.countAscii(from, fromIndex, count) : -1;
            return ascii >= 0 && Bulk.widen(from, fromIndex, to, toIndex, ascii)
                    ? ascii
                    : decodeEach(from, fromIndex, to, toIndex, count);
        }
    }
}
