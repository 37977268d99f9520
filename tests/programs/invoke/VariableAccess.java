import java.lang.invoke.*;
import java.lang.invoke.VarHandle.AccessMode;
import java.nio.*;
import java.util.*;

/** VarHandles of fields, arrays and byte views, in every access mode and with converted arguments. */
public class VariableAccess {
    interface Step {
        Object run() throws Throwable;
    }

    static long total;
    final int fixed = Integer.parseInt("3");
    int count;
    long wide;
    String text = "a";

    static String outcome(Step step) {
        try {
            Object result = step.run();
            return String.valueOf(result instanceof Character unit ? (Object) (int) unit : result);
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    static void show(Step... steps) {
        for (Step step : steps) System.out.println(outcome(step));
    }

    static void tryAllModes(VarHandle handle, Object value, Object... coordinates) {
        StringBuilder line = new StringBuilder(handle.varType() + " " + handle.coordinateTypes());
        for (AccessMode mode : AccessMode.values()) {
            List<Object> arguments = new ArrayList<>(List.of(coordinates));
            while (arguments.size() < handle.accessModeType(mode).parameterCount()) arguments.add(value);
            line.append(handle.isAccessModeSupported(mode) ? " +" : " -");
            line.append(outcome(() -> handle.toMethodHandle(mode).invokeWithArguments(arguments)));
        }
        System.out.println(line);
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandle count = lookup.findVarHandle(VariableAccess.class, "count", int.class);
        VarHandle wide = lookup.unreflectVarHandle(VariableAccess.class.getDeclaredField("wide"));
        VarHandle text = lookup.findVarHandle(VariableAccess.class, "text", String.class);
        VarHandle total = lookup.findStaticVarHandle(VariableAccess.class, "total", long.class);
        VariableAccess holder = new VariableAccess();
        tryAllModes(count, 5, holder);
        tryAllModes(text, "b", holder);
        tryAllModes(total, 7);
        tryAllModes(lookup.findVarHandle(VariableAccess.class, "fixed", int.class), 1, holder);
        Object[] arrays = {new boolean[2], new byte[2], new char[2], new short[2], new int[2], new long[2],
            new float[2], new double[2], new String[2]};
        Object[] values = {true, (byte) -100, '\uff01', (short) -300, -7, 1L << 40, -1.5f, 2.25, "s"};
        for (int i = 0; i < arrays.length; i++) {
            Class<?> type = arrays[i].getClass();
            tryAllModes(MethodHandles.arrayElementVarHandle(type), values[i], arrays[i], 1);
            if (i < 2 || i > 7) continue;
            for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
                byte[] bytes = new byte[16];
                tryAllModes(MethodHandles.byteArrayViewVarHandle(type, order), values[i], bytes, 8);
                tryAllModes(MethodHandles.byteBufferViewVarHandle(type, order), values[i], ByteBuffer.wrap(bytes), 8);
                System.out.println(Arrays.toString(bytes));
            }
        }
        VarHandle view = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        VarHandle buffer = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        VarHandle objects = MethodHandles.arrayElementVarHandle(Object[].class);
        byte[] bytes = {1, 2, 3, 4, 5, 6, 7, 8};
        wide.getAndAdd(holder, 3);
        wide.setRelease(holder, (long) wide.getAcquire(holder) + 1);
        show(() -> (int) count.getAndAdd(holder, 2), () -> (long) count.getAndBitwiseOr(holder, (byte) 8),
                () -> (double) count.getVolatile(holder), () -> count.getAndSet(holder, Short.valueOf((short) 4)),
                () -> count.compareAndSet(holder, 4, 'a'), () -> (int) count.compareAndExchange(holder, 97, 1),
                () -> wide.compareAndSet(holder, 4, 5), () -> (int) wide.get(holder),
                () -> count.compareAndSet(holder, 1L, 2L), () -> count.getAndSet(holder, (Object) "x"),
                () -> count.getAndSet(holder, (Integer) null), () -> count.get((Object) "x"),
                () -> count.get((VariableAccess) null), () -> count.get(), () -> text.getAndSet(holder, (Object) 1),
                () -> (long) total.getAndAdd(1L), () -> (int) view.get(bytes, 1), () -> (int) view.get(bytes, 5),
                () -> (int) view.getAndAdd(bytes, 1, 1), () -> (int) buffer.get(ByteBuffer.wrap(bytes), 6),
                () -> (int) buffer.getAndSet(ByteBuffer.wrap(bytes).asReadOnlyBuffer(), 0, 1),
                () -> objects.getAndSet(new String[1], 0, 1), () -> objects.get(new String[1], 1),
                () -> (int) count.withInvokeExactBehavior().get(holder),
                () -> (long) count.withInvokeExactBehavior().get(holder),
                () -> MethodHandles.varHandleInvoker(AccessMode.GET, count.accessModeType(AccessMode.GET))
                        .invoke(count, holder),
                () -> MethodHandles.publicLookup().findVarHandle(VariableAccess.class, "count", int.class),
                () -> lookup.findVarHandle(VariableAccess.class, "total", long.class),
                () -> lookup.findVarHandle(VariableAccess.class, "count", long.class), () -> count);
    }
}
