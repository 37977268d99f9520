package java.lang.invoke;

import java.lang.reflect.Values;
import nanocoat.internal.*;

/** What the translator calls in place of the JVM's dynamic linking. Its methods are part of the library format. */
public final class Linker {
    private Linker() {}

    /** The signature is the number of coordinates, above the first letter of the values' descriptor. */
    public static Object accessReference(VarHandle handle, int operation, Object target, int index, Object first, Object second, int signature) {
        VariableHandle variable = (VariableHandle) handle;
        if (variable.signature == signature) return variable.accessReference(operation, target, index, first, second);
        return variable.accessBoxed(operation, arguments(operation, signature, target, index, first, second));
    }

    public static long accessPrimitive(VarHandle handle, int operation, Object target, int index, long first, long second, int signature) {
        VariableHandle variable = (VariableHandle) handle;
        if (variable.signature == signature) return variable.accessPrimitive(operation, target, index, first, second);
        return accessConverted(variable, operation, target, index, first, second, signature);
    }

    @Cold
    private static long accessConverted(VariableHandle variable, int operation, Object target, int index, long first, long second, int signature) {
        int kind = "ZBCSIFJD".indexOf(signature & 0xff);
        Object result = variable.accessBoxed(operation, arguments(operation, signature, target, index, Values.box(kind, first), Values.box(kind, second)));
        // A caller that drops the result may have passed narrower values than the variable holds.
        if (VariableHandle.givesFlag(operation)) return Values.unbox(Values.BOOLEAN, result);
        return Values.widens(Values.kindOfBox(result), kind) ? Values.unbox(kind, result) : 0;
    }

    public static Object accessBoxed(VarHandle handle, int operation, Object[] arguments) {
        return ((VariableHandle) handle).accessBoxed(operation, arguments);
    }

    @Cold
    private static Object[] arguments(int operation, int signature, Object target, int index, Object first, Object second) {
        int coordinates = signature >> 8;
        Object[] arguments = new Object[coordinates + VariableHandle.valueCount(operation)];
        System.arraycopy(new Object[] {target, index}, 0, arguments, 0, coordinates);
        System.arraycopy(new Object[] {first, second}, 0, arguments, coordinates, arguments.length - coordinates);
        return arguments;
    }
}
