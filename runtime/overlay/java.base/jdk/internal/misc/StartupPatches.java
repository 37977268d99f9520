package jdk.internal.misc;

import java.io.FileDescriptorPatch;
import java.lang.ref.ReferencePatch;
import java.util.List;
import java.util.Map;
import jdk.internal.access.*;
import nanocoat.internal.*;

/** A ROM has booted before it starts. These take the place of what the JVM's start-up phases would have set. */
final class StartupPatches {
    private StartupPatches() {}

    @Patch(VM.class)
    static final class VmPatch {
        @Add private static volatile boolean hasShutDown;

        static {}

        @Replace
        public static int initLevel() {
            return 4;
        }

        @Replace
        public static boolean isBooted() {
            return true;
        }

        @Replace
        public static boolean isModuleSystemInited() {
            return true;
        }

        @Replace
        public static void awaitInitLevel(int level) {}

        @Replace
        public static void shutdown() {
            hasShutDown = true;
        }

        @Replace
        public static boolean isShutdown() {
            return hasShutDown;
        }

        @Replace
        public static long maxDirectMemory() {
            return Vm.heapLimit();
        }

        @Add
        @Fact("property java.util.secureRandomSeed")
        private static native boolean mayHaveSecureSeed();

        /** The other saved properties tune the JVM's own caches. */
        @Replace
        public static String getSavedProperty(String key) {
            if (key.equals("os.name")) return "Linux";
            return key.equals("java.util.secureRandomSeed") && mayHaveSecureSeed() ? System.getProperty(key) : null;
        }

        @Replace
        public static Map<String, String> getSavedProperties() {
            return Map.of();
        }

        @Replace
        public static ClassLoader latestUserDefinedLoader() {
            return ClassLoader.getSystemClassLoader();
        }

        @Replace
        public static boolean isSetUID() {
            return false;
        }

        @Replace
        public static long getNanoTimeAdjustment(long seconds) {
            long now = Posix.nanoseconds(true);
            return Math.abs(now / 1_000_000_000 - seconds) >= 1L << 32 ? -1 : now - seconds * 1_000_000_000;
        }
    }

    @Patch(CDS.class)
    static final class SharingPatch {
        static {}

        @Replace
        public static void initializeFromArchive(Class<?> type) {}

        /** Set.of and Map.of take their order from it. Any order is as right as the JVM's random one. */
        @Replace
        public static long getRandomSeedForDumping() {
            return 1;
        }
    }

    /** These accessors are constants, so that the many classes which keep one can be initialised at merge time. */
    @Patch(SharedSecrets.class)
    static final class SecretsPatch {
        static {}

        @Replace
        private static void ensureClassInitialized(Class<?> type) {
            Classes.initialize(type);
        }

        @Replace
        public static JavaLangAccess getJavaLangAccess() {
            return Holder.LANG;
        }

        @Replace
        public static JavaLangRefAccess getJavaLangRefAccess() {
            return ReferencePatch.ACCESS;
        }

        @Replace
        public static JavaLangReflectAccess getJavaLangReflectAccess() {
            return Holder.REFLECT;
        }

        @Replace
        public static JavaIOFileDescriptorAccess getJavaIOFileDescriptorAccess() {
            return FileDescriptorPatch.ACCESS;
        }

        @Replace
        public static JavaNioAccess getJavaNioAccess() {
            return Holder.NIO;
        }

        @Replace
        public static void setJavaNioAccess(JavaNioAccess access) {}
    }

    /** Apart from the classes that own them, whose initialisers would otherwise form cycles. */
    private static final class Holder {
        static final JavaLangAccess LANG = (JavaLangAccess) (Object) new LangAccessPatch();
        static final JavaLangReflectAccess REFLECT = (JavaLangReflectAccess) (Object) new ReflectAccessPatch();
        static final JavaNioAccess NIO = (JavaNioAccess) (Object) new NioAccessPatch();
    }

    @Patch(name = "java/lang/System$2")
    static final class LangAccessPatch {}

    @Patch(name = "java/lang/reflect/ReflectAccess")
    static final class ReflectAccessPatch {}

    @Patch(name = "java/nio/Buffer$1")
    static final class NioAccessPatch {}

    @Patch(jdk.internal.util.Preconditions.class)
    static final class PreconditionsPatch {
        /** The original uses String.format, and every bounds check can reach it. */
        @Replace
        private static String outOfBoundsMessage(String kind, List<? extends Number> numbers) {
            String first = Long.toString(numbers.get(0).longValue());
            String length = " out of bounds for length " + numbers.get(numbers.size() - 1).longValue();
            if (numbers.size() == 2) return "Index " + first + length;
            return "Range [" + first + ", " + (kind.equals("checkFromIndexSize") ? first + " + " : "")
                    + numbers.get(1).longValue() + ")" + length;
        }
    }
}
