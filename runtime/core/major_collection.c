/* Marks the old objects that are still in use, clears the weak references to the others, and frees their lines. */
#include "tracing.h"

#include <string.h>

_Atomic nc_slot nc_cleared_references;

static nc_object_list unscanned;
static nc_object_list weak_references;

static enum nc_block_kind kind_of(nc_ref object) { return nc_heap.kinds[nc_block_of((uintptr_t)object)]; }

static nc_slot survivor(nc_slot slot) {
    return kind_of(NC_UNPACK(slot)) == NC_IMAGE || nc_has_start_bit(NC_UNPACK(slot)) ? slot : 0;
}

/* The image's objects keep their start bits, so they count as marked. */
NC_INLINE void mark_inline(nc_slot *slot) {
    nc_ref object = NC_UNPACK(*slot);
    if (object && !nc_has_start_bit(object)) {
        nc_set_start_bit(object);
        nc_append(&unscanned, object);
    }
}

static void mark(nc_slot *slot) { mark_inline(slot); }

static void note_stack_object(uintptr_t address) {
    nc_ref object = nc_object_around(address);
    if (object)
        nc_append(&unscanned, object);
}

/* Stacks come first, as it takes the old start bits to tell which object an address lies in. */
static void mark_roots(void) {
    nc_visit_stacks(note_stack_object);
    for (uint32_t block = 0; block < nc_heap.top; block++)
        if (nc_heap.kinds[block] == NC_OLD || nc_heap.kinds[block] == NC_LARGE_OLD)
            nc_clear_marks(block);
    const size_t count = unscanned.count;
    unscanned.count = 0;
    for (size_t i = 0; i < count; i++)
        mark(&unscanned.items[i]);
    nc_visit_roots(mark);
}

static void scan_weakly(nc_ref reference) {
    nc_slot *referent = nc_slot_at(reference, nc_rom.referent_offset);
    const nc_slot hidden = *referent;
    *referent = 0;
    NC_VISIT_REFERENCES(reference, mark);
    *referent = hidden;
    if (hidden)
        nc_append(&weak_references, reference);
}

/* Objects pass from the stack through a short queue, which gives each the time to arrive in the cache. */
static nc_ref next_to_scan(void) {
    enum { QUEUE_SIZE = 16 };
    static nc_slot queue[QUEUE_SIZE];
    static size_t added;
    static size_t taken;
    while (added - taken < QUEUE_SIZE && unscanned.count > 0) {
        const nc_slot slot = queue[added++ % QUEUE_SIZE] = unscanned.items[--unscanned.count];
        NC_PREFETCH(NC_UNPACK(slot));
    }
    return added == taken ? NC_NULL : NC_UNPACK(queue[taken++ % QUEUE_SIZE]);
}

static void mark_reachable(bool clears_soft_references) {
    const int weak = NC_CLASS_IS_REFERENCE | (clears_soft_references ? NC_CLASS_IS_SOFT_REFERENCE : 0);
    for (nc_ref object; (object = next_to_scan());) {
        if (kind_of(object) == NC_OLD)
            nc_mark_lines(object, nc_size_of(object));
        if (nc_classes[object->type].flags & weak)
            scan_weakly(object);
        else
            NC_VISIT_REFERENCES(object, mark_inline);
    }
}

static void clear_weak_references(void) {
    while (weak_references.count > 0) {
        nc_ref reference = NC_UNPACK(weak_references.items[--weak_references.count]);
        nc_slot *referent = nc_slot_at(reference, nc_rom.referent_offset);
        if (!(*referent = survivor(*referent)))
            *nc_slot_at(reference, nc_rom.discovered_offset) =
                atomic_exchange(&nc_cleared_references, NC_PACK(reference));
    }
}

static void sweep(void) {
    nc_forget_holes();
    nc_heap.first_recyclable = 0;
    for (uint32_t block = nc_heap.top; block-- > 0;) {
        if (nc_heap.kinds[block] == NC_LARGE_OLD && !nc_has_start_bit((nc_ref)nc_block_start(block)))
            nc_free_blocks(block, nc_heap.blocks[block].run);
        if (nc_heap.kinds[block] != NC_OLD)
            continue;
        const bool *lines = &nc_heap.lines[(size_t)block * NC_LINES_PER_BLOCK];
        if (!memchr(lines, true, NC_LINES_PER_BLOCK)) {
            nc_free_blocks(block, 1);
        } else if (memchr(lines, false, NC_LINES_PER_BLOCK)) {
            nc_heap.blocks[block].next = nc_heap.first_recyclable;
            nc_heap.first_recyclable = block;
        }
    }
}

void nc_collect_old(bool clears_soft_references) {
    mark_roots();
    mark_reachable(clears_soft_references);
    clear_weak_references();
    nc_sweep_monitors(survivor);
    sweep();
}
