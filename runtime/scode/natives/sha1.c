/* inet::Crypto: SHA-1 as in FIPS 180-4, with which Sox checks passwords. */
#include "native.h"

enum { BLOCK_BYTES = 64, LENGTH_BYTES = 8, HASH_WORDS = 5 };

static uint32_t rotate(uint32_t word, int distance) { return word << distance | word >> (32 - distance); }

static void add_block(uint32_t hash[HASH_WORDS], const uint8_t block[BLOCK_BYTES]) {
    uint32_t schedule[80];
    for (size_t t = 0; t < 16; t++)
        schedule[t] = (uint32_t)block[4 * t] << 24 | (uint32_t)block[4 * t + 1] << 16 |
                      (uint32_t)block[4 * t + 2] << 8 | block[4 * t + 3];
    for (int t = 16; t < 80; t++)
        schedule[t] = rotate(schedule[t - 3] ^ schedule[t - 8] ^ schedule[t - 14] ^ schedule[t - 16], 1);
    uint32_t v[HASH_WORDS];
    memcpy(v, hash, sizeof v);
    for (int t = 0; t < 80; t++) {
        static const uint32_t constants[] = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
        const uint32_t parity = v[1] ^ v[2] ^ v[3];
        const uint32_t mixes[] = {(v[1] & v[2]) | (~v[1] & v[3]), parity, (v[1] & v[2]) | (v[3] & (v[1] | v[2])),
                                  parity};
        const uint32_t next = rotate(v[0], 5) + mixes[t / 20] + v[4] + constants[t / 20] + schedule[t];
        memmove(v + 1, v, sizeof v - sizeof *v);
        v[0] = next;
        v[2] = rotate(v[2], 30);
    }
    for (int i = 0; i < HASH_WORDS; i++)
        hash[i] += v[i];
}

Cell inet_Crypto_sha1(NATIVE_PARAMETERS) {
    const size_t length = params[2].ival < 0 ? 0 : (size_t)params[2].ival;
    const uint8_t *message = nc_scode_bytes(vm, params, params[2].ival);
    uint32_t hash[HASH_WORDS] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    /* The message, one set bit, zeros, and its length in bits make whole blocks. */
    const size_t padded = (length + LENGTH_BYTES + BLOCK_BYTES) / BLOCK_BYTES * BLOCK_BYTES;
    uint8_t block[BLOCK_BYTES];
    for (size_t i = 0; i < padded; i++) {
        if (i >= padded - LENGTH_BYTES)
            block[i % BLOCK_BYTES] = (uint8_t)((uint64_t)length * 8 >> 8 * (padded - 1 - i));
        else
            block[i % BLOCK_BYTES] = i < length ? message[i] : i == length ? 0x80 : 0;
        if (i % BLOCK_BYTES == BLOCK_BYTES - 1)
            add_block(hash, block);
    }
    const int32_t digest_size = sizeof hash;
    uint8_t *digest = nc_scode_bytes(vm, params + 3, digest_size);
    for (int32_t i = 0; i < digest_size; i++)
        digest[i] = (uint8_t)(hash[i / 4] >> (24 - i % 4 * 8));
    return nullCell;
}
