/* What channels do with a descriptor, and how they are interrupted. For nanocoat.internal.PosixChannels, by the
 * conventions of posix.h. */
#ifndef NANOCOAT_POSIX_CHANNELS_H
#define NANOCOAT_POSIX_CHANNELS_H

#include <nanocoat/object.h>

nc_long nc_channel_read_at(nc_int descriptor, nc_long buffer, nc_int size, nc_long position);
nc_long nc_channel_write_at(nc_int descriptor, nc_long buffer, nc_int size, nc_long position);
nc_long nc_channel_read_vector(nc_int descriptor, nc_long vector, nc_int count);
nc_long nc_channel_write_vector(nc_int descriptor, nc_long vector, nc_int count);
/* With a negative position, it reads on from where the file stands. */
nc_long nc_channel_transfer(nc_int from, nc_long position, nc_long size, nc_int to);
/* The kind is F_RDLCK, F_WRLCK or F_UNLCK. A size of zero has no end. */
nc_long nc_channel_lock(nc_int descriptor, nc_int waits, nc_int kind, nc_long position, nc_long size);
nc_long nc_channel_set_blocking(nc_int descriptor, nc_int blocks);
/* Bypasses the page cache. Returns the block size. */
nc_long nc_channel_set_direct(nc_int descriptor);
/* The end to read is in the upper half of the result, and the end to write in the lower. */
nc_long nc_channel_pipe(nc_int blocks);
/* Swaps its file for a socket whose peer has gone. */
nc_long nc_channel_retire(nc_int descriptor);
nc_int nc_channel_descriptor_limit(void);
nc_int nc_channel_page_size(void);
nc_long nc_channel_map(nc_int descriptor, nc_long position, nc_long size, nc_int is_writable, nc_int is_shared);
nc_long nc_channel_unmap(nc_long address, nc_long size);
nc_long nc_channel_flush_pages(nc_long address, nc_long size);
nc_long nc_channel_advise_pages(nc_long address, nc_long size, nc_int are_needed);
/* Sets the lowest bit of a byte for each page that is in memory. */
nc_long nc_channel_find_resident_pages(nc_long address, nc_long size, nc_long flags);
nc_long nc_channel_current_thread(void);
/* Ends the system call in which that thread is blocked. */
nc_long nc_channel_interrupt(nc_long thread);

#endif
