import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

/** Method handles: look-ups, conversions, combinators, call sites, and lambdas made from handles. */
public class HandleCalls {
    interface Step {
        Object run() throws Throwable;
    }

    static class Base {
        static final String NAME = "base";
        static long total;
        final int fixed;
        private double weight = 1.5;

        Base(int fixed) {
            this.fixed = fixed;
        }

        String describe() {
            return "base " + fixed;
        }
    }

    static final Lookup LOOKUP = lookup();

    static int add(int a, int b) {
        return a + b;
    }

    static boolean isSmall(int a) {
        return a < 100;
    }

    static String join(String first, Object... rest) {
        return first + Arrays.toString(rest);
    }

    static String fail(String message) throws IOException {
        throw new IOException(message);
    }

    static String recover(Throwable thrown, String value) {
        System.out.println("saw " + thrown);
        return value + "!";
    }

    private String secret() {
        return "secret";
    }

    static void show(String label, Step step) {
        try {
            System.out.println(label + ": " + step.run());
        } catch (Throwable thrown) {
            System.out.println(label + " threw " + thrown.getClass().getName());
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodType binary = methodType(int.class, int.class, int.class);
        MethodHandle add = LOOKUP.findStatic(HandleCalls.class, "add", binary);
        MethodHandle concat = LOOKUP.findVirtual(String.class, "concat", methodType(String.class, String.class));
        MethodHandle join =
                LOOKUP.findStatic(HandleCalls.class, "join", methodType(String.class, String.class, Object[].class));
        show("types", () -> List.of(add, binary.wrap(), binary.generic(), binary.toMethodDescriptorString(),
                MethodType.fromMethodDescriptorString("(II)I", null) == binary));
        lookUp(add, join);
        convert(add, concat, join);
        combine(add, concat);
        link(add, concat);
    }

    static void lookUp(MethodHandle add, MethodHandle join) throws Throwable {
        MethodType text = methodType(String.class);
        Base base = (Base) LOOKUP.findConstructor(Base.class, methodType(void.class, int.class)).invokeExact(4);
        show("virtual", () -> LOOKUP.findVirtual(Base.class, "describe", text).invoke(base));
        show("null receiver", () -> LOOKUP.findVirtual(Base.class, "describe", text).invoke((Base) null));
        show("interface", () -> LOOKUP.findVirtual(List.class, "size", methodType(int.class)).invoke(List.of(1, 2)));
        show("bind", () -> LOOKUP.bind(base, "describe", text).invoke());
        show("special", () -> LOOKUP.findSpecial(HandleCalls.class, "secret", text, HandleCalls.class)
                .invoke(new HandleCalls()));
        LOOKUP.findSetter(Base.class, "weight", double.class).invoke(base, 3);
        LOOKUP.findStaticSetter(Base.class, "total", long.class).invoke(9);
        show("getter", () -> LOOKUP.findGetter(Base.class, "weight", double.class).invoke(base));
        show("static getter", () -> LOOKUP.findStaticGetter(Base.class, "total", long.class).invoke());
        show("final setter", () -> LOOKUP.findSetter(Base.class, "fixed", int.class));
        show("no method", () -> LOOKUP.findStatic(HandleCalls.class, "add", text));
        show("no field", () -> LOOKUP.findGetter(Base.class, "weight", int.class));
        show("not static", () -> LOOKUP.findStatic(Base.class, "describe", text));
        show("public", () -> publicLookup().findVirtual(HandleCalls.class, "secret", text));
        show("closed", () -> privateLookupIn(String.class, LOOKUP));
        show("private", () -> privateLookupIn(Base.class, LOOKUP).findGetter(Base.class, "fixed", int.class)
                .invoke(base));
        show("in", () -> LOOKUP.in(Base.class) + " " + LOOKUP.in(String.class) + " " + LOOKUP.findClass("HandleCalls"));
        show("unreflect", () -> LOOKUP.unreflect(Base.class.getDeclaredMethod("describe")).invoke(base));
        show("unreflect field", () -> LOOKUP.unreflectGetter(Base.class.getDeclaredField("NAME")).invoke());
        show("unreflect constructor", () -> LOOKUP.unreflectConstructor(Base.class.getDeclaredConstructor(int.class)));
        show("reveal", () -> LOOKUP.revealDirect(join) + " " + reflectAs(java.lang.reflect.Method.class, add));
        show("reveal bound", () -> LOOKUP.revealDirect(join.bindTo("")));
        show("caller", () -> LOOKUP.findStatic(MethodHandles.class, "lookup", methodType(Lookup.class))
                .invoke() instanceof Lookup);
    }

    static void convert(MethodHandle add, MethodHandle concat, MethodHandle join) {
        show("exact", () -> (int) add.invokeExact(1, 2));
        show("inexact", () -> (long) add.invokeExact(1, 2));
        show("widened", () -> (double) add.invoke((byte) 1, 'a'));
        show("narrowed", () -> add.invoke(1L, 2));
        show("wrong box", () -> add.invokeWithArguments(1L, 2));
        show("null box", () -> add.invokeWithArguments(null, 2));
        show("wrong class", () -> concat.invokeWithArguments("a", 2));
        show("explicit", () -> explicitCastArguments(add, methodType(byte.class, double.class, boolean.class))
                .invoke(200.7, true));
        show("explicit boxes", () -> explicitCastArguments(add, methodType(boolean.class, Object.class, Long.class))
                .invoke(null, 3L));
        show("varargs", () -> join.invoke("a", 1, 'b') + " " + join.invoke("a") + join.invoke("a", new Object[] {1}));
        show("many", () -> join.invokeWithArguments(Collections.nCopies(300, "x")).toString().length());
        show("fixed", () -> join.asFixedArity().invoke("a", 1, 2));
        show("spread", () -> add.asSpreader(int[].class, 2).invoke(new int[] {3, 4}));
        show("spread short", () -> add.asSpreader(int[].class, 2).invoke(new int[1]));
        show("collect", () -> join.asCollector(String[].class, 2).invoke("a", "b", "c"));
        show("invokers", () -> List.of(invoker(add.type().generic()).invoke(add, 1, 2),
                exactInvoker(add.type()).invoke(add, 3, 4),
                spreadInvoker(add.type(), 1).invoke(add, 5, new Object[] {6})));
        show("arrays", () -> {
            Object array = arrayConstructor(long[].class).invoke(3);
            arrayElementSetter(long[].class).invoke(array, 1, 8);
            return arrayElementGetter(long[].class).invoke(array, 1) + " " + arrayLength(long[].class).invoke(array);
        });
    }

    static void combine(MethodHandle add, MethodHandle concat) throws Throwable {
        MethodHandle small = LOOKUP.findStatic(HandleCalls.class, "isSmall", methodType(boolean.class, int.class));
        MethodHandle fail = LOOKUP.findStatic(HandleCalls.class, "fail", methodType(String.class, String.class));
        MethodHandle recover = LOOKUP.findStatic(HandleCalls.class, "recover",
                methodType(String.class, Throwable.class, String.class));
        MethodHandle twice = permuteArguments(add, methodType(int.class, int.class), 0, 0);
        MethodHandle next = insertArguments(add, 1, (short) 1);
        show("constants", () -> Arrays.asList(constant(long.class, 3).invoke(), zero(char.class).invoke().equals('\0'),
                empty(concat.type()).invoke("a", "b"), dropReturn(add).invoke(1, 2)));
        show("permute", () -> permuteArguments(concat, concat.type(), 1, 0).invoke("a", "b"));
        show("drop", () -> dropArguments(concat, 1, int.class, long.class).invoke("a", 1, 2, "b"));
        show("filter", () -> filterArguments(add, 0, twice, next).invoke(5, 7) + " "
                + filterArguments(add, 0, twice, twice).invoke(5, 7));
        show("filter result", () -> filterReturnValue(add, small).invoke(1, 2));
        show("bad filter", () -> filterArguments(add, 0, small));
        show("collect", () -> collectArguments(concat, 1, concat).invoke("a", "b", "c"));
        show("fold", () -> foldArguments(add, twice).invoke(5));
        show("guard", () -> guardWithTest(small, twice, next).invoke(500));
        show("checked", () -> fail.invoke("a"));
        show("catch", () -> catchException(fail, IOException.class, recover).invoke("a"));
        show("finally", () -> tryFinally(concat.bindTo("x"), recover).invoke("a"));
        show("finally fails", () -> tryFinally(fail, recover).invoke("a"));
        show("throw", () -> throwException(int.class, Error.class).invoke(new AssertionError()));
        show("switch", () -> tableSwitch(next, twice, twice).invoke(1) + " " + tableSwitch(next, twice).invoke(7));
        show("while", () -> whileLoop(constant(int.class, 1), small, twice).invoke());
        show("do", () -> doWhileLoop(constant(int.class, 300), twice, small).invoke());
        show("counted", () -> countedLoop(constant(int.class, 5), null, add).invoke());
        show("iterated", () -> iteratedLoop(null, constant(String.class, ">"), concat).invoke(List.of("a", "b")));
    }

    @SuppressWarnings("unchecked")
    static void link(MethodHandle add, MethodHandle concat) throws Throwable {
        for (CallSite site : List.of(new MutableCallSite(add.type()), new VolatileCallSite(add.type()))) {
            MethodHandle dynamic = site.dynamicInvoker();
            show("unlinked", () -> dynamic.invoke(1, 2));
            site.setTarget(add);
            show("linked", () -> dynamic.invoke(1, 2));
        }
        show("constant site", () -> new ConstantCallSite(add).dynamicInvoker().invoke(2, 2));
        SwitchPoint point = new SwitchPoint();
        MethodHandle guarded = point.guardWithTest(add, empty(add.type()));
        show("valid", () -> guarded.invoke(1, 2));
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        show("invalid", () -> guarded.invoke(1, 2));
        show("bootstraps", () -> ConstantBootstraps.getStaticFinal(LOOKUP, "NAME", String.class, Base.class) + " "
                + ConstantBootstraps.invoke(LOOKUP, "_", long.class, add, 1, 2));
        IntBinaryOperator wrapper = MethodHandleProxies.asInterfaceInstance(IntBinaryOperator.class, add);
        show("wrapper", () -> wrapper.applyAsInt(4, 5) + " " + MethodHandleProxies.wrapperInstanceTarget(wrapper));
        show("metafactory", () -> ((Function<String, String>) LambdaMetafactory.metafactory(LOOKUP, "apply",
                methodType(Function.class, String.class), MethodType.genericMethodType(1), concat,
                methodType(String.class, String.class)).getTarget().invokeExact("a")).apply("b"));
    }
}
