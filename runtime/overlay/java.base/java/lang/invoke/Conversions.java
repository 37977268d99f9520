package java.lang.invoke;

import java.lang.reflect.Values;
import java.util.Objects;
import sun.invoke.util.Wrapper;

/** The conversions of MethodHandle.asType and MethodHandles.explicitCastArguments, on boxed values. */
final class Conversions {
    private Conversions() {}

    /** Whether the types allow the conversion has been checked. What is left depends on the values. */
    static MethodHandle adapt(MethodHandle target, MethodType outer, boolean isImplicit) {
        MethodType inner = target.type();
        return new BoxedHandle(outer, arguments -> {
            Object[] converted = new Object[arguments.length];
            for (int i = 0; i < converted.length; i++) {
                converted[i] = convert(arguments[i], outer.parameterType(i), inner.parameterType(i), isImplicit);
            }
            return convert(BoxedHandle.call(target, converted), inner.returnType(), outer.returnType(), isImplicit);
        });
    }

    private static Object convert(Object value, Class<?> from, Class<?> to, boolean isImplicit) {
        if (from == to) return value;
        if (from == void.class || to == void.class) return zero(to);
        return isImplicit ? implicit(value, to) : explicit(value, to);
    }

    static Object zero(Class<?> type) {
        return type.isPrimitive() ? Values.box(Values.kindOf(type), 0) : null;
    }

    /** Casts a reference, or unboxes and widens. */
    static Object implicit(Object value, Class<?> to) {
        if (!to.isPrimitive()) return to.cast(value);
        int kind = Values.kindOf(to);
        if (Values.kindOfBox(Objects.requireNonNull(value)) == kind) return value;
        return Values.box(kind, VariableHandle.unbox(kind, value));
    }

    /** Also narrows, takes null for zero, and takes a boolean for the lowest bit of a number. */
    private static Object explicit(Object value, Class<?> to) {
        if (!to.isPrimitive()) return to.cast(value);
        return value == null ? zero(to) : Wrapper.forPrimitiveType(to).cast(value, to);
    }
}
