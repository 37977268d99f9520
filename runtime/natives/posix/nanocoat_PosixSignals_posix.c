/* Hands signals to a Java thread. */
#include "calls.h"

#include <nanocoat/posix/signals.h>

#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>

enum { DEFAULT, IGNORE, CATCH };

static _Atomic int pending[NSIG];
/* Counts all that are pending. */
static sem_t arrivals;

static void note_arrival(int number) {
    const int saved_errno = errno;
    pending[number]++;
    sem_post(&arrivals);
    errno = saved_errno;
}

void nc_signal_prepare(void) { sem_init(&arrivals, 0, 0); }

nc_long nc_signal_action(nc_int number) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) < 0)
        return -errno;
    return action.sa_handler == SIG_DFL ? DEFAULT : action.sa_handler == SIG_IGN ? IGNORE : CATCH;
}

nc_long nc_signal_set_action(nc_int number, nc_int kind) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = kind == DEFAULT ? SIG_DFL : kind == IGNORE ? SIG_IGN : note_arrival;
    return nc_or_errno(sigaction(number, &action, NULL));
}

nc_int nc_signal_await(void) {
    for (;;) {
        int result = 0;
        NC_BLOCKING(0, result = sem_wait(&arrivals));
        for (int number = 1; number < NSIG && result == 0; number++) {
            if (pending[number] > 0) {
                pending[number]--;
                return number;
            }
        }
    }
}

void nc_signal_raise(nc_int number) { raise(number); }
