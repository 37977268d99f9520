import java.util.*;
import java.util.function.DoubleUnaryOperator;

/** StrictMath's results, bit for bit, on special values, on the edges of its ranges and on seeded inputs. */
public class StrictFunctions {
    static double[] inputs() {
        Random random = new Random(53);
        double[] edges = {0, Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, Double.POSITIVE_INFINITY,
            Double.NaN,
            0x1p-55, 0x1p-54, 0x1p-29, 0x1p-28, 0x1p-27, 0.2928932, 0.3, 0.34657359, 0.41421356, 0.4375, 0.5, 0.6744,
            0.6875, 0.70710678, 0.78125, 0.975, 1, 1.03972077, 1.1875, 1.38, 1.41421356, 1.42, 2, 2.4375, 3, 10, 22,
            38.816242, 709.782712893384, 710.4758600739439, 823549.6, 0x1p53, 0x1p66, 0x1.6ac5b262ca1ffp849};
        double[] inputs = new double[400_000];
        for (int i = 0; i < inputs.length; i++) {
            double edge = edges[i / 8 % edges.length];
            double magnitude = switch (i % 8) {
                case 0 -> Double.longBitsToDouble(random.nextLong());
                case 1 -> Math.scalb(random.nextDouble(), random.nextInt(130) - 60);
                case 2 -> random.nextDouble();
                case 3 -> random.nextDouble() * (random.nextBoolean() ? 8 : 750);
                case 4 -> (random.nextLong() >>> 1 + random.nextInt(63)) * (Math.PI / 4);
                case 5 -> random.nextInt(70) * (Math.PI / 4) + Math.scalb(random.nextDouble() - 0.5, -(i % 53));
                case 6 -> edge * (1 + Math.scalb(random.nextDouble() - 0.5, -14 - random.nextInt(14)));
                default -> Double.longBitsToDouble(Double.doubleToLongBits(edge) + random.nextInt(5) - 2);
            };
            inputs[i] = random.nextBoolean() ? magnitude : -magnitude;
        }
        return inputs;
    }

    static void digest(String name, double[] inputs, DoubleUnaryOperator function) {
        long digest = 0;
        for (double input : inputs) {
            digest = Long.rotateLeft(digest, 7) * 31 + Double.doubleToLongBits(function.applyAsDouble(input));
        }
        System.out.println(name + " " + Long.toHexString(digest));
    }

    public static void main(String[] args) {
        double[] inputs = inputs();
        Random random = new Random(2);
        digest("sin", inputs, StrictMath::sin);
        digest("cos", inputs, StrictMath::cos);
        digest("tan", inputs, StrictMath::tan);
        digest("asin", inputs, StrictMath::asin);
        digest("acos", inputs, StrictMath::acos);
        digest("atan", inputs, StrictMath::atan);
        digest("atan2", inputs, y -> StrictMath.atan2(y, inputs[random.nextInt(inputs.length)]));
        digest("log", inputs, StrictMath::log);
        digest("log10", inputs, StrictMath::log10);
        digest("log1p", inputs, StrictMath::log1p);
        digest("expm1", inputs, StrictMath::expm1);
        digest("sinh", inputs, StrictMath::sinh);
        digest("cosh", inputs, StrictMath::cosh);
        digest("tanh", inputs, StrictMath::tanh);
        digest("exp", inputs, StrictMath::exp);
        digest("cbrt", inputs, StrictMath::cbrt);
        digest("pow", inputs, x -> StrictMath.pow(x, inputs[random.nextInt(inputs.length)]));
    }
}
