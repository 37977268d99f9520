/* The start of a ROM: of the runtime, and unless it is a library, of the program. */
#include "heap.h"
#include "threads.h"

#include <nanocoat/natives.h>

#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char **arguments;
static char **options;

void nc_fatal(const char *message, const char *detail) {
    fprintf(stderr, "nanocoat: %s%s\n", message, detail);
    _exit(EXIT_FAILURE);
}

/* Splits at white space, except inside single or double quotes. */
static char **split_words(const char *text) {
    char *out = malloc(strlen(text) + 1);
    char **words = calloc(strlen(text) / 2 + 2, sizeof *words);
    if (!out || !words)
        nc_fatal("out of memory", "");
    for (size_t count = 0; *text;) {
        if (isspace((unsigned char)*text)) {
            text++;
            continue;
        }
        words[count++] = out;
        for (char quote = 0; *text && (quote || !isspace((unsigned char)*text)); text++) {
            if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote = (char)(quote ^ *text);
            else
                *out++ = *text;
        }
        *out++ = '\0';
    }
    return words; /* They live as long as the process. */
}

static uint64_t parse_size(const char *option, uint64_t smallest, uint64_t largest) {
    static const char units[] = "kmgt";
    const char *digits = option + strlen("-Xmx");
    char *end = NULL;
    const uint64_t number = strtoull(digits, &end, 10);
    const char *unit = *end ? strchr(units, tolower((unsigned char)*end)) : NULL;
    const int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (!isdigit((unsigned char)*digits) || end[unit ? 1 : 0] || number > UINT64_MAX >> (shift + 2))
        nc_fatal("NANOCOAT_OPTIONS: not a size, such as 64m or 2g: ", option);
    if (number << shift < smallest)
        nc_fatal("NANOCOAT_OPTIONS: too small: ", option);
    return number << shift < largest ? number << shift : largest;
}

nc_long nc_argument(nc_int index) { return (nc_long)(uintptr_t)arguments[index]; }

nc_long nc_option(nc_int index) { return options ? (nc_long)(uintptr_t)options[index] : 0; }

/* A library leaves most of the addresses that references can reach to others. */
static uint64_t default_heap_limit(void) {
    const uint64_t quarter = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 4;
    const uint64_t share = (NC_HEAP_END - NC_USUAL_HEAP_START) / 14;
    return quarter > share ? share : 0;
}

void nc_create_runtime(void) {
    const char *text = getenv("NANOCOAT_OPTIONS");
    options = text ? split_words(text) : NULL;
    uint64_t heap_limit = NC_IS_LIBRARY ? default_heap_limit() : 0;
    for (char **option = options; option && *option; option++) {
        if (strncmp(*option, "-Xmx", 4) == 0)
            heap_limit = parse_size(*option, 2 << 20, INT64_MAX);
        else if (strncmp(*option, "-Xss", 4) == 0)
            nc_default_stack_size = (size_t)parse_size(*option, 64 << 10, PTRDIFF_MAX);
        else if (strncmp(*option, "-D", 2) != 0)
            nc_fatal("NANOCOAT_OPTIONS takes -Xmx, -Xss and -D, not ", *option);
    }
    /* As on the JVM, a write to a closed pipe is an IOException. A library sees to that only if it has sockets or child
     * processes, and its host has no plans for the signal. */
#if !NC_IS_LIBRARY
    signal(SIGPIPE, SIG_IGN);
#elif defined(NC_HAS_PEERS)
    struct sigaction current;
    if (sigaction(SIGPIPE, NULL, &current) == 0 && current.sa_handler == SIG_DFL)
        signal(SIGPIPE, SIG_IGN);
#endif
    nc_create_heap(heap_limit);
#if NC_IS_LIBRARY
    nc_relocate_image();
#endif
    nc_prepare_classes();
}

#if !NC_IS_LIBRARY
int main(int argc, char **argv) {
    arguments = argc > 0 ? argv + 1 : argv;
    nc_start_once();
    nc_run_main_thread();
}
#endif
