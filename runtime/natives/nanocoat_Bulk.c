/* The inner loops have fixed lengths and no exits, which is what compilers vectorise without being asked. */
#include <nanocoat/intrinsics.h>

#include <string.h>

enum { SMALL_RUN = 8, RUN = 64 };

NC_INLINE void widen_run(const uint8_t *restrict from, uint16_t *restrict to, int count) {
    for (int i = 0; i < count; i++)
        to[i] = from[i];
}

nc_int nc_widen(nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count) {
    if (from == to || !nc_has_span(from, 0, from_index, count) || !nc_has_span(to, 1, to_index, count))
        return false;
    const uint8_t *bytes = (uint8_t *)NC_DATA(from) + from_index;
    uint16_t *units = (uint16_t *)NC_DATA(to) + to_index;
    nc_int at = 0;
    for (; count - at >= RUN; at += RUN)
        widen_run(bytes + at, units + at, RUN);
    for (; count - at >= SMALL_RUN; at += SMALL_RUN)
        widen_run(bytes + at, units + at, SMALL_RUN);
    widen_run(bytes + at, units + at, count - at);
    return true;
}

NC_INLINE bool narrow_run(const uint16_t *restrict from, uint8_t *restrict to, int count, nc_int highest) {
    uint16_t bits = 0;
    for (int i = 0; i < count; i++)
        bits |= from[i];
    if (bits > highest)
        return false;
    for (int i = 0; i < count; i++)
        to[i] = (uint8_t)from[i];
    return true;
}

nc_int nc_narrow(nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count, nc_int highest) {
    if (from == to || !nc_has_span(from, 1, from_index, count) || !nc_has_span(to, 0, to_index, count))
        return -1;
    const uint16_t *units = (uint16_t *)NC_DATA(from) + from_index;
    uint8_t *bytes = (uint8_t *)NC_DATA(to) + to_index;
    nc_int at = 0;
    while (count - at >= RUN && narrow_run(units + at, bytes + at, RUN, highest))
        at += RUN;
    while (count - at >= SMALL_RUN && narrow_run(units + at, bytes + at, SMALL_RUN, highest))
        at += SMALL_RUN;
    while (at < count && narrow_run(units + at, bytes + at, 1, highest))
        at++;
    return at;
}

NC_INLINE bool is_ascii_run(const uint8_t *bytes, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count / sizeof bits; i++) {
        uint64_t word;
        memcpy(&word, bytes + i * sizeof word, sizeof word);
        bits |= word;
    }
    return (bits & UINT64_C(0x8080808080808080)) == 0;
}

nc_int nc_count_ascii(nc_ref bytes, nc_int index, nc_int count) {
    if (!nc_has_span(bytes, 0, index, count))
        return -1;
    const uint8_t *first = (uint8_t *)NC_DATA(bytes) + index;
    nc_int at = 0;
    while (count - at >= RUN && is_ascii_run(first + at, RUN))
        at += RUN;
    while (count - at >= SMALL_RUN && is_ascii_run(first + at, SMALL_RUN))
        at += SMALL_RUN;
    while (at < count && first[at] < 0x80)
        at++;
    return at;
}

nc_int nc_mismatch(nc_ref a, nc_ref b, nc_int count) {
    enum { STRETCH = 512 };
    const uint8_t *left = NC_DATA(a);
    const uint8_t *right = NC_DATA(b);
    nc_int at = 0;
    while (count - at >= STRETCH && memcmp(left + at, right + at, STRETCH) == 0)
        at += STRETCH;
    while (count - at >= SMALL_RUN && memcmp(left + at, right + at, SMALL_RUN) == 0)
        at += SMALL_RUN;
    while (at < count && left[at] == right[at])
        at++;
    return at;
}

/* Whether the word's first and last bytes are in place for any of the run's starts. */
NC_INLINE bool may_start_in_run(const uint8_t *text, const uint8_t *word, nc_int length) {
    const uint8_t *ends = text + length - 1;
    uint8_t found = 0;
    for (int i = 0; i < RUN; i++)
        found |= (uint8_t)((text[i] == word[0]) & (ends[i] == word[length - 1]));
    return found;
}

nc_int nc_find_bytes(nc_ref text, nc_int index, nc_int end, nc_ref word, nc_int length) {
    if (index < 0 || length < 1 || !nc_has_span(text, 0, 0, end) || !nc_has_span(word, 0, 0, length))
        return -2;
    const uint8_t *bytes = NC_DATA(text);
    const uint8_t *sought = NC_DATA(word);
    for (const nc_int starts_end = end - length + 1; index < starts_end;) {
        const nc_int run_end = starts_end - index < RUN ? starts_end : index + RUN;
        if (run_end - index < RUN || may_start_in_run(bytes + index, sought, length))
            for (const uint8_t *at = bytes + index; (at = memchr(at, sought[0], (size_t)(bytes + run_end - at))); at++)
                if (at[length - 1] == sought[length - 1] && memcmp(at, sought, (size_t)length) == 0)
                    return (nc_int)(at - bytes);
        index = run_end;
    }
    return -1;
}
