/** Handlers that only their own method's checks and throws can reach, inlined into loops and into each other. */
public class NearHandlers {
    static final RuntimeException READY = new IllegalStateException("ready");
    static int finished;
    static Throwable last;

    static int element(int[] values, int index, int divisor) {
        int stage = 0;
        try {
            stage = 1;
            int value = values[index];
            stage = 2;
            if (value == 5) throw READY;
            return value / divisor;
        } catch (ArrayIndexOutOfBoundsException | NullPointerException e) {
            last = e;
            return -stage;
        } finally {
            finished += stage;
        }
    }

    static int locked(Object lock, int[] values, int index) {
        synchronized (lock) {
            return values[index];
        }
    }

    static int failsOutside(int[] values, int index) {
        try {
            index = 10 / index;
        } catch (ArithmeticException e) {
            index = -1;
        }
        return values[index];
    }

    static void countAndThrow(int i) {
        finished += i;
        if (i % 3 == 0) throw READY;
    }

    /** A handler sees what the callee wrote just before it threw. */
    static long readsAfterThrow() {
        long sum = 0;
        for (int i = 0; i < 100; i++) {
            try {
                sum += finished;
                countAndThrow(i);
                sum += finished;
                if (i % 5 == 0) throw READY;
            } catch (IllegalStateException e) {
                sum = 3 * sum + finished;
            }
        }
        return sum;
    }

    public static void main(String[] arguments) {
        int[] values = {4, 5, 6};
        System.out.println(readsAfterThrow());
        for (int i = 0; i < 48; i++) {
            try {
                last = null;
                System.out.print(element(i % 7 == 0 ? null : values, i % 4, i % 3) + " ");
                System.out.print(locked(values, values, i % 5) + " " + failsOutside(values, i % 8) + " ");
            } catch (RuntimeException e) {
                last = e;
            }
            StackTraceElement[] trace = last == null ? new StackTraceElement[0] : last.getStackTrace();
            for (int frame = 0; last != READY && frame < Math.min(trace.length, 2); frame++) {
                if (trace[frame].getClassName().equals("NearHandlers")) System.out.print(trace[frame] + " ");
            }
            System.out.println((last == null ? "" : last.getClass()) + " " + finished + " " + Thread.holdsLock(values));
        }
    }
}
