import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** What the cuts of a small ROM must not change: unread fields, tables in flash, and the printing of exceptions. */
public class Cuts {
    static class Base {
        long unread = 1;
        byte small = 2;
        Object onlyHeld;
    }

    static final class Derived extends Base implements Cloneable {
        static final AtomicIntegerFieldUpdater<Derived> COUNT =
                AtomicIntegerFieldUpdater.newUpdater(Derived.class, "count");

        double alsoUnread = 3;
        volatile int count = 4;
        long wide = 5;

        Derived copy() throws CloneNotSupportedException {
            return (Derived) clone();
        }
    }

    static final int[] READ = {1, 2}, STORED = {1, 2}, PASSED = {1, 2}, COPIED_INTO = {1, 2}, MIXED = {1, 2};
    static final int[][] ROWS = {{1, 2}};
    static final Base EARLY = new Base();
    static Base holder;

    static void bump(int[] array) {
        array[0]++;
    }

    static int mutual(int depth) {
        return other(depth + 1) + 1;
    }

    static int other(int depth) {
        return new Object() {
            @Override
            public int hashCode() {
                return mutual(depth);
            }
        }.hashCode();
    }

    static WeakReference<Object> hold() {
        Object held = new Object();
        holder = new Base();
        holder.onlyHeld = held;
        return new WeakReference<>(held);
    }

    static Throwable bare(String message, String... methods) {
        Throwable made = new RuntimeException(message);
        StackTraceElement[] frames = new StackTraceElement[methods.length];
        for (int i = 0; i < frames.length; i++) frames[i] = new StackTraceElement("A", methods[i], "A.java", 1);
        made.setStackTrace(frames);
        return made;
    }

    public static void main(String[] args) throws CloneNotSupportedException {
        int zero = args.length;
        Derived derived = new Derived();
        derived.small += (byte) zero;
        derived.wide += zero;
        Derived.COUNT.incrementAndGet(derived);
        EARLY.small++;
        Derived copy = derived.copy();
        System.out.println(copy.small + " " + copy.count + " " + copy.wide + " " + EARLY.small);

        WeakReference<Object> weak = hold();
        System.gc();
        System.out.println(weak.get() != null && holder.small == 2);

        STORED[zero] = 9;
        bump(PASSED);
        System.arraycopy(STORED, 0, COPIED_INTO, 0, 1);
        (zero == 0 ? MIXED : new int[1])[0] = 7;
        ROWS[0][zero] = 8;
        System.out.println("" + READ[zero] + STORED[0] + PASSED[0] + COPIED_INTO[0] + MIXED[0] + ROWS[0][0]);

        try {
            System.out.println(mutual(zero));
        } catch (StackOverflowError expected) {
            System.out.println("overflow");
        }

        Throwable outer = bare("outer", "a", "b", "c");
        Throwable cause = bare(null, "x", "b", "c");
        Throwable suppressed = bare("suppressed", "c");
        outer.initCause(cause).addSuppressed(suppressed);
        cause.initCause(outer);
        suppressed.initCause(bare("deep"));
        outer.printStackTrace(System.out);
        StringWriter text = new StringWriter();
        cause.printStackTrace(new PrintWriter(text));
        System.out.print(text);
    }
}
