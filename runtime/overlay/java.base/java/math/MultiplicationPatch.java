package java.math;

import nanocoat.internal.*;

/** Multiplies 64 bits at a time, where the JDK's own code takes 32. */
@Patch(BigInteger.class)
final class MultiplicationPatch {
    /** Below this many words of product, packing them costs more than it saves. */
    @Add
    private static final int SHORTEST = 12;

    @Original("implMultiplyToLen")
    private static native int[] multiplyWords(int[] x, int xLength, int[] y, int yLength, int[] product);

    @Replace
    private static int[] implMultiplyToLen(int[] x, int xLength, int[] y, int yLength, int[] product) {
        if (Bulk.isOn() && xLength + yLength >= SHORTEST) {
            if (product == null || product.length < xLength + yLength) product = new int[xLength + yLength];
            if (Numbers.multiply(x, xLength, y, yLength, product)) return product;
        }
        return multiplyWords(x, xLength, y, yLength, product);
    }

    @Original("implSquareToLen")
    private static native int[] squareWords(int[] x, int length, int[] square, int squareLength);

    @Replace
    private static int[] implSquareToLen(int[] x, int length, int[] square, int squareLength) {
        return Bulk.isOn() && squareLength >= SHORTEST && Numbers.multiply(x, length, x, length, square)
                ? square
                : squareWords(x, length, square, squareLength);
    }

    @Original("implMontgomeryMultiply")
    private static native int[] multiplyAndReduce(
            int[] x, int[] y, int[] modulus, int length, long inverse, int[] product);

    @Replace
    private static int[] implMontgomeryMultiply(
            int[] x, int[] y, int[] modulus, int length, long inverse, int[] product) {
        return Bulk.isOn() && Numbers.multiplyMontgomery(x, y, modulus, length, inverse, product)
                ? product
                : multiplyAndReduce(x, y, modulus, length, inverse, product);
    }

    @Replace
    private static int[] implMontgomerySquare(int[] x, int[] modulus, int length, long inverse, int[] square) {
        return implMontgomeryMultiply(x, x, modulus, length, inverse, square);
    }
}
