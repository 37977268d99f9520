/* Other processes. */
#include "calls.h"

#include <nanocoat/posix/processes.h>

#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn(pid_t *child, char *const *arguments, char *const *environment, const char *folder,
                 const nc_int *streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = folder ? posix_spawn_file_actions_addchdir_np(&actions, folder) : 0;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO && !error; stream++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    /* The runtime ignores SIGPIPE, which the child would inherit. */
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    if (!error)
        error = posix_spawnp(child, arguments[0], &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

nc_long nc_process_start(nc_pinned_address arguments, nc_pinned_address environment, nc_pinned_address folder,
                         nc_pinned_address streams) {
    pid_t child = 0;
    int error = 0;
    NC_BLOCKING(0, error = spawn(&child, nc_pointer(arguments), environment ? nc_pointer(environment) : environ,
                                 nc_pointer(folder), nc_pointer(streams)));
    return error ? -error : child;
}

nc_long nc_process_await_exit(nc_long process, nc_int reaps) {
    siginfo_t ending = {0};
    int result = 0;
    do
        NC_BLOCKING(0, result = waitid(P_PID, (id_t)process, &ending, WEXITED | (reaps ? 0 : WNOWAIT)));
    while (result < 0 && errno == EINTR);
    return result < 0 ? -errno : ending.si_status + (ending.si_code == CLD_EXITED ? 0 : 128);
}

nc_long nc_process_signal(nc_long process, nc_int number) { return nc_or_errno(kill((pid_t)process, number)); }

nc_long nc_process_current(void) { return getpid(); }

nc_long nc_process_ticks_per_second(void) { return sysconf(_SC_CLK_TCK); }
