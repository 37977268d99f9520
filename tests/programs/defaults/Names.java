import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;

/** Classes and methods that no constant names in full. */
public class Names {
    interface Greeter {
        String name();

        default String greet(int times) {
            return ("hello " + name()).repeat(times);
        }
    }

    static class GreeterImpl implements Greeter {
        @Override
        public String name() {
            return "impl";
        }

        @Override
        public String greet(int times) {
            return "overridden";
        }

        static Object inherited() throws Throwable {
            return MethodHandles.lookup()
                    .findSpecial(Greeter.class, "greet", MethodType.methodType(String.class, int.class),
                            GreeterImpl.class)
                    .invoke(new GreeterImpl(), 1);
        }
    }

    private static Object evaluate(Object value, String call) throws Exception {
        for (Method method : value.getClass().getMethods()) {
            if (call.equals("." + method.getName() + "()")) return method.invoke(value);
        }
        return null;
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(
                Class.forName(Greeter.class.getName() + "Impl").getDeclaredConstructor().newInstance().getClass());
        System.out.println(evaluate(java.time.LocalDate.of(2020, 2, 29), ".lengthOfYear()"));
        System.out.println(
                Class.forName("java.util.concurrent.atomic.AtomicLong").getConstructor(long.class).newInstance(5));
        for (Field field : Class.forName("sun.misc.Unsafe").getDeclaredFields()) {
            if (field.getType() == field.getDeclaringClass() && field.trySetAccessible()) {
                Method offsetOf = field.getType().getMethod("objectFieldOffset", Field.class);
                for (Field inner : Long.class.getDeclaredFields()) {
                    if (!java.lang.reflect.Modifier.isStatic(inner.getModifiers())) {
                        System.out.println(inner + " " + ((long) offsetOf.invoke(field.get(null), inner) > 0));
                    }
                }
            }
        }
        System.out.println(List.of(1).getClass().getDeclaredFields().length > 0);
        try {
            Class.forName("javax.swing." + Names.class.getName());
        } catch (ClassNotFoundException e) {
            System.out.println(e);
        }
        System.out.println(GreeterImpl.inherited());
        Greeter proxy = (Greeter) Proxy.newProxyInstance(Names.class.getClassLoader(), new Class<?>[] {Greeter.class},
                (self, method, values) -> method.isDefault() ? InvocationHandler.invokeDefault(self, method, values)
                        : "proxy");
        System.out.println(proxy.greet(2));
        try {
            MethodHandles.lookup().defineClass(new byte[0]);
        } catch (SecurityException | ClassFormatError refused) {
            System.out.println("falls back");
        }
    }
}
