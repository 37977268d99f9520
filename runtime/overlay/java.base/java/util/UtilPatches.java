package java.util;

import java.io.ObjectStreamField;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.misc.Unsafe;
import nanocoat.internal.*;

/** Cuts the edges by which collections would reach reflection, properties and loggers. */
final class UtilPatches {
    private UtilPatches() {}

    static Class<?> comparableClassOf(Object key) {
        return key instanceof Comparable && Classes.has(key.getClass(), Classes.COMPARES_TO_ITSELF) ? key.getClass()
                                                                                                    : null;
    }

    @Patch(HashMap.class)
    static final class HashMapPatch {
        @Replace
        static Class<?> comparableClassFor(Object key) {
            return comparableClassOf(key);
        }
    }

    @Patch(ConcurrentHashMap.class)
    static final class ConcurrentHashMapPatch {
        /**
         * It only sizes the steps of a resize and the table of counters. As a constant, it lets maps be made at merge
         * time.
         */
        static int NCPU = 16;
        static ObjectStreamField[] serialPersistentFields = {
            new ObjectStreamField("segments", SegmentPatch[].class),
            new ObjectStreamField("segmentMask", int.class),
            new ObjectStreamField("segmentShift", int.class)
        };
        static Unsafe U = Unsafe.getUnsafe();
        static long SIZECTL = U.objectFieldOffset(ConcurrentHashMap.class, "sizeCtl");
        static long TRANSFERINDEX = U.objectFieldOffset(ConcurrentHashMap.class, "transferIndex");
        static long BASECOUNT = U.objectFieldOffset(ConcurrentHashMap.class, "baseCount");
        static long CELLSBUSY = U.objectFieldOffset(ConcurrentHashMap.class, "cellsBusy");
        static long CELLVALUE = U.objectFieldOffset(CellPatch.class, "value");
        static int ABASE = Vm.ARRAY_DATA;
        static int ASHIFT = 2;

        @Replace
        static Class<?> comparableClassFor(Object key) {
            return comparableClassOf(key);
        }
    }

    @Patch(name = "java/util/concurrent/ConcurrentHashMap$Segment")
    static final class SegmentPatch {}

    @Patch(name = "java/util/concurrent/ConcurrentHashMap$CounterCell")
    static final class CellPatch {}

    @Patch(Random.class)
    static final class RandomPatch {
        static AtomicLong seedUniquifier = new AtomicLong(0x2545f4914f6cdd1dL);
        static ObjectStreamField[] serialPersistentFields = {
            new ObjectStreamField("seed", long.class),
            new ObjectStreamField("nextNextGaussian", double.class),
            new ObjectStreamField("haveNextNextGaussian", boolean.class)
        };
        static Unsafe unsafe = Unsafe.getUnsafe();
        static long seedOffset = unsafe.objectFieldOffset(Random.class, "seed");
    }

    @Patch(Tripwire.class)
    static final class TripwirePatch {
        static {}
    }

    @Patch(name = "java/util/stream/Tripwire")
    static final class StreamTripwirePatch {
        static {}
    }

    @Patch(jdk.internal.util.random.RandomSupport.class)
    static final class SeedPatch {
        @Replace
        private static boolean secureRandomSeedRequested() {
            return Boolean.parseBoolean(jdk.internal.misc.VM.getSavedProperty("java.util.secureRandomSeed"));
        }
    }

    @Patch(ServiceLoader.class)
    static final class ServiceLoaderPatch {
        private Class<?> service;
        private ClassLoader loader;

        @Replace
        private static void checkCaller(Class<?> caller, Class<?> service) {}

        @Replace
        private Iterator<?> newLookupIterator() {
            return new Services<>(service, loader != null && loader != ClassLoader.getPlatformClassLoader());
        }
    }

    @Patch(Locale.class)
    static final class LocalePatch {
        @Original("initDefault")
        private static native Locale defaultFromProperties();

        @Original("initDefault")
        private static native Locale defaultFromProperties(Locale.Category category);

        @Replace
        private static Locale initDefault() {
            return Locales.hasOwnDefault() ? defaultFromProperties() : Locale.US;
        }

        @Replace
        private static Locale initDefault(Locale.Category category) {
            return Locales.hasOwnDefault() ? defaultFromProperties(category) : Locale.getDefault();
        }
    }
}
