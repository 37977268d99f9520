package java.lang.invoke;

import java.lang.reflect.Values;
import nanocoat.internal.*;

/** What the translator calls in place of the JVM's dynamic linking. Its methods are part of the library format. */
public final class Linker {
    private Linker() {}

    public static MethodType methodType(Class<?> result, Class<?>[] parameters) {
        return MethodType.makeImpl(result, parameters, true);
    }

    /** The type of a field is given as that of a method which returns it. */
    public static MethodHandle methodHandle(int kind, Class<?> caller, Class<?> owner, String name, MethodType type) {
        Object memberType = MethodHandleNatives.refKindIsField((byte) kind) ? type.returnType() : type;
        return MethodHandleNatives.linkMethodHandleConstant(caller, kind, owner, name, memberType);
    }

    /** Gives a CallSite if the type is a MethodType, and a constant if it is a Class. */
    public static Object bootstrap(MethodHandle method, Class<?> caller, String name, Object type, Object[] constants) {
        try {
            Object[] arguments = BoxedHandle.splice(constants, 0, 0, new MethodHandles.Lookup(caller), name, type);
            Object result = method.invokeWithArguments(arguments);
            if (type instanceof Class<?> constantType) return Conversions.implicit(result, constantType);
            Combinators.requireType(((CallSite) result).getTarget(), (MethodType) type);
            return result;
        } catch (Error error) {
            throw error;
        } catch (Throwable failure) {
            throw new BootstrapMethodError("bootstrap method initialization exception", failure);
        }
    }

    public static Object invokeCallSite(Object site, Object[] arguments) throws Throwable {
        return BoxedHandle.call(((CallSite) site).getTarget(), arguments);
    }

    public static Object invoke(MethodHandle handle, MethodType type, Object[] arguments) throws Throwable {
        return BoxedHandle.call(handle.asType(type), arguments);
    }

    public static Object invokeExact(MethodHandle handle, MethodType type, Object[] arguments) throws Throwable {
        return BoxedHandle.call(Combinators.requireType(handle, type), arguments);
    }

    /**
     * The signature's low byte is the first letter of the values' descriptor, and the next the number of coordinates.
     * Anything above them says that the caller drops the result.
     */
    public static Object accessReference(VarHandle handle, int operation, Object target, int index, Object first,
            Object second, int signature) {
        VariableHandle variable = (VariableHandle) handle;
        if (variable.signature == (char) signature) {
            return variable.accessReference(operation, target, index, first, second);
        }
        return accessBoxed(variable, operation, arguments(operation, signature, target, index, first, second));
    }

    public static long accessPrimitive(VarHandle handle, int operation, Object target, int index, long first,
            long second, int signature) {
        VariableHandle variable = (VariableHandle) handle;
        if (variable.signature == (char) signature) {
            return variable.accessPrimitive(operation, target, index, first, second);
        }
        return accessConverted(variable, operation, target, index, first, second, signature);
    }

    @Cold
    private static long accessConverted(VariableHandle variable, int operation, Object target, int index, long first,
            long second, int signature) {
        int kind = "ZBCSIFJD".indexOf(signature & 0xff);
        boolean reads = operation == VariableHandle.GET;
        boolean dropsResult = signature >> 16 != 0;
        if (variable.type.isPrimitive()) {
            int held = Values.kindOf(variable.type);
            boolean givesValue = !dropsResult && !VariableHandle.givesFlag(operation);
            if (!reads && !Values.widens(kind, held)) throw mismatch(variable);
            if (givesValue && !Values.widens(held, kind)) throw mismatch(variable);
        }
        Object[] arguments =
                arguments(operation, signature, target, index, Values.box(kind, first), Values.box(kind, second));
        Object result = accessBoxed(variable, operation, arguments);
        if (VariableHandle.givesFlag(operation)) return Values.unbox(Values.BOOLEAN, result);
        return dropsResult ? 0 : VariableHandle.unbox(kind, result);
    }

    public static Object accessBoxed(VarHandle handle, int operation, Object[] arguments) {
        VariableHandle variable = (VariableHandle) handle;
        if (variable.exact) throw mismatch(variable);
        return variable.accessBoxed(operation, arguments);
    }

    @Cold
    private static WrongMethodTypeException mismatch(VariableHandle variable) {
        return new WrongMethodTypeException("the access does not fit a variable of type " + variable.type.getName());
    }

    @Cold
    private static Object[] arguments(int operation, int signature, Object target, int index, Object first,
            Object second) {
        int coordinates = (char) signature >> 8;
        Object[] arguments = new Object[coordinates + VariableHandle.valueCount(operation)];
        System.arraycopy(new Object[] {target, index}, 0, arguments, 0, coordinates);
        System.arraycopy(new Object[] {first, second}, 0, arguments, coordinates, arguments.length - coordinates);
        return arguments;
    }
}
