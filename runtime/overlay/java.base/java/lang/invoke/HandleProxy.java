package java.lang.invoke;

import java.lang.reflect.*;
import java.util.function.Function;
import nanocoat.internal.*;

/** Implements an interface with a method handle, on a dynamic proxy, where the JVM would define a class. */
final class HandleProxy implements InvocationHandler {
    /** Gives null for a method that keeps its inherited behaviour. */
    private final Function<Method, MethodHandle> implementations;
    /** The handle that was given to MethodHandleProxies, or null for a lambda. */
    private final MethodHandle wrapped;

    HandleProxy(Function<Method, MethodHandle> implementations, MethodHandle wrapped) {
        this.implementations = implementations;
        this.wrapped = wrapped;
    }

    Object implement(Class<?>... interfaces) {
        return Proxy.newProxyInstance(interfaces[0].getClassLoader(), interfaces, this);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            if (method.getName().equals("equals")) return proxy == arguments[0];
            int hash = System.identityHashCode(proxy);
            if (method.getName().equals("hashCode")) return hash;
            return proxy.getClass().getName() + "@" + Integer.toHexString(hash);
        }
        MethodHandle target = implementations.apply(method);
        Object[] given = arguments == null ? new Object[0] : arguments;
        if (target != null) return Linker.invoke(target, Resolver.typeOf(method), given);
        if (!method.isDefault()) throw new AbstractMethodError(method.toString());
        return InvocationHandler.invokeDefault(proxy, method, arguments);
    }

    @Patch(MethodHandleProxies.class)
    static final class ProxiesPatch {
        private static native Method[] getSingleNameMethods(Class<?> type);

        @Replace
        public static <T> T asInterfaceInstance(Class<T> type, MethodHandle target) {
            if (!type.isInterface() || !Modifier.isPublic(type.getModifiers()) || type.isSealed()) {
                throw new IllegalArgumentException("not a public interface: " + type.getName());
            }
            Method[] methods = getSingleNameMethods(type);
            if (methods == null) throw new IllegalArgumentException("not a single-method interface: " + type.getName());
            // A type that does not fit is an error now, and not at the first call.
            for (Method method : methods) target.asType(Resolver.typeOf(method));
            return type.cast(new HandleProxy(method -> method.isDefault() ? null : target, target).implement(type));
        }

        @Replace
        public static boolean isWrapperInstance(Object object) {
            return object != null && Proxy.isProxyClass(object.getClass())
                    && Proxy.getInvocationHandler(object) instanceof HandleProxy handler && handler.wrapped != null;
        }

        @Replace
        public static MethodHandle wrapperInstanceTarget(Object object) {
            if (!isWrapperInstance(object)) throw new IllegalArgumentException("not a wrapper instance");
            return ((HandleProxy) Proxy.getInvocationHandler(object)).wrapped;
        }

        @Replace
        public static Class<?> wrapperInstanceType(Object object) {
            wrapperInstanceTarget(object);
            return object.getClass().getInterfaces()[0];
        }
    }
}
