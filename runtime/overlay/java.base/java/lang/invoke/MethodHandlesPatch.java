package java.lang.invoke;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.invoke.VariableHandle.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import nanocoat.internal.*;
import sun.invoke.util.Wrapper;

/** The factories that the JDK builds from lambda forms. Its checks of their arguments stay in use. */
@Patch(MethodHandles.class)
final class MethodHandlesPatch {
    /** The JDK's instance is in a field that is not final, which would keep this initialiser from merge time. */
    static MemberName.Factory IMPL_NAMES = (MemberName.Factory) (Object) new FactoryPatch();

    @Patch(MemberName.Factory.class)
    static final class FactoryPatch {}

    private static native Class<?>[] insertArgumentsChecks(MethodHandle target, int count, int position);
    private static native int dropArgumentChecks(MethodType type, int position, List<Class<?>> dropped);
    private static native void filterArgumentChecks(MethodHandle target, int position, MethodHandle filter);
    private static native MethodType collectArgumentsChecks(MethodHandle target, int position, MethodHandle filter);
    private static native void filterReturnValueChecks(MethodType target, MethodType filter);
    private static native Class<?> foldArgumentChecks(int position, MethodType target, MethodType combiner);

    @Original("privateLookupIn")
    private static native Lookup checkedLookupIn(Class<?> target, Lookup caller) throws IllegalAccessException;

    @Replace
    public static Lookup privateLookupIn(Class<?> target, Lookup caller) throws IllegalAccessException {
        return ((LookupPatch) (Object) caller).isInJdk() ? new Lookup(target) : checkedLookupIn(target, caller);
    }

    @Replace
    public static VarHandle arrayElementVarHandle(Class<?> array) {
        return new VariableHandle(Shape.ARRAY, array, ArrayHandles.elementOf(array), 0, false, true, false);
    }

    @Replace
    public static VarHandle byteArrayViewVarHandle(Class<?> view, ByteOrder order) {
        return viewHandle(Shape.BYTE_ARRAY_VIEW, byte[].class, view, order);
    }

    @Replace
    public static VarHandle byteBufferViewVarHandle(Class<?> view, ByteOrder order) {
        return viewHandle(Shape.BUFFER_VIEW, ByteBuffer.class, view, order);
    }

    @Add
    private static VarHandle viewHandle(Shape shape, Class<?> holder, Class<?> view, ByteOrder order) {
        Class<?> type = ArrayHandles.elementOf(view);
        if (!type.isPrimitive() || type == byte.class || type == boolean.class) {
            throw new UnsupportedOperationException();
        }
        boolean swapsBytes = Objects.requireNonNull(order) != ByteOrder.nativeOrder();
        return new VariableHandle(shape, holder, type, 0, swapsBytes, true, false);
    }

    @Replace
    public static MethodHandle arrayConstructor(Class<?> array) {
        return ArrayHandles.constructor(array);
    }

    @Replace
    public static MethodHandle arrayLength(Class<?> array) {
        return ArrayHandles.length(array);
    }

    @Replace
    public static MethodHandle arrayElementGetter(Class<?> array) {
        return arrayElementVarHandle(array).toMethodHandle(AccessMode.GET);
    }

    @Replace
    public static MethodHandle arrayElementSetter(Class<?> array) {
        return arrayElementVarHandle(array).toMethodHandle(AccessMode.SET);
    }

    @Replace
    public static MethodHandle invoker(MethodType type) {
        return Combinators.invoker(MethodHandle.class, type, handle -> handle.asType(type));
    }

    @Replace
    public static MethodHandle exactInvoker(MethodType type) {
        return Combinators.invoker(MethodHandle.class, type, handle -> Combinators.requireType(handle, type));
    }

    @Replace
    public static MethodHandle spreadInvoker(MethodType type, int leading) {
        if (leading < 0 || leading > type.parameterCount()) {
            throw new IllegalArgumentException("bad argument count: " + leading);
        }
        int spread = type.parameterCount() - leading;
        return invoker(type.asSpreaderType(Object[].class, leading, spread)).asSpreader(Object[].class, spread);
    }

    @Replace
    public static MethodHandle varHandleInvoker(AccessMode mode, MethodType type) {
        Objects.requireNonNull(mode);
        return Combinators.invoker(VarHandle.class, type, variable -> {
            MethodHandle access = variable.toMethodHandle(mode);
            return variable.hasInvokeExactBehavior() ? Combinators.requireType(access, type) : access.asType(type);
        });
    }

    @Replace
    public static MethodHandle varHandleExactInvoker(AccessMode mode, MethodType type) {
        Objects.requireNonNull(mode);
        return Combinators.invoker(
                VarHandle.class, type, variable -> Combinators.requireType(variable.toMethodHandle(mode), type));
    }

    @Replace
    public static MethodHandle identity(Class<?> type) {
        return new BoxedHandle(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    @Replace
    private static MethodHandle zero(Wrapper unused, Class<?> type) {
        return new BoxedHandle(MethodType.methodType(type), arguments -> Conversions.zero(type));
    }

    @Replace
    public static MethodHandle permuteArguments(MethodHandle target, MethodType type, int... order) {
        int[] sources = order.clone();
        MethodHandles.permuteArgumentChecks(sources, type, target.type());
        return Combinators.permute(target, type, sources);
    }

    @Replace
    public static MethodHandle insertArguments(MethodHandle target, int position, Object... values) {
        Class<?>[] types = insertArgumentsChecks(target, values.length, position);
        Object[] converted = new Object[values.length];
        for (int i = 0; i < values.length; i++) converted[i] = Conversions.implicit(values[i], types[position + i]);
        return values.length == 0 ? target : Combinators.insert(target, position, converted);
    }

    @Replace
    private static MethodHandle dropArguments0(MethodHandle target, int position, List<Class<?>> types) {
        int count = dropArgumentChecks(target.type(), position, types);
        MethodType type = target.type().insertParameterTypes(position, types);
        return count == 0 ? target : Combinators.drop(target, type, position, count);
    }

    @Replace
    public static MethodHandle dropReturn(MethodHandle target) {
        MethodType type = target.type().changeReturnType(void.class);
        return type == target.type() ? target : Conversions.adapt(target, type, true);
    }

    @Replace
    static MethodHandle filterArgument(MethodHandle target, int position, MethodHandle filter) {
        filterArgumentChecks(target, position, filter);
        return Combinators.combine(target, position, filter, false);
    }

    /** The positions count from 1, and come last first. */
    @Replace
    private static MethodHandle filterRepeatedArgument(MethodHandle target, MethodHandle filter, int[] positions) {
        MethodHandle filtered = target;
        for (int position : positions) filtered = filterArgument(filtered, position - 1, filter);
        return filtered;
    }

    @Replace
    public static MethodHandle collectArguments(MethodHandle target, int position, MethodHandle filter) {
        collectArgumentsChecks(target, position, filter);
        return Combinators.combine(target, position, filter, false);
    }

    @Replace
    public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        filterReturnValueChecks(target.type(), filter.type());
        return Combinators.combine(filter, 0, target, false);
    }

    @Replace
    public static MethodHandle foldArguments(MethodHandle target, int position, MethodHandle combiner) {
        foldArgumentChecks(position, target.type(), combiner.type());
        return Combinators.combine(target, position, combiner, true);
    }
}
