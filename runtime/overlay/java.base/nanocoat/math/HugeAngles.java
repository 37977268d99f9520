package nanocoat.math;

import static nanocoat.math.Doubles.*;

/**
 * Payne and Hanek's reduction: a long multiplication by 2/pi in base 2^24, which skips the digits that only add whole
 * turns, and takes in more digits when the leading ones of the fraction cancel.
 */
final class HugeAngles {
    private static final int DIGIT_BITS = 24;
    private static final int BASE = 1 << DIGIT_BITS;
    /** The digits of the fraction that are computed at first. */
    private static final int PRECISION = 4;
    private static final int MOST_DIGITS = 20;
    private static final int[] TWO_OVER_PI = {
        0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb, 0xc561b7,
        0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44, 0x84e99c,
        0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11,
        0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d, 0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7,
        0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b, 0x6babf0, 0xcfbc20, 0x9af436, 0x1da9e3, 0x91615e,
        0xe61b08, 0x659985, 0x5f14a0, 0x68408d, 0xffd880, 0x4d7327, 0x310606, 0x1556ca, 0x73a8c9, 0x60e27b, 0xc08c6b};
    /** Pi/2 in pieces of 24 bits. */
    private static final double[] HALF_PI = {
        1.57079625129699707031e+00, 7.54978941586159635335e-08, 5.39030252995776476554e-15,
        3.28200341580791294123e-22, 1.27065575308067607349e-29};

    private final double[] factor = new double[3];
    /** The digit of 2/pi that the factor's first digit meets first. */
    private final int start;
    /** The power of two that the product's first column stands for. */
    private final int scale;
    /** The fraction of a quarter turn, with the lowest digit first. */
    private final int[] digits = new int[MOST_DIGITS];
    private int count = PRECISION;
    private int quarters;
    /** The part of the fraction that lies above the digits. */
    private double top;
    /** Whether the fraction was a half or more, and now says how much the next quarter turn is away. */
    private boolean isComplemented;

    private HugeAngles(double x) {
        int exponent = (upper(x) >> FRACTION_BITS) - BIAS - (DIGIT_BITS - 1);
        double rest = x * powerOfTwo(-exponent);
        for (int i = 0; i < factor.length; i++) {
            factor[i] = (int) rest;
            rest = (rest - factor[i]) * BASE;
        }
        start = Math.max((exponent - 3) / DIGIT_BITS, 0);
        scale = exponent - DIGIT_BITS * (start + 1);
    }

    static Angle reduce(double x) {
        HugeAngles product = new HugeAngles(x);
        do {
            product.multiply();
        } while (product.extendIfCancelled());
        return product.toAngle();
    }

    private double column(int index) {
        double sum = 0;
        for (int i = 0; i < factor.length && i <= start + index; i++) sum += factor[i] * TWO_OVER_PI[start + index - i];
        return sum;
    }

    private void multiply() {
        double sum = column(count);
        for (int i = 0; i < count; i++) {
            double carry = (int) (sum / BASE);
            digits[i] = (int) (sum - carry * BASE);
            sum = column(count - 1 - i) + carry;
        }
        sum *= powerOfTwo(scale);
        sum -= 8.0 * (long) (sum / 8);
        quarters = (int) sum;
        top = sum - quarters;
        // With a positive scale, the highest digit reaches above the binary point.
        int highestBits = DIGIT_BITS - Math.max(scale, 0);
        quarters += digits[count - 1] >> highestBits;
        digits[count - 1] &= (1 << highestBits) - 1;
        isComplemented = scale >= 0 ? digits[count - 1] >> highestBits - 1 != 0 : top >= 0.5;
        if (!isComplemented) return;
        quarters++;
        int borrow = 0;
        for (int i = 0; i < count; i++) {
            int difference = -digits[i] - borrow;
            borrow = difference < 0 ? 1 : 0;
            digits[i] = difference & BASE - 1;
        }
        digits[count - 1] &= (1 << highestBits) - 1;
        if (scale < 0) top = 1 - top - borrow * powerOfTwo(scale);
    }

    private boolean extendIfCancelled() {
        if (top != 0) return false;
        for (int i = PRECISION; i < count; i++) {
            if (digits[i] != 0) return false;
        }
        int more = 1;
        while (digits[PRECISION - more] == 0) more++;
        count += more;
        return true;
    }

    private Angle toAngle() {
        int length = count;
        int exponent = scale - DIGIT_BITS;
        if (top == 0) {
            for (; digits[length - 1] == 0; length--) exponent -= DIGIT_BITS;
        } else {
            for (long rest = (long) (top * powerOfTwo(-scale)); rest != 0; rest >>= DIGIT_BITS) {
                digits[length++] = (int) rest & BASE - 1;
                exponent += DIGIT_BITS;
            }
        }
        // The columns of the fraction times pi/2, with the greatest first.
        double[] terms = new double[length];
        for (int i = 0; i < length; i++) {
            for (int piece = 0; piece < HALF_PI.length && piece <= i; piece++) {
                int depth = i - piece;
                terms[i] += HALF_PI[piece] * (digits[length - 1 - depth] * powerOfTwo(exponent - DIGIT_BITS * depth));
            }
        }
        double head = 0;
        for (int i = length - 1; i >= 0; i--) head += terms[i];
        double tail = terms[0] - head;
        for (int i = 1; i < length; i++) tail += terms[i];
        return isComplemented ? new Angle(quarters, -head, -tail) : new Angle(quarters, head, tail);
    }
}
