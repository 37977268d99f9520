import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Objects that may be kept in locals behave as if they were allocated. */
public class LocalObjects {
    static class Point {
        int x;
        byte small;
        Object tag;

        Point(int x, Object tag) {
            this.x = x;
            small = (byte) x;
            if (x % 3 == 0) this.tag = tag;
        }

        Point plus(Point other) {
            return new Point(x + other.x, tag);
        }
    }

    static final class Marked extends Point {
        final Point inner;

        Marked(Point inner) {
            super(inner.x, inner);
            this.inner = inner;
        }
    }

    static final class Box {
        final Object content;

        Box(Object content) {
            this.content = content;
        }
    }

    static Object kept;

    static int twice(IntUnaryOperator step, int value) {
        return step.applyAsInt(step.applyAsInt(value));
    }

    static long mix(int i) {
        Point a = new Point(i, "a");
        Point b = new Point(i, "b");
        Point alias = a;
        alias.x += 200;
        Box box = new Box(b);
        if (i % 5 == 0) kept = box;
        Point either = i % 2 == 0 ? new Point(1, null) : new Marked(a);
        Object test = new Marked(new Point(i + 1, null));
        return a.plus(b).small + (a == b ? 1 : 0) + (a == alias ? 10 : 0) + (box.content == b ? 100 : 0) + either.x
                + (a.tag == null ? 1000 : 0) + (test instanceof Marked marked ? marked.inner.x : 0)
                + (test instanceof Comparable ? 7 : 0) + twice(n -> twice(m -> m + i + a.x, n), 1);
    }

    static int previous(int count) {
        Point last = new Point(0, null);
        int sum = 0;
        for (int i = 1; i < count; i++) {
            Point next = new Point(i, null);
            sum += next.x * last.x;
            last = next;
        }
        return sum;
    }

    static int survivesThrow(int i) {
        Point point = new Point(i, null);
        try {
            point.x++;
            point.x += Integer.parseInt(i % 2 == 0 ? "4" : "four");
        } catch (NumberFormatException e) {
            point.x *= -1;
        }
        return point.x;
    }

    /** What only a local object refers to must outlive collections, and so must what a young one was given. */
    static int survivesCollections(List<Box> old, int i) {
        Box local = new Box(new int[] {i});
        Box[] made = new Box[2];
        made[0] = new Box(new int[] {i + 1});
        if (i % 500 == 0) System.gc();
        made[1] = new Box(new int[] {i + 2, new byte[20_000].length});
        old.add(new Box(made));
        return ((int[]) local.content)[0];
    }

    public static void main(String[] arguments) {
        long sum = 0;
        List<Box> old = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            sum = sum * 31 + mix(i) + previous(i % 9) + survivesThrow(i) + survivesCollections(old, i);
            try {
                Object point = i % 1000 == 0 ? new Point(i, null) : "text";
                sum += ((String) point).length() + ((Marked) new Point(i, null)).inner.x;
            } catch (ClassCastException e) {
                sum++;
            }
        }
        for (Box box : old) for (Box inner : (Box[]) box.content) sum += ((int[]) inner.content)[0];
        System.out.println(sum + " " + ((Point) ((Box) kept).content).x);
    }
}
