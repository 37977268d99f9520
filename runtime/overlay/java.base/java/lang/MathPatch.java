package java.lang;

import nanocoat.internal.*;
import nanocoat.math.*;

/** Where the JVM has an intrinsic of its own for a function, the C library's takes its place. */
@Patch(Math.class)
final class MathPatch {
    @Replace @Native("sin") public static native double sin(double a);
    @Replace @Native("cos") public static native double cos(double a);
    @Replace @Native("tan") public static native double tan(double a);
    @Replace @Native("log") public static native double log(double a);
    @Replace public static double log10(double a) { return Logarithms.roundedLog10(a); }
    @Replace @Native("exp") public static native double exp(double a);
    @Replace @Native("sqrt") public static native double sqrt(double a);
    @Replace @Native("floor") public static native double floor(double a);
    @Replace @Native("ceil") public static native double ceil(double a);
    @Replace @Native("rint") public static native double rint(double a);
    @Replace @Native("fabs") public static native double abs(double a);
    @Replace @Native("fabsf") public static native float abs(float a);
    @Replace @Native("fma") public static native double fma(double a, double b, double c);
    @Replace @Native("fmaf") public static native float fma(float a, float b, float c);
    @Add @Native("pow") private static native double powInC(double a, double b);

    /** C makes 1 of these. */
    @Replace
    public static double pow(double a, double b) {
        return abs(a) == 1 && !Double.isFinite(b) ? Double.NaN : powInC(a, b);
    }

    @Patch(StrictMath.class)
    static final class StrictPatch {
        @Replace @Native("sqrt") public static native double sqrt(double a);
        @Replace @Native("remainder") public static native double IEEEremainder(double a, double b);
        @Replace public static double sin(double a) { return Trigonometry.sin(a); }
        @Replace public static double cos(double a) { return Trigonometry.cos(a); }
        @Replace public static double tan(double a) { return Trigonometry.tan(a); }
        @Replace public static double asin(double a) { return InverseTrigonometry.asin(a); }
        @Replace public static double acos(double a) { return InverseTrigonometry.acos(a); }
        @Replace public static double atan(double a) { return InverseTrigonometry.atan(a); }
        @Replace public static double log(double a) { return Logarithms.log(a); }
        @Replace public static double log10(double a) { return Logarithms.log10(a); }
        @Replace public static double log1p(double a) { return Logarithms.log1p(a); }
        @Replace public static double sinh(double a) { return Exponentials.sinh(a); }
        @Replace public static double cosh(double a) { return Exponentials.cosh(a); }
        @Replace public static double tanh(double a) { return Exponentials.tanh(a); }
        @Replace public static double expm1(double a) { return Exponentials.expm1(a); }
        @Replace public static double atan2(double y, double x) { return InverseTrigonometry.atan2(y, x); }
    }

    @Patch(Float.class)
    static final class FloatPatch {
        @Replace @Native("nc_float_bits") public static native int floatToRawIntBits(float value);
        @Replace @Native("nc_float_of_bits") public static native float intBitsToFloat(int bits);
    }

    @Patch(Double.class)
    static final class DoublePatch {
        @Replace @Native("nc_double_bits") public static native long doubleToRawLongBits(double value);
        @Replace @Native("nc_double_of_bits") public static native double longBitsToDouble(long bits);
    }

    @Patch(Long.class)
    static final class LongPatch {
        @Replace @Native("nc_leading_zeros") public static native int numberOfLeadingZeros(long bits);
        @Replace @Native("nc_trailing_zeros") public static native int numberOfTrailingZeros(long bits);
    }

    @Patch(Integer.class)
    static final class IntegerPatch {
        @Replace
        public static int numberOfLeadingZeros(int bits) {
            return Vm.leadingZeros((long) bits << 32 | 1L << 31);
        }

        @Replace
        public static int numberOfTrailingZeros(int bits) {
            return Vm.trailingZeros(bits | 1L << 32);
        }
    }
}
