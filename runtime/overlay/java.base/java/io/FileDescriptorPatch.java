package java.io;

import jdk.internal.access.JavaIOFileDescriptorAccess;
import nanocoat.internal.*;

@Patch(FileDescriptor.class)
public final class FileDescriptorPatch {
    @Add
    public static final JavaIOFileDescriptorAccess ACCESS = (JavaIOFileDescriptorAccess) (Object) new AccessPatch();

    public static FileDescriptor in = standard(0);
    public static FileDescriptor out = standard(1);
    public static FileDescriptor err = standard(2);

    public int fd;
    boolean append;

    @Patch(name = "java/io/FileDescriptor$1")
    static final class AccessPatch {}

    @Add
    public static FileDescriptor standard(int number) {
        FileDescriptor descriptor = new FileDescriptor();
        setNumber(descriptor, number);
        return descriptor;
    }

    @Add
    public static void setNumber(FileDescriptor descriptor, int number) {
        ((FileDescriptorPatch) (Object) descriptor).fd = number;
    }

    @Add
    public static int numberOf(FileDescriptor descriptor) {
        return ((FileDescriptorPatch) (Object) descriptor).fd;
    }

    @Replace
    public void sync() throws SyncFailedException {
        if (PosixFiles.sync(fd, true) < 0) throw new SyncFailedException("sync failed");
    }

    @Replace
    private void close0() throws IOException {
        int number = fd;
        fd = -1;
        if (Platform.isBare()) return;
        if (number > 2) {
            Posix.check(PosixFiles.close(number));
        } else if (number >= 0) {
            // The next file to be opened must not become a standard stream.
            int nothing = (int) Posix.check(PosixFiles.open("/dev/null", PosixFiles.O_WRONLY));
            PosixFiles.replace(number, nothing);
            PosixFiles.close(nothing);
        }
    }

    @Patch(FileCleanable.class)
    static final class CleanablePatch {
        @Replace
        private static void cleanupClose0(int number, long handle) throws IOException {
            if (number >= 0) Posix.check(PosixFiles.close(number));
        }
    }
}
