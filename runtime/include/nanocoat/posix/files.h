/* Files and folders. For nanocoat.internal.PosixFiles, by the conventions of posix.h. */
#ifndef NANOCOAT_POSIX_FILES_H
#define NANOCOAT_POSIX_FILES_H

#include <nanocoat/object.h>

/* O_NOFOLLOW and O_DIRECT, which differ between CPUs, and so between the JDK and the platform. */
nc_int nc_file_flags_of_cpu(nc_int follows_no_link, nc_int is_direct);
/* A relative path starts from the open folder, or from AT_FDCWD. No child process inherits a descriptor. */
nc_long nc_file_open(nc_int folder, nc_long path, nc_int flags, nc_int mode);
/* An empty file that has no path. */
nc_long nc_file_in_memory(void);
nc_long nc_file_close(nc_int descriptor);
nc_long nc_file_duplicate(nc_int descriptor);
/* Makes the descriptor stand for the same file as the replacement. */
nc_long nc_file_replace(nc_int descriptor, nc_int replacement);
nc_long nc_file_seek(nc_int descriptor, nc_long offset, nc_int origin);
nc_long nc_file_truncate(nc_int descriptor, nc_long size);
nc_long nc_file_sync(nc_int descriptor, nc_int with_attributes);
/* What a pipe, socket or terminal holds ready. */
nc_long nc_file_waiting_bytes(nc_int descriptor);
/* Fills in the longs that nanocoat.internal.FileStatus lists. */
nc_long nc_file_status(nc_int folder, nc_long path, nc_int flags, nc_long values);
/* Fills in five longs: the block size, the total, free and usable blocks, and the longest name. */
nc_long nc_file_space(nc_long path, nc_long values);
nc_long nc_file_access(nc_long path, nc_int mode);
nc_long nc_file_make_folder(nc_long path, nc_int mode);
nc_long nc_file_make_node(nc_long path, nc_int mode, nc_long device);
nc_long nc_file_remove(nc_int folder, nc_long path, nc_int flags);
nc_long nc_file_rename(nc_int from_folder, nc_long from, nc_int to_folder, nc_long to);
nc_long nc_file_link(nc_long target, nc_long path, nc_int is_symbolic);
/* Puts the real path, or else just the link's target, in a buffer of PATH_MAX bytes. Returns its length. */
nc_long nc_file_resolve(nc_long path, nc_int fully, nc_long buffer);
/* These three change the open file if the path is zero. */
nc_long nc_file_set_mode(nc_int descriptor, nc_long path, nc_int mode);
nc_long nc_file_set_owner(nc_int descriptor, nc_long path, nc_int flags, nc_int user, nc_int group);
/* The times are four longs: the seconds and nanoseconds of the last access, then of the last change. */
nc_long nc_file_set_times(nc_int descriptor, nc_long path, nc_int flags, nc_long times);
/* The listing takes over the descriptor. */
nc_long nc_file_start_listing(nc_int descriptor);
/* Zero after the last. */
nc_long nc_file_next_name(nc_long listing);
nc_long nc_file_end_listing(nc_long listing);
nc_long nc_file_get_attribute(nc_int descriptor, nc_long name, nc_long value, nc_int size);
nc_long nc_file_set_attribute(nc_int descriptor, nc_long name, nc_long value, nc_int size);
nc_long nc_file_remove_attribute(nc_int descriptor, nc_long name);
nc_long nc_file_list_attributes(nc_int descriptor, nc_long names, nc_int size);

#endif
