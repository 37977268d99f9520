package nanocoat.internal;

import java.io.IOException;

/** What every program needs of the operating system. runtime/include/nanocoat/posix.h documents each function. */
public final class Posix {
    public static final int ENOENT = 2, EINTR = 4, ENOEXEC = 8, ECHILD = 10, EAGAIN = 11, ENOMEM = 12;
    public static final int EACCES = 13, EEXIST = 17, ENOTDIR = 20, EISDIR = 21, EINVAL = 22, EROFS = 30;
    public static final int ECANCELED = 125;

    private Posix() {}

    @Native("nc_posix_read") public static native long read(int descriptor, long buffer, long size);
    @Native("nc_posix_write") public static native long write(int descriptor, long buffer, long size);
    @Native("nc_posix_nanoseconds") public static native long nanoseconds(boolean sinceEpoch);
    @Native("nc_posix_processors") public static native int processors();
    @Native("nc_posix_environment") public static native long environment(int index);
    @Native("nc_posix_exit") public static native void exit(int status);
    @Native("nc_posix_system_text") static native long systemText(int which);
    @Native("nc_posix_error_text") private static native long errorText(int error);

    /** Takes a negated errno. The runtime sets no locale, so the text is ASCII. */
    public static String describe(long failure) {
        return LeanStringPatch.ofLatin1(Memory.bytesOfCString(errorText((int) -failure)));
    }

    /** Where an array's elements start. It stays in place for as long as a variable holds the address. */
    public static long address(Object array) {
        return Vm.addressOf(array) + Vm.ARRAY_DATA;
    }

    /** The address of a copy that is a C string. */
    public static long text(byte[] bytes) {
        return address(java.util.Arrays.copyOf(bytes, bytes.length + 1));
    }

    public static long text(String text) {
        return text(Text.encode(text));
    }

    public static long check(long result) throws IOException {
        if (result < 0) throw new IOException(describe(result));
        return result;
    }

    private static void checkTransfer(int descriptor, byte[] bytes, int offset, int length) throws IOException {
        if (offset < 0 || length < 0 || length > bytes.length - offset) throw new IndexOutOfBoundsException();
        if (descriptor < 0 && length > 0) throw new IOException("Stream Closed");
    }

    /** As InputStream.read. */
    public static int read(int descriptor, byte[] bytes, int offset, int length) throws IOException {
        checkTransfer(descriptor, bytes, offset, length);
        if (length == 0) return 0;
        long count;
        do {
            count = read(descriptor, Memory.addressOf(bytes, offset), length);
        } while (count == -EINTR);
        return check(count) == 0 ? -1 : (int) count;
    }

    public static void writeAll(int descriptor, byte[] bytes, int offset, int length) throws IOException {
        checkTransfer(descriptor, bytes, offset, length);
        for (int done = 0; done < length; ) {
            long count = write(descriptor, Memory.addressOf(bytes, offset + done), length - done);
            if (count != -EINTR) done += (int) check(count);
        }
    }
}
