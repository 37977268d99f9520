#include "tracing.h"
#include "threads.h"

#include <stdlib.h>
#include <string.h>

void nc_grow_list(nc_object_list *list) {
    list->capacity = list->capacity ? 2 * list->capacity : 4096;
    void *items = realloc(list->items, list->capacity * sizeof *list->items);
    if (!items)
        nc_fatal("out of memory while collecting garbage", "");
    list->items = items;
}

void nc_clear_marks(uint32_t block) {
    memset(&nc_heap.starts[(size_t)block * NC_CARDS_PER_BLOCK], 0, NC_CARDS_PER_BLOCK * sizeof(uint64_t));
    memset(&nc_heap.lines[(size_t)block * NC_LINES_PER_BLOCK], 0, NC_LINES_PER_BLOCK);
}

uintptr_t nc_record_starts(uintptr_t start, uintptr_t end) {
    for (; start < end; start += nc_size_of((nc_ref)start))
        nc_set_start_bit((nc_ref)start);
    return start;
}

nc_ref nc_object_around(uintptr_t address) {
    uint32_t block = nc_block_of(address);
    const enum nc_block_kind kind = nc_heap.kinds[block];
    uintptr_t start = 0;
    if (kind >= NC_LARGE_YOUNG && kind <= NC_LARGE_TAIL) {
        start = nc_block_start(kind == NC_LARGE_TAIL ? block - nc_heap.blocks[block].run : block);
    } else if (kind != NC_FREE) {
        const size_t first_word = kind == NC_IMAGE ? 0 : (size_t)block * NC_CARDS_PER_BLOCK;
        const size_t granule = nc_granule_of(address);
        size_t word = granule / 64;
        uint64_t bits = nc_heap.starts[word] & UINT64_MAX >> (63 - granule % 64);
        while (!bits && word > first_word)
            bits = nc_heap.starts[--word];
        if (bits)
            start = NC_HEAP_START + ((word * 64 + 63 - (size_t)NC_LEADING_ZEROS(bits)) << NC_GRANULE_SHIFT);
    }
    return start && address - start < nc_size_of((nc_ref)start) ? (nc_ref)start : NC_NULL;
}

void nc_visit_stacks(void (*visit)(uintptr_t address)) {
    const uintptr_t extent = (uintptr_t)nc_heap.top << NC_BLOCK_SHIFT;
    for (nc_os_thread *thread = nc_threads; thread; thread = thread->next) {
        if (!thread->hot)
            continue;
        for (uintptr_t at = thread->stack_pointer & -sizeof(uintptr_t); at < thread->stack_top;
             at += sizeof(uintptr_t)) {
            uintptr_t word;
            memcpy(&word, (const void *)at, sizeof word);
#if NC_SLOT_SHIFT
            const uintptr_t readings[] = {word, (uintptr_t)NC_UNPACK((nc_slot)word), (uintptr_t)NC_UNPACK(word >> 32)};
#else
            const uintptr_t readings[] = {word};
#endif
            for (size_t i = 0; i < sizeof readings / sizeof *readings; i++)
                if (readings[i] - NC_HEAP_START < extent)
                    visit(readings[i]);
        }
    }
#if NC_HAS_ENTRIES
    nc_visit_pins(visit);
#endif
}

static void visit_between(nc_ref object, uintptr_t start, uintptr_t end, nc_slot_visitor visit) {
    if (object->type != NC_TYPE_REF_ARRAY) {
        NC_VISIT_REFERENCES(object, visit);
        return;
    }
    nc_slot *first = NC_DATA(object);
    nc_slot *last = first + NC_LENGTH(object);
    for (nc_slot *slot = (uintptr_t)first > start ? first : (nc_slot *)start; slot < last && (uintptr_t)slot < end;
         slot++)
        visit(slot);
}

size_t nc_visit_marked_cards(uint32_t block, nc_slot_visitor visit) {
    const uintptr_t card_size = 1 << NC_CARD_SHIFT;
    size_t covered = 0;
    for (uintptr_t start = nc_block_start(block); start < nc_block_start(block + 1); start += card_size) {
        if (!nc_cards[start >> NC_CARD_SHIFT])
            continue;
        covered += card_size;
        nc_ref first = nc_object_around(start);
        if (first)
            visit_between(first, start, start + card_size, visit);
        for (uint64_t bits = nc_heap.starts[nc_granule_of(start) / 64] & ~UINT64_C(1); bits; bits &= bits - 1)
            visit_between((nc_ref)(start + ((uintptr_t)NC_TRAILING_ZEROS(bits) << NC_GRANULE_SHIFT)), start,
                          start + card_size, visit);
    }
    return covered;
}

void nc_visit_roots(nc_slot_visitor visit) {
    for (uint32_t i = 0; i < nc_rom.root_count; i++)
        visit(nc_roots[i]);
    for (uint32_t i = 0; i < nc_rom.class_count; i++)
        if (nc_mirrors[i])
            visit(&nc_mirrors[i]);
    for (nc_os_thread *thread = nc_threads; thread; thread = thread->next)
        visit(thread->hot ? &thread->hot->java_thread : &thread->starting);
    visit((nc_slot *)&nc_cleared_references);
    if (!nc_has_start_bit((nc_ref)NC_HEAP_START))
        nc_record_starts(NC_HEAP_START, NC_HEAP_START + nc_rom.image_size);
    for (uint32_t block = 0; nc_heap.kinds[block] == NC_IMAGE; block++)
        nc_visit_marked_cards(block, visit);
}
