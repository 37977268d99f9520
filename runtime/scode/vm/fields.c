/* The accessors and names that natives use. */
#include <nanocoat/scode/cells.h>

void *getInline(void *self, int offset) { return (uint8_t *)self + offset; }
void *getConst(SedonaVM *vm, void *self, int offset) {
    return (void *)block2addr(vm->codeBaseAddr, getShort(self, offset));
}
uint8_t getByte(void *self, int offset) { return *(uint8_t *)getInline(self, offset); }
uint16_t getShort(void *self, int offset) { return nc_scode_get_16(getInline(self, offset)); }
int32_t getInt(void *self, int offset) { return (int32_t)nc_scode_get_32(getInline(self, offset)); }
float getFloat(void *self, int offset) { return nc_scode_float(nc_scode_int_cell((uint32_t)getInt(self, offset))); }
int64_t getWide(void *self, int offset) { return (int64_t)nc_scode_get_64(getInline(self, offset)); }
void *getRef(void *self, int offset) { return nc_scode_get_ref(getInline(self, offset)); }

void setByte(void *self, int offset, uint8_t val) { *(uint8_t *)getInline(self, offset) = val; }
void setShort(void *self, int offset, uint16_t val) { nc_scode_put_16(getInline(self, offset), val); }
void setInt(void *self, int offset, int32_t val) { nc_scode_put_32(getInline(self, offset), (uint32_t)val); }
void setFloat(void *self, int offset, float val) { setInt(self, offset, nc_scode_float_cell(val).ival); }
void setWide(void *self, int offset, int64_t val) { nc_scode_put_64(getInline(self, offset), (uint64_t)val); }

void setRef(void *self, int offset, void *val) {
    /* Its caller has no way to learn of a failure. */
    if (nc_scode_put_ref(getInline(self, offset), val)) {
        printf("ERROR: A native stored an address that no reference can reach\n");
        exit(ERR_OUT_OF_WINDOWS);
    }
}

enum { LONGEST_NAME = 127 };

const char *qnameType(SedonaVM *vm, uint16_t block) {
    static char name[2 * LONGEST_NAME + 3];
    void *parts = (void *)block2addr(vm->codeBaseAddr, block);
    snprintf(name, sizeof name, "%.*s::%.*s", LONGEST_NAME, (char *)getConst(vm, parts, 0), LONGEST_NAME,
             (char *)getConst(vm, parts, 2));
    return name;
}

const char *qnameSlot(SedonaVM *vm, uint16_t block) {
    static char name[3 * LONGEST_NAME + 4];
    void *parts = (void *)block2addr(vm->codeBaseAddr, block);
    snprintf(name, sizeof name, "%s.%.*s", qnameType(vm, getShort(parts, 0)), LONGEST_NAME,
             (char *)getConst(vm, parts, 2));
    return name;
}
