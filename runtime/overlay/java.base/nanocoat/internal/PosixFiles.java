package nanocoat.internal;

import java.io.IOException;
import java.util.Arrays;

/** Files and folders. runtime/include/nanocoat/posix/files.h documents the functions. */
public final class PosixFiles {
    public static final int O_RDONLY = 0, O_WRONLY = 1, O_RDWR = 2, O_CREAT = 0100, O_EXCL = 0200, O_TRUNC = 01000;
    public static final int O_APPEND = 02000, O_NONBLOCK = 04000, O_DSYNC = 010000, O_SYNC = 04010000;
    public static final int AT_FDCWD = -100, AT_SYMLINK_NOFOLLOW = 0x100, AT_REMOVEDIR = 0x200, AT_EMPTY_PATH = 0x1000;
    public static final int SEEK_SET = 0, SEEK_CUR = 1, SEEK_END = 2;
    public static final int F_OK = 0, R_OK = 4;
    public static final int PATH_MAX = 4096;

    private PosixFiles() {}

    @Native("nc_file_flags_of_cpu")
    public static native int flagsOfCpu(boolean followsNoLink, boolean isDirect);
    @Native("nc_file_open")
    private static native long openOnDisk(int folder, long path, int flags, int mode);
    @Native("nc_file_in_memory")
    public static native long inMemory();
    @Native("nc_file_close")
    public static native long close(int descriptor);
    @Native("nc_file_duplicate")
    public static native long duplicate(int descriptor);
    @Native("nc_file_replace")
    public static native long replace(int descriptor, int replacement);
    @Native("nc_file_seek")
    public static native long seek(int descriptor, long offset, int origin);
    @Native("nc_file_truncate")
    public static native long truncate(int descriptor, long size);
    @Native("nc_file_sync")
    public static native long sync(int descriptor, boolean withAttributes);
    @Native("nc_file_waiting_bytes")
    public static native long waitingBytes(int descriptor);
    @Native("nc_file_status")
    public static native long status(int folder, long path, int flags, long values);
    @Native("nc_file_space")
    public static native long space(long path, long values);
    @Native("nc_file_access")
    private static native long accessOnDisk(long path, int mode);
    @Native("nc_file_make_folder")
    public static native long makeFolder(long path, int mode);
    @Native("nc_file_make_node")
    public static native long makeNode(long path, int mode, long device);
    @Native("nc_file_remove")
    public static native long remove(int folder, long path, int flags);
    @Native("nc_file_rename")
    public static native long rename(int fromFolder, long from, int toFolder, long to);
    @Native("nc_file_link")
    public static native long link(long target, long path, boolean isSymbolic);
    @Native("nc_file_resolve")
    private static native long resolve(long path, boolean fully, long buffer);
    @Native("nc_file_set_mode")
    public static native long setMode(int descriptor, long path, int mode);
    @Native("nc_file_set_owner")
    public static native long setOwner(int descriptor, long path, int flags, int user, int group);
    @Native("nc_file_set_times")
    public static native long setTimes(int descriptor, long path, int flags, long times);
    @Native("nc_file_start_listing")
    public static native long startListing(int descriptor);
    @Native("nc_file_next_name")
    public static native long nextName(long listing);
    @Native("nc_file_end_listing")
    public static native long endListing(long listing);
    @Native("nc_file_get_attribute")
    public static native long getAttribute(int descriptor, long name, long value, int size);
    @Native("nc_file_set_attribute")
    public static native long setAttribute(int descriptor, long name, long value, int size);
    @Native("nc_file_remove_attribute")
    public static native long removeAttribute(int descriptor, long name);
    @Native("nc_file_list_attributes")
    public static native long listAttributes(int descriptor, long names, int size);

    public static long open(int folder, long path, int flags, int mode) {
        if (!JdkFiles.covers(path)) return openOnDisk(folder, path, flags, mode);
        return (flags & (O_WRONLY | O_RDWR)) == 0 ? JdkFiles.open(path) : -Posix.EROFS;
    }

    public static long open(String path, int flags) {
        return open(AT_FDCWD, Posix.text(path), flags, 0666);
    }

    public static long access(long path, int mode) {
        if (!JdkFiles.covers(path)) return accessOnDisk(path, mode);
        return JdkFiles.read(path) == null ? -Posix.ENOENT : (mode & ~R_OK) == 0 ? 0 : -Posix.EACCES;
    }

    /** Returns a listing for nextName. */
    public static long list(long path) {
        // Opening a named pipe would otherwise wait for a writer.
        long descriptor = open(AT_FDCWD, path, O_RDONLY | O_NONBLOCK, 0);
        if (descriptor < 0) return descriptor;
        long listing = startListing((int) descriptor);
        if (listing < 0) close((int) descriptor);
        return listing;
    }

    /** The buffer has PATH_MAX bytes. Returns how many of them the answer takes. */
    public static long resolve(long path, boolean fully, byte[] buffer) {
        return resolve(path, fully, Posix.address(buffer));
    }

    /** The whole of a small file of the system, or null if it cannot be read. */
    public static byte[] contents(String path) {
        int descriptor = (int) open(path, O_RDONLY);
        if (descriptor < 0) return null;
        try {
            byte[] bytes = new byte[1024];
            int size = 0;
            for (int count; (count = Posix.read(descriptor, bytes, size, bytes.length - size)) > 0; ) {
                size += count;
                if (size == bytes.length) bytes = Arrays.copyOf(bytes, 2 * size);
            }
            return Arrays.copyOf(bytes, size);
        } catch (IOException e) {
            return null;
        } finally {
            close(descriptor);
        }
    }
}
