package java.io;

import nanocoat.internal.*;

/** The JDK's serialization runs as it is, on reflection. The features tell the merger to keep what it needs. */
final class SerializationPatches {
    private SerializationPatches() {}

    @Patch(ObjectStreamClass.class)
    static final class StreamClassPatch {
        @Original("lookup")
        private static native ObjectStreamClass lookUpKept(Class<?> type, boolean all);

        @Replace
        @Enables("serialization")
        static ObjectStreamClass lookup(Class<?> type, boolean all) {
            return lookUpKept(type, all);
        }

        @Original("newInstance")
        private native Object newKeptInstance() throws ReflectiveOperationException;

        @Replace
        @Enables("deserialization")
        Object newInstance() throws ReflectiveOperationException {
            return newKeptInstance();
        }

        @Replace
        private static boolean hasStaticInitializer(Class<?> type) {
            return Classes.has(type, Classes.HAS_INITIALIZER);
        }
    }
}
