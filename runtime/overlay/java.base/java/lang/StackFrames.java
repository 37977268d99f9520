package java.lang;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import nanocoat.internal.*;

/** The current thread's frames for StackWalker and SecurityManager, from the same tables as a stack trace. */
final class StackFrames {
    private StackFrames() {}

    /** Starts at the caller of the given class, through which the request came. */
    static List<StackTraceElement> below(Class<?> entry, boolean showsReflection) {
        List<StackTraceElement> frames = new ArrayList<>();
        boolean hasEntered = false;
        for (StackTraceElement frame : Traces.decodeWhole()) {
            String name = frame.getClassName();
            boolean isEntry = frames.isEmpty() && name.equals(entry.getName());
            boolean isShown = !isMachinery(name) && (showsReflection || !isReflection(name));
            if (hasEntered && !isEntry && isShown) frames.add(frame);
            hasEntered |= isEntry;
        }
        return frames;
    }

    /** The JVM has no such frames, or hides them. */
    private static boolean isMachinery(String name) {
        return name.startsWith("java.lang.invoke.") || name.startsWith("nanocoat.internal.");
    }

    private static boolean isReflection(String name) {
        return name.equals("java.lang.reflect.Method") || name.equals("java.lang.reflect.Constructor")
                || name.startsWith("jdk.internal.reflect.");
    }

    @Enables("frame classes")
    static Class<?> classOf(StackTraceElement frame) {
        Class<?> type = Classes.findKept(frame.getClassName());
        if (type == null) throw LeftOutError.ofClass("the class", frame.getClassName());
        return type;
    }

    static void requireClasses(StackWalker walker) {
        if (!walker.retainClassRef) throw new UnsupportedOperationException("the walker lacks RETAIN_CLASS_REFERENCE");
    }

    static final class Frame implements StackFrame {
        private final StackWalker walker;
        private final StackTraceElement element;

        Frame(StackWalker walker, StackTraceElement element) {
            this.walker = walker;
            this.element = element;
        }

        @Override public String getClassName() { return element.getClassName(); }
        @Override public String getMethodName() { return element.getMethodName(); }
        @Override public String getFileName() { return element.getFileName(); }
        @Override public int getLineNumber() { return element.getLineNumber(); }
        @Override public boolean isNativeMethod() { return element.isNativeMethod(); }
        @Override public StackTraceElement toStackTraceElement() { return element; }
        @Override public String toString() { return element.toString(); }

        @Override
        public Class<?> getDeclaringClass() {
            requireClasses(walker);
            return classOf(element);
        }

        /** A negative index means that there is none. */
        @Override
        public int getByteCodeIndex() {
            return -1;
        }

        @Override
        public String getDescriptor() {
            throw LeftOutError.impossible("tell the parameter types of a stack frame's method");
        }

        @Override
        public MethodType getMethodType() {
            requireClasses(walker);
            throw LeftOutError.impossible("tell the parameter types of a stack frame's method");
        }
    }

    @Patch(StackWalker.class)
    static final class WalkerPatch {
        @Add
        private List<StackFrame> frames() {
            StackWalker walker = (StackWalker) (Object) this;
            boolean showsAll =
                    walker.hasOption(Option.SHOW_REFLECT_FRAMES) || walker.hasOption(Option.SHOW_HIDDEN_FRAMES);
            List<StackFrame> frames = new ArrayList<>();
            for (StackTraceElement element : below(StackWalker.class, showsAll)) frames.add(new Frame(walker, element));
            return frames;
        }

        @Replace
        public <T> T walk(Function<? super Stream<StackFrame>, ? extends T> function) {
            try (Stream<StackFrame> stream = frames().stream()) {
                return function.apply(stream);
            }
        }

        @Replace
        public void forEach(Consumer<? super StackFrame> action) {
            frames().forEach(Objects.requireNonNull(action));
        }

        @Replace
        public Class<?> getCallerClass() {
            requireClasses((StackWalker) (Object) this);
            List<StackTraceElement> frames = below(StackWalker.class, false);
            if (frames.size() < 2) throw new IllegalCallerException("no caller frame");
            return classOf(frames.get(1));
        }
    }

    /** None can be installed, but logging libraries make one to ask it who called them. */
    @Patch(name = "java/lang/SecurityManager")
    static final class ManagerPatch {
        private static Object packageAccessLock = new Object();
        private static Object packageDefinitionLock = new Object();
        private static java.util.Map<String, Boolean> nonExportedPkgs = new ConcurrentHashMap<>();

        @Replace
        @SuppressWarnings("removal")
        protected Class<?>[] getClassContext() {
            List<StackTraceElement> frames = below(SecurityManager.class, false);
            Class<?>[] classes = new Class<?>[frames.size()];
            for (int i = 0; i < classes.length; i++) classes[i] = classOf(frames.get(i));
            return classes;
        }
    }
}
