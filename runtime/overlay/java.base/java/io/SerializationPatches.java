package java.io;

import nanocoat.internal.*;

/** The JDK's serialization runs as it is, on reflection. The features tell the merger to keep what it needs. */
final class SerializationPatches {
    private SerializationPatches() {}

    @Patch(ObjectStreamClass.class)
    static final class StreamClassPatch {
        @Enables("serialization")
        static native ObjectStreamClass lookup(Class<?> type, boolean all);

        @Enables("deserialization")
        native Object newInstance();

        @Replace
        private static boolean hasStaticInitializer(Class<?> type) {
            return Classes.has(type, Classes.HAS_INITIALIZER);
        }
    }
}
