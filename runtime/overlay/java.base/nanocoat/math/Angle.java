package nanocoat.math;

import static nanocoat.math.Doubles.*;

/** A finite magnitude as a number of quarter turns and a rest of at most about pi/4, which is head + tail. */
record Angle(int quarters, double head, double tail) {
    private static final double TWO_OVER_PI = 6.36619772367581382433e-01;
    /** Successive 33-bit pieces of pi/2, and what remains after each. */
    private static final double[] PIECES = {
        1.57079632673412561417e+00, 6.07710050630396597660e-11, 2.02226624871116645580e-21};
    private static final double[] REMAINDERS = {
        6.07710050650619224932e-11, 2.02226624879595063154e-21, 8.47842766036889956997e-32};
    /** How many leading bits may cancel before the second and the third piece are needed. */
    private static final int[] TOLERATED_LOSS = {16, 49};

    static Angle of(double x) {
        int upper = upper(x);
        if (upper <= 0x3fe921fb) return new Angle(0, x, 0);
        if (upper < 0x4002d97c) return nearOneQuarter(x);
        return upper <= 0x413921fb ? bySubtraction(x) : HugeAngles.reduce(x);
    }

    private static Angle nearOneQuarter(double x) {
        boolean isClose = upper(x) == upper(Math.PI / 2);
        double rest = isClose ? x - PIECES[0] - PIECES[1] : x - PIECES[0];
        double remainder = REMAINDERS[isClose ? 1 : 0];
        double head = rest - remainder;
        return new Angle(1, head, rest - head - remainder);
    }

    /** Below 2^19 quarter turns, their number times a piece is exact. */
    private static Angle bySubtraction(double x) {
        int quarters = (int) (x * TWO_OVER_PI + 0.5);
        double rest = x - quarters * PIECES[0];
        double correction = quarters * REMAINDERS[0];
        boolean mayCancel = quarters >= 32 || upper(x) == upper(quarters * (Math.PI / 2));
        for (int piece = 1; mayCancel && piece < PIECES.length; piece++) {
            int loss = (upper(x) >> FRACTION_BITS) - (upper(rest - correction) >> FRACTION_BITS);
            if (loss <= TOLERATED_LOSS[piece - 1]) break;
            double before = rest;
            double taken = quarters * PIECES[piece];
            rest = before - taken;
            correction = quarters * REMAINDERS[piece] - (before - rest - taken);
        }
        double head = rest - correction;
        return new Angle(quarters, head, rest - head - correction);
    }
}
