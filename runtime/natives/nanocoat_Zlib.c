/* Compression and checksums, by zlib, whose own codes report failures. */
#include "portable.h"

#include <nanocoat/zlib.h>

#include <stdlib.h>
#include <zlib.h>

static z_stream *with_buffers(nc_long stream, nc_long input, nc_int input_size, nc_long output, nc_int output_size) {
    z_stream *state = nc_pointer(stream);
    state->next_in = nc_pointer(input);
    state->avail_in = (uInt)input_size;
    state->next_out = nc_pointer(output);
    state->avail_out = (uInt)output_size;
    return state;
}

nc_int nc_zlib_checksum(nc_int is_adler, nc_int sum, nc_long bytes, nc_int size) {
    return (nc_int)(is_adler ? adler32 : crc32)((uint32_t)sum, nc_pointer(bytes), (uInt)size);
}

nc_long nc_zlib_start(nc_int deflates, nc_int level, nc_int strategy, nc_int is_raw) {
    enum { MEMORY_LEVEL = 8 };
    const int window = is_raw ? -MAX_WBITS : MAX_WBITS;
    z_stream *stream = calloc(1, sizeof *stream);
    if (!stream)
        return Z_MEM_ERROR;
    const int code = deflates ? deflateInit2(stream, level, Z_DEFLATED, window, MEMORY_LEVEL, strategy)
                              : inflateInit2(stream, window);
    if (code == Z_OK)
        return (nc_long)(uintptr_t)stream;
    free(stream);
    return code;
}

nc_int nc_zlib_step(nc_int deflates, nc_long stream, nc_pinned_address input, nc_int input_size,
                    nc_pinned_address output, nc_int output_size, nc_int flush) {
    z_stream *state = with_buffers(stream, input, input_size, output, output_size);
    int code = Z_OK;
    NC_BLOCKING(0, code = (deflates ? deflate : inflate)(state, flush));
    return code;
}

nc_int nc_zlib_set_level(nc_long stream, nc_long input, nc_int input_size, nc_long output, nc_int output_size,
                         nc_int level, nc_int strategy) {
    return deflateParams(with_buffers(stream, input, input_size, output, output_size), level, strategy);
}

nc_int nc_zlib_input_left(nc_long stream) { return (nc_int)((z_stream *)nc_pointer(stream))->avail_in; }

nc_int nc_zlib_output_left(nc_long stream) { return (nc_int)((z_stream *)nc_pointer(stream))->avail_out; }

nc_int nc_zlib_adler(nc_long stream) { return (nc_int)((z_stream *)nc_pointer(stream))->adler; }

nc_long nc_zlib_message(nc_long stream) { return (nc_long)(uintptr_t)((z_stream *)nc_pointer(stream))->msg; }

nc_int nc_zlib_set_dictionary(nc_int deflates, nc_long stream, nc_long bytes, nc_int size) {
    return (deflates ? deflateSetDictionary : inflateSetDictionary)(nc_pointer(stream), nc_pointer(bytes), (uInt)size);
}

nc_int nc_zlib_reset(nc_int deflates, nc_long stream) {
    return (deflates ? deflateReset : inflateReset)(nc_pointer(stream));
}

void nc_zlib_end(nc_int deflates, nc_long stream) {
    (deflates ? deflateEnd : inflateEnd)(nc_pointer(stream));
    free(nc_pointer(stream));
}
