/* x86-64's instructions for digests, ciphers and checksums, used if the CPU that runs the program has them. */
#include <nanocoat/intrinsics.h>

#if NC_GNU && defined(__x86_64__)

#include <cpuid.h>
#include <immintrin.h>

enum feature { ASKED = 1, SHA = 2, AES_AND_CARRYLESS = 4 };

/* A virtual machine is slow to answer, so the question is put once, and only by a program that gets here. */
static bool has(enum feature feature) {
    static _Atomic unsigned known;
    unsigned features = atomic_load_explicit(&known, memory_order_relaxed);
    if (NC_UNLIKELY(!features)) {
        unsigned basic = 0;
        unsigned extended = 0;
        unsigned unused = 0;
        __get_cpuid(1, &unused, &unused, &basic, &unused);
        __get_cpuid_count(7, 0, &unused, &extended, &unused, &unused);
        const unsigned wanted = bit_SSE4_1 | bit_AES | bit_PCLMUL;
        known = features =
            ASKED | (extended & bit_SHA ? SHA : 0) | ((basic & wanted) == wanted ? AES_AND_CARRYLESS : 0);
    }
    return features & feature;
}

#define WITH_SHA NC_TARGET("sse4.1,sha")
#define WITH_AES NC_TARGET("sse4.1,aes,pclmul")
#define LOAD(address, index) _mm_loadu_si128((const __m128i *)(address) + (index))
#define SWAP_WORDS(vector) _mm_shuffle_epi8(vector, _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203))
#define REVERSE(vector) _mm_shuffle_epi8(vector, _mm_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f))

static WITH_SHA void compress_sha1(int32_t *state, const char *block) {
    const __m128i start = _mm_set_epi32(state[0], state[1], state[2], state[3]);
    const __m128i e = _mm_set_epi32(state[4], 0, 0, 0);
    __m128i abcd = start;
    __m128i earlier = start;
    __m128i w[4];
    NC_UNROLL(20)
    for (int i = 0; i < 20; i++) {
        w[i % 4] =
            i < 4 ? REVERSE(LOAD(block, i))
                  : _mm_sha1msg2_epu32(_mm_sha1msg1_epu32(w[i % 4], w[(i + 1) % 4]) ^ w[(i + 2) % 4], w[(i + 3) % 4]);
        const __m128i input = i == 0 ? _mm_add_epi32(e, w[0]) : _mm_sha1nexte_epu32(earlier, w[i % 4]);
        earlier = abcd;
        abcd = i < 5    ? _mm_sha1rnds4_epu32(abcd, input, 0)
               : i < 10 ? _mm_sha1rnds4_epu32(abcd, input, 1)
               : i < 15 ? _mm_sha1rnds4_epu32(abcd, input, 2)
                        : _mm_sha1rnds4_epu32(abcd, input, 3);
    }
    _mm_storeu_si128((__m128i *)state, _mm_shuffle_epi32(_mm_add_epi32(abcd, start), _MM_SHUFFLE(0, 1, 2, 3)));
    state[4] = _mm_extract_epi32(_mm_sha1nexte_epu32(earlier, e), 3);
}

static WITH_SHA void compress_sha256(int32_t *state, const int32_t *constants, const char *block) {
    const __m128i dcba = _mm_shuffle_epi32(LOAD(state, 0), _MM_SHUFFLE(0, 1, 2, 3));
    const __m128i hgfe = _mm_shuffle_epi32(LOAD(state, 1), _MM_SHUFFLE(0, 1, 2, 3));
    const __m128i start[] = {_mm_unpackhi_epi64(hgfe, dcba), _mm_unpacklo_epi64(hgfe, dcba)};
    __m128i abef = start[0];
    __m128i cdgh = start[1];
    __m128i w[4];
    NC_UNROLL(16)
    for (int i = 0; i < 16; i++) {
        w[i % 4] = i < 4 ? SWAP_WORDS(LOAD(block, i))
                         : _mm_sha256msg2_epu32(_mm_add_epi32(_mm_sha256msg1_epu32(w[i % 4], w[(i + 1) % 4]),
                                                              _mm_alignr_epi8(w[(i + 3) % 4], w[(i + 2) % 4], 4)),
                                                w[(i + 3) % 4]);
        const __m128i input = _mm_add_epi32(w[i % 4], LOAD(constants, i));
        cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
        abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(input, input));
    }
    abef = _mm_add_epi32(abef, start[0]);
    cdgh = _mm_add_epi32(cdgh, start[1]);
    _mm_storeu_si128((__m128i *)state, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), _MM_SHUFFLE(0, 1, 2, 3)));
    _mm_storeu_si128((__m128i *)state + 1, _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), _MM_SHUFFLE(0, 1, 2, 3)));
}

static WITH_AES void crypt_block(bool decrypts, const int32_t *keys, int rounds, const char *from, char *to) {
    __m128i block = LOAD(from, 0) ^ SWAP_WORDS(LOAD(keys, decrypts));
    for (int i = 1; i < rounds; i++)
        block = decrypts ? _mm_aesdec_si128(block, SWAP_WORDS(LOAD(keys, i + 1)))
                         : _mm_aesenc_si128(block, SWAP_WORDS(LOAD(keys, i)));
    _mm_storeu_si128((__m128i *)to, decrypts ? _mm_aesdeclast_si128(block, SWAP_WORDS(LOAD(keys, 0)))
                                             : _mm_aesenclast_si128(block, SWAP_WORDS(LOAD(keys, rounds))));
}

/* GCM's polynomials have their bits reversed. With the key times x, their product is a Montgomery product modulo the
 * reversed polynomial, which two folds of 64 bits reduce. */
