import java.util.function.Supplier;

/** Constant formats, which a small ROM prints without java.util.Formatter, with every kind of argument. */
public class Formats {
    static final class Nameless {
        @Override
        public String toString() {
            return null;
        }
    }

    static void show(Supplier<String> text) {
        try {
            System.out.print(text.get() + "|");
        } catch (NullPointerException failure) {
            System.out.print("null pointer|");
        } catch (IllegalArgumentException failure) {
            System.out.print(failure + "|");
        }
    }

    public static void main(String[] args) {
        Object[] values = {null, "text", "", "\u20ac", 'c', true, false, 0, 7, -42, 0x1f600, Integer.MIN_VALUE,
                Long.MIN_VALUE, 255L, (byte) -1, (byte) 65, (short) -2, 0.0, -0.0, 0.125, -2.5, 0.05, 9.999, 1e21, 1e-9,
                0.1f, Double.NaN, Double.NEGATIVE_INFINITY, new Nameless()};
        for (Object value : values) {
            show(() -> String.format("%s", value));
            show(() -> String.format("%6s%%", value));
            show(() -> String.format("<%-6s>", value));
            show(() -> String.format("%b %-7b", value, value));
            show(() -> String.format("%c%3c", value, value));
            show(() -> String.format("%d %5d %-5d %05d", value, value, value, value));
            show(() -> String.format("%X %x %04x %#x", value, value, value, value));
            show(() -> "%f %.0f %.1f %8.2f %-8.3f %012.2f".formatted(value, value, value, value, value, value));
            System.out.printf("%n");
        }
        show(() -> String.format("%d and %-3s", 1));
        show(() -> String.format("%s %d", (Object[]) null));
        show(() -> String.format("", 1, 2));
        show(() -> System.out.format("before %d", "the failure").toString());
        System.out.printf("%s%n", new Object() {
            @Override
            public String toString() {
                System.out.print("inner ");
                return "outer";
            }
        });
    }
}
