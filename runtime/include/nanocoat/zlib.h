/* Compression and checksums, by zlib, whose own codes report failures. For nanocoat.internal.Zlib, by the conventions
 * of posix.h. */
#ifndef NANOCOAT_ZLIB_H
#define NANOCOAT_ZLIB_H

#include <nanocoat/object.h>

nc_int nc_zlib_checksum(nc_int is_adler, nc_int sum, nc_long bytes, nc_int size);
/* Returns a stream, or a negative code. */
nc_long nc_zlib_start(nc_int deflates, nc_int level, nc_int strategy, nc_int is_raw);
nc_int nc_zlib_step(nc_int deflates, nc_long stream, nc_long input, nc_int input_size, nc_long output,
                    nc_int output_size, nc_int flush);
/* A step that compresses what is pending in the old way. */
nc_int nc_zlib_set_level(nc_long stream, nc_long input, nc_int input_size, nc_long output, nc_int output_size,
                         nc_int level, nc_int strategy);
nc_int nc_zlib_input_left(nc_long stream);
nc_int nc_zlib_output_left(nc_long stream);
nc_int nc_zlib_adler(nc_long stream);
nc_long nc_zlib_message(nc_long stream);
nc_int nc_zlib_set_dictionary(nc_int deflates, nc_long stream, nc_long bytes, nc_int size);
nc_int nc_zlib_reset(nc_int deflates, nc_long stream);
void nc_zlib_end(nc_int deflates, nc_long stream);

#endif
