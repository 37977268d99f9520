/* Java's values, and the layout of objects and arrays. rom-merge/object_model.hpp holds the merger's side of it. */
#ifndef NANOCOAT_OBJECT_H
#define NANOCOAT_OBJECT_H

#include <nanocoat/atomics.h>
#include <nanocoat/compiler.h>

#include <stdbool.h>
#include <stddef.h>

typedef int32_t nc_int;
typedef int64_t nc_long;
typedef float nc_float;
typedef double nc_double;

/* A class's number in the ROM. Classes are numbered in pre-order, so a class and its subclasses form a range. */
typedef uint32_t nc_type;

/* Names any class, array classes included: the number of dimensions, above the innermost element's nc_type. */
typedef uint32_t nc_type_code;
enum { NC_DIMENSION = 1 << 24 };

enum {
    NC_TYPE_OBJECT = 0,
    /* What an array's header holds. The primitive arrays follow the reference array, in the order of the primitives. */
    NC_TYPE_REF_ARRAY = 1,
    NC_TYPE_LAST_ARRAY = 9,
    /* boolean, byte, char, short, int, float, long, double, void */
    NC_TYPE_FIRST_PRIMITIVE = 10,
    NC_TYPE_INT = 14,
    NC_TYPE_LAST_PRIMITIVE = 18
};

typedef struct nc_object {
    nc_type type;
    /* The identity hash or the lock: see core/monitors.c. */
    uint32_t status;
} * nc_ref;
#define NC_NULL ((nc_ref)0)

/* The elements follow. */
typedef struct nc_array {
    struct nc_object object;
    nc_int length;
    nc_type_code element;
} nc_array;

/* A reference as fields and arrays hold it. Locals hold plain pointers. */
typedef uint32_t nc_slot;
#define NC_UNPACK(slot) ((nc_ref)((uintptr_t)(slot) << NC_SLOT_SHIFT))
#define NC_PACK(ref) ((nc_slot)((uintptr_t)(ref) >> NC_SLOT_SHIFT))

/* Each kind of element, like each field, is reached through a struct of its own. That tells the C compiler that a
 * store to one leaves all others alone. A byte is an enum, because a character type may alias anything. */
#if NC_GNU
typedef enum NC_PACKED { NC_BYTE_MIN = -128, NC_BYTE_MAX = 127 } nc_byte;
#else
typedef int8_t nc_byte;
#endif
#define NC_DECLARE_ELEMENT(name, type)                                                                                 \
    typedef struct {                                                                                                   \
        type value;                                                                                                    \
    } nc_##name##_element;
NC_DECLARE_ELEMENT(byte, nc_byte)
NC_DECLARE_ELEMENT(char, uint16_t)
NC_DECLARE_ELEMENT(short, int16_t)
NC_DECLARE_ELEMENT(int, nc_int)
NC_DECLARE_ELEMENT(long, nc_long)
NC_DECLARE_ELEMENT(float, nc_float)
NC_DECLARE_ELEMENT(double, nc_double)
NC_DECLARE_ELEMENT(ref, nc_slot)
typedef nc_byte_element nc_boolean_element;

/* What a value becomes when it is stored. */
#define NC_NARROW_boolean(value) ((nc_byte)((value)&1))
#define NC_NARROW_byte(value) ((nc_byte)(int8_t)(value))
#define NC_NARROW_char(value) ((uint16_t)(value))
#define NC_NARROW_short(value) ((int16_t)(value))
#define NC_NARROW_int(value) (value)
#define NC_NARROW_long(value) (value)
#define NC_NARROW_float(value) (value)
#define NC_NARROW_double(value) (value)

#define NC_AS_ARRAY(ref) ((nc_array *)(ref))
#define NC_LENGTH(array) (NC_AS_ARRAY(array)->length)
#define NC_DATA(array) ((void *)(NC_AS_ARRAY(array) + 1))
#define NC_ELEMENT(kind, array, index) (((nc_##kind##_element *)NC_DATA(array))[(uint32_t)(index)].value)
#define NC_IS_ARRAY(ref) ((ref)->type - NC_TYPE_REF_ARRAY <= NC_TYPE_LAST_ARRAY - NC_TYPE_REF_ARRAY)

#if NC_BARE
#define NC_MARK_CARD(address) ((void)(address))
#define NC_MARK_CARDS(first, last) ((void)0)
#else
/* The write barrier. A store of a reference marks its 512-byte card, so that the next collection of young objects
 * looks there. */
enum { NC_CARD_SHIFT = 9 };
extern bool nc_cards[NC_HEAP_END >> NC_CARD_SHIFT];
#define NC_MARK_CARD(address) (nc_cards[(uintptr_t)(address) >> NC_CARD_SHIFT] = true)
#define NC_MARK_CARDS(first, last)                                                                                     \
    for (uintptr_t card = (uintptr_t)(last) >> NC_CARD_SHIFT; card >= (uintptr_t)(first) >> NC_CARD_SHIFT; card--)     \
    nc_cards[card] = true
#endif

#endif
