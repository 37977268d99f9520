package java.lang.invoke;

import static java.lang.invoke.BoxedHandle.call;
import static java.lang.invoke.BoxedHandle.slice;
import static java.lang.invoke.BoxedHandle.splice;

import java.util.function.Function;

/** The handles that rearrange the arguments of others. Their callers have checked the types. */
final class Combinators {
    private Combinators() {}

    static MethodHandle insert(MethodHandle target, int position, Object... values) {
        MethodType type = target.type().dropParameterTypes(position, position + values.length);
        return new BoxedHandle(type, arguments -> call(target, splice(arguments, position, 0, values)));
    }

    static MethodHandle drop(MethodHandle target, MethodType type, int position, int count) {
        return new BoxedHandle(type, arguments -> call(target, splice(arguments, position, count)));
    }

    static MethodHandle permute(MethodHandle target, MethodType type, int[] sources) {
        return new BoxedHandle(type, arguments -> {
            Object[] permuted = new Object[sources.length];
            for (int i = 0; i < sources.length; i++) permuted[i] = arguments[sources[i]];
            return call(target, permuted);
        });
    }

    /** The filter's result, if it has one, goes in at the position, before its arguments or in their place. */
    static MethodHandle combine(MethodHandle target, int position, MethodHandle filter, boolean keepsArguments) {
        int count = filter.type().parameterCount();
        int results = filter.type().returnType() == void.class ? 0 : 1;
        MethodType type = target.type().dropParameterTypes(position, position + results);
        if (!keepsArguments) type = type.insertParameterTypes(position, filter.type().ptypes());
        return new BoxedHandle(type, arguments -> {
            Object result = call(filter, slice(arguments, position, count));
            Object[] inserted = results == 0 ? new Object[0] : new Object[] {result};
            return call(target, splice(arguments, position, keepsArguments ? 0 : count, inserted));
        });
    }

    /** A handle whose first argument leads to the handle that takes the rest. */
    static <T> MethodHandle invoker(Class<T> first, MethodType type, Function<T, MethodHandle> find) {
        MethodType whole = type.insertParameterTypes(0, first);
        return new BoxedHandle(whole, in -> call(find.apply(first.cast(in[0])), splice(in, 0, 1)));
    }

    static MethodHandle requireType(MethodHandle handle, MethodType type) {
        if (handle.type() == type) return handle;
        throw new WrongMethodTypeException("expected " + handle.type() + " but found " + type);
    }
}
