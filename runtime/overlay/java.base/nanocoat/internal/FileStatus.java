package nanocoat.internal;

/** What stat tells of a file. */
public final class FileStatus {
    /** The values, in the order of nc_file_status. Each time is in seconds, and its nanoseconds come next. */
    public static final int MODE = 0, INODE = 1, DEVICE = 2, SPECIAL_DEVICE = 3, LINKS = 4, USER = 5, GROUP = 6;
    public static final int SIZE = 7, ACCESSED = 8, MODIFIED = 10, CHANGED = 12, CREATED = 14;

    private static final int TYPE = 0170000, REGULAR = 0100000, FOLDER = 0040000, BLOCK_DEVICE = 0060000;

    /** Zero, or a negated errno, in which case all values are zero. */
    public final long failure;
    private final long[] values = new long[CREATED + 2];

    public FileStatus(int folder, long path, int flags) {
        if (JdkFiles.covers(path)) {
            byte[] bytes = JdkFiles.read(path);
            failure = bytes == null ? -Posix.ENOENT : 0;
            if (bytes == null) return;
            values[MODE] = REGULAR | 0444;
            values[SIZE] = bytes.length;
        } else {
            failure = PosixFiles.status(folder, path, flags, Posix.address(values));
        }
    }

    public static FileStatus of(int descriptor) {
        return new FileStatus(descriptor, Posix.address(new byte[1]), PosixFiles.AT_EMPTY_PATH);
    }

    public static FileStatus of(String path) {
        return new FileStatus(PosixFiles.AT_FDCWD, Posix.text(path), 0);
    }

    /** Or a negated errno. */
    public static long sizeOf(int descriptor) {
        FileStatus status = of(descriptor);
        if (status.failure < 0) return status.failure;
        if (!status.is(BLOCK_DEVICE)) return status.get(SIZE);
        long position = PosixFiles.seek(descriptor, 0, PosixFiles.SEEK_CUR);
        long size = PosixFiles.seek(descriptor, 0, PosixFiles.SEEK_END);
        PosixFiles.seek(descriptor, position, PosixFiles.SEEK_SET);
        return size;
    }

    public long get(int value) {
        return values[value];
    }

    private boolean is(int type) {
        return (values[MODE] & TYPE) == type;
    }

    public boolean isRegular() {
        return is(REGULAR);
    }

    public boolean isFolder() {
        return is(FOLDER);
    }
}
