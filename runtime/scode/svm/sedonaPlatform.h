/* That of nanocoat-svm. The merger writes one for each ROM. */
#define PLATFORM_ID "nanocoat-unix"
