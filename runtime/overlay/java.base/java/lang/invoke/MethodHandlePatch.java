package java.lang.invoke;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import jdk.internal.misc.Unsafe;
import nanocoat.internal.*;

/** Cuts MethodHandle loose from the lambda forms that the JVM compiles. */
@Patch(MethodHandle.class)
final class MethodHandlePatch {
    private final MethodType type;

    static {}

    @Replace
    MethodHandlePatch(MethodType type, LambdaForm unused) {
        this.type = type;
    }

    private native MethodType asSpreaderChecks(Class<?> array, int position, int length);

    @Add
    private MethodHandle self() {
        return (MethodHandle) (Object) this;
    }

    @Replace
    public Object invokeWithArguments(Object... arguments) throws Throwable {
        Object[] given = arguments == null ? new Object[0] : arguments;
        return Linker.invoke(self(), MethodType.genericMethodType(given.length), given);
    }

    @Replace
    public MethodHandle asSpreader(int position, Class<?> array, int length) {
        MethodHandle target = self().asFixedArity().asType(asSpreaderChecks(array, position, length));
        return ArrayHandles.spreader(target, position, array, length);
    }

    @Replace
    public MethodHandle asCollector(int position, Class<?> array, int length) {
        self().asCollectorChecks(array, position, length);
        return Combinators.combine(self(), position, ArrayHandles.collector(array, length), false);
    }

    @Replace
    public MethodHandle bindTo(Object receiver) {
        return Combinators.insert(self(), 0, new Object[] {type.leadingReferenceParameter().cast(receiver)});
    }

    @Replace
    public String toString() {
        return self().standardString();
    }

    /** None of the debugging properties applies. */
    @Patch(MethodHandleStatics.class)
    static final class StaticsPatch {
        static Unsafe UNSAFE = Unsafe.getUnsafe();
    }

    /** Classes are never unloaded, so the table of method types need not be weak. */
    @Patch(name = "java/lang/invoke/MethodType$ConcurrentWeakInternSet")
    static final class InternSetPatch {
        private final ConcurrentMap<Object, Object> map;

        @Replace
        InternSetPatch() {
            map = new ConcurrentHashMap<>();
        }

        @Replace
        public Object get(Object type) {
            return map.get(type);
        }

        @Replace
        public Object add(Object type) {
            Object known = map.putIfAbsent(type, type);
            return known != null ? known : type;
        }
    }
}
