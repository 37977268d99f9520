/* The C functions behind the overlay's @Native methods. Each takes and returns the Java method's types, with the
 * receiver first and any small integer as nc_int. Those that are defined here compile to a few instructions. */
#ifndef NANOCOAT_NATIVES_H
#define NANOCOAT_NATIVES_H

#include <nanocoat/intrinsics.h>
#include <nanocoat/jni_natives.h>
#if NC_OPEN
#include <nanocoat/parts.h>
#endif
#include <nanocoat/posix.h>
#include <nanocoat/posix/channels.h>
#include <nanocoat/posix/events.h>
#include <nanocoat/posix/files.h>
#include <nanocoat/posix/host.h>
#include <nanocoat/posix/network.h>
#include <nanocoat/posix/processes.h>
#include <nanocoat/posix/signals.h>
#include <nanocoat/posix/sockets.h>
#include <nanocoat/runtime.h>
#include <nanocoat/zlib.h>

#include <math.h>
#include <string.h>

/* Objects and classes */

nc_int nc_identity_hash(nc_ref object);
nc_ref nc_clone(nc_ref object);
void nc_array_copy(nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count);
nc_ref nc_new_array_of_lengths(nc_int array_type, nc_ref lengths);
/* The arrays hold the arguments of each sort in their order, the receiver first. */
nc_long nc_invoke(nc_int callable, nc_ref references, nc_ref primitives);
/* How many nc_long make room on the stack for such an array. */
#define NC_ARGUMENT_WORDS(count) (sizeof(nc_array) / sizeof(nc_long) + (count))
/* nc_invoke for up to three references and two primitives, without allocating them. */
nc_long nc_invoke_with_few(nc_int callable, nc_ref a, nc_ref b, nc_ref c, nc_long x, nc_long y);
/* Returns the mirror that stands, which is another thread's if that was first. */
nc_ref nc_offer_mirror(nc_int type, nc_ref mirror);

/* Each of the two is an array or null. */
NC_INLINE bool nc_spans_fit(nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count) {
    return from && to && (from_index | to_index | count) >= 0 && from_index <= NC_LENGTH(from) - count &&
           to_index <= NC_LENGTH(to) - count;
}
NC_INLINE void nc_move_elements(int shift, nc_ref from, nc_int from_index, nc_ref to, nc_int to_index, nc_int count) {
    memmove((char *)NC_DATA(to) + ((size_t)to_index << shift), (char *)NC_DATA(from) + ((size_t)from_index << shift),
            (size_t)count << shift);
}

NC_INLINE nc_ref nc_mirror(nc_int type) { return NC_UNPACK(atomic_load((_Atomic nc_slot *)&nc_mirrors[type])); }
NC_INLINE nc_int nc_proxy_type(void) { return (nc_int)nc_rom.proxy_type; }
NC_INLINE nc_ref nc_new_array_like(nc_ref model, nc_int length) {
    return nc_new_array(NC_AS_ARRAY(model)->element, length);
}
NC_INLINE nc_int nc_array_length(nc_ref array) { return NC_LENGTH(array); }
NC_INLINE nc_int nc_caller_type(void) { return (nc_int)nc_self.caller; }
NC_INLINE void nc_set_caller_type(nc_int type) { nc_self.caller = (nc_type)type; }
NC_INLINE nc_int nc_class_metadata(nc_int type) { return (nc_int)nc_classes[type].metadata; }
#if NC_OPEN
#define NC_IN_PART(table, index) (nc_part_at(index)->table[(uint32_t)(index)-nc_part_at(index)->base])
#else
#define NC_IN_PART(table, index) (nc_##table[index])
#endif
NC_INLINE nc_int nc_metadata_byte(nc_int position) { return (uint8_t)NC_IN_PART(metadata, position); }
NC_INLINE nc_long nc_metadata_address(nc_int position) { return (nc_long)(uintptr_t)&NC_IN_PART(metadata, position); }
NC_INLINE nc_long nc_static_address(nc_int index) { return (nc_long)(uintptr_t)NC_IN_PART(statics, index); }
NC_INLINE nc_ref nc_image_object(nc_int offset) {
#if NC_BARE
    return (nc_ref)((uint32_t)offset < nc_rom.constant_image_size
                        ? (uintptr_t)nc_constant_image + (uint32_t)offset
                        : (uintptr_t)nc_variable_image + ((uint32_t)offset - nc_rom.constant_image_size));
#else
    return (nc_ref)(NC_HEAP_START + (uint32_t)offset);
#endif
}
NC_INLINE nc_int nc_is_initialized(nc_int type) { return !nc_initializers[type] || nc_initialized[type]; }
/* The object stays where it is for as long as a local variable holds its address. */
NC_INLINE nc_long nc_address_of(nc_ref object) { return (nc_long)(uintptr_t)object; }
NC_INLINE nc_ref nc_object_at(nc_long address) { return (nc_ref)(uintptr_t)address; }
NC_INLINE void nc_keep_alive(nc_ref object) {
    nc_ref volatile kept = object;
    (void)kept;
}

