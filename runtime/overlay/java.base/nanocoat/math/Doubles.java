package nanocoat.math;

/**
 * What the functions of this package share. StrictMath specifies their results as those of the fdlibm 5.3 algorithms,
 * so the thresholds, the coefficients and the order of the roundings are all fixed: no expression may be regrouped.
 */
final class Doubles {
    /** The upper word of infinity. */
    static final int INFINITE = 0x7ff00000;
    /** The upper word of 1. */
    static final int ONE = 0x3ff00000;
    static final int FRACTION_BITS = 20;
    static final int FRACTION = (1 << FRACTION_BITS) - 1;
    static final int BIAS = 1023;
    /** ln 2 in two parts, of which the first can be multiplied by any exponent without rounding. */
    static final double LN2_HEAD = 6.93147180369123816490e-01, LN2_TAIL = 1.90821492927058770002e-10;
    /** What Math.PI lacks. */
    static final double PI_TAIL = 1.2246467991473531772e-16;

    private Doubles() {}

    /** The upper 32 bits without the sign. The algorithms choose their ranges by these alone. */
    static int upper(double x) {
        return (int) (Double.doubleToRawLongBits(x) >> 32) & Integer.MAX_VALUE;
    }

    static double ofUpper(int upper) {
        return Double.longBitsToDouble((long) upper << 32);
    }

    static double withUpper(double x, int upper) {
        return Double.longBitsToDouble((long) upper << 32 | Double.doubleToRawLongBits(x) & 0xffffffffL);
    }

    /** Clears the lower 32 bits, so that the product of two such numbers is exact. */
    static double shorten(double x) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & -1L << 32);
    }

    static double powerOfTwo(int exponent) {
        return ofUpper(BIAS + exponent << FRACTION_BITS);
    }

    /** Horner's rule. The constant term comes first. */
    static double polynomial(double x, double[] coefficients) {
        double sum = coefficients[coefficients.length - 1];
        for (int i = coefficients.length - 2; i >= 0; i--) sum = coefficients[i] + x * sum;
        return sum;
    }
}
