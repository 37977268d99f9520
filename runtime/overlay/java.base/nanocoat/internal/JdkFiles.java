package nanocoat.internal;

import java.io.IOException;

/** Serves the files under java.home, which are in the ROM and not on disk. Paths are the addresses of C strings. */
public final class JdkFiles {
    /** Code that reads such a file enables this. Other programs need no resources in order to open files. */
    public static final String FEATURE = "JDK files";

    private static final String FOLDER = Settings.JAVA_HOME + "/";

    private JdkFiles() {}

    @Fact(FEATURE)
    private static native boolean areRead();

    static boolean covers(long path) {
        if (!areRead()) return false;
        for (int i = 0; i < FOLDER.length(); i++) {
            if (Memory.getByte(null, path + i) != FOLDER.charAt(i)) return false;
        }
        return true;
    }

    /** Null if there is no such file. */
    static byte[] read(long path) {
        return areRead() ? Resources.readJdkFile(Memory.cString(path + FOLDER.length())) : null;
    }

    /** A real descriptor of a copy, so that streams and channels need not know. Or a negated errno. */
    static long open(long path) {
        byte[] bytes = read(path);
        long descriptor = bytes == null ? -Posix.ENOENT : PosixFiles.inMemory();
        if (descriptor < 0) return descriptor;
        try {
            Posix.writeAll((int) descriptor, bytes, 0, bytes.length);
        } catch (IOException e) {
            PosixFiles.close((int) descriptor);
            return -Posix.ENOMEM;
        }
        PosixFiles.seek((int) descriptor, 0, PosixFiles.SEEK_SET);
        return descriptor;
    }
}
