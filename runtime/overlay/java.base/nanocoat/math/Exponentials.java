package nanocoat.math;

import static nanocoat.math.Doubles.*;

/** StrictMath's expm1, and the hyperbolic functions, which rest on it and on the JDK's own exp. */
public final class Exponentials {
    private static final double[] SERIES = {
        1, -3.33333333333331316428e-02, 1.58730158725481460165e-03, -7.93650757867487942473e-05,
        4.00821782732936239552e-06, -2.01099218183624371326e-07};
    private static final double LOG2_OF_E = 1.44269504088896338700e+00;
    private static final double GREATEST_EXPONENT = 7.09782712893383973096e+02;
    /** The upper word of half of ln 2. */
    private static final int HALF_LN2 = 0x3fd62e42;
    /** From here on, e^-x is lost beside e^x. */
    private static final double ONE_SIDED = 22;

    private Exponentials() {}

    public static double expm1(double x) {
        if (x != x || Math.abs(x) < 0x1p-54) return x;
        if (x > GREATEST_EXPONENT) return Double.POSITIVE_INFINITY;
        if (x < 0 && upper(x) >= 0x4043687a) return -1;
        // x is k ln 2 + r + lost.
        int sign = x < 0 ? -1 : 1;
        int k = upper(x) <= HALF_LN2 ? 0 : upper(x) < 0x3ff0a2b2 ? sign : (int) (LOG2_OF_E * x + 0.5 * sign);
        double head = x - k * LN2_HEAD;
        double r = head - k * LN2_TAIL;
        double lost = head - r - k * LN2_TAIL;

        double halfSquare = r * (0.5 * r);
        double series = polynomial(halfSquare, SERIES);
        double t = 3 - series * (0.5 * r);
        double ratio = halfSquare * ((series - t) / (6 - r * t));
        if (k == 0) return r - (r * ratio - halfSquare);
        return scaleBack(k, r, r * (ratio - lost) - lost - halfSquare);
    }

    /** 2^k (1 + r - deficit) - 1, in the order that loses least for each k. */
    private static double scaleBack(int k, double r, double deficit) {
        if (k == -1) return 0.5 * (r - deficit) - 0.5;
        if (k == 1) return r < -0.25 ? -2 * (deficit - (r + 0.5)) : 1 + 2 * (r - deficit);
        if (k < 0 || k > 56) return timesPowerOfTwo(1 - (deficit - r), k) - 1;
        double unit = powerOfTwo(-k);
        return timesPowerOfTwo(k < 20 ? 1 - unit - (deficit - r) : r - (deficit + unit) + 1, k);
    }

    /** The power itself may be too great for a double. */
    private static double timesPowerOfTwo(double x, int k) {
        return withUpper(x, upper(x) + (k << FRACTION_BITS));
    }

    /** Half of e^x, which is finite a little further than e^x is. */
    private static double halfExp(double x) {
        if (upper(x) < 0x40862e42) return 0.5 * StrictMath.exp(x);
        double root = StrictMath.exp(0.5 * x);
        return 0.5 * root * root;
    }

    public static double sinh(double x) {
        double size = Math.abs(x);
        if (x != x || size < 0x1p-28) return x;
        if (size >= ONE_SIDED) return Math.copySign(halfExp(size), x);
        double t = expm1(size);
        return Math.copySign(0.5, x) * (size < 1 ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
    }

    public static double cosh(double x) {
        double size = Math.abs(x);
        if (!(size < ONE_SIDED)) return halfExp(size);
        if (upper(x) > HALF_LN2) {
            double power = StrictMath.exp(size);
            return 0.5 * power + 0.5 / power;
        }
        double t = expm1(size);
        return 1 + t * t / (2 * (1 + t));
    }

    public static double tanh(double x) {
        double size = Math.abs(x);
        if (x != x || size < 0x1p-55) return x;
        if (size >= ONE_SIDED) return Math.copySign(1.0, x);
        double t = expm1(size >= 1 ? 2 * size : -2 * size);
        return Math.copySign(size >= 1 ? 1 - 2 / (t + 2) : -t / (t + 2), x);
    }
}
