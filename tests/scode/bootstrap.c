/* Starts the VM by the embedding API alone, once on the ROM's translated image and once on a copy to interpret. */
#include <nanocoat/scode/launcher.h>
#include <nanocoat/scode/machine.h>

static int calls;

static int count_call(SedonaVM *vm, uint16_t method, Cell *arguments, int count) {
    calls++;
    return vmCall(vm, method, arguments, count);
}

static void print_failure(const char *location, uint16_t line) { printf("%s failed on line %d\n", location, line); }

static void run(SedonaVM *vm) {
    calls = 0;
    int result = vmRun(vm);
    for (; result == ERR_YIELD || result == ERR_HIBERNATE; result = vmResume(vm))
        printf("%s\n", result == ERR_YIELD ? "yield" : "hibernate");
    printf("ended with %d after %d calls, %u good and %u bad assertions\n", result, calls, vm->assertSuccesses,
           vm->assertFailures);

    /* No table leads to the method in the last two blocks. */
    Cell argument = {.ival = 20};
    printf("the last method gives %d\n", vmCall(vm, (uint16_t)(vm->codeSize / SCODE_BLOCK_SIZE - 2), &argument, 1));
}

int main(void) {
    static Cell stack[64];
    static const char *arguments[] = {"scan\n"};
    static SedonaVM vm = {.stackBaseAddr = (uint8_t *)stack,
                          .stackMaxSize = sizeof stack,
                          .args = arguments,
                          .argsLen = 1,
                          .onAssertFailure = print_failure,
                          .nativeTable = nativeTable,
                          .call = count_call};
    vm.codeBaseAddr = nc_scode_rom->image;
    vm.codeSize = nc_scode_rom->size;
    run(&vm);

    static _Alignas(4) uint8_t copy[512];
    memcpy(copy, vm.codeBaseAddr, vm.codeSize);
    /* Its flags, which the VM does not use. */
    copy[23] = 0;
    vm.codeBaseAddr = copy;
    run(&vm);
    vmRelease(&vm);
    exit(0);
}
