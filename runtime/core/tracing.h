/* What minor and major collections have in common: the bitmap, the work list and the roots. */
#ifndef NANOCOAT_TRACING_H
#define NANOCOAT_TRACING_H

#include "heap.h"

typedef void (*nc_slot_visitor)(nc_slot *slot);

typedef struct nc_object_list {
    nc_slot *items;
    size_t count;
    size_t capacity;
} nc_object_list;

void nc_grow_list(nc_object_list *list);

NC_INLINE void nc_append(nc_object_list *list, nc_ref object) {
    if (NC_UNLIKELY(list->count == list->capacity))
        nc_grow_list(list);
    list->items[list->count++] = NC_PACK(object);
}

NC_INLINE size_t nc_granule_of(uintptr_t address) { return (address - NC_HEAP_START) >> NC_GRANULE_SHIFT; }

NC_INLINE bool nc_has_start_bit(nc_ref object) {
    const size_t granule = nc_granule_of((uintptr_t)object);
    return nc_heap.starts[granule / 64] >> granule % 64 & 1;
}

NC_INLINE void nc_set_start_bit(nc_ref object) {
    const size_t granule = nc_granule_of((uintptr_t)object);
    nc_heap.starts[granule / 64] |= UINT64_C(1) << granule % 64;
}

NC_INLINE void nc_mark_lines(nc_ref object, uint64_t size) {
    const size_t offset = (uintptr_t)object - NC_HEAP_START;
    for (size_t line = offset >> NC_LINE_SHIFT; line <= (offset + size - 1) >> NC_LINE_SHIFT; line++)
        nc_heap.lines[line] = true;
}

NC_INLINE nc_slot *nc_slot_at(nc_ref object, uint32_t offset) { return (nc_slot *)((char *)object + offset); }

NC_INLINE bool nc_has_references(nc_ref object) {
    return object->type == NC_TYPE_REF_ARRAY || nc_classes[object->type].references != 0;
}

/* A macro, so that the visitor is inlined into the collector's inner loops. */
#define NC_VISIT_REFERENCES(object, visit)                                                                             \
    do {                                                                                                               \
        nc_ref holder = object;                                                                                        \
        if (holder->type == NC_TYPE_REF_ARRAY) {                                                                       \
            for (nc_slot *at = NC_DATA(holder), *past = at + NC_LENGTH(holder); at < past; at++)                       \
                visit(at);                                                                                             \
        } else {                                                                                                       \
            for (const uint32_t *at = &nc_reference_offsets[nc_classes[holder->type].references]; *at; at++)           \
                visit(nc_slot_at(holder, *at));                                                                        \
        }                                                                                                              \
    } while (0)

/* Clears a block's start bits and line marks. */
void nc_clear_marks(uint32_t block);
/* Sets the start bit of each object in a stretch without gaps. Zeros count as instances of Object.
 * Returns the end of the last one. */
uintptr_t nc_record_starts(uintptr_t start, uintptr_t end);
/* The object with a start bit, or the large object, that the address lies in. Null if there is none. */
nc_ref nc_object_around(uintptr_t address);

/* Visits each address in the heap that a stack or register may hold, as a pointer or as a packed reference. */
void nc_visit_stacks(void (*visit)(uintptr_t address));
/* Visits static fields, the threads' own references and what the image has come to refer to. */
void nc_visit_roots(nc_slot_visitor visit);
/* Visits at least the references that lie in the block's marked cards. Returns the bytes that those cover. */
size_t nc_visit_marked_cards(uint32_t block, nc_slot_visitor visit);

/* Returns the amount of work done, as a number of bytes. */
uint64_t nc_collect_young(void);
/* Makes minor collections look for free lines afresh. */
void nc_forget_holes(void);
void nc_collect_old(bool clears_soft_references);

/* References that have been cleared, linked by their `discovered` fields. */
extern _Atomic nc_slot nc_cleared_references;

#endif
