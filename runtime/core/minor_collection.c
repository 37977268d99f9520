/* Empties the young blocks: pinned and large objects become old where they are, and other survivors are copied. */
#include "threads.h"
#include "tracing.h"

#include <string.h>

/* In the header of an object that has been copied. The status then holds the copy's slot. */
#define FORWARDED UINT32_MAX

typedef struct hole {
    uintptr_t free;
    uintptr_t end;
} hole;

/* Survivors go into the current run of free lines. One that is larger than a line and does not fit there goes into
 * a block of its own kind instead, so that no run is given up early. Both last until the next major collection. */
static hole small_hole;
static hole medium_hole;
static nc_object_list unscanned;
static uint64_t work;

static hole fresh_hole(void) {
    const uint32_t block = nc_take_blocks(1, NC_OLD);
    if (!block)
        nc_fatal("out of memory while collecting garbage", "");
    return (hole){nc_block_start(block), nc_block_start(block + 1)};
}

static hole next_hole(void) {
    size_t line = (small_hole.end - NC_HEAP_START) >> NC_LINE_SHIFT;
    size_t block_end = (line + NC_LINES_PER_BLOCK - 1) / NC_LINES_PER_BLOCK * NC_LINES_PER_BLOCK;
    for (;;) {
        while (line < block_end && nc_heap.lines[line])
            line++;
        if (line < block_end)
            break;
        const uint32_t block = nc_heap.first_recyclable;
        if (!block)
            return fresh_hole();
        nc_heap.first_recyclable = nc_heap.blocks[block].next;
        line = (size_t)block * NC_LINES_PER_BLOCK;
        block_end = line + NC_LINES_PER_BLOCK;
    }
    size_t end = line;
    while (end < block_end && !nc_heap.lines[end])
        end++;
    return (hole){NC_HEAP_START + (line << NC_LINE_SHIFT), NC_HEAP_START + (end << NC_LINE_SHIFT)};
}

static NC_NOINLINE hole *hole_for(uint64_t size) {
    if (size <= NC_LINE_SIZE || small_hole.end - small_hole.free < NC_LINE_SIZE)
        small_hole = next_hole();
    if (small_hole.free + size <= small_hole.end)
        return &small_hole;
    if (medium_hole.free + size > medium_hole.end)
        medium_hole = fresh_hole();
    return &medium_hole;
}

void nc_forget_holes(void) { small_hole = medium_hole = (hole){NC_HEAP_START, NC_HEAP_START}; }

NC_INLINE nc_slot copy_to_old(nc_ref object) {
    const uint64_t size = nc_size_of(object);
    hole *place = small_hole.free + size <= small_hole.end ? &small_hole : hole_for(size);
    nc_ref copy = (nc_ref)place->free;
    place->free += size;
    work += size;
    if (size > NC_LINE_SIZE)
        memcpy(copy, object, size);
    else
        for (uint64_t at = 0; at < size; at += 8)
            memcpy((char *)copy + at, (char *)object + at, 8);
    nc_set_start_bit(copy);
    if (nc_has_references(copy))
        nc_append(&unscanned, copy);
    object->type = FORWARDED;
    return object->status = NC_PACK(copy);
}

static void promote_large(nc_ref object) {
    nc_heap.kinds[nc_block_of((uintptr_t)object)] = NC_LARGE_OLD;
    nc_append(&unscanned, object);
}

NC_INLINE void evacuate_inline(nc_slot *slot) {
    if (!*slot)
        return;
    nc_ref object = NC_UNPACK(*slot);
    const enum nc_block_kind kind = nc_heap.kinds[nc_block_of((uintptr_t)object)];
    if (kind > NC_LARGE_YOUNG)
        return;
    if (kind == NC_LARGE_YOUNG)
        promote_large(object);
    else if (object->type == FORWARDED)
        *slot = object->status;
    else if (kind == NC_YOUNG || !nc_has_start_bit(object))
        *slot = copy_to_old(object);
}

static void evacuate(nc_slot *slot) { evacuate_inline(slot); }