static WITH_AES void hash_blocks(int64_t *state, const uint64_t *key, const char *bytes, nc_int blocks) {
    const uint64_t polynomial = UINT64_C(0xc2) << 56;
    const uint64_t overflow = key[0] >> 63;
    const __m128i factor = _mm_set_epi64x((int64_t)((key[0] << 1 | key[1] >> 63) ^ (-overflow & polynomial)),
                                          (int64_t)(key[1] << 1 | overflow));
    const __m128i folding = _mm_set_epi64x(0, (int64_t)polynomial);
    __m128i sum = _mm_set_epi64x(state[0], state[1]);
    for (nc_int i = 0; i < blocks; i++) {
        sum ^= REVERSE(LOAD(bytes, i));
        const __m128i middle = _mm_clmulepi64_si128(sum, factor, 0x01) ^ _mm_clmulepi64_si128(sum, factor, 0x10);
        __m128i low = _mm_clmulepi64_si128(sum, factor, 0x00) ^ _mm_slli_si128(middle, 8);
        for (int fold = 0; fold < 2; fold++)
            low = _mm_shuffle_epi32(low, _MM_SHUFFLE(1, 0, 3, 2)) ^ _mm_clmulepi64_si128(low, folding, 0x00);
        sum = low ^ _mm_clmulepi64_si128(sum, factor, 0x11) ^ _mm_srli_si128(middle, 8);
    }
    state[0] = _mm_extract_epi64(sum, 1);
    state[1] = _mm_extract_epi64(sum, 0);
}

#define FOLD(lane, powers) (_mm_clmulepi64_si128(lane, powers, 0x00) ^ _mm_clmulepi64_si128(lane, powers, 0x11))

/* Multiplying by a power of x moves a lane along the message without changing the remainder. */
static WITH_AES uint32_t fold_crc(uint32_t sum, const char *bytes, nc_int size) {
    enum { LANES = 4, LANE_BITS = 128 };
    const uint32_t polynomial = 0xedb88320;
    const __m128i by_four_lanes = _mm_set_epi64x(0x1c6e41596, 0x154442bd4);
    const __m128i by_one_lane = _mm_set_epi64x(0x0ccaa009e, 0x1751997d0);
    __m128i lanes[LANES] = {LOAD(bytes, 0) ^ _mm_cvtsi32_si128((int)~sum), LOAD(bytes, 1), LOAD(bytes, 2),
                            LOAD(bytes, 3)};
    for (nc_int at = LANES; at < size / (nc_int)sizeof *lanes; at += LANES) {
        NC_UNROLL(4)
        for (int i = 0; i < LANES; i++)
            lanes[i] = FOLD(lanes[i], by_four_lanes) ^ LOAD(bytes, at + i);
    }
    for (int i = 1; i < LANES; i++)
        lanes[0] = FOLD(lanes[0], by_one_lane) ^ lanes[i];
    uint32_t words[LANE_BITS / 32];
    _mm_storeu_si128((__m128i *)words, lanes[0]);
    uint32_t remainder = 0;
    for (int bit = 0; bit < LANE_BITS; bit++) {
        remainder ^= bit % 32 == 0 ? words[bit / 32] : 0;
        remainder = remainder >> 1 ^ (-(remainder & 1) & polynomial);
    }
    return ~remainder;
}

#define USING(feature, call) (has(feature) && ((call), true))

#else

#define USING(feature, call) false

#endif

nc_int nc_sha1(nc_ref state, nc_ref bytes, nc_int index) {
    return nc_has_span(state, 2, 0, 5) && nc_has_span(bytes, 0, index, 64) &&
           USING(SHA, compress_sha1(NC_DATA(state), (char *)NC_DATA(bytes) + index));
}

nc_int nc_sha256(nc_ref state, nc_ref constants, nc_ref bytes, nc_int index) {
    return nc_has_span(state, 2, 0, 8) && nc_has_span(constants, 2, 0, 64) && nc_has_span(bytes, 0, index, 64) &&
           USING(SHA, compress_sha256(NC_DATA(state), NC_DATA(constants), (char *)NC_DATA(bytes) + index));
}

nc_int nc_aes(NC_UNUSED nc_int decrypts, nc_ref keys, nc_ref from, nc_int from_index, nc_ref to, nc_int to_index) {
    return nc_has_span(keys, 4, 0, 2) && nc_has_span(from, 0, from_index, 16) && nc_has_span(to, 0, to_index, 16) &&
           USING(AES_AND_CARRYLESS, crypt_block(decrypts, NC_DATA(keys), NC_LENGTH(keys) / 4 - 1,
                                                (char *)NC_DATA(from) + from_index, (char *)NC_DATA(to) + to_index));
}

nc_int nc_ghash(nc_ref state, nc_ref key, nc_ref bytes, nc_int index, nc_int blocks) {
    return nc_has_span(state, 3, 0, 2) && nc_has_span(key, 3, 0, 2) && (uint32_t)blocks <= INT32_MAX / 16 &&
           nc_has_span(bytes, 0, index, 16 * blocks) &&
           USING(AES_AND_CARRYLESS, hash_blocks(NC_DATA(state), NC_DATA(key), (char *)NC_DATA(bytes) + index, blocks));
}

nc_long nc_crc32(NC_UNUSED nc_int sum, NC_UNUSED nc_long bytes, NC_UNUSED nc_int size) {
    uint32_t result = 0;
    return USING(AES_AND_CARRYLESS, result = fold_crc((uint32_t)sum, (const char *)(uintptr_t)bytes, size))
               ? (nc_long)result
               : -1;
}
