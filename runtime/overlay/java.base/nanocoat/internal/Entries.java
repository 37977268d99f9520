package nanocoat.internal;

import nanocoat.Address;

/** What the functions of a ROM's entries call. rom-merge/entry_functions.cpp names the methods. */
public final class Entries {
    private Entries() {}

    @Native(value = "nc_scode_run", throwing = true)
    public static native int runScode(int count, long words);

    static String toText(long address) {
        return address == 0 ? null : Memory.cString(address);
    }

    static Address toAddress(long address) {
        return address == 0 ? null : new Address(address);
    }

    static long fromAddress(Address address) {
        return address == null ? 0 : address.value();
    }

    /** Returns a C string, which takes the place of the one at {@code earlier} unless that is zero. */
    public static long fromText(String text, long earlier) {
        if (text == null) {
            Memory.free(earlier);
            return 0;
        }
        byte[] bytes = Text.encode(text);
        Address copy = new Address(allocate(earlier, bytes.length + 1L));
        copy.putBytes(0, bytes);
        copy.putByte(bytes.length, (byte) 0);
        return copy.value();
    }

    public static long allocate(long earlier, long size) {
        long address = Memory.resize(earlier, size);
        if (address == 0) throw new OutOfMemoryError("no memory for C");
        return address;
    }

    static void report(Throwable thrown) {
        thrown.printStackTrace();
    }
}
