import java.lang.StackWalker.Option;
import java.lang.invoke.*;
import java.util.*;

/** StackWalker and SecurityManager.getClassContext, through lambdas, reflection and method handles. */
public class StackWalks {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    @SuppressWarnings("removal")
    static class Context extends SecurityManager {
        List<Class<?>> classes() {
            return List.of(getClassContext());
        }
    }

    static class Probe {
        static void look() {
            System.out.println("called by " + WALKER.getCallerClass());
            WALKER.forEach(frame -> System.out.println("  " + frame + " in " + frame.getDeclaringClass()));
            List<String> nearest = StackWalker.getInstance()
                    .walk(frames -> frames.limit(2).map(at -> at.getMethodName() + at.getLineNumber()).toList());
            System.out.println(nearest + " " + new Context().classes().subList(0, 3));
        }
    }

    public static void main(String[] args) throws Throwable {
        Probe.look();
        Runnable lambda = () -> Probe.look();
        lambda.run();
        Probe.class.getDeclaredMethod("look").invoke(null);
        MethodHandles.lookup().findStatic(Probe.class, "look", MethodType.methodType(void.class)).invokeExact();
        try {
            StackWalker.getInstance().getCallerClass();
        } catch (UnsupportedOperationException expected) {
            System.out.println("no class references");
        }
        try {
            WALKER.getCallerClass();
        } catch (IllegalCallerException expected) {
            System.out.println("main has no caller");
        }
    }
}
