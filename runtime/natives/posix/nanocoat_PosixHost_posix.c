/* The accounts, terminal, time zone and entropy of the machine. */
#include "calls.h"

#include <nanocoat/posix/host.h>

#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/random.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { ACCOUNT_BUFFER_SIZE = 64 << 10 };

/* By name, or by number if that is null. Copies the name into `found`, and returns the number. */
static nc_long find_account(bool is_group, const char *name, unsigned number, char *found, size_t size) {
    char buffer[ACCOUNT_BUFFER_SIZE];
    struct passwd user_entry, *user = NULL;
    struct group group_entry, *group = NULL;
    int error = 0;
    if (is_group)
        error = name ? getgrnam_r(name, &group_entry, buffer, sizeof buffer, &group)
                     : getgrgid_r(number, &group_entry, buffer, sizeof buffer, &group);
    else
        error = name ? getpwnam_r(name, &user_entry, buffer, sizeof buffer, &user)
                     : getpwuid_r(number, &user_entry, buffer, sizeof buffer, &user);
    if (!user && !group) {
        errno = error ? error : ENOENT;
        return -1;
    }
    snprintf(found, size, "%s", user ? user->pw_name : group->gr_name);
    return user ? user->pw_uid : group->gr_gid;
}

nc_long nc_host_account_number(nc_int is_group, nc_pinned_address name) {
    NC_RETURN_RESTARTING(find_account(is_group, nc_pointer(name), 0, NULL, 0));
}

nc_long nc_host_account_name(nc_int is_group, nc_int number, nc_pinned_address name, nc_int size) {
    NC_RETURN_RESTARTING(find_account(is_group, NULL, (unsigned)number, nc_pointer(name), (size_t)size));
}

nc_int nc_host_is_terminal(nc_int descriptor) { return isatty(descriptor); }

nc_long nc_host_set_echo(nc_int is_on) {
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) < 0)
        return -errno;
    const bool was_on = modes.c_lflag & ECHO;
    modes.c_lflag = is_on ? modes.c_lflag | ECHO : modes.c_lflag & ~(tcflag_t)ECHO;
    return tcsetattr(STDIN_FILENO, TCSANOW, &modes) < 0 ? -errno : was_on;
}

nc_int nc_host_zone_offset(void) {
    const time_t now = time(NULL);
    struct tm local;
    return localtime_r(&now, &local) ? (nc_int)local.tm_gmtoff : 0;
}

nc_long nc_host_clock(nc_int clock) {
    struct timespec time;
    return clock_gettime(clock, &time) < 0 ? -errno : (nc_long)time.tv_sec * 1000000000 + time.tv_nsec;
}

nc_long nc_host_random(nc_pinned_address buffer, nc_int size) {
    NC_RETURN_RESTARTING(getrandom(nc_pointer(buffer), (size_t)size, 0));
}
