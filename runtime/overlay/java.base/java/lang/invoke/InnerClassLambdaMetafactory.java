package java.lang.invoke;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import nanocoat.internal.LeftOutError;

/**
 * Serves a program that calls LambdaMetafactory itself, with a dynamic proxy in place of a new class. Lambdas in source
 * code never come here, because the translator writes their classes.
 */
final class InnerClassLambdaMetafactory extends AbstractValidatingLambdaMetafactory {
    InnerClassLambdaMetafactory(MethodHandles.Lookup caller, MethodType factory, String name, MethodType erased,
            MethodHandle target, MethodType instantiated, boolean serializable, Class<?>[] markers,
            MethodType[] bridges) throws LambdaConversionException {
        super(caller, factory, name, erased, target, instantiated, serializable, markers, bridges);
    }

    @Override
    CallSite buildCallSite() {
        if (isSerializable) throw LeftOutError.impossible("make a serializable lambda at run time");
        MethodType whole = dynamicMethodType.insertParameterTypes(0, factoryType.ptypes());
        MethodHandle target = implementation.asFixedArity().asType(whole);
        return new ConstantCallSite(factoryType.parameterCount() == 0
                ? MethodHandles.constant(interfaceClass, instantiate(target))
                : new BoxedHandle(factoryType, in -> instantiate(Combinators.insert(target, 0, in.clone()))));
    }

    private Object instantiate(MethodHandle target) {
        List<Class<?>> interfaces = new ArrayList<>(List.of(interfaceClass));
        for (Class<?> marker : altInterfaces) {
            if (!interfaces.contains(marker)) interfaces.add(marker);
        }
        Function<Method, MethodHandle> implementations = method -> isImplemented(method) ? target : null;
        return new HandleProxy(implementations, null).implement(interfaces.toArray(new Class<?>[0]));
    }

    private boolean isImplemented(Method method) {
        if (!method.getName().equals(interfaceMethodName)) return false;
        MethodType type = Resolver.typeOf(method);
        return type == interfaceMethodType || List.of(altMethods).contains(type);
    }
}
