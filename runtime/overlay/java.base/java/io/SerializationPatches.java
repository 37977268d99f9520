package java.io;

import nanocoat.internal.*;

/** The JDK's serialization runs as it is, on reflection. The features tell the merger to keep what it needs. */
final class SerializationPatches {
    private SerializationPatches() {}

    @Patch(ObjectOutputStream.class)
    static final class WriterPatch {
        @Enables("serialization")
        private native void writeObject0(Object object, boolean unshared);
    }

    @Patch(ObjectInputStream.class)
    static final class ReaderPatch {
        @Enables({"serialization", "deserialization"})
        private native Object readObject0(Class<?> type, boolean unshared);
    }

    @Patch(ObjectStreamClass.class)
    static final class StreamClassPatch {
        @Replace
        private static boolean hasStaticInitializer(Class<?> type) {
            return Classes.has(type, Classes.HAS_INITIALIZER);
        }
    }
}
