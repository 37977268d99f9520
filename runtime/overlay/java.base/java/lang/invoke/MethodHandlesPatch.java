package java.lang.invoke;

import java.lang.invoke.VariableHandle.Shape;
import java.lang.reflect.Field;
import java.lang.reflect.Members;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import nanocoat.internal.*;

@Patch(MethodHandles.class)
final class MethodHandlesPatch {
    static {}

    @Replace
    public static VarHandle arrayElementVarHandle(Class<?> array) {
        if (!array.isArray()) throw new IllegalArgumentException("not an array: " + array);
        return new VariableHandle(Shape.ARRAY, array, array.getComponentType(), 0, false);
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
        Class<?> type = view.getComponentType();
        if (type == null) throw new IllegalArgumentException("not an array: " + view);
        if (!type.isPrimitive() || type == byte.class || type == boolean.class) throw new UnsupportedOperationException();
        return new VariableHandle(shape, holder, type, 0, order == ByteOrder.BIG_ENDIAN);
    }

    @Replace
    public static MethodHandles.Lookup privateLookupIn(Class<?> target, MethodHandles.Lookup caller) {
        return new MethodHandles.Lookup(target);
    }

    @Patch(MethodHandles.Lookup.class)
    static final class LookupPatch {
        static {}

        @Replace
        public VarHandle findVarHandle(Class<?> receiver, String name, Class<?> type) throws NoSuchFieldException {
            for (Class<?> owner = receiver; owner != null; owner = owner.getSuperclass()) {
                long offset = Fields.offsetOf(owner, name, type);
                if (offset != Fields.ABSENT) return new VariableHandle(Shape.FIELD, receiver, type, offset, false);
            }
            throw new NoSuchFieldException("no such field: " + receiver.getName() + "." + name);
        }

        @Replace
        public VarHandle findStaticVarHandle(Class<?> start, String name, Class<?> type) throws NoSuchFieldException {
            for (Class<?> owner = start; owner != null; owner = owner.getSuperclass()) {
                long address = Fields.find(owner, name, type, true);
                if (address != Fields.ABSENT) return new VariableHandle(Shape.STATIC_FIELD, owner, type, address, false);
            }
            throw new NoSuchFieldException("no such field: " + start.getName() + "." + name);
        }

        @Replace
        public VarHandle unreflectVarHandle(Field field) {
            Shape shape = Modifier.isStatic(field.getModifiers()) ? Shape.STATIC_FIELD : Shape.FIELD;
            return new VariableHandle(shape, field.getDeclaringClass(), field.getType(), Members.placeOf(field), false);
        }

        @Replace
        public Class<?> ensureInitialized(Class<?> type) {
            Classes.initialize(type);
            return type;
        }
    }
}
