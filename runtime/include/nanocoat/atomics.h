/* C11's atomics and thread-local storage. Without an operating system, threads take turns only at calls into the
 * runtime, so plain accesses do, and the CPU needs no atomic instructions. */
#ifndef NANOCOAT_ATOMICS_H
#define NANOCOAT_ATOMICS_H

#include <nanocoat/port.h>

#if NC_BARE
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _Atomic
#define _Thread_local
/* NOLINTEND(bugprone-reserved-identifier) */
#define atomic_load(place) (*(place))
#define atomic_load_explicit(place, order) (*(place))
#define atomic_store(place, value) ((void)(*(place) = (value)))
#define atomic_store_explicit(place, value, order) atomic_store(place, value)
#define atomic_compare_exchange_strong(place, expected, value)                                                         \
    (*(place) == *(expected) ? (*(place) = (value), 1) : (*(expected) = *(place), 0))
/* In unsigned arithmetic, as the real one wraps around. */
#define atomic_fetch_add(place, value)                                                                                 \
    (*(place) = (uint64_t) * (place) + (uint64_t)(value), (uint64_t) * (place) - (uint64_t)(value))
#define atomic_thread_fence(order) ((void)0)
#define atomic_signal_fence(order) ((void)0)
#else
#include <stdatomic.h>
#endif

#endif
