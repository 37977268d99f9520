/* Starting, pausing and ending the program, and giving its tasks their turns. */
#include "tasks.h"

#include <nanocoat/fragment.h>
#include <nanocoat/natives.h>

#ifndef NC_CALL_ON_STACK
#error "This CPU needs NC_CALL_ON_STACK in a nanocoat-local.h: see nanocoat/port.h."
#endif

enum { DEFAULT_TIME_SLICE = 10000000, DEFAULT_HIBERNATION_THRESHOLD = 1000000000 };
enum { POLLS_PER_CLOCK_READING = 1000, RUNNING = -1 };
/* The lowest word of each stack. Java code checks its depth, but callbacks and interrupt handlers do not. */
#define STACK_GUARD UINT32_C(0x5afe57ac)

nc_thread nc_self;
uint32_t nc_polls_left = POLLS_PER_CLOCK_READING;
nc_machine *nc_host;
nc_task *nc_running;

static nc_task main_task;
static nc_jump_buffer scheduler;
static int64_t slice_end;
static int exit_code = RUNNING;

static int fail(const char *message) {
    if (nc_host->fail) {
        nc_host->fail(message);
    } else if (nc_host->write) {
        nc_host->write(2, message, strlen(message));
        nc_host->write(2, "\n", 1);
    }
    return exit_code = 1;
}

static NC_NOINLINE _Noreturn void jump_to(nc_jump_buffer *target) { NC_LONG_JUMP(*target); }

bool nc_has_exited(void) { return exit_code != RUNNING; }

void nc_exit(int status) {
    exit_code = status & UINT8_MAX;
#if NC_HAS_ENTRIES
    if (nc_thread_is_attached())
        nc_end_visit();
#endif
    jump_to(&scheduler);
}

void nc_fatal(const char *message, const char *detail) {
    (void)detail;
    nc_exit(fail(message));
}

static NC_NOINLINE _Noreturn void leave_task(void) {
    nc_running->stack_pointer = NC_STACK_POINTER();
    jump_to(&scheduler);
}

static NC_NOINLINE void pause_task(void) {
#if NC_HAS_ENTRIES
    if (nc_thread_is_attached()) {
        nc_pause_guest();
        return;
    }
#endif
    nc_jump_buffer resumption;
    NC_SPILL_REGISTERS();
    nc_running->resumption = &resumption;
    if (!NC_SET_JUMP(resumption))
        leave_task();
}

void nc_wait_until(bool (*is_ready)(nc_task *), enum nc_thread_state state, nc_long timeout) {
    nc_task *task = nc_running;
    if (is_ready(task))
        return;
    const int64_t now = nc_host->clock();
    task->deadline = timeout < 0 || timeout > NC_NO_DEADLINE - now ? NC_NO_DEADLINE : now + timeout;
    task->is_ready = is_ready;
    task->state = (uint8_t)(timeout < 0 ? state : NC_TIMED_WAITING);
    pause_task();
    task->is_ready = NULL;
    task->state = NC_RUNNABLE;
}

void nc_safepoint(void) {
    nc_polls_left = POLLS_PER_CLOCK_READING;
    if (nc_running->next != nc_running && nc_host->clock() >= slice_end)
        pause_task();
}

void nc_thread_yield(void) {
    slice_end = 0;
    pause_task();
}

void nc_stack_limit_reached(void) {
    const volatile uintptr_t limit = nc_self.stack_limit;
    /* The error is made in the reserve, and the limit comes back even if the heap has no room for it. */
    nc_self.stack_limit = 0;
    NC_TRY(restore);
    NC_REGION(0);
    nc_self.thrown = nc_java_stack_overflow_error();
restore:
    nc_self.stack_limit = limit;
    NC_RETHROW();
}

static _Noreturn void run_task(void) {
    if (nc_running == &main_task) {
        nc_prepare_out_of_memory_error();
#if NC_IS_LIBRARY
        nc_await_entries();
#endif
        nc_exit(nc_java_main());
    }
    nc_java_run_thread(nc_current_thread());
    nc_running->has_ended = true;
    leave_task();
}

static NC_NOINLINE void enter_task(void) {
    if (nc_running->resumption)
        jump_to(nc_running->resumption);
    NC_CALL_ON_STACK(nc_running->stack_top, run_task);
}

