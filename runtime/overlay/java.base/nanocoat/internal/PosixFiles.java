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

    private static final String PART = "posix/files";

    private PosixFiles() {}

    @Native(value = "nc_file_open", part = PART)
    private static native long openOnDisk(int folder, long path, int flags, int mode);
    @Native(value = "nc_file_in_memory", part = PART)
    public static native long inMemory();
    @Native(value = "nc_file_close", part = PART)
    public static native long close(int descriptor);
    @Native(value = "nc_file_duplicate", part = PART)
    public static native long duplicate(int descriptor);
    @Native(value = "nc_file_replace", part = PART)
    public static native long replace(int descriptor, int replacement);
    @Native(value = "nc_file_seek", part = PART)
    public static native long seek(int descriptor, long offset, int origin);
    @Native(value = "nc_file_truncate", part = PART)
    public static native long truncate(int descriptor, long size);
    @Native(value = "nc_file_sync", part = PART)
    public static native long sync(int descriptor, boolean withAttributes);
    @Native(value = "nc_file_waiting_bytes", part = PART)
    public static native long waitingBytes(int descriptor);
    @Native(value = "nc_file_status", part = PART)
    public static native long status(int folder, long path, int flags, long values);
    @Native(value = "nc_file_space", part = PART)
    public static native long space(long path, long values);
    @Native(value = "nc_file_access", part = PART)
    private static native long accessOnDisk(long path, int mode);
    @Native(value = "nc_file_make_folder", part = PART)
    public static native long makeFolder(long path, int mode);
    @Native(value = "nc_file_make_node", part = PART)
    public static native long makeNode(long path, int mode, long device);
    @Native(value = "nc_file_remove", part = PART)
    public static native long remove(int folder, long path, int flags);
    @Native(value = "nc_file_rename", part = PART)
    public static native long rename(int fromFolder, long from, int toFolder, long to);
    @Native(value = "nc_file_link", part = PART)
    public static native long link(long target, long path, boolean isSymbolic);
    @Native(value = "nc_file_resolve", part = PART)
    private static native long resolve(long path, boolean fully, long buffer);
    @Native(value = "nc_file_set_mode", part = PART)
    public static native long setMode(int descriptor, long path, int mode);
    @Native(value = "nc_file_set_owner", part = PART)
    public static native long setOwner(int descriptor, long path, int flags, int user, int group);
    @Native(value = "nc_file_set_times", part = PART)
    public static native long setTimes(int descriptor, long path, int flags, long times);
    @Native(value = "nc_file_start_listing", part = PART)
    public static native long startListing(int descriptor);
    @Native(value = "nc_file_next_name", part = PART)
    public static native long nextName(long listing);
    @Native(value = "nc_file_end_listing", part = PART)
    public static native long endListing(long listing);
    @Native(value = "nc_file_get_attribute", part = PART)
    public static native long getAttribute(int descriptor, long name, long value, int size);
    @Native(value = "nc_file_set_attribute", part = PART)
    public static native long setAttribute(int descriptor, long name, long value, int size);
    @Native(value = "nc_file_remove_attribute", part = PART)
    public static native long removeAttribute(int descriptor, long name);
    @Native(value = "nc_file_list_attributes", part = PART)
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
