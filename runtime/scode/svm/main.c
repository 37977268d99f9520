/* nanocoat-svm: the VM with the natives of the stock kits. */
#include <nanocoat/scode/launcher.h>

/* As in the tables that sedonac writes, all are declared alike, and the VM casts the wide ones back. */
#define NATIVE(kit_id, method_id, kit, type, method, signature) Cell kit##_##type##_##method(SedonaVM *, Cell *);
#include <nanocoat/scode/stock_natives.def>
#undef NATIVE

enum { KITS = 10, METHODS = 64 };

static NativeMethod natives[KITS][METHODS] = {
#define NATIVE(kit_id, method_id, kit, type, method, signature) [kit_id][method_id] = kit##_##type##_##method,
#include <nanocoat/scode/stock_natives.def>
};

NativeMethod *nativeTable[KITS];

int isNativeIdValid(int kitId, int methodId) { return kitId < KITS && methodId < METHODS && natives[kitId][methodId]; }

int main(int argc, char **argv) {
    for (int kit = 0; kit < KITS; kit++)
        nativeTable[kit] = natives[kit];
    return nc_scode_launch(argc, argv);
}
