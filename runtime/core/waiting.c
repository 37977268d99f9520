/* Sleeping, parking and waiting. Each thread waits on a condition of its own, whatever it is waiting for. */
#include "threads.h"

#include <nanocoat/natives.h>

#include <time.h>

static nc_os_thread *thread_of(nc_long handle) { return (nc_os_thread *)(uintptr_t)handle; }

static bool has_signal(nc_os_thread *thread) { return thread->is_woken || thread->is_notified; }

static bool takes_permit(nc_os_thread *thread) { return atomic_exchange(&thread->has_permit, false); }

static void wait_until(bool (*is_done)(nc_os_thread *), nc_long timeout) {
    const nc_long nanoseconds_per_second = 1000000000;
    nc_os_thread *thread = nc_os_self;
    struct timespec deadline = {0, 0};
    if (timeout >= 0) {
        clock_gettime(CLOCK_MONOTONIC, &deadline);
        const nc_long nanoseconds = deadline.tv_nsec + timeout % nanoseconds_per_second;
        deadline.tv_sec += timeout / nanoseconds_per_second + nanoseconds / nanoseconds_per_second;
        deadline.tv_nsec = nanoseconds % nanoseconds_per_second;
    }
    thread->state = timeout < 0 ? NC_WAITING : NC_TIMED_WAITING;
    pthread_mutex_lock(&thread->mutex);
    for (int failure = 0; !is_done(thread) && !failure;)
        failure = timeout < 0 ? pthread_cond_wait(&thread->condition, &thread->mutex)
                              : pthread_cond_timedwait(&thread->condition, &thread->mutex, &deadline);
    pthread_mutex_unlock(&thread->mutex);
    thread->state = NC_RUNNABLE;
}

static void set_flag(nc_os_thread *thread, bool *flag, bool value) {
    pthread_mutex_lock(&thread->mutex);
    if (flag)
        *flag = value;
    pthread_mutex_unlock(&thread->mutex);
    if (value)
        pthread_cond_signal(&thread->condition);
}

void nc_await_signal(nc_long timeout) { NC_BLOCKING(0, wait_until(has_signal, timeout)); }

void nc_notify_thread(nc_os_thread *thread) { set_flag(thread, &thread->is_notified, true); }

void nc_thread_wake(nc_long handle) {
    thread_of(handle)->has_permit = true;
    set_flag(thread_of(handle), &thread_of(handle)->is_woken, true);
}

void nc_thread_forget_wake(void) { set_flag(nc_os_self, &nc_os_self->is_woken, false); }

void nc_thread_sleep(nc_long timeout) { nc_await_signal(timeout); }

void nc_thread_park(nc_long timeout) {
    if (!takes_permit(nc_os_self))
        NC_BLOCKING(0, wait_until(takes_permit, timeout));
}

void nc_thread_unpark(nc_long handle) {
    if (!atomic_exchange(&thread_of(handle)->has_permit, true))
        set_flag(thread_of(handle), NULL, true);
}
