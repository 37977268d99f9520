package jdk.internal.misc;

import java.lang.reflect.Field;
import java.lang.reflect.Members;
import nanocoat.internal.*;

@Patch(Unsafe.class)
final class UnsafePatch {
    @Replace public boolean getBoolean(Object o, long at) { return Memory.getByte(o, at) != 0; }
    @Replace public boolean getBooleanVolatile(Object o, long at) { return Memory.getVolatileByte(o, at) != 0; }
    @Replace public void putBoolean(Object o, long at, boolean x) { Memory.putByte(o, at, (byte) (x ? 1 : 0)); }
    @Replace
    public void putBooleanVolatile(Object o, long at, boolean x) {
        Memory.putVolatileByte(o, at, (byte) (x ? 1 : 0));
    }

    @Replace public byte getByte(Object o, long at) { return Memory.getByte(o, at); }
    @Replace public byte getByteVolatile(Object o, long at) { return Memory.getVolatileByte(o, at); }
    @Replace public void putByte(Object o, long at, byte x) { Memory.putByte(o, at, x); }
    @Replace public void putByteVolatile(Object o, long at, byte x) { Memory.putVolatileByte(o, at, x); }

    @Replace public char getChar(Object o, long at) { return (char) Memory.getShort(o, at); }
    @Replace public char getCharVolatile(Object o, long at) { return (char) Memory.getVolatileShort(o, at); }
    @Replace public void putChar(Object o, long at, char x) { Memory.putShort(o, at, (short) x); }
    @Replace public void putCharVolatile(Object o, long at, char x) { Memory.putVolatileShort(o, at, (short) x); }
    @Replace public char getCharUnaligned(Object o, long at) { return getChar(o, at); }
    @Replace public void putCharUnaligned(Object o, long at, char x) { putChar(o, at, x); }

    @Replace public short getShort(Object o, long at) { return Memory.getShort(o, at); }
    @Replace public short getShortVolatile(Object o, long at) { return Memory.getVolatileShort(o, at); }
    @Replace public void putShort(Object o, long at, short x) { Memory.putShort(o, at, x); }
    @Replace public void putShortVolatile(Object o, long at, short x) { Memory.putVolatileShort(o, at, x); }
    @Replace public short getShortUnaligned(Object o, long at) { return getShort(o, at); }
    @Replace public void putShortUnaligned(Object o, long at, short x) { putShort(o, at, x); }

    @Replace public int getInt(Object o, long at) { return Memory.getInt(o, at); }
    @Replace public int getIntVolatile(Object o, long at) { return Memory.getVolatileInt(o, at); }
    @Replace public void putInt(Object o, long at, int x) { Memory.putInt(o, at, x); }
    @Replace public void putIntVolatile(Object o, long at, int x) { Memory.putVolatileInt(o, at, x); }
    @Replace public int getIntUnaligned(Object o, long at) { return getInt(o, at); }
    @Replace public void putIntUnaligned(Object o, long at, int x) { putInt(o, at, x); }
    @Replace public void putIntRelease(Object o, long at, int x) { Memory.putReleaseInt(o, at, x); }
    @Replace public void putIntOpaque(Object o, long at, int x) { Memory.putReleaseInt(o, at, x); }
    @Replace public int getAndAddInt(Object o, long at, int x) { return Memory.fetchAddInt(o, at, x); }

    @Replace
    public int compareAndExchangeInt(Object o, long at, int expected, int x) {
        return Memory.exchangeIfInt(o, at, expected, x);
    }

    @Replace
    public boolean compareAndSetInt(Object o, long at, int expected, int x) {
        return Memory.exchangeIfInt(o, at, expected, x) == expected;
    }

    @Replace public float getFloat(Object o, long at) { return Float.intBitsToFloat(Memory.getInt(o, at)); }
    @Replace
    public float getFloatVolatile(Object o, long at) {
        return Float.intBitsToFloat(Memory.getVolatileInt(o, at));
    }
    @Replace public void putFloat(Object o, long at, float x) { Memory.putInt(o, at, Float.floatToRawIntBits(x)); }
    @Replace
    public void putFloatVolatile(Object o, long at, float x) {
        Memory.putVolatileInt(o, at, Float.floatToRawIntBits(x));
    }

    @Replace public long getLong(Object o, long at) { return Memory.getLong(o, at); }
    @Replace public long getLongVolatile(Object o, long at) { return Memory.getVolatileLong(o, at); }
    @Replace public void putLong(Object o, long at, long x) { Memory.putLong(o, at, x); }
    @Replace public void putLongVolatile(Object o, long at, long x) { Memory.putVolatileLong(o, at, x); }
    @Replace public long getLongUnaligned(Object o, long at) { return getLong(o, at); }
    @Replace public void putLongUnaligned(Object o, long at, long x) { putLong(o, at, x); }
    @Replace public void putLongRelease(Object o, long at, long x) { Memory.putReleaseLong(o, at, x); }
    @Replace public void putLongOpaque(Object o, long at, long x) { Memory.putReleaseLong(o, at, x); }
    @Replace public long getAndAddLong(Object o, long at, long x) { return Memory.fetchAddLong(o, at, x); }

    @Replace
    public long compareAndExchangeLong(Object o, long at, long expected, long x) {
        return Memory.exchangeIfLong(o, at, expected, x);
    }

    @Replace
    public boolean compareAndSetLong(Object o, long at, long expected, long x) {
        return Memory.exchangeIfLong(o, at, expected, x) == expected;
    }

