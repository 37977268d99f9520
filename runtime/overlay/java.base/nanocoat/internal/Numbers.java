package nanocoat.internal;

/** Arithmetic on the magnitudes of large numbers. runtime/include/nanocoat/intrinsics.h documents it. */
public final class Numbers {
    private Numbers() {}

    @Native("nc_multiply")
    public static native boolean multiply(int[] x, int xLength, int[] y, int yLength, int[] product);
    @Native("nc_multiply_montgomery")
    public static native boolean multiplyMontgomery(
            int[] x, int[] y, int[] modulus, int length, long inverse, int[] product);
}
