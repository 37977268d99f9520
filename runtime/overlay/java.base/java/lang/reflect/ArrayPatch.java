package java.lang.reflect;

import nanocoat.internal.*;

@Patch(Array.class)
final class ArrayPatch {
    @Add
    private static void checkElementType(Class<?> element, int dimensions) {
        if (element == void.class || dimensions == 0 || (Classes.codeOf(element) >>> 24) + dimensions > 255) {
            throw new IllegalArgumentException();
        }
    }

    @Replace
    private static Object newArray(Class<?> element, int length) {
        checkElementType(element, 1);
        return Vm.newArray(Classes.codeOf(element), length);
    }

    @Replace
    private static Object multiNewArray(Class<?> element, int[] lengths) {
        checkElementType(element, lengths.length);
        return Vm.newArray(Classes.codeOf(element) + lengths.length * Vm.DIMENSION, lengths);
    }

    @Replace
    public static int getLength(Object array) {
        if (!array.getClass().isArray()) throw new IllegalArgumentException("Argument is not an array");
        return Vm.arrayLength(array);
    }

    @Add
    private static int kindAt(Object array, int index) {
        if (index >= getLength(array) || index < 0) throw new ArrayIndexOutOfBoundsException();
        return Values.kindOf(array.getClass().getComponentType());
    }

    @Replace
    public static Object get(Object array, int index) {
        return switch (kindAt(array, index)) {
            case Values.BOOLEAN -> (Object) ((boolean[]) array)[index];
            case Values.BYTE -> (Object) ((byte[]) array)[index];
            case Values.CHAR -> (Object) ((char[]) array)[index];
            case Values.SHORT -> (Object) ((short[]) array)[index];
            case Values.INT -> (Object) ((int[]) array)[index];
            case Values.FLOAT -> (Object) ((float[]) array)[index];
            case Values.LONG -> (Object) ((long[]) array)[index];
            case Values.DOUBLE -> (Object) ((double[]) array)[index];
            default -> ((Object[]) array)[index];
        };
    }

    @Replace
    public static void set(Object array, int index, Object value) {
        int kind = kindAt(array, index);
        if (kind == Values.REFERENCE) {
            if (value != null && !array.getClass().getComponentType().isInstance(value)) {
                throw new IllegalArgumentException("array element type mismatch");
            }
            ((Object[]) array)[index] = value;
            return;
        }
        long bits = Values.unboxArgument(kind, value);
        switch (kind) {
            case Values.BOOLEAN, Values.BYTE -> Memory.putByte(array, Vm.ARRAY_DATA + (long) index, (byte) bits);
            case Values.CHAR, Values.SHORT -> Memory.putShort(array, Vm.ARRAY_DATA + 2L * index, (short) bits);
            case Values.INT, Values.FLOAT -> Memory.putInt(array, Vm.ARRAY_DATA + 4L * index, (int) bits);
            default -> Memory.putLong(array, Vm.ARRAY_DATA + 8L * index, bits);
        }
    }

    @Add
    private static Object primitiveArray(Object array) {
        if (array instanceof Object[]) throw new IllegalArgumentException("Argument is not an array of primitive type");
        return array;
    }

    @Add
    private static long getBits(Object array, int index, int kind) {
        return Values.unboxArgument(kind, get(primitiveArray(array), index));
    }

    @Replace
    public static boolean getBoolean(Object array, int index) {
        return getBits(array, index, Values.BOOLEAN) != 0;
    }

    @Replace
    public static void setBoolean(Object array, int index, boolean value) {
        set(primitiveArray(array), index, value);
    }

    @Replace
    public static byte getByte(Object array, int index) {
        return (byte) getBits(array, index, Values.BYTE);
    }

    @Replace
    public static void setByte(Object array, int index, byte value) {
        set(primitiveArray(array), index, value);
    }

    @Replace
    public static char getChar(Object array, int index) {
        return (char) getBits(array, index, Values.CHAR);
    }

    @Replace
    public static void setChar(Object array, int index, char value) {
        set(primitiveArray(array), index, value);
    }

    @Replace
    public static short getShort(Object array, int index) {
        return (short) getBits(array, index, Values.SHORT);
    }

    @Replace
    public static void setShort(Object array, int index, short value) {
        set(primitiveArray(array), index, value);
    }

    @Replace
    public static int getInt(Object array, int index) {
        return (int) getBits(array, index, Values.INT);
    }

    @Replace
    public static void setInt(Object array, int index, int value) {
        set(primitiveArray(array), index, value);
    }

    @Replace
    public static float getFloat(Object array, int index) {
        return Float.intBitsToFloat((int) getBits(array, index, Values.FLOAT));
    }

    @Replace
    public static void setFloat(Object array, int index, float value) {
        set(primitiveArray(array), index, value);
    }

    @Replace
    public static long getLong(Object array, int index) {
        return getBits(array, index, Values.LONG);
    }

    @Replace
    public static void setLong(Object array, int index, long value) {
        set(primitiveArray(array), index, value);
    }

    @Replace
    public static double getDouble(Object array, int index) {
        return Double.longBitsToDouble(getBits(array, index, Values.DOUBLE));
    }

    @Replace
    public static void setDouble(Object array, int index, double value) {
        set(primitiveArray(array), index, value);
    }
}
