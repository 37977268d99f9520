package java.util;

import nanocoat.internal.*;

/** Loops over whole arrays that the C library, or a word at a time, does faster than a checked element at a time. */
final class BulkPatches {
    private BulkPatches() {}

    @Patch(Arrays.class)
    static final class ArraysPatch {
        static native void rangeCheck(int length, int from, int to);

        @Add
        private static boolean sameBytes(Object a, Object b, int shift) {
            if (a == null || b == null || Vm.arrayLength(a) != Vm.arrayLength(b)) return a == b;
            return Memory.compare(a, Vm.ARRAY_DATA, b, Vm.ARRAY_DATA, (long) Vm.arrayLength(a) << shift) == 0;
        }

        @Replace
        public static boolean equals(byte[] a, byte[] b) {
            return sameBytes(a, b, 0);
        }

        @Replace
        public static boolean equals(char[] a, char[] b) {
            return sameBytes(a, b, 1);
        }

        @Replace
        public static boolean equals(int[] a, int[] b) {
            return sameBytes(a, b, 2);
        }

        @Replace
        public static void fill(byte[] array, byte value) {
            Memory.fill(array, Vm.ARRAY_DATA, array.length, value);
        }

        @Replace
        public static void fill(byte[] array, int from, int to, byte value) {
            rangeCheck(array.length, from, to);
            Memory.fill(array, Vm.ARRAY_DATA + (long) from, to - from, value);
        }

        /** The original goes through the array's Class. */
        @Replace
        public static Object[] copyOf(Object[] array, int length) {
            int kept = Math.min(array.length, length);
            Object[] copy = (Object[]) Vm.newArrayLike(array, length);
            System.arraycopy(array, 0, copy, 0, kept);
            return copy;
        }
    }
}
