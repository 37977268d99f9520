import java.util.Arrays;

/** A loop's unchecked copy gives the same results, and a loop that fails does so at the same element. */
public class CountedLoops {
    int[] data;
    int offset;

    static void shift(int[] from, int[] to, int start, int end, int distance) {
        for (int i = start; i < end; i++) to[i + distance] = from[i] + i;
    }

    static int copy(byte[] from, int at, char[] to, int place, int count) {
        for (int i = 0; i < count; i++) to[place++] = (char) (from[at++] & 0xff);
        return at * 1000 + place;
    }

    static int afterStep(int[] values, int at, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += values[++at];
        return sum;
    }

    static double rows(double[][] matrix, int a, int b, int width, int divisor) {
        double last = -1;
        for (int j = 0; j < width; j++) {
            matrix[a][j] += matrix[b][j] * matrix[a][0];
            last = matrix[a][j] + width / divisor;
        }
        return last;
    }

    static int sometimes(int[] values, int[] rarely, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += values[i] > 1000 ? rarely[i - 1] : values[i];
        return sum;
    }

    static int throughFields(CountedLoops holder, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += holder.data[holder.offset + i];
        return sum;
    }

    static void show(java.util.concurrent.Callable<Object> job) {
        try {
            System.out.print(job.call() + " ");
        } catch (Exception e) {
            System.out.print(e instanceof ArrayIndexOutOfBoundsException ? e.getMessage() : e.getClass().getName());
            System.out.print("@" + e.getStackTrace()[0].getLineNumber() + " ");
        }
    }

    static int[] counting(int length) {
        int[] values = new int[length];
        Arrays.setAll(values, i -> i * 3 + 1);
        return values;
    }

    public static void main(String[] arguments) {
        int[] edges = {Integer.MIN_VALUE, -1, 0, 1, 7, 39, 40, 41, Integer.MAX_VALUE - 3, Integer.MAX_VALUE};
        for (int a : edges) {
            for (int b : edges) {
                for (int distance : new int[] {-1, 0, 1, 5, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
                    int[] values = counting(40);
                    show(() -> {
                        shift(values, values, a, b, distance);
                        return "";
                    });
                    System.out.print(Arrays.hashCode(values) + " ");
                }
                char[] units = new char[41];
                String text = "some bytes that are copied, one by one. \u00e9";
                show(() -> copy(text.getBytes("ISO-8859-1"), a, units, 1, b));
                show(() -> Arrays.hashCode(units));
                show(() -> afterStep(counting(40), a, b));
                double[][] matrix = {new double[40], null, new double[7]};
                Arrays.fill(matrix[0], 0.25);
                show(() -> rows(matrix, 0, a % 4, b, a + 1));
                show(() -> Arrays.deepHashCode(matrix));
                show(() -> sometimes(counting(40), a > 0 ? null : new int[1], b));
                CountedLoops holder = new CountedLoops();
                holder.data = a == 7 ? null : counting(40);
                holder.offset = a;
                show(() -> throughFields(a == 1 ? null : holder, b));
                System.out.println();
            }
        }
    }
}
