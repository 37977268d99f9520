package nanocoat.math;

import static nanocoat.math.Doubles.*;

/** StrictMath's sin, cos and tan: a reduction to a quarter turn, and then a polynomial. */
public final class Trigonometry {
    private static final double SINE_CUBIC = -1.66666666666666324348e-01;
    private static final double[] SINE = {
        8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
        -2.50507602534068634195e-08, 1.58969099521155010221e-10};
    private static final double[] COSINE = {
        4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
        -2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11};
    private static final double TANGENT_CUBIC = 3.33333333333334091986e-01;
    /** The later terms of the tangent, dealt alternately into two series. */
    private static final double[] TANGENT_FIRST = {
        1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
        5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05};
    private static final double[] TANGENT_SECOND = {
        5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
        2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05};
    /** The upper word of 2^-27, below which the square does not count. */
    private static final int NEGLIGIBLE = 0x3e400000;

    private Trigonometry() {}

    public static double sin(double x) {
        if (upper(x) >= INFINITE) return Double.NaN;
        if (upper(x) < NEGLIGIBLE) return x;
        double result = sine(Math.abs(x), 0);
        return x < 0 ? -result : result;
    }

    public static double cos(double x) {
        return upper(x) >= INFINITE ? Double.NaN : sine(Math.abs(x), 1);
    }

    public static double tan(double x) {
        if (upper(x) >= INFINITE) return Double.NaN;
        if (x == 0) return x;
        Angle angle = Angle.of(Math.abs(x));
        double result = tangentNearZero(angle.head(), angle.tail(), (angle.quarters() & 1) != 0);
        return x < 0 ? -result : result;
    }

    private static double sine(double magnitude, int addedQuarters) {
        Angle angle = Angle.of(magnitude);
        int quarters = angle.quarters() + addedQuarters;
        double result = (quarters & 1) != 0 ? cosineNearZero(angle.head(), angle.tail())
                : sineNearZero(angle.head(), angle.tail(), angle.head() != magnitude);
        return (quarters & 2) != 0 ? -result : result;
    }

    private static double sineNearZero(double x, double tail, boolean wasReduced) {
        if (upper(x) < NEGLIGIBLE) return x;
        double square = x * x;
        double cube = square * x;
        double series = polynomial(square, SINE);
        if (!wasReduced) return x + cube * (SINE_CUBIC + square * series);
        return x - (square * (0.5 * tail - cube * series) - tail - cube * SINE_CUBIC);
    }

    private static double cosineNearZero(double x, double tail) {
        int upper = upper(x);
        if (upper < NEGLIGIBLE) return 1;
        double square = x * x;
        double series = square * polynomial(square, COSINE);
        // Taking the same short number from 1 and from half the square is exact, and leaves less to round.
        double shared = upper < 0x3fd33333 ? 0 : upper > 0x3fe90000 ? 0.28125 : ofUpper(upper) / 4;
        return 1 - shared - (0.5 * square - shared - (square * series - x * tail));
    }

    /** After an odd number of quarter turns, the result is -1 over the tangent. */
    private static double tangentNearZero(double head, double tail, boolean isOdd) {
        if (upper(head) < 0x3e300000) return isOdd ? negativeReciprocal(head, tail) : head;
        if (upper(head) < 0x3fe59428) {
            double excess = tangentExcess(head, tail);
            return isOdd ? negativeReciprocal(head, excess) : head + excess;
        }
        // The series is too slow here, so it is applied to the distance from pi/4.
        double sign = head < 0 ? -1 : 1;
        double x = Math.PI / 4 - sign * head + (PI_TAIL / 4 - sign * tail);
        double excess = tangentExcess(x, 0);
        double tangent = x + excess;
        double unit = isOdd ? -1 : 1;
        return sign * (unit - 2 * (x - (tangent * tangent / (tangent + unit) - excess)));
    }

    /** The tangent of x + tail, less x. */
    private static double tangentExcess(double x, double tail) {
        double square = x * x;
        double cube = square * x;
        double fourth = square * square;
        double series = polynomial(fourth, TANGENT_FIRST) + square * polynomial(fourth, TANGENT_SECOND);
        return tail + square * (cube * series + tail) + TANGENT_CUBIC * cube;
    }

    /** Refines the quotient by one step of Newton's method, in which the large product is exact. */
    private static double negativeReciprocal(double head, double tail) {
        double sum = head + tail;
        double shortSum = shorten(sum);
        double quotient = -1 / sum;
        double shortQuotient = shorten(quotient);
        return shortQuotient + quotient * (1 + shortQuotient * shortSum + shortQuotient * (tail - (shortSum - head)));
    }
}
