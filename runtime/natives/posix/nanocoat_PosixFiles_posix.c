/* Files and folders. */
#include "calls.h"

#include <nanocoat/posix/files.h>

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>
#include <unistd.h>

nc_int nc_file_flags_of_cpu(nc_int follows_no_link, nc_int is_direct) {
    return (follows_no_link ? O_NOFOLLOW : 0) | (is_direct ? O_DIRECT : 0);
}

nc_long nc_file_open(nc_int folder, nc_pinned_address path, nc_int flags, nc_int mode) {
    NC_RETURN_RESTARTING(openat(folder, nc_pointer(path), flags | O_CLOEXEC, mode));
}

nc_long nc_file_in_memory(void) { return nc_or_errno(memfd_create("nanocoat", MFD_CLOEXEC)); }

nc_long nc_file_close(nc_int descriptor) {
    /* Linux frees the descriptor even if a signal comes. */
    NC_RETURN_INTERRUPTIBLE(close(descriptor) < 0 && errno != EINTR ? -1 : 0);
}

nc_long nc_file_duplicate(nc_int descriptor) { return nc_or_errno(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)); }

nc_long nc_file_replace(nc_int descriptor, nc_int replacement) {
    NC_RETURN_RESTARTING(dup3(replacement, descriptor, descriptor > STDERR_FILENO ? O_CLOEXEC : 0));
}

nc_long nc_file_seek(nc_int descriptor, nc_long offset, nc_int origin) {
    return nc_or_errno(lseek(descriptor, offset, origin));
}

nc_long nc_file_truncate(nc_int descriptor, nc_long size) { NC_RETURN_RESTARTING(ftruncate(descriptor, size)); }

nc_long nc_file_sync(nc_int descriptor, nc_int with_attributes) {
    NC_RETURN_RESTARTING(with_attributes ? fsync(descriptor) : fdatasync(descriptor));
}

nc_long nc_file_waiting_bytes(nc_int descriptor) {
    int count = 0;
    return ioctl(descriptor, FIONREAD, &count) < 0 ? -errno : count;
}

nc_long nc_file_status(nc_int folder, nc_pinned_address path, nc_int flags, nc_pinned_address values) {
    struct statx file;
    int result = 0;
    NC_BLOCKING(0, result = statx(folder, nc_pointer(path), flags, STATX_BASIC_STATS | STATX_BTIME, &file));
    if (result < 0)
        return -errno;
    const struct statx_timestamp birth = file.stx_mask & STATX_BTIME ? file.stx_btime : file.stx_mtime;
    const nc_long found[] = {file.stx_mode,
                             (nc_long)file.stx_ino,
                             (nc_long)makedev(file.stx_dev_major, file.stx_dev_minor),
                             (nc_long)makedev(file.stx_rdev_major, file.stx_rdev_minor),
                             file.stx_nlink,
                             file.stx_uid,
                             file.stx_gid,
                             (nc_long)file.stx_size,
                             file.stx_atime.tv_sec,
                             file.stx_atime.tv_nsec,
                             file.stx_mtime.tv_sec,
                             file.stx_mtime.tv_nsec,
                             file.stx_ctime.tv_sec,
                             file.stx_ctime.tv_nsec,
                             birth.tv_sec,
                             birth.tv_nsec};
    memcpy(nc_pointer(values), found, sizeof found);
    return 0;
}

nc_long nc_file_space(nc_pinned_address path, nc_pinned_address values) {
    struct statvfs store;
    int result = 0;
    NC_BLOCKING(0, result = statvfs(nc_pointer(path), &store));
    if (result < 0)
        return -errno;
    const uint64_t found[] = {store.f_frsize, store.f_blocks, store.f_bfree, store.f_bavail, store.f_namemax};
    memcpy(nc_pointer(values), found, sizeof found);
    return 0;
}

nc_long nc_file_access(nc_pinned_address path, nc_int mode) { NC_RETURN_RESTARTING(access(nc_pointer(path), mode)); }

nc_long nc_file_make_folder(nc_pinned_address path, nc_int mode) {
    NC_RETURN_RESTARTING(mkdir(nc_pointer(path), (mode_t)mode));
}

