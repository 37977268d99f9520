/* Monitors and class initialisation. Objects may lie in flash, so a lock is an entry in a table, which lists only the
 * few that are held. */
#include "tasks.h"

#include <nanocoat/natives.h>

typedef struct lock {
    /* An object, or a class's place in nc_initialized. */
    void *key;
    /* Null for a class whose initialiser failed. */
    nc_task *owner;
    uint32_t depth;
} lock;

enum { FIRST_CAPACITY = 4 };

static lock first_table[FIRST_CAPACITY];
static lock *table = first_table;
static size_t capacity = FIRST_CAPACITY;
static size_t count;
/* Locks that waiting tasks have given up. Their places are kept, as wait() cannot fail to lock again. */
static size_t promised;

static lock *find(const void *key) {
    for (lock *each = table + count; each-- > table;)
        if (each->key == key)
            return each;
    return NULL;
}

static bool is_available(nc_task *task) {
    const lock *held = find(task->subject);
    return !held || held->owner == task || !held->owner;
}

/* Returns the entry if there still is one. */
static lock *await_availability(void *key) {
    nc_running->subject = key;
    nc_wait_until(is_available, NC_BLOCKED, -1);
    return find(key);
}

static void add(void *key, uint32_t depth) {
    if (count + promised == capacity) {
        lock *larger = nc_allocate_lasting(2 * capacity * sizeof(lock));
        if (!larger)
            nc_throw_out_of_memory();
        memcpy(larger, table, capacity * sizeof(lock));
        if (table != first_table)
            nc_free_memory((nc_long)(uintptr_t)table);
        table = larger;
        capacity *= 2;
    }
    table[count++] = (lock){key, nc_running, depth};
}

static void drop(lock *held) { *held = table[--count]; }

static lock *held_lock(nc_ref object) {
    if (!nc_monitor_is_held(object))
        nc_java_throw_monitor_state();
    return find(object);
}

void nc_visit_locks(void (*visit)(uintptr_t address)) {
    for (size_t i = 0; i < count; i++)
        visit((uintptr_t)table[i].key);
}

nc_int nc_monitor_is_held(nc_ref object) {
    const lock *held = find(object);
    return held && held->owner == nc_running;
}

void nc_monitor_enter(nc_ref object) {
    lock *held = await_availability(object);
    if (held)
        held->depth++;
    else
        add(object, 1);
}

void nc_monitor_exit(nc_ref object) {
    lock *held = held_lock(object);
    if (--held->depth == 0)
        drop(held);
}

nc_int nc_monitor_wait(nc_ref object, nc_long timeout) {
    nc_task *task = nc_running;
    lock *held = held_lock(object);
    const uint32_t depth = held->depth;
    drop(held);
    promised++;
    task->awaited = object;
    nc_await_signal(timeout);
    task->awaited = NC_NULL;
    await_availability(object);
    promised--;
    add(object, depth);
    const bool was_notified = task->is_notified;
    task->is_notified = false;
    return was_notified;
}

void nc_monitor_notify(nc_ref object, nc_int all) {
    held_lock(object);
    for (nc_task *task = nc_running->next; task != nc_running; task = task->next) {
        if (task->awaited != object)
            continue;
        task->awaited = NC_NULL;
        task->is_notified = true;
        if (!all)
            return;
    }
}

enum nc_claim nc_claim_initialization(nc_type type) {
    const lock *held = await_availability(&nc_initialized[type]);
    if (held || nc_initialized[type])
        return held && !held->owner ? NC_FAILED_BEFORE : NC_NOTHING_TO_DO;
    add(&nc_initialized[type], 1);
    return NC_CLAIMED;
}

void nc_end_initialization(nc_type type, bool succeeded) {
    lock *held = find(&nc_initialized[type]);
    nc_initialized[type] = succeeded;
    if (succeeded)
        drop(held);
    else
        held->owner = NULL;
}
