package nanocoat;

import nanocoat.internal.Memory;
import nanocoat.internal.Vm;

/**
 * A pointer to memory outside the Java heap. C's null pointer is {@code null}. Offsets are in bytes, numbers are in the
 * platform's byte order, and nothing checks that the memory is there.
 *
 * @param value the address as a number
 */
public record Address(long value) {
    public byte getByte(int offset) { return Memory.getByte(null, value + offset); }
    public short getShort(int offset) { return Memory.getShort(null, value + offset); }
    public int getInt(int offset) { return Memory.getInt(null, value + offset); }
    public long getLong(int offset) { return Memory.getLong(null, value + offset); }
    public float getFloat(int offset) { return Float.intBitsToFloat(getInt(offset)); }
    public double getDouble(int offset) { return Double.longBitsToDouble(getLong(offset)); }

    public byte[] getBytes(int offset, int length) { return Memory.bytesAt(value + offset, length); }

    /** Reads UTF-8 up to a zero byte. */
    public String getString(int offset) { return Memory.cString(value + offset); }

    public void putByte(int offset, byte number) { Memory.putByte(null, value + offset, number); }
    public void putShort(int offset, short number) { Memory.putShort(null, value + offset, number); }
    public void putInt(int offset, int number) { Memory.putInt(null, value + offset, number); }
    public void putLong(int offset, long number) { Memory.putLong(null, value + offset, number); }
    public void putFloat(int offset, float number) { putInt(offset, Float.floatToRawIntBits(number)); }
    public void putDouble(int offset, double number) { putLong(offset, Double.doubleToRawLongBits(number)); }

    public void putBytes(int offset, byte[] bytes) {
        Memory.copy(bytes, Vm.ARRAY_DATA, null, value + offset, bytes.length);
    }
}
