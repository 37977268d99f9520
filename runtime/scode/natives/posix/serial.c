/* serial::SerialPortNative, on Linux. Each native takes `this` and then the port's number, and fails with -1. */
#include "../native.h"

/* The kernel's own settings take any baud rate. They cannot be mixed with those of <termios.h>. */
#include <asm/termbits.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/serial.h>
#include <sys/ioctl.h>

/* PowerPC has always had the rates in the older structure. */
#ifdef TCGETS2
typedef struct termios2 line_settings;
#define GET_LINE TCGETS2
#define SET_LINE_AND_FLUSH TCSETSF2
#else
typedef struct termios line_settings;
#define GET_LINE TCGETS
#define SET_LINE_AND_FLUSH TCSETSF
#endif

/* Port 0 is left alone, as it is usually the console. */
enum { LAST_PORT = 32 };
/* The parameters of doInitNative. */
enum { PORT = 1, BAUD_RATE, DATA_BITS, STOP_BITS, PARITY, RTS_LEVEL, IS_RS485 };

static struct {
    bool is_open;
    int descriptor;
} ports[LAST_PORT + 1];

static bool is_within(Cell value, int low, int high) { return value.ival >= low && value.ival <= high; }

static int descriptor_of(const Cell *params) {
    return is_within(params[PORT], 1, LAST_PORT) && ports[params[PORT].ival].is_open
               ? ports[params[PORT].ival].descriptor
               : -1;
}

static bool close_port(const Cell *params) {
    if (descriptor_of(params) < 0)
        return false;
    close(descriptor_of(params));
    ports[params[PORT].ival].is_open = false;
    return true;
}

static bool configure(int descriptor, const Cell *params) {
    static const tcflag_t sizes[] = {CS5, CS6, CS7, CS8};
    /* None, odd, even, mark and space. */
    static const tcflag_t parities[] = {0, PARENB | PARODD, PARENB, PARENB | CMSPAR | PARODD, PARENB | CMSPAR};
    line_settings line;
    errno = EINVAL;
    if (params[BAUD_RATE].ival < 0 || !is_within(params[DATA_BITS], 5, 8) || !is_within(params[STOP_BITS], 1, 2) ||
        !is_within(params[PARITY], 0, 4) || ioctl(descriptor, GET_LINE, &line) != 0)
        return false;
    line.c_iflag = line.c_oflag = line.c_lflag = 0;
    line.c_cflag = CLOCAL | CREAD | BOTHER | sizes[params[DATA_BITS].ival - 5] | parities[params[PARITY].ival] |
                   (params[STOP_BITS].ival == 2 ? CSTOPB : 0);
    line.c_cc[VMIN] = 1;
    line.c_cc[VTIME] = 0;
    if (params[BAUD_RATE].ival)
        line.c_ispeed = line.c_ospeed = (speed_t)params[BAUD_RATE].ival;
    struct serial_rs485 bus = {.flags = SER_RS485_ENABLED |
                                        (params[RTS_LEVEL].ival ? SER_RS485_RTS_ON_SEND : SER_RS485_RTS_AFTER_SEND)};
    return ioctl(descriptor, TIOCEXCL) == 0 && ioctl(descriptor, SET_LINE_AND_FLUSH, &line) == 0 &&
           (!params[IS_RS485].ival || ioctl(descriptor, TIOCSRS485, &bus) == 0);
}

Cell serial_SerialPortNative_doInitNative(NATIVE_PARAMETERS) {
    const int port = params[PORT].ival;
    if (!is_within(params[PORT], 1, LAST_PORT)) {
        printf("Invalid port %d\n", port);
        return negOneCell;
    }
    close_port(params);
    const char *prefix = getenv("NANOCOAT_SERIAL_PREFIX");
    char device[FILENAME_MAX];
    snprintf(device, sizeof device, "%s%d", prefix ? prefix : "/dev/ttyS", port);
    ports[port].descriptor = open(device, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    ports[port].is_open = ports[port].descriptor >= 0;
    if (ports[port].is_open && configure(ports[port].descriptor, params))
        return zeroCell;
    printf("Cannot open the serial port %s: %s\n", device, strerror(errno));
    close_port(params);
    return negOneCell;
}

Cell serial_SerialPortNative_doCloseNative(NATIVE_PARAMETERS) { return close_port(params) ? zeroCell : negOneCell; }

Cell serial_SerialPortNative_doReadNative(NATIVE_PARAMETERS) {
    uint8_t byte = 0;
    return read(descriptor_of(params), &byte, 1) == 1 ? number(byte) : negOneCell;
}

Cell serial_SerialPortNative_doWriteNative(NATIVE_PARAMETERS) {
    const uint8_t byte = (uint8_t)params[2].ival;
    return write(descriptor_of(params), &byte, 1) == 1 ? zeroCell : negOneCell;
}

Cell serial_SerialPortNative_doReadBytesNative(NATIVE_PARAMETERS) {
    const int32_t length = params[4].ival;
    return number(length < 0 ? -1
                             : read(descriptor_of(params), nc_scode_bytes(vm, params + 2, length), (size_t)length));
}

Cell serial_SerialPortNative_doWriteBytesNative(NATIVE_PARAMETERS) {
    const int32_t length = params[4].ival;
    return number(length < 0 ? -1
                             : write(descriptor_of(params), nc_scode_bytes(vm, params + 2, length), (size_t)length));
}
