/* The clocks of sys::Sys and datetimeStd, and the free memory. */
#include "../native.h"

#include <errno.h>
#include <sys/sysinfo.h>
#include <time.h>

#define NANOSECONDS INT64_C(1000000000)
/* Sedona counts from the start of 2000. */
#define EPOCH_SECONDS INT64_C(946684800)

static struct timespec to_timespec(int64_t nanoseconds) {
    return (struct timespec){(time_t)(nanoseconds / NANOSECONDS), (long)(nanoseconds % NANOSECONDS)};
}

/* Bootstrap code calls these two without a VM. */
int64_t sys_Sys_ticks(NATIVE_PARAMETERS) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NANOSECONDS + now.tv_nsec;
}

Cell sys_Sys_sleep(NATIVE_PARAMETERS) {
    const int64_t duration = (int64_t)nc_scode_get_64(params);
    struct timespec left = to_timespec(duration);
    while (duration > 0 && nanosleep(&left, &left) != 0 && errno == EINTR)
        ;
    return nullCell;
}

int64_t datetimeStd_DateTimeServiceStd_doNow(NATIVE_PARAMETERS) { return (time(NULL) - EPOCH_SECONDS) * NANOSECONDS; }

Cell datetimeStd_DateTimeServiceStd_doSetClock(NATIVE_PARAMETERS) {
    const struct timespec now = to_timespec((int64_t)(nc_scode_wide(params) + EPOCH_SECONDS * NANOSECONDS));
    if (clock_settime(CLOCK_REALTIME, &now) != 0)
        perror("Cannot set the clock");
    return nullCell;
}

Cell datetimeStd_DateTimeServiceStd_doGetUtcOffset(NATIVE_PARAMETERS) {
    const time_t now = time(NULL);
    struct tm local;
    tzset();
    return number(localtime_r(&now, &local) ? local.tm_gmtoff : 0);
}

int64_t sys_PlatformService_getNativeMemAvailable(NATIVE_PARAMETERS) {
    struct sysinfo memory;
    return sysinfo(&memory) == 0 ? (int64_t)memory.freeram * memory.mem_unit : 0;
}
