package java.io;

import jdk.internal.access.JavaIOFileDescriptorAccess;
import nanocoat.internal.*;

@Patch(FileDescriptor.class)
public final class FileDescriptorPatch {
    @Add public static final JavaIOFileDescriptorAccess ACCESS = (JavaIOFileDescriptorAccess) (Object) new AccessPatch();

    public static FileDescriptor in = standard(0);
    public static FileDescriptor out = standard(1);
    public static FileDescriptor err = standard(2);

    public int fd;

    @Patch(name = "java/io/FileDescriptor$1")
    static final class AccessPatch {}

    @Add
    public static FileDescriptor standard(int number) {
        FileDescriptor descriptor = new FileDescriptor();
        ((FileDescriptorPatch) (Object) descriptor).fd = number;
        return descriptor;
    }

    @Add
    public static int numberOf(FileDescriptor descriptor) {
        return ((FileDescriptorPatch) (Object) descriptor).fd;
    }

    @Patch(FileInputStream.class)
    static final class InputPatch {
        private FileDescriptor fd;

        @Replace
        private int read0() throws IOException {
            byte[] one = new byte[1];
            return readBytes(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Replace
        private int readBytes(byte[] bytes, int offset, int length) throws IOException {
            return Posix.read(numberOf(fd), bytes, offset, length);
        }
    }

    @Patch(FileOutputStream.class)
    static final class OutputPatch {
        private FileDescriptor fd;

        @Replace
        private void write(int value, boolean append) throws IOException {
            writeBytes(new byte[] {(byte) value}, 0, 1, append);
        }

        @Replace
        private void writeBytes(byte[] bytes, int offset, int length, boolean append) throws IOException {
            Posix.writeAll(numberOf(fd), bytes, offset, length);
        }
    }
}