/* Stack traces */

/* An int array of the return addresses in Java code, innermost first. */
nc_ref nc_capture_trace(void);
nc_int nc_site_of_address(nc_int address);

/* The heap */

void nc_collect(void);
nc_long nc_heap_limit(void);
nc_long nc_heap_used(void);
nc_long nc_heap_size(void);
/* The references that the collector has cleared since the last call, linked by their `discovered` fields. */
nc_ref nc_take_cleared_references(void);
void nc_await_cleared_references(void);

/* Threads. A handle names a thread, and is harmless to use after that has ended. Time-outs are in nanoseconds, with
 * a negative one for none. */

/* Returns 0 if the system has no room for another thread. */
nc_long nc_thread_reserve(void);
nc_int nc_thread_start(nc_ref thread, nc_long handle, nc_long stack_size);
nc_long nc_thread_handle(void);
/* The ordinal of a java.lang.Thread.State. */
nc_int nc_thread_state(nc_long handle);
/* Whether C has started the thread. Only a ROM with entries has this. */
nc_int nc_thread_is_attached(void);
void nc_thread_yield(void);
NC_INLINE void nc_hint_spin(void) { NC_HINT_SPIN(); }
/* Ends the thread's current or next sleep or wait, unless it calls nc_thread_forget_wake first. */
void nc_thread_wake(nc_long handle);
void nc_thread_forget_wake(void);
void nc_thread_sleep(nc_long timeout);
void nc_thread_park(nc_long timeout);
void nc_thread_unpark(nc_long handle);
nc_int nc_monitor_is_held(nc_ref object);
/* Returns whether it was a notification that ended the wait. */
nc_int nc_monitor_wait(nc_ref object, nc_long timeout);
void nc_monitor_notify(nc_ref object, nc_int all);

NC_INLINE nc_ref nc_current_thread(void) { return NC_UNPACK(nc_self.java_thread); }
NC_INLINE void nc_set_current_thread(nc_ref thread) { nc_self.java_thread = NC_PACK(thread); }

/* The program's arguments and the words of NANOCOAT_OPTIONS, as C strings. Zero follows the last. */
nc_long nc_argument(nc_int index);
nc_long nc_option(nc_int index);

/* Runs the scode VM with an array of C strings as its command line. */
nc_int nc_scode_run(nc_int count, nc_long words);

/* Numbers */

#define NC_DEFINE_BIT_CAST(name, from, to)                                                                             \
    NC_INLINE to name(from value) {                                                                                    \
        to result;                                                                                                     \
        memcpy(&result, &value, sizeof result);                                                                        \
        return result;                                                                                                 \
    }
NC_DEFINE_BIT_CAST(nc_float_bits, nc_float, nc_int)
NC_DEFINE_BIT_CAST(nc_float_of_bits, nc_int, nc_float)
NC_DEFINE_BIT_CAST(nc_double_bits, nc_double, nc_long)
NC_DEFINE_BIT_CAST(nc_double_of_bits, nc_long, nc_double)

NC_INLINE nc_int nc_leading_zeros(nc_long bits) { return bits ? NC_LEADING_ZEROS((uint64_t)bits) : 64; }
NC_INLINE nc_int nc_trailing_zeros(nc_long bits) { return bits ? NC_TRAILING_ZEROS((uint64_t)bits) : 64; }

/* Raw memory, for Unsafe: an offset into an object, or an address if the object is null. */

#define NC_ADDRESS(object, offset) ((void *)((uintptr_t)(object) + (uintptr_t)(offset)))