static void pin(uintptr_t address) {
    const uint32_t block = nc_block_of(address);
    if (nc_heap.kinds[block] == NC_OLD || nc_heap.kinds[block] == NC_IMAGE)
        return;
    if (nc_heap.kinds[block] == NC_YOUNG) {
        nc_heap.kinds[block] = NC_PINNED;
        nc_heap.blocks[block].run = 0;
    }
    if (nc_heap.kinds[block] == NC_PINNED) {
        /* Walks the block only as far as some address needs. `run` holds how far that has been. */
        const uintptr_t start = nc_block_start(block);
        nc_heap.blocks[block].run =
            (uint32_t)(nc_record_starts(start + nc_heap.blocks[block].run, address + 1) - start);
    }
    nc_ref object = nc_object_around(address);
    const enum nc_block_kind kind = object ? nc_heap.kinds[nc_block_of((uintptr_t)object)] : NC_FREE;
    if (kind == NC_PINNED)
        nc_append(&unscanned, object);
    else if (kind == NC_LARGE_YOUNG)
        promote_large(object);
}

/* Afterwards, only the pinned objects in a pinned block have start bits. */
static void pin_stack_objects(void) {
    nc_visit_stacks(pin);
    for (uint32_t block = nc_heap.first_young; block; block = nc_heap.blocks[block].next)
        if (nc_heap.kinds[block] == NC_PINNED)
            nc_clear_marks(block);
    size_t distinct = 0;
    for (size_t i = 0; i < unscanned.count; i++) {
        nc_ref object = NC_UNPACK(unscanned.items[i]);
        if (nc_heap.kinds[nc_block_of((uintptr_t)object)] == NC_PINNED) {
            if (nc_has_start_bit(object))
                continue;
            nc_set_start_bit(object);
            nc_mark_lines(object, nc_size_of(object));
        }
        unscanned.items[distinct++] = unscanned.items[i];
    }
    unscanned.count = distinct;
}

static void scan_cards(void) {
    for (uint32_t block = 0, top = nc_heap.top; block < top; block++) {
        const enum nc_block_kind kind = nc_heap.kinds[block];
        if (kind < NC_LARGE_OLD || kind > NC_OLD)
            continue;
        bool *cards = &nc_cards[nc_block_start(block) >> NC_CARD_SHIFT];
        uint64_t words[NC_CARDS_PER_BLOCK / 8];
        uint64_t any = 0;
        memcpy(words, cards, sizeof words);
        for (size_t i = 0; i < NC_CARDS_PER_BLOCK / 8; i++)
            any |= words[i];
        if (!any || (kind == NC_LARGE_TAIL && nc_heap.kinds[block - nc_heap.blocks[block].run] == NC_LARGE_YOUNG))
            continue;
        work += nc_visit_marked_cards(block, evacuate) / 4;
        memset(cards, 0, NC_CARDS_PER_BLOCK);
    }
}

static nc_slot survivor(nc_slot slot) {
    nc_ref object = NC_UNPACK(slot);
    const enum nc_block_kind kind = nc_heap.kinds[nc_block_of((uintptr_t)object)];
    if (kind > NC_LARGE_YOUNG || (kind == NC_PINNED && nc_has_start_bit(object)))
        return slot;
    return object->type == FORWARDED ? object->status : 0;
}

static void free_young_blocks(void) {
    for (uint32_t block = nc_heap.first_young, next = 0; block; block = next) {
        next = nc_heap.blocks[block].next;
        if (nc_heap.kinds[block] == NC_PINNED) {
            nc_heap.kinds[block] = NC_OLD;
            memset(&nc_cards[nc_block_start(block) >> NC_CARD_SHIFT], 0, NC_CARDS_PER_BLOCK);
            nc_heap.blocks[block].next = nc_heap.first_recyclable;
            nc_heap.first_recyclable = block;
        } else if (nc_heap.kinds[block] != NC_LARGE_OLD) {
            nc_free_blocks(block, nc_heap.blocks[block].run);
        }
    }
    nc_heap.first_young = nc_heap.young = 0;
}

uint64_t nc_collect_young(void) {
    if (!small_hole.end)
        nc_forget_holes();
    work = nc_heap.top * UINT64_C(16);
    for (nc_os_thread *thread = nc_threads; thread; thread = thread->next)
        if (thread->hot)
            thread->hot->free = thread->hot->free_end = 0;
    pin_stack_objects();
    nc_visit_roots(evacuate);
    scan_cards();
    while (unscanned.count > 0)
        NC_VISIT_REFERENCES(NC_UNPACK(unscanned.items[--unscanned.count]), evacuate_inline);
    nc_sweep_monitors(survivor);
    free_young_blocks();
    return work;
}
