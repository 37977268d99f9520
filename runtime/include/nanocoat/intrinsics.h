/* The C functions behind the overlay's Bulk, Numbers, Crypto and Profile. Those that take arrays check them, and
 * decline the job if one is null or too short: by returning false, or the number given. An array of UTF-16 units may be
 * a char[] or a byte[], and its indices count units. */
#ifndef NANOCOAT_INTRINSICS_H
#define NANOCOAT_INTRINSICS_H

#include <nanocoat/runtime.h>

/* Whether the array has `count` items of 2^shift bytes, from the item at `index` on. */
NC_INLINE bool nc_has_span(nc_ref array, int shift, nc_int index, nc_int count) {
    return array && (index | count) >= 0 &&
           ((uint64_t)index + (uint64_t)count) << shift <= (uint64_t)NC_LENGTH(array) << nc_classes[array->type].size;
}

/* Text */

nc_int nc_widen(nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count);
/* Stops at the first unit above `highest`, which is 0x7f or 0xff. Returns how many it copied, or -1. */
nc_int nc_narrow(nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count, nc_int highest);
/* How many bytes come before the first negative one, or -1. */
NC_PURE nc_int nc_count_ascii(nc_ref bytes, nc_int index, nc_int count);
/* How many bytes are equal at the start of both. Each array has at least `count`. */
NC_PURE nc_int nc_mismatch(nc_ref a, nc_ref b, nc_int count);
/* The word's index, or -1 if it is absent, or -2. */
NC_PURE nc_int nc_find_bytes(nc_ref text, nc_int index, nc_int end, nc_ref word, nc_int length);

/* Large numbers, as arrays of int with the most significant first */

nc_int nc_multiply(nc_ref x, nc_int x_length, nc_ref y, nc_int y_length, nc_ref product);
/* x * y / 2^(32 * length), modulo the modulus. The length is even, and `inverse` is -1 / modulus, modulo 2^64. */
nc_int nc_multiply_montgomery(nc_ref x, nc_ref y, nc_ref modulus, nc_int length, nc_long inverse, nc_ref product);

/* Digests, ciphers and checksums. These also decline if the CPU lacks the instructions. */

nc_int nc_sha1(nc_ref state, nc_ref bytes, nc_int index);
nc_int nc_sha256(nc_ref state, nc_ref constants, nc_ref bytes, nc_int index);
/* One block. The round keys are big-endian words, and for decryption the last round's comes first. */
nc_int nc_aes(nc_int decrypts, nc_ref keys, nc_ref from, nc_int from_index, nc_ref to, nc_int to_index);
/* The state and the key are each two big-endian halves. */
nc_int nc_ghash(nc_ref state, nc_ref key, nc_ref bytes, nc_int index, nc_int blocks);
/* The size is a multiple of 64, and not zero. Returns the new sum as an unsigned number, or -1. */
nc_long nc_crc32(nc_int sum, nc_long bytes, nc_int size);

/* Adds one to the profile's count of that outcome at that site, and returns the outcome. */
nc_int nc_count(nc_int site, nc_int outcome);

#endif
