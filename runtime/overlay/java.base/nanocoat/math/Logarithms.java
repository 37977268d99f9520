package nanocoat.math;

import static nanocoat.math.Doubles.*;

/**
 * StrictMath's log, log10 and log1p. The argument is split into 2^k (1 + f), with 1 + f between the square roots of 1/2
 * and 2, and the logarithm of that is a series in f / (2 + f).
 */
public final class Logarithms {
    private static final double[] SERIES = {
        6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01, 2.222219843214978396e-01,
        1.818357216161805012e-01, 1.531383769920937332e-01, 1.479819860511658591e-01};
    /** log sums the same terms in two series, and so rounds differently from log1p. */
    private static final double[] FIRST = {SERIES[0], SERIES[2], SERIES[4], SERIES[6]};
    private static final double[] SECOND = {SERIES[1], SERIES[3], SERIES[5]};
    private static final double LOG10_OF_E = 4.34294481903251816668e-01;
    private static final double LOG10_OF_E_TAIL = 1.0983196502167651e-17;
    private static final double LOG10_OF_2_HEAD = 3.01029995663611771306e-01;
    private static final double LOG10_OF_2_TAIL = 3.69423907715893078616e-13;
    private static final int SUBNORMAL_SHIFT = 54;

    private Logarithms() {}

    private static boolean isSpecial(double x) {
        return !(x > 0) || x == Double.POSITIVE_INFINITY;
    }

    private static double logOfSpecial(double x) {
        return x == 0 ? Double.NEGATIVE_INFINITY : x < 0 ? Double.NaN : x;
    }

    private static int exponentOf(double x) {
        if (x < Double.MIN_NORMAL) return exponentOf(x * powerOfTwo(SUBNORMAL_SHIFT)) - SUBNORMAL_SHIFT;
        return (upper(x) >> FRACTION_BITS) - BIAS;
    }

    /** From 1 up to 2. */
    private static double significandOf(double x) {
        double normal = x < Double.MIN_NORMAL ? x * powerOfTwo(SUBNORMAL_SHIFT) : x;
        return withUpper(normal, upper(normal) & FRACTION | ONE);
    }

    public static double log(double x) {
        if (isSpecial(x)) return logOfSpecial(x);
        double significand = significandOf(x);
        int fraction = upper(significand) & FRACTION;
        boolean isHalved = fraction >= 0x6a09c;
        int k = exponentOf(x) + (isHalved ? 1 : 0);
        double f = (isHalved ? significand / 2 : significand) - 1;
        double tail = k * LN2_TAIL;
        double deficit;
        if ((fraction + 2 & FRACTION) < 3) {
            deficit = f * f * (0.5 - 0.33333333333333333 * f) - tail;
        } else {
            double s = f / (2 + f);
            double square = s * s;
            double fourth = square * square;
            double series = square * polynomial(fourth, FIRST) + fourth * polynomial(fourth, SECOND);
            boolean isFarFromOne = fraction >= 0x6147a && fraction <= 0x6b851;
            double halfSquare = 0.5 * f * f;
            deficit = isFarFromOne ? halfSquare - (s * (halfSquare + series) + tail) : s * (f - series) - tail;
        }
        return k * LN2_HEAD - (deficit - f);
    }

    public static double log10(double x) {
        if (isSpecial(x)) return logOfSpecial(x);
        // Both parts get the same sign, so that nothing cancels.
        int k = exponentOf(x) + (x < 1 ? 1 : 0);
        double rest = x < 1 ? significandOf(x) / 2 : significandOf(x);
        return k * LOG10_OF_2_TAIL + LOG10_OF_E * log(rest) + k * LOG10_OF_2_HEAD;
    }

    public static double log1p(double x) {
        if (isSpecial(1 + x)) return logOfSpecial(1 + x);
        if (Math.abs(x) < 0x1p-29) return Math.abs(x) < 0x1p-54 ? x : x - x * x * 0.5;
        if (upper(x) < (x > 0 ? 0x3fda827a : 0x3fd2bec4)) return logOfParts(0, x, 0, false);
        double sum = x < 0x1p53 ? 1 + x : x;
        int k = exponentOf(sum);
        double roundedAway = x < 0x1p53 ? (k > 0 ? 1 - (sum - x) : x - (sum - 1)) / sum : 0;
        double significand = significandOf(sum);
        int fraction = upper(significand) & FRACTION;
        if (fraction < 0x6a09e) return logOfParts(k, significand - 1, roundedAway, fraction == 0);
        return logOfParts(k + 1, significand / 2 - 1, roundedAway, fraction > FRACTION - 3);
    }

    private static double logOfParts(int k, double f, double correction, boolean isTiny) {
        double halfSquare = 0.5 * f * f;
        double tail = k == 0 ? 0 : k * LN2_TAIL + correction;
        if (isTiny) return k * LN2_HEAD - (halfSquare * (1 - 0.66666666666666666 * f) - tail - f);
        double s = f / (2 + f);
        double series = s * s * polynomial(s * s, SERIES);
        return k * LN2_HEAD - (halfSquare - (s * (halfSquare + series) + tail) - f);
    }

    /**
     * For Math.log10. HotSpot's is nearly always correctly rounded, and the C library's is not. This one carries the
     * leading term of the series, and the products, in two doubles each.
     */
    public static double roundedLog10(double x) {
        if (isSpecial(x)) return logOfSpecial(x);
        double significand = significandOf(x);
        boolean isHalved = significand > 1.4142135623730951;
        int k = exponentOf(x) + (isHalved ? 1 : 0);
        double f = (isHalved ? significand / 2 : significand) - 1;
        double divisor = 2 + f;
        double s = f / divisor;
        double sTail = (Math.fma(-s, divisor, f) - s * (f - (divisor - 2))) / divisor;
        double rest = 2 * sTail * (1 + s * s) + s * s * s * polynomial(s * s, SERIES);
        double head = 2 * s * LOG10_OF_E;
        double tail = Math.fma(2 * s, LOG10_OF_E, -head) + 2 * s * LOG10_OF_E_TAIL + rest * LOG10_OF_E;
        double whole = k * LOG10_OF_2_HEAD;
        double sum = whole + head;
        return sum + (whole - sum + head + (tail + k * LOG10_OF_2_TAIL));
    }
}
