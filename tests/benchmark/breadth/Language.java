import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;

final class Language {
    public static final class Account {
        public long balance;

        public long deposit(int amount) {
            return balance += amount;
        }
    }

    private Language() {}

    private static int descend(int depth, int value) {
        if (depth > 0) return descend(depth - 1, value) + 1;
        if (value % 3 != 0) throw new IllegalStateException("not a multiple");
        return value;
    }

    static long exceptions(int scale) {
        long sum = 0;
        for (int i = 0; i < 20_000 * scale; i++) {
            try {
                sum += descend(i % 16, i);
            } catch (IllegalStateException e) {
                sum += e.getMessage().length();
            }
        }
        return sum;
    }

    private static int elementOrZero(int[] table, int index) {
        try {
            return table[index];
        } catch (ArrayIndexOutOfBoundsException e) {
            return 0;
        }
    }

    /** Handlers that hardly ever run. */
    static long tryBlocks(int scale) {
        int[] table = new Random(1).ints(65_535).toArray();
        long sum = 0;
        for (int i = 0; i < 10_000_000 * scale; i++) sum = 31 * sum + elementOrZero(table, i & 65_535);
        return sum;
    }

    static long interfaceCalls(int scale) {
        IntUnaryOperator[] kinds = {x -> x + 1, x -> x * 3, x -> x ^ 0x55, x -> x >>> 1, x -> -x, x -> x - 7};
        IntUnaryOperator[] steps = new IntUnaryOperator[1000];
        for (int i = 0; i < steps.length; i++) steps[i] = kinds[i * i % 7 % kinds.length];
        int value = 1;
        for (int round = 0; round < 5_000 * scale; round++) {
            for (IntUnaryOperator step : steps) value = step.applyAsInt(value) + round;
        }
        return value;
    }

    static long boxing(int scale) {
        long sum = 0;
        for (int round = 0; round < 40 * scale; round++) {
            List<Integer> numbers = new ArrayList<>();
            for (int i = 0; i < 20_000; i++) numbers.add(i * round);
            Map<Integer, Long> totals = new HashMap<>();
            for (Integer number : numbers) totals.merge(number % 1000, (long) number, Long::sum);
            for (Long total : totals.values()) sum += total;
        }
        return sum;
    }

    static long arrayLoops(int scale) {
        int size = 256;
        double[][] a = new double[size][];
        double[][] product = new double[size][size];
        Random random = new Random(2);
        for (int i = 0; i < size; i++) a[i] = random.doubles(size).toArray();
        int[] counts = random.ints(size * size, 0, 1000).toArray();
        long sum = 0;
        for (int round = 0; round < 2 * scale; round++) {
            for (int i = 0; i < size; i++) {
                for (int k = 0; k < size; k++) {
                    double[] row = product[i];
                    double[] other = a[k];
                    double factor = a[i][k];
                    for (int j = 0; j < size; j++) row[j] += factor * other[j];
                }
                for (int j = 0; j < counts.length; j++) counts[j] += counts[j] >> 3 ^ i;
            }
            sum += (long) product[round % size][7] + counts[round];
        }
        return sum;
    }

    static long reflection(int scale) throws ReflectiveOperationException {
        Method deposit = Account.class.getMethod("deposit", int.class);
        Field balance = Account.class.getField("balance");
        long sum = 0;
        for (int round = 0; round < 10_000 * scale; round++) {
            Object account = Account.class.getConstructor().newInstance();
            for (int i = 0; i < 50; i++) sum += (Long) deposit.invoke(account, i) + balance.getLong(account);
        }
        return sum;
    }
}