static NC_NOINLINE void give_turn(void) {
    nc_self = nc_running->saved;
    if (!NC_SET_JUMP(scheduler))
        enter_task();
    nc_running->saved = nc_self;
}

static void prepare(nc_task *task, void *stack, size_t size) {
    task->stack_bottom = ((uintptr_t)stack + 3) & ~(uintptr_t)3;
    task->stack_pointer = task->stack_top = ((uintptr_t)stack + size) & -(uintptr_t)NC_STACK_ALIGNMENT;
    task->saved.stack_limit = task->stack_bottom + nc_stack_reserve(size);
    task->state = NC_RUNNABLE;
    *(uint32_t *)task->stack_bottom = STACK_GUARD;
}

static nc_task *task_before(const nc_task *task) {
    nc_task *before = task->next;
    while (before->next != task)
        before = before->next;
    return before;
}

static void retire_running_task(void) {
    nc_task *task = nc_running;
    nc_running = task_before(task);
    nc_running->next = task->next;
    nc_free_memory((nc_long)task->stack_bottom);
    nc_free_memory((nc_long)(uintptr_t)task);
}

/* The first after the running one that can go on. If there is none, it sets the time to wake. */
static nc_task *next_ready_task(int64_t now) {
    nc_host->wake_time = NC_NO_DEADLINE;
    nc_task *task = nc_running;
    do {
        task = task->next;
        if (!task->is_ready || task->is_ready(task) || task->deadline <= now)
            return task;
        if (nc_host->wake_time > task->deadline)
            nc_host->wake_time = task->deadline;
    } while (task != nc_running);
    return NULL;
}

int nc_resume(void) {
    const int64_t threshold =
        nc_host->hibernation_threshold ? nc_host->hibernation_threshold : DEFAULT_HIBERNATION_THRESHOLD;
    if (exit_code != RUNNING)
        return exit_code;
    int64_t now = nc_host->clock();
    slice_end = now + (nc_host->time_slice ? nc_host->time_slice : DEFAULT_TIME_SLICE);
    for (; now < slice_end; now = nc_host->clock()) {
        nc_task *task = next_ready_task(now);
        if (!task)
            return nc_host->wake_time - now >= threshold ? NC_HIBERNATE : NC_YIELD;
        nc_running = task;
        give_turn();
        if (*(const uint32_t *)task->stack_bottom != STACK_GUARD)
            fail("nanocoat: C code overran a Java stack");
        if (exit_code != RUNNING)
            return exit_code;
        if (task->has_ended)
            retire_running_task();
    }
    nc_host->wake_time = now;
    return NC_YIELD;
}

int nc_run(nc_machine *machine) {
    nc_host = machine;
    if (nc_running)
        return fail("nanocoat: nc_run was called twice");
    if (!machine->clock || machine->stack_size < NC_SMALLEST_STACK || !nc_create_heap())
        return fail("nanocoat: the machine lacks a clock, stack or heap");
    prepare(&main_task, machine->stack, machine->stack_size);
    nc_running = main_task.next = &main_task;
    return nc_resume();
}

nc_long nc_thread_reserve(void) { return (nc_long)(uintptr_t)nc_allocate_lasting(sizeof(nc_task)); }

nc_int nc_thread_start(nc_ref thread, nc_long handle, nc_long stack_size) {
    nc_task *task = (nc_task *)(uintptr_t)handle;
    size_t size = nc_host->thread_stack_size > NC_SMALLEST_STACK ? nc_host->thread_stack_size : NC_SMALLEST_STACK;
    if (stack_size > (nc_long)size)
        size = stack_size < PTRDIFF_MAX ? (size_t)stack_size : PTRDIFF_MAX;
    void *stack = nc_allocate_lasting(size);
    if (!stack) {
        nc_free_memory(handle);
        return false;
    }
    prepare(task, stack, size);
    task->saved.java_thread = NC_PACK(thread);
    task_before(nc_running)->next = task;
    task->next = nc_running;
    return true;
}

nc_long nc_argument(nc_int index) { return nc_host->arguments ? (nc_long)(uintptr_t)nc_host->arguments[index] : 0; }

nc_long nc_option(nc_int index) {
    (void)index;
    return 0;
}
