package nanocoat.internal;

/**
 * What channels do with a descriptor, and how they are interrupted. runtime/include/nanocoat/posix/channels.h documents
 * the functions.
 */
public final class PosixChannels {
    public static final int F_RDLCK = 0, F_WRLCK = 1, F_UNLCK = 2;

    private static final String PART = "posix/channels";

    private PosixChannels() {}

    @Native(value = "nc_channel_read_at", part = PART)
    public static native long readAt(int descriptor, long buffer, int size, long position);
    @Native(value = "nc_channel_write_at", part = PART)
    public static native long writeAt(int descriptor, long buffer, int size, long position);
    @Native(value = "nc_channel_read_vector", part = PART)
    public static native long readVector(int descriptor, long vector, int count);
    @Native(value = "nc_channel_write_vector", part = PART)
    public static native long writeVector(int descriptor, long vector, int count);
    @Native(value = "nc_channel_transfer", part = PART)
    public static native long transfer(int from, long position, long size, int to);
    @Native(value = "nc_channel_lock", part = PART)
    public static native long lock(int descriptor, boolean waits, int kind, long position, long size);
    @Native(value = "nc_channel_set_blocking", part = PART)
    public static native long setBlocking(int descriptor, boolean blocks);
    @Native(value = "nc_channel_set_direct", part = PART)
    public static native long setDirect(int descriptor);
    @Native(value = "nc_channel_pipe", part = PART)
    public static native long pipe(boolean blocks);
    @Native(value = "nc_channel_retire", part = PART)
    public static native long retire(int descriptor);
    @Native(value = "nc_channel_descriptor_limit", part = PART)
    public static native int descriptorLimit();
    @Native(value = "nc_channel_page_size", part = PART)
    public static native int pageSize();
    @Native(value = "nc_channel_map", part = PART)
    public static native long map(int descriptor, long position, long size, boolean isWritable, boolean isShared);
    @Native(value = "nc_channel_unmap", part = PART)
    public static native long unmap(long address, long size);
    @Native(value = "nc_channel_flush_pages", part = PART)
    public static native long flushPages(long address, long size);
    @Native(value = "nc_channel_advise_pages", part = PART)
    public static native long advisePages(long address, long size, boolean areNeeded);
    @Native(value = "nc_channel_find_resident_pages", part = PART)
    public static native long findResidentPages(long address, long size, long flags);
    @Native(value = "nc_channel_current_thread", part = PART)
    public static native long currentThread();
    @Native(value = "nc_channel_interrupt", part = PART)
    public static native long interrupt(long thread);
}
