/* What channels do with a descriptor, and how they are interrupted. */
#include "calls.h"

#include <nanocoat/posix/channels.h>

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>

/* Its only effect is that the thread's system call fails with EINTR. */
#define WAKE_SIGNAL (SIGRTMAX - 2)

static void ignore_signal(int number) { (void)number; }

nc_long nc_channel_read_at(nc_int descriptor, nc_pinned_address buffer, nc_int size, nc_long position) {
    NC_RETURN_INTERRUPTIBLE(pread(descriptor, nc_pointer(buffer), (size_t)size, position));
}

nc_long nc_channel_write_at(nc_int descriptor, nc_pinned_address buffer, nc_int size, nc_long position) {
    NC_RETURN_INTERRUPTIBLE(pwrite(descriptor, nc_pointer(buffer), (size_t)size, position));
}

nc_long nc_channel_read_vector(nc_int descriptor, nc_long vector, nc_int count) {
    NC_RETURN_INTERRUPTIBLE(readv(descriptor, nc_pointer(vector), count));
}

nc_long nc_channel_write_vector(nc_int descriptor, nc_long vector, nc_int count) {
    NC_RETURN_INTERRUPTIBLE(writev(descriptor, nc_pointer(vector), count));
}

nc_long nc_channel_transfer(nc_int from, nc_long position, nc_long size, nc_int to) {
    off_t offset = position;
    NC_RETURN_INTERRUPTIBLE(sendfile(to, from, position < 0 ? NULL : &offset, (size_t)size));
}

nc_long nc_channel_lock(nc_int descriptor, nc_int waits, nc_int kind, nc_long position, nc_long size) {
    struct flock range = {.l_type = (short)kind, .l_whence = SEEK_SET, .l_start = position, .l_len = size};
    NC_RETURN_INTERRUPTIBLE(fcntl(descriptor, waits ? F_SETLKW : F_SETLK, &range));
}

nc_long nc_channel_set_blocking(nc_int descriptor, nc_int blocks) {
    const int flags = fcntl(descriptor, F_GETFL);
    return nc_or_errno(flags < 0 ? flags
                                 : fcntl(descriptor, F_SETFL, blocks ? flags & ~O_NONBLOCK : flags | O_NONBLOCK));
}

nc_long nc_channel_set_direct(nc_int descriptor) {
    struct statvfs store;
    const int flags = fcntl(descriptor, F_GETFL);
    if (flags < 0 || fcntl(descriptor, F_SETFL, flags | O_DIRECT) < 0 || fstatvfs(descriptor, &store) < 0)
        return -errno;
    return (nc_long)store.f_frsize;
}

nc_long nc_channel_pipe(nc_int blocks) {
    int ends[2];
    return pipe2(ends, O_CLOEXEC | (blocks ? 0 : O_NONBLOCK)) < 0 ? -errno : (nc_long)ends[0] << 32 | ends[1];
}

nc_long nc_channel_retire(nc_int descriptor) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return -errno;
    close(ends[1]);
    int result = 0;
    NC_BLOCKING(0, result = dup3(ends[0], descriptor, O_CLOEXEC));
    const nc_long outcome = nc_or_errno(result);
    close(ends[0]);
    return outcome;
}

nc_int nc_channel_descriptor_limit(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_max < INT_MAX ? (nc_int)limit.rlim_max : INT_MAX;
}

nc_int nc_channel_page_size(void) { return (nc_int)sysconf(_SC_PAGESIZE); }

nc_long nc_channel_map(nc_int descriptor, nc_long position, nc_long size, nc_int is_writable, nc_int is_shared) {
    NC_RETURN_RESTARTING((intptr_t)mmap(NULL, (size_t)size, PROT_READ | (is_writable ? PROT_WRITE : 0),
                                        is_shared ? MAP_SHARED : MAP_PRIVATE, descriptor, position));
}

nc_long nc_channel_unmap(nc_long address, nc_long size) {
    NC_RETURN_RESTARTING(munmap(nc_pointer(address), (size_t)size));
}

nc_long nc_channel_flush_pages(nc_long address, nc_long size) {
    NC_RETURN_RESTARTING(msync(nc_pointer(address), (size_t)size, MS_SYNC));
}

nc_long nc_channel_advise_pages(nc_long address, nc_long size, nc_int are_needed) {
    NC_RETURN_RESTARTING(madvise(nc_pointer(address), (size_t)size, are_needed ? MADV_WILLNEED : MADV_DONTNEED));
}

nc_long nc_channel_find_resident_pages(nc_long address, nc_long size, nc_long flags) {
    return nc_or_errno(mincore(nc_pointer(address), (size_t)size, nc_pointer(flags)));
}

nc_long nc_channel_current_thread(void) { return (nc_long)pthread_self(); }

nc_long nc_channel_interrupt(nc_long thread) {
    const struct sigaction action = {.sa_handler = ignore_signal};
    return sigaction(WAKE_SIGNAL, &action, NULL) < 0 ? -errno : -pthread_kill((pthread_t)thread, WAKE_SIGNAL);
}
