/* sys::StdOutStream, and sys::Test, which reports there. */
#include "native.h"

Cell sys_StdOutStream_doWrite(NATIVE_PARAMETERS) {
    putchar(params[0].ival);
    if (params[0].ival == '\n')
        fflush(stdout);
    return trueCell;
}

Cell sys_StdOutStream_doWriteBytes(NATIVE_PARAMETERS) {
    const int32_t length = params[2].ival;
    if (length > 0)
        fwrite(nc_scode_bytes(vm, params, length), 1, (size_t)length, stdout);
    return trueCell;
}

Cell sys_StdOutStream_doFlush(NATIVE_PARAMETERS) {
    fflush(stdout);
    return nullCell;
}

Cell sys_Test_doMain(NATIVE_PARAMETERS) {
    const char *filter = string(vm, params[0]);
    if (*filter)
        printf("-- Running svm test: %s\n", filter);
    else
        printf("-- Running all svm tests...\n");
    void *table = (void *)nc_scode_get_const(vm, vm->codeBaseAddr + NC_SCODE_TESTS);
    if (!table || getShort(table, 0) == 0)
        return negOneCell;
    for (int i = 0; i < getShort(table, 0); i++) {
        const char *name = qnameSlot(vm, getShort(table, 2 + 4 * i));
        if (!strstr(name, filter))
            continue;
        printf("-- svm test %s", name);
        const unsigned before = vm->assertSuccesses;
        vm->call(vm, getShort(table, 4 + 4 * i), NULL, 0);
        printf(" [%u verifies]\n", vm->assertSuccesses - before);
    }
    return number(vm->assertFailures);
}
