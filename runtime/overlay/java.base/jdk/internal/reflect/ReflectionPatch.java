package jdk.internal.reflect;

import java.lang.reflect.*;
import java.util.Set;
import nanocoat.internal.*;

@Patch(Reflection.class)
final class ReflectionPatch {
    public static Set<String> ALL_MEMBERS = Set.of("*");

    /** Each call of a caller-sensitive method notes its own class first. */
    @Replace
    public static Class<?> getCallerClass() {
        return Classes.of(Vm.callerType());
    }

    @Replace
    public static int getClassAccessFlags(Class<?> type) {
        return Classes.inside(type).accessFlags();
    }

    @Replace
    public static boolean areNestMates(Class<?> a, Class<?> b) {
        return a.getNestHost() == b.getNestHost();
    }

    @Replace
    public static boolean verifyModuleAccess(Module caller, Class<?> owner) {
        return caller.isNamed() || Classes.has(owner, Classes.EXPORTED) || Proxy.isProxyClass(owner);
    }

    @Replace
    public static void registerFieldsToFilter(Class<?> owner, Set<String> names) {}

    @Replace
    public static void registerMethodsToFilter(Class<?> owner, Set<String> names) {}

    @Patch(ReflectionFactory.class)
    static final class FactoryPatch {
        @Replace
        private static void checkInitted() {}

        @Replace
        @Enables("method calls")
        public MethodAccessor newMethodAccessor(Method method) {
            return new Invoker(method, null);
        }

        @Replace
        @Enables("constructor calls")
        public ConstructorAccessor newConstructorAccessor(Constructor<?> constructor) {
            Class<?> owner = constructor.getDeclaringClass();
            if (!Modifier.isAbstract(owner.getModifiers())) return new Invoker(constructor, owner);
            return arguments -> {
                throw new InstantiationException();
            };
        }

        @Replace
        @Enables("constructor calls")
        private Constructor<?> generateConstructor(Class<?> made, Constructor<?> called) {
            Constructor<?> constructor = Members.withAccessor(called, new Invoker(called, made));
            constructor.setAccessible(true);
            return constructor;
        }
    }
}
