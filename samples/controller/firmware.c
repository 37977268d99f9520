/* The thermostat's firmware, for the MPS2 board. It owns the main loop, the timer and the hardware, and gives the Java
 * program its turns. A simulated room stands in for the sensor. */
#include <nanocoat/machine.h>

#include <semihost.h>

enum { NANOSECONDS_PER_TICK = 1000000, CYCLES_PER_TICK = 25000 };

static volatile uint32_t *const sys_tick = (volatile uint32_t *)0xe000e010;
static volatile uint32_t *const leds = (volatile uint32_t *)0x40028000;

static volatile uint32_t ticks;
static int console;
static char degrees = 20;
static bool is_heating;

void arm_systick_isr(void) { ticks++; }

static int64_t read_clock(void) { return (int64_t)ticks * NANOSECONDS_PER_TICK; }

static ptrdiff_t read_sensor(char *bytes, size_t capacity) {
    (void)capacity;
    degrees = (char)(degrees + (is_heating ? 2 : -1));
    bytes[0] = degrees;
    return 1;
}

static void take_output(int stream, const char *bytes, size_t size) {
    if (stream == 1 && size > 0)
        *leds = is_heating = bytes[0] == '+';
    sys_semihost_write(console, bytes, size);
}

#define SAY(text) sys_semihost_write(console, text "\n", sizeof(text))

static void sleep_until(int64_t time) {
    while (read_clock() < time)
        __asm__ volatile("wfi");
}

int main(void) {
    enum { CONTROL, RELOAD, ON_WITH_INTERRUPT = 7 };
    static uint64_t heap[12 * 1024 / 8];
    static uint64_t stack[NC_SMALLEST_STACK / 8];
    static nc_machine machine = {.heap = heap,
                                 .heap_size = sizeof heap,
                                 .stack = stack,
                                 .stack_size = sizeof stack,
                                 .write = take_output,
                                 .read = read_sensor,
                                 .clock = read_clock,
                                 .hibernation_threshold = INT64_C(100) * NANOSECONDS_PER_TICK};
    console = sys_semihost_open(":tt", SH_OPEN_W);
    sys_tick[RELOAD] = CYCLES_PER_TICK - 1;
    sys_tick[CONTROL] = ON_WITH_INTERRUPT;

    bool has_had_turns = false;
    int result = nc_run(&machine);
    for (; result == NC_YIELD || result == NC_HIBERNATE; result = nc_resume()) {
        if (result == NC_YIELD) {
            /* Here a firmware would serve its buses and its watchdog. */
            has_had_turns = true;
            sleep_until(machine.wake_time);
        } else {
            SAY("firmware: hibernating");
            sleep_until(machine.wake_time);
            SAY("firmware: resuming");
        }
    }
    if (has_had_turns)
        SAY("firmware: had turns between the readings");
    sys_semihost_exit_extended((uintptr_t)result);
}