nc_long nc_file_make_node(nc_pinned_address path, nc_int mode, nc_long device) {
    NC_RETURN_RESTARTING(mknod(nc_pointer(path), (mode_t)mode, (dev_t)device));
}

nc_long nc_file_remove(nc_int folder, nc_pinned_address path, nc_int flags) {
    NC_RETURN_RESTARTING(unlinkat(folder, nc_pointer(path), flags));
}

nc_long nc_file_rename(nc_int from_folder, nc_pinned_address from, nc_int to_folder, nc_pinned_address to) {
    NC_RETURN_RESTARTING(renameat(from_folder, nc_pointer(from), to_folder, nc_pointer(to)));
}

nc_long nc_file_link(nc_pinned_address target, nc_pinned_address path, nc_int is_symbolic) {
    NC_RETURN_RESTARTING((is_symbolic ? symlink : link)(nc_pointer(target), nc_pointer(path)));
}

nc_long nc_file_resolve(nc_pinned_address path, nc_int fully, nc_pinned_address buffer) {
    if (!fully)
        NC_RETURN_RESTARTING(readlink(nc_pointer(path), nc_pointer(buffer), PATH_MAX));
    NC_RETURN_RESTARTING(realpath(nc_pointer(path), nc_pointer(buffer)) ? (nc_long)strlen(nc_pointer(buffer)) : -1);
}

nc_long nc_file_set_mode(nc_int descriptor, nc_pinned_address path, nc_int mode) {
    NC_RETURN_RESTARTING(path ? chmod(nc_pointer(path), (mode_t)mode) : fchmod(descriptor, (mode_t)mode));
}

nc_long nc_file_set_owner(nc_int descriptor, nc_pinned_address path, nc_int flags, nc_int user, nc_int group) {
    NC_RETURN_RESTARTING(path ? fchownat(AT_FDCWD, nc_pointer(path), (uid_t)user, (gid_t)group, flags)
                              : fchown(descriptor, (uid_t)user, (gid_t)group));
}

nc_long nc_file_set_times(nc_int descriptor, nc_pinned_address path, nc_int flags, nc_pinned_address times) {
    const nc_long *values = nc_pointer(times);
    const struct timespec both[] = {{values[0], values[1]}, {values[2], values[3]}};
    NC_RETURN_RESTARTING(path ? utimensat(AT_FDCWD, nc_pointer(path), both, flags) : futimens(descriptor, both));
}

nc_long nc_file_start_listing(nc_int descriptor) {
    const DIR *listing = fdopendir(descriptor);
    return listing ? (nc_long)(uintptr_t)listing : -errno;
}

nc_long nc_file_next_name(nc_long listing) {
    const struct dirent *entry = NULL;
    NC_BLOCKING(0, (errno = 0, entry = readdir(nc_pointer(listing))));
    return entry ? (nc_long)(uintptr_t)entry->d_name : -errno;
}

nc_long nc_file_end_listing(nc_long listing) { return nc_or_errno(closedir(nc_pointer(listing))); }

nc_long nc_file_get_attribute(nc_int descriptor, nc_pinned_address name, nc_pinned_address value, nc_int size) {
    NC_RETURN_RESTARTING(fgetxattr(descriptor, nc_pointer(name), nc_pointer(value), (size_t)size));
}

nc_long nc_file_set_attribute(nc_int descriptor, nc_pinned_address name, nc_pinned_address value, nc_int size) {
    NC_RETURN_RESTARTING(fsetxattr(descriptor, nc_pointer(name), nc_pointer(value), (size_t)size, 0));
}

nc_long nc_file_remove_attribute(nc_int descriptor, nc_pinned_address name) {
    NC_RETURN_RESTARTING(fremovexattr(descriptor, nc_pointer(name)));
}

nc_long nc_file_list_attributes(nc_int descriptor, nc_pinned_address names, nc_int size) {
    NC_RETURN_RESTARTING(flistxattr(descriptor, nc_pointer(names), (size_t)size));
}
