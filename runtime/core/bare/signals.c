/* Sleeping and parking, and what ends them. */
#include "tasks.h"

#include <nanocoat/natives.h>

static nc_task *task_of(nc_long handle) { return (nc_task *)(uintptr_t)handle; }

static bool has_signal(nc_task *task) { return task->is_woken || task->is_notified; }

static bool has_permit(nc_task *task) { return task->has_permit; }

void nc_await_signal(nc_long timeout) { nc_wait_until(has_signal, NC_WAITING, timeout); }

nc_long nc_thread_handle(void) { return (nc_long)(uintptr_t)nc_running; }

nc_int nc_thread_state(nc_long handle) { return task_of(handle)->state; }

void nc_thread_wake(nc_long handle) { task_of(handle)->has_permit = task_of(handle)->is_woken = true; }

void nc_thread_forget_wake(void) { nc_running->is_woken = false; }

void nc_thread_sleep(nc_long timeout) { nc_await_signal(timeout); }

void nc_thread_park(nc_long timeout) {
    nc_wait_until(has_permit, NC_WAITING, timeout);
    nc_running->has_permit = false;
}

void nc_thread_unpark(nc_long handle) { task_of(handle)->has_permit = true; }
