package nanocoat.internal;

/**
 * The tests of a pattern switch's constant labels. The translator calls them, so they are part of the library format.
 */
public final class Switches {
    private Switches() {}

    public static boolean matches(Object value, int label) {
        return value instanceof Number number     ? number.intValue() == label
                : value instanceof Character unit ? unit == label
                                                  : value instanceof Boolean flag && label == (flag ? 1 : 0);
    }

    public static boolean matches(Object value, Object label) {
        return label.equals(value);
    }

    public static boolean hasName(Object constant, Object name) {
        return ((Enum<?>) constant).name().equals(name);
    }

    public static boolean isConstant(Object value, Class<?> type, String name) {
        return value instanceof Enum<?> constant && constant.getDeclaringClass() == type
                && constant.name().equals(name);
    }
}
