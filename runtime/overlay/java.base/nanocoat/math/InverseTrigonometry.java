package nanocoat.math;

import static nanocoat.math.Doubles.*;

/** StrictMath's asin, acos, atan and atan2. */
public final class InverseTrigonometry {
    private static final double HALF_PI = Math.PI / 2, HALF_PI_TAIL = PI_TAIL / 2;
    /** With t the square of x, asin(x)/x - 1 is t times the quotient of these two polynomials in t. */
    private static final double[] NUMERATOR = {
        1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
        -4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05};
    private static final double[] DENOMINATOR = {
        1, -2.40339491173441421878e+00, 2.02094576023350569471e+00, -6.88283971605453293030e-01,
        7.70381505559019352791e-02};
    /** The terms of the arc tangent, dealt alternately into two series. */
    private static final double[] ATAN_FIRST = {
        3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
        6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02};
    private static final double[] ATAN_SECOND = {
        -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
        -5.83357013379057348645e-02, -3.65315727442169155270e-02};

    private InverseTrigonometry() {}

    private static double arcSineExcess(double square) {
        return square * polynomial(square, NUMERATOR) / polynomial(square, DENOMINATOR);
    }

    /** What the shortened root lacks of the true square root. */
    private static double rootTail(double square, double root) {
        return (square - shorten(root) * shorten(root)) / (root + shorten(root));
    }

    public static double asin(double x) {
        double magnitude = Math.abs(x);
        if (!(magnitude <= 1)) return Double.NaN;
        if (magnitude == 1) return x * HALF_PI;
        if (magnitude < 0x1p-27) return x;
        if (magnitude < 0.5) return x + x * arcSineExcess(x * x);
        // The root is the sine of half the angle that remains to pi/2.
        double square = (1 - magnitude) * 0.5;
        double root = Math.sqrt(square);
        double excess = arcSineExcess(square);
        if (upper(x) >= 0x3fef3333) return Math.copySign(HALF_PI - (2 * (root + root * excess) - HALF_PI_TAIL), x);
        double small = 2 * root * excess - (HALF_PI_TAIL - 2 * rootTail(square, root));
        return Math.copySign(HALF_PI / 2 - (small - (HALF_PI / 2 - 2 * shorten(root))), x);
    }

    public static double acos(double x) {
        double magnitude = Math.abs(x);
        if (!(magnitude <= 1)) return Double.NaN;
        if (magnitude == 1) return x > 0 ? 0 : Math.PI;
        if (upper(x) <= 0x3c600000) return HALF_PI;
        if (magnitude < 0.5) return HALF_PI - (x - (HALF_PI_TAIL - x * arcSineExcess(x * x)));
        double square = (1 - magnitude) * 0.5;
        double root = Math.sqrt(square);
        double excess = arcSineExcess(square) * root;
        if (x < 0) return Math.PI - 2 * (root + (excess - HALF_PI_TAIL));
        return 2 * (shorten(root) + (excess + rootTail(square, root)));
    }

    public static double atan(double x) {
        double size = Math.abs(x);
        if (x != x || size < 0x1p-29) return x;
        if (size < 0.4375) return x - arcTangentDeficit(x);
        // The angle is measured from the nearest of those whose tangents are 1/2, 1, 3/2 and infinity.
        double result;
        if (size < 0.6875) {
            result = addArcTangent(4.63647609000806093515e-01, 2.26987774529616870924e-17, (2 * size - 1) / (2 + size));
        } else if (size < 1.1875) {
            result = addArcTangent(Math.PI / 4, PI_TAIL / 4, (size - 1) / (size + 1));
        } else if (size < 2.4375) {
            double tangent = (size - 1.5) / (1 + 1.5 * size);
            result = addArcTangent(9.82793723247329054082e-01, 1.39033110312309984516e-17, tangent);
        } else {
            result = size < 0x1p66 ? addArcTangent(HALF_PI, HALF_PI_TAIL, -1 / size) : HALF_PI;
        }
        return x < 0 ? -result : result;
    }

    private static double addArcTangent(double head, double tail, double x) {
        return head - (arcTangentDeficit(x) - tail - x);
    }

    /** x less its arc tangent. */
    private static double arcTangentDeficit(double x) {
        double square = x * x;
        double fourth = square * square;
        return x * (square * polynomial(fourth, ATAN_FIRST) + fourth * polynomial(fourth, ATAN_SECOND));
    }

    public static double atan2(double y, double x) {
        if (x != x || y != y) return Double.NaN;
        return x == 1 ? atan(y) : Math.copySign(angleAboveAxis(Math.abs(y), x), y);
    }

    private static double angleAboveAxis(double y, double x) {
        boolean isLeft = Double.doubleToRawLongBits(x) < 0;
        if (Double.isInfinite(x) && Double.isInfinite(y)) return isLeft ? 3 * (Math.PI / 4) : Math.PI / 4;
        if (y == 0 || Double.isInfinite(x)) return isLeft ? Math.PI : 0;
        if (x == 0 || Double.isInfinite(y)) return HALF_PI;
        int steepness = upper(y) - upper(x) >> FRACTION_BITS;
        double angle = steepness > 60 ? HALF_PI : isLeft && steepness < -60 ? 0 : atan(Math.abs(y / x));
        return isLeft ? Math.PI - (angle - PI_TAIL) : angle;
    }
}
