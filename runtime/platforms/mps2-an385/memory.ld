/* The board has 4 MiB for code and 16 MiB of PSRAM. To try a smaller chip, link with such as
 * -Wl,--defsym=flash_size=32K,--defsym=ram_size=8K. */
__flash = 0x00000000;
__flash_size = DEFINED(flash_size) ? flash_size : 4M;
__ram = 0x21000000;
__ram_size = DEFINED(ram_size) ? ram_size : 16M;
/* For main() and the scheduler. */
__stack_size = 512;

INCLUDE picolibc.ld