    @Replace public double getDouble(Object o, long at) { return Double.longBitsToDouble(Memory.getLong(o, at)); }
    @Replace
    public double getDoubleVolatile(Object o, long at) {
        return Double.longBitsToDouble(Memory.getVolatileLong(o, at));
    }
    @Replace
    public void putDouble(Object o, long at, double x) {
        Memory.putLong(o, at, Double.doubleToRawLongBits(x));
    }
    @Replace
    public void putDoubleVolatile(Object o, long at, double x) {
        Memory.putVolatileLong(o, at, Double.doubleToRawLongBits(x));
    }

    @Replace
    public Object getReference(Object o, long at) {
        return Memory.unpack(Memory.getInt(o, at));
    }

    @Replace
    public Object getReferenceVolatile(Object o, long at) {
        return Memory.unpack(Memory.getVolatileInt(o, at));
    }

    @Replace
    public void putReference(Object o, long at, Object x) {
        Memory.putInt(o, at, Memory.pack(x));
        Memory.markCard(o, at);
    }

    @Replace
    public void putReferenceVolatile(Object o, long at, Object x) {
        Memory.putVolatileInt(o, at, Memory.pack(x));
        Memory.markCard(o, at);
    }

    @Replace
    public void putReferenceRelease(Object o, long at, Object x) {
        Memory.putReleaseInt(o, at, Memory.pack(x));
        Memory.markCard(o, at);
    }

    @Replace
    public Object compareAndExchangeReference(Object o, long at, Object expected, Object x) {
        int found = Memory.exchangeIfInt(o, at, Memory.pack(expected), Memory.pack(x));
        Memory.markCard(o, at);
        return Memory.unpack(found);
    }

    @Replace
    public boolean compareAndSetReference(Object o, long at, Object expected, Object x) {
        return compareAndExchangeReference(o, at, expected, x) == expected;
    }

    @Replace public void loadFence() { Memory.acquireFence(); }
    @Replace public void storeFence() { Memory.releaseFence(); }
    @Replace public void fullFence() { Memory.fullFence(); }

    @Replace
    public void park(boolean isAbsolute, long time) {
        long timeout =
                isAbsolute ? Math.min(time - System.currentTimeMillis(), Long.MAX_VALUE / 1_000_000) * 1_000_000 : time;
        ThreadPatch.park(!isAbsolute && time == 0 ? Vm.FOREVER : Math.max(timeout, 0));
    }

    @Replace
    public void unpark(Object thread) {
        if (thread != null) ThreadPatch.unpark((Thread) thread);
    }

    @Replace
    @Enables("unconstructed objects")
    public Object allocateInstance(Class<?> type) throws InstantiationException {
        return Classes.allocate(type);
    }

    @Replace
    public void throwException(Throwable thrown) throws Throwable {
        throw thrown;
    }

    @Replace
    private long allocateMemory0(long size) {
        return Memory.resize(0, size);
    }

    @Replace
    private long reallocateMemory0(long address, long size) {
        return Memory.resize(address, size);
    }

    @Replace
    private void freeMemory0(long address) {
        Memory.free(address);
    }

    @Replace
    private void setMemory0(Object o, long at, long size, byte value) {
        Memory.fill(o, at, size, value);
    }

    @Replace
    private void copyMemory0(Object from, long fromOffset, Object to, long toOffset, long size) {
        Memory.copy(from, fromOffset, to, toOffset, size);
    }

    @Replace
    private void copySwapMemory0(Object from, long fromOffset, Object to, long toOffset, long size, long elementSize) {
        Memory.copy(from, fromOffset, to, toOffset, size);
        for (long at = toOffset; at < toOffset + size; at += elementSize) {
            if (elementSize == 2) putShort(to, at, Short.reverseBytes(getShort(to, at)));
            else if (elementSize == 4) putInt(to, at, Integer.reverseBytes(getInt(to, at)));
            else putLong(to, at, Long.reverseBytes(getLong(to, at)));
        }
    }

    @Replace
    private long objectFieldOffset0(Field field) {
        return Members.placeOf(field);
    }

    @Replace
    private long objectFieldOffset1(Class<?> owner, String name) {
        long offset = Fields.offsetOf(owner, name, null);
        if (offset == Fields.ABSENT) throw new InternalError(name);
        return offset;
    }

    @Replace
    private long staticFieldOffset0(Field field) {
        return Members.placeOf(field);
    }

    @Replace
    private Object staticFieldBase0(Field field) {
        return null;
    }

    @Replace
    private boolean shouldBeInitialized0(Class<?> type) {
        return !type.isArray()
                && (Classes.has(type, Classes.LACKS_INITIALIZER) || !Vm.isInitialized(Classes.codeOf(type)));
    }

    @Replace
    private void ensureClassInitialized0(Class<?> type) {
        Classes.initialize(type);
    }

    @Replace
    private int arrayBaseOffset0(Class<?> array) {
        return Vm.ARRAY_DATA;
    }

    @Replace
    private int arrayIndexScale0(Class<?> array) {
        if (array == long[].class || array == double[].class) return 8;
        if (array == char[].class || array == short[].class) return 2;
        return array == byte[].class || array == boolean[].class ? 1 : 4;
    }

    @Patch(UnsafeConstants.class)
    static final class ConstantsPatch {
        static int ADDRESS_SIZE0 = Platform.is64Bit() ? 8 : 4;
        static boolean BIG_ENDIAN = Platform.isBigEndian();
        static int PAGE_SIZE = 4096;
        static boolean UNALIGNED_ACCESS = true;
    }

    @Patch(java.util.concurrent.atomic.AtomicLong.class)
    static final class AtomicLongPatch {
        @Replace
        private static boolean VMSupportsCS8() {
            return true;
        }
    }
}
