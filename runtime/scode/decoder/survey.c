/* Finds every method. An image has no list of them, and neither methods nor vtables say how long they are. */
#include "decoder.h"

#include <stdlib.h>

/* Offsets in sys::Kit, Type and Slot. */
enum {
    COUNT = 1,
    OWN_NAME = 2,
    KIT_VERSION = 4,
    TYPE_KIT = 4,
    SLOT_TYPE = 4,
    BASE = 6,
    INITIALIZER = 10,
    MEMBERS = 12
};
/* The first types of the first kit are these. Their records end after the kit. */
enum { PRIMITIVE_TYPES = 8 };

static uint32_t block_at(decoder *d, uint32_t position) { return (uint32_t)nc_scode_read(d, position, 2); }

static uint32_t claim_record(decoder *d, uint32_t reference, const char *what) {
    const uint32_t record = nc_scode_claim(d, block_at(d, reference), DATA_CONTENT, what);
    nc_scode_claim_string(d, block_at(d, record + OWN_NAME));
    return record;
}

static void survey_type(decoder *d, uint32_t reference, bool is_primitive) {
    const uint32_t type = claim_record(d, reference, "a type");
    claim_record(d, type + TYPE_KIT, "a kit");
    if (is_primitive)
        return;
    if (block_at(d, type + BASE))
        claim_record(d, type + BASE, "a type");
    nc_scode_claim(d, block_at(d, type + INITIALIZER), METHOD_CONTENT, "a type's initializer");
    for (uint32_t i = 0; i < nc_scode_read(d, type + COUNT, 1); i++)
        claim_record(d, claim_record(d, type + MEMBERS + 2 * i, "a slot") + SLOT_TYPE, "a type");
}

static void survey_kits(decoder *d) {
    for (uint32_t id = 0; id < d->image.bytes[NC_SCODE_KIT_COUNT]; id++) {
        const uint32_t list = nc_scode_claim(d, block_at(d, NC_SCODE_KITS), DATA_CONTENT, "the list of kits");
        const uint32_t kit = claim_record(d, list + 2 * id, "a kit");
        nc_scode_claim_string(d, block_at(d, kit + KIT_VERSION));
        for (uint32_t i = 0; i < nc_scode_read(d, kit + COUNT, 1); i++)
            survey_type(d, kit + MEMBERS + 2 * i, id == 0 && i < PRIMITIVE_TYPES);
    }
}

static void survey_tests(decoder *d) {
    if (!block_at(d, NC_SCODE_TESTS))
        return;
    const uint32_t table = nc_scode_claim(d, block_at(d, NC_SCODE_TESTS), DATA_CONTENT, "the table of tests");
    for (uint32_t i = 0; i < nc_scode_read(d, table, 2); i++) {
        nc_scode_claim_name(d, block_at(d, table + 2 + 4 * i));
        nc_scode_claim(d, block_at(d, table + 4 + 4 * i), METHOD_CONTENT, "a test");
    }
}

static bool starts_something(const decoder *d, uint32_t position) {
    return position % d->image.block_size == 0 && d->contents[position / d->image.block_size];
}

/* A vtable goes on until something else starts. It may so take in vtables that are found later, which does no harm. */
static void survey_vtable(decoder *d, vtable *table) {
    if (d->contents[table->start * 2 / d->image.block_size] != VTABLE_CONTENT)
        return;
    uint32_t position = table->start * 2;
    do {
        if (block_at(d, position))
            nc_scode_claim(d, block_at(d, position), METHOD_CONTENT, "a virtual method");
        table->length++;
        position += 2;
    } while (position + 2 <= d->image.size && !starts_something(d, position));
}

static int compare_methods(const void *a, const void *b) {
    return ((const method *)a)->block - ((const method *)b)->block;
}

void nc_scode_survey(decoder *d, uint16_t extra_block) {
    d->contents = nc_scode_zeroed(d, d->image.size / d->image.block_size, 1);
    nc_scode_claim(d, block_at(d, NC_SCODE_MAIN), METHOD_CONTENT, "the main method");
    if (block_at(d, NC_SCODE_RESUME))
        nc_scode_claim(d, block_at(d, NC_SCODE_RESUME), METHOD_CONTENT, "the resume method");
    if (extra_block)
        nc_scode_claim(d, extra_block, METHOD_CONTENT, "the called method");
    survey_kits(d);
    survey_tests(d);
    for (uint32_t methods = 0, vtables = 0; methods < d->methods.count || vtables < d->vtables.count;) {
        if (methods == d->methods.count) {
            survey_vtable(d, &d->vtables.at[vtables++]);
            continue;
        }
        const uint16_t shape = nc_scode_read_method(d, d->methods.at[methods].block);
        d->methods.at[methods++].shape = shape;
    }
    qsort(d->methods.at, d->methods.count, sizeof(method), compare_methods);
    /* Now that all starts are known, the vtables get their true lengths. */
    for (vtable *table = d->vtables.at; table != d->vtables.at + d->vtables.count; table++) {
        table->length = 0;
        survey_vtable(d, table);
    }
}

const method *nc_scode_method_in(const decoder *d, uint32_t block) {
    const method key = {.block = (uint16_t)block};
    return bsearch(&key, d->methods.at, d->methods.count, sizeof(method), compare_methods);
}