#define NC_DEFINE_ACCESS(name, stored, java)                                                                           \
    NC_INLINE java nc_get_##name(nc_ref object, nc_long offset) {                                                      \
        stored value;                                                                                                  \
        memcpy(&value, NC_ADDRESS(object, offset), sizeof value);                                                      \
        return value;                                                                                                  \
    }                                                                                                                  \
    NC_INLINE void nc_put_##name(nc_ref object, nc_long offset, java value) {                                          \
        const stored narrow = (stored)value;                                                                           \
        memcpy(NC_ADDRESS(object, offset), &narrow, sizeof narrow);                                                    \
    }
NC_DEFINE_ACCESS(byte, int8_t, nc_int)
NC_DEFINE_ACCESS(short, int16_t, nc_int)
NC_DEFINE_ACCESS(int, nc_int, nc_int)
NC_DEFINE_ACCESS(long, nc_long, nc_long)

#define NC_DEFINE_ATOMIC_ACCESS(name, stored, java)                                                                    \
    NC_INLINE java nc_get_volatile_##name(nc_ref object, nc_long offset) {                                             \
        return atomic_load((_Atomic stored *)NC_ADDRESS(object, offset));                                              \
    }                                                                                                                  \
    NC_INLINE void nc_put_volatile_##name(nc_ref object, nc_long offset, java value) {                                 \
        atomic_store((_Atomic stored *)NC_ADDRESS(object, offset), (stored)value);                                     \
    }                                                                                                                  \
    NC_INLINE void nc_put_release_##name(nc_ref object, nc_long offset, java value) {                                  \
        atomic_store_explicit((_Atomic stored *)NC_ADDRESS(object, offset), (stored)value, memory_order_release);      \
        atomic_signal_fence(memory_order_seq_cst);                                                                     \
    }                                                                                                                  \
    NC_INLINE java nc_exchange_if_##name(nc_ref object, nc_long offset, java expected, java value) {                   \
        stored found = (stored)expected;                                                                               \
        (void)atomic_compare_exchange_strong((_Atomic stored *)NC_ADDRESS(object, offset), &found, (stored)value);     \
        return found;                                                                                                  \
    }                                                                                                                  \
    NC_INLINE java nc_fetch_add_##name(nc_ref object, nc_long offset, java value) {                                    \
        return (stored)atomic_fetch_add((_Atomic stored *)NC_ADDRESS(object, offset), (stored)value);                  \
    }
NC_DEFINE_ATOMIC_ACCESS(byte, int8_t, nc_int)
NC_DEFINE_ATOMIC_ACCESS(short, int16_t, nc_int)
NC_DEFINE_ATOMIC_ACCESS(int, nc_int, nc_int)
NC_DEFINE_ATOMIC_ACCESS(long, nc_long, nc_long)

NC_INLINE nc_int nc_pack(nc_ref object) { return (nc_int)NC_PACK(object); }
NC_INLINE nc_ref nc_unpack(nc_int slot) { return NC_UNPACK((nc_slot)slot); }
/* A static field, whose object is null, needs no mark. */
NC_INLINE void nc_mark_card(nc_ref object, nc_long offset) {
    if (object)
        NC_MARK_CARD(NC_ADDRESS(object, offset));
}

NC_INLINE void nc_acquire_fence(void) { atomic_thread_fence(memory_order_acquire); }
NC_INLINE void nc_release_fence(void) { atomic_thread_fence(memory_order_release); }
NC_INLINE void nc_full_fence(void) { atomic_thread_fence(memory_order_seq_cst); }

NC_INLINE void nc_copy_memory(nc_ref from, nc_long from_offset, nc_ref to, nc_long to_offset, nc_long size) {
    memmove(NC_ADDRESS(to, to_offset), NC_ADDRESS(from, from_offset), (size_t)size);
}
NC_INLINE void nc_set_memory(nc_ref object, nc_long offset, nc_long size, nc_int value) {
    memset(NC_ADDRESS(object, offset), value, (size_t)size);
}
NC_INLINE nc_int nc_compare_memory(nc_ref a, nc_long a_offset, nc_ref b, nc_long b_offset, nc_long size) {
    return memcmp(NC_ADDRESS(a, a_offset), NC_ADDRESS(b, b_offset), (size_t)size);
}
/* The distance to the first byte with that value, or -1. */
NC_INLINE nc_long nc_find_byte(nc_ref object, nc_long offset, nc_long size, nc_int value) {
    const char *start = NC_ADDRESS(object, offset);
    const char *found = memchr(start, value, (size_t)size);
    return found ? found - start : -1;
}
nc_long nc_resize_memory(nc_long address, nc_long size);
void nc_free_memory(nc_long address);

#endif
