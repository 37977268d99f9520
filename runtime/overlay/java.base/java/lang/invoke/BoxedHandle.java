package java.lang.invoke;

/**
 * Every MethodHandle: a type, and a body that takes its arguments in an array. A primitive travels in the box of
 * exactly its type, and void as null. A body never changes the array, so adapters may pass it on as it is.
 */
class BoxedHandle extends MethodHandle {
    interface Body {
        Object call(Object[] arguments) throws Throwable;
    }

    final Body body;

    BoxedHandle(MethodType type, Body body) {
        super(type, null);
        this.body = body;
    }

    /** The arguments must already have the handle's types. */
    static Object call(MethodHandle handle, Object[] arguments) throws Throwable {
        return ((BoxedHandle) handle).body.call(arguments);
    }

    /** A copy in which the inserted values take the place of count others. */
    static Object[] splice(Object[] values, int position, int count, Object... inserted) {
        Object[] result = new Object[values.length - count + inserted.length];
        System.arraycopy(values, 0, result, 0, position);
        System.arraycopy(inserted, 0, result, position, inserted.length);
        int rest = position + count;
        System.arraycopy(values, rest, result, position + inserted.length, values.length - rest);
        return result;
    }

    static Object[] slice(Object[] values, int position, int count) {
        Object[] result = new Object[count];
        System.arraycopy(values, position, result, 0, count);
        return result;
    }

    @Override
    MethodHandle copyWith(MethodType type, LambdaForm unused) {
        return new BoxedHandle(type, body);
    }

    @Override
    BoundMethodHandle rebind() {
        throw nanocoat.internal.LeftOutError.impossible("compile a method handle to bytecode");
    }
}
