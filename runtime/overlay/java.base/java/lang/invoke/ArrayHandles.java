package java.lang.invoke;

import static java.lang.invoke.MethodType.methodType;

import java.lang.reflect.Array;
import java.util.Collections;

/** The handles that make, read and write arrays. */
final class ArrayHandles {
    private ArrayHandles() {}

    static Class<?> elementOf(Class<?> array) {
        if (!array.isArray()) throw new IllegalArgumentException("not an array: " + array);
        return array.getComponentType();
    }

    static Object of(Class<?> element, Object[] values) {
        Object array = Array.newInstance(element, values.length);
        for (int i = 0; i < values.length; i++) Array.set(array, i, values[i]);
        return array;
    }

    static MethodHandle constructor(Class<?> array) {
        Class<?> element = elementOf(array);
        return new BoxedHandle(methodType(array, int.class), in -> Array.newInstance(element, (Integer) in[0]));
    }

    static MethodHandle length(Class<?> array) {
        elementOf(array);
        return new BoxedHandle(methodType(int.class, array), in -> Array.getLength(in[0]));
    }

    static MethodHandle collector(Class<?> array, int length) {
        Class<?> element = elementOf(array);
        return new BoxedHandle(methodType(array, Collections.nCopies(length, element)), in -> of(element, in));
    }

    /** The target's parameters from the position on have the type of the array's elements. */
    static MethodHandle spreader(MethodHandle target, int position, Class<?> array, int length) {
        return new BoxedHandle(target.type().replaceParameterTypes(position, position + length, array), arguments -> {
            Object spread = arguments[position];
            if ((spread == null && length == 0 ? 0 : Array.getLength(spread)) != length) {
                throw new IllegalArgumentException("array is not of length " + length);
            }
            Object[] elements = new Object[length];
            for (int i = 0; i < length; i++) elements[i] = Array.get(spread, i);
            return BoxedHandle.call(target, BoxedHandle.splice(arguments, position, 1, elements));
        });
    }
}
