/* Counts for --profile-generate. rom-merge/profile.cpp describes the file, which is mapped into memory: so runs add up,
 * and it is whole however the program ends. */
#include "../../core/system.h"

#include <nanocoat/natives.h>

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

enum { TABLE_SHIFT = 20, TABLE_SIZE = 1 << TABLE_SHIFT, MOST_PROBES = 256 };

typedef struct counter {
    _Atomic uint64_t key;
    _Atomic uint64_t count;
} counter;

extern const char nc_profile_name[];
extern const char nc_profile_heading[];

static counter *table;

/* The first count comes before any second thread. */
static NC_NOINLINE void open_profile(void) {
    const char *path = nc_profile_name;
    const size_t length = strlen(nc_profile_heading);
    const size_t start = (length + sizeof(counter) - 1) / sizeof(counter) * sizeof(counter);
    const size_t size = start + TABLE_SIZE * sizeof(counter);
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    char *found = calloc(1, length);
    if (file < 0 || !found || flock(file, LOCK_EX) != 0)
        nc_fatal("cannot write the profile ", path);
    const ssize_t found_length = read(file, found, length);
    if (found_length != 0 && strncmp(found, nc_profile_heading, strlen("{\"classes\":[")) != 0)
        nc_fatal("will not replace a file that is no profile: ", path);
    const bool is_of_this_build = memcmp(found, nc_profile_heading, length) == 0;
    free(found);
    char *bytes = (is_of_this_build || ftruncate(file, 0) == 0) && posix_fallocate(file, 0, (off_t)size) == 0
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    if (bytes == MAP_FAILED)
        nc_fatal("cannot write the profile ", path);
    memcpy(bytes, nc_profile_heading, length); /* NOLINT(bugprone-not-null-terminated-result): a newline ends it. */
    table = (counter *)(bytes + start);
    table[0].key = 1;
    flock(file, LOCK_UN);
    close(file);
}

/* Threads may lose each other's counts, which matters less than the time that atomic additions would take. */
nc_int nc_count(nc_int site, nc_int outcome) {
    if (NC_UNLIKELY(!table))
        open_profile();
    const uint64_t key = ((uint64_t)site << 32 | (uint32_t)outcome) + 1;
    size_t index = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TABLE_SHIFT));
    for (int probe = 0; probe < MOST_PROBES; probe++, index = (index + 1) % TABLE_SIZE) {
        counter *place = &table[index];
        uint64_t found = atomic_load_explicit(&place->key, memory_order_relaxed);
        if (index != 0 && (found == key || (found == 0 && atomic_compare_exchange_strong(&place->key, &found, key)))) {
            atomic_store_explicit(&place->count, atomic_load_explicit(&place->count, memory_order_relaxed) + 1,
                                  memory_order_relaxed);
            break;
        }
    }
    return outcome;
}
