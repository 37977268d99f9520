package nanocoat.internal;

/**
 * What channels do with a descriptor, and how they are interrupted. runtime/include/nanocoat/posix/channels.h documents
 * the functions.
 */
public final class PosixChannels {
    public static final int F_RDLCK = 0, F_WRLCK = 1, F_UNLCK = 2;

    private PosixChannels() {}

    @Native("nc_channel_read_at")
    public static native long readAt(int descriptor, long buffer, int size, long position);
    @Native("nc_channel_write_at")
    public static native long writeAt(int descriptor, long buffer, int size, long position);
    @Native("nc_channel_read_vector")
    public static native long readVector(int descriptor, long vector, int count);
    @Native("nc_channel_write_vector")
    public static native long writeVector(int descriptor, long vector, int count);
    @Native("nc_channel_transfer")
    public static native long transfer(int from, long position, long size, int to);
    @Native("nc_channel_lock")
    public static native long lock(int descriptor, boolean waits, int kind, long position, long size);
    @Native("nc_channel_set_blocking")
    public static native long setBlocking(int descriptor, boolean blocks);
    @Native("nc_channel_set_direct")
    public static native long setDirect(int descriptor);
    @Native("nc_channel_pipe")
    public static native long pipe(boolean blocks);
    @Native("nc_channel_retire")
    public static native long retire(int descriptor);
    @Native("nc_channel_descriptor_limit")
    public static native int descriptorLimit();
    @Native("nc_channel_page_size")
    public static native int pageSize();
    @Native("nc_channel_map")
    public static native long map(int descriptor, long position, long size, boolean isWritable, boolean isShared);
    @Native("nc_channel_unmap")
    public static native long unmap(long address, long size);
    @Native("nc_channel_flush_pages")
    public static native long flushPages(long address, long size);
    @Native("nc_channel_advise_pages")
    public static native long advisePages(long address, long size, boolean areNeeded);
    @Native("nc_channel_find_resident_pages")
    public static native long findResidentPages(long address, long size, long flags);
    @Native("nc_channel_current_thread")
    public static native long currentThread();
    @Native("nc_channel_interrupt")
    public static native long interrupt(long thread);
}
