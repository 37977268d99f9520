package java.lang;

import java.io.*;
import java.util.Properties;
import nanocoat.internal.*;

/** There is no start-up phase: the standard streams are in the image, and the properties are made on first use. */
@Patch(System.class)
@SuppressWarnings("removal")
public final class SystemPatch {
    // Each has a descriptor of its own, as opening a stream on a shared one could not be done at merge time.
    // Not final, so that no other class's initialiser takes them for constants.
    @Replace
    public static InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptorPatch.standard(0)));
    @Replace public static PrintStream out = PrintStreamPatch.forConsole(FileDescriptorPatch.standard(1));
    @Replace public static PrintStream err = PrintStreamPatch.forConsole(FileDescriptorPatch.standard(2));

    private static Properties props;

    @Replace
    private static void setIn0(InputStream stream) {
        in = stream;
    }

    @Replace
    private static void setOut0(PrintStream stream) {
        out = stream;
    }

    @Replace
    private static void setErr0(PrintStream stream) {
        err = stream;
    }

    @Replace
    public static SecurityManager getSecurityManager() {
        return null;
    }

    @Replace
    public static void setSecurityManager(SecurityManager manager) {
        if (manager != null)
            throw new UnsupportedOperationException("a NanoCoat program cannot have a security manager");
    }

    @Replace
    public static long currentTimeMillis() {
        return Math.floorDiv(Posix.nanoseconds(true), 1_000_000);
    }

    @Replace
    public static long nanoTime() {
        return Posix.nanoseconds(false);
    }

    @Replace
    @Native(value = "nc_array_copy", throwing = true)
    public static native void arraycopy(Object from, int fromIndex, Object to, int toIndex, int count);

    @Replace
    public static int identityHashCode(Object object) {
        return object == null ? 0 : Vm.identityHash(object);
    }

    @Replace
    public static String mapLibraryName(String name) {
        return "lib".concat(name).concat(".so");
    }

    @Fact("property line.separator")
    @Add
    private static native boolean hasOwnLineSeparator();

    @Replace
    public static String lineSeparator() {
        return hasOwnLineSeparator() ? getProperty("line.separator") : "\n";
    }

    private static native void checkKey(String key);

    @Replace
    public static synchronized Properties getProperties() {
        if (props == null) props = Settings.initial();
        return props;
    }

    @Replace
    public static synchronized void setProperties(Properties properties) {
        props = properties;
    }

    @Replace
    public static String getProperty(String key) {
        return getProperty(key, null);
    }

    @Replace
    public static String getProperty(String key, String fallback) {
        checkKey(key);
        return getProperties().getProperty(key, fallback);
    }

    @Replace
    public static String setProperty(String key, String value) {
        checkKey(key);
        return (String) getProperties().setProperty(key, value);
    }

    @Replace
    public static String clearProperty(String key) {
        checkKey(key);
        return (String) getProperties().remove(key);
    }

    @Patch(Runtime.class)
    static final class RuntimePatch {
        @Replace
        public int availableProcessors() {
            return Posix.processors();
        }

        @Replace
        public long maxMemory() {
            return Vm.heapLimit();
        }

        @Replace
        public long totalMemory() {
            return Vm.heapSize();
        }

        @Replace
        public long freeMemory() {
            return Vm.heapSize() - Vm.heapUsed();
        }

        @Replace
        public void gc() {
            Vm.collect();
            java.lang.ref.ReferencePatch.enqueueCleared();
        }

        @Replace
        public void runFinalization() {}
    }

    @Patch(Shutdown.class)
    static final class ShutdownPatch {
        @Add
        @Fact("shutdown hooks")
        private static native boolean mayHaveHooks();

        @Original("add")
        private static native void addHook(int slot, boolean evenNow, Runnable hook);

        @Original("shutdown")
        private static native void runHooksAlone();

        @Replace
        @Enables("shutdown hooks")
        static void add(int slot, boolean evenNow, Runnable hook) {
            addHook(slot, evenNow, hook);
        }

        @Replace
        static void shutdown() {
            if (mayHaveHooks()) runHooksAlone();
        }

        @Replace
        static void beforeHalt() {}

        @Replace
        static void halt0(int status) {
            Posix.exit(status);
        }
    }

    @Patch(name = "java/lang/ProcessEnvironment")
    static final class EnvironmentPatch {
        /** Names and values in turn. */
        @Replace
        private static byte[][] environ() {
            java.util.List<byte[]> parts = new java.util.ArrayList<>();
            for (int i = 0; Posix.environment(i) != 0; i++) {
                byte[] entry = Memory.bytesOfCString(Posix.environment(i));
                int equals = (int) Memory.find(entry, Vm.ARRAY_DATA, entry.length, '=');
                if (equals < 0) continue;
                parts.add(java.util.Arrays.copyOfRange(entry, 0, equals));
                parts.add(java.util.Arrays.copyOfRange(entry, equals + 1, entry.length));
            }
            return parts.toArray(new byte[0][]);
        }
    }
}
