/* Starts the VM as Sedona's svm does. */
#ifndef NANOCOAT_SCODE_LAUNCHER_H
#define NANOCOAT_SCODE_LAUNCHER_H

#include <sedona.h>

/* The platform's, from the merger or from sedonac. */
extern NativeMethod *nativeTable[];

/* How long to wait after the next yield, in nanoseconds. A platform's native sets it. */
extern int64_t yieldNs;

/* Takes svm's command line, with the program's name first, and returns the exit code. */
int nc_scode_launch(int argc, char **argv);

#endif
