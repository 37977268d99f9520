package java.lang;

import nanocoat.internal.*;

/** What every program does with strings. The class library's ways check more, with messages that need a builder. */
@Patch(String.class)
public final class LeanStringPatch {
    private byte[] value;
    private byte coder;

    /** The string takes over the array. */
    @Add
    public static String ofLatin1(byte[] bytes) {
        return new String(bytes, String.LATIN1);
    }

    @Add
    public static String ofUnits(char[] units, int count) {
        int all = 0;
        for (int i = 0; i < count; i++) all |= units[i];
        byte coder = all > 0xff ? String.UTF16 : String.LATIN1;
        byte[] bytes = new byte[count << coder];
        for (int i = 0; i < count; i++) {
            if (coder == String.LATIN1) bytes[i] = (byte) units[i];
            else StringUTF16.putChar(bytes, i, units[i]);
        }
        return new String(bytes, coder);
    }

    /** Null unless the text ends in the first half of a surrogate pair. */
    @Add
    public static String openSurrogate(String text) {
        if (text.isLatin1() || text.isEmpty()) return null;
        char last = StringUTF16.getChar(text.value(), text.length() - 1);
        return Character.isHighSurrogate(last) ? ofUnits(new char[] {last}, 1) : null;
    }

    @Add
    private void copyInto(byte[] bytes, int index, byte wanted) {
        if (coder == wanted) System.arraycopy(value, 0, bytes, index << wanted, value.length);
        else for (int i = 0; i < value.length; i++) StringUTF16.putChar(bytes, index + i, value[i] & 0xff);
    }

    @Replace
    public String concat(String other) {
        String self = (String) (Object) this;
        if (other.isEmpty()) return self;
        LeanStringPatch second = (LeanStringPatch) (Object) other;
        byte wanted = (byte) (coder | second.coder);
        long size = (long) self.length() + other.length() << wanted;
        if (size > Integer.MAX_VALUE) throw new OutOfMemoryError("Overflow: String length out of range");
        byte[] bytes = new byte[(int) size];
        copyInto(bytes, 0, wanted);
        second.copyInto(bytes, self.length(), wanted);
        return new String(bytes, wanted);
    }

    @Patch(StringUTF16.class)
    static final class WidePatch {
        @Replace
        public static byte[] newBytesFor(int length) {
            if (length < 0) throw new NegativeArraySizeException();
            if (length <= StringUTF16.MAX_LENGTH) return new byte[2 * length];
            throw new OutOfMemoryError(Text.join(
                    "UTF16 String size is ", length, Text.join(", should be less than ", StringUTF16.MAX_LENGTH, "")));
        }
    }
}
