/* The interface between the scode VM, its natives and the code that starts it. The names are those of the Sedona
 * Framework, so that code written for its VM compiles against this one. */
#ifndef NANOCOAT_SEDONA_H
#define NANOCOAT_SEDONA_H

/* Natives count on getting all of these from here. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __unix__
#include <sys/stat.h>
#include <unistd.h>
#define _chdir chdir /* NOLINT(bugprone-reserved-identifier) */
#define USE_STANDARD_MAIN
#endif

#ifdef SEDONA_LOCAL_H
#include <sedona-local.h>
#endif

#if !defined(IS_BIG_ENDIAN) && !defined(IS_LITTLE_ENDIAN)
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define IS_BIG_ENDIAN
#else
#define IS_LITTLE_ENDIAN
#endif
#endif
#ifndef SCODE_BLOCK_SIZE
#define SCODE_BLOCK_SIZE 4
#endif
#ifndef block2addr
#define block2addr(code, block) ((code) + (size_t)(block)*SCODE_BLOCK_SIZE)
#endif
/* The checks and names that this stands for are always there. */
#ifndef SCODE_DEBUG
#define SCODE_DEBUG
#endif
#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#ifndef ISNAN
#define ISNAN(value) isnan(value)
#define ISNANF(value) isnan(value)
#endif

/* The release of Sedona whose images and kits this VM follows. */
#define NC_SEDONA_VERSION "1.2.29"
#ifndef PLAT_BUILD_VERSION
#define PLAT_BUILD_VERSION NC_SEDONA_VERSION
#endif

#define NULLBOOL 2
#define NULLFLOAT 0x7fc00000
#define NULLDOUBLE 0x7ff8000000000000LL

#ifdef __cplusplus
extern "C" {
#endif

/* One place on the stack. A long or a double takes two, and is the eight bytes at the address of the first. */
typedef union {
#if defined(IS_BIG_ENDIAN) && UINTPTR_MAX > UINT32_MAX
    /* A number shares its bits with the low half of a pointer, as scode tests both for zero with one opcode. */
    struct {
        int32_t high_half;
        union {
            int32_t ival;
            float fval;
        };
    };
#else
    int32_t ival;
    float fval;
#endif
    void *aval;
    uintptr_t bits;
} Cell;

extern Cell zeroCell;
extern Cell oneCell;
extern Cell negOneCell;
#define nullCell zeroCell
#define falseCell zeroCell
#define trueCell oneCell

enum {
    VoidTypeId,
    BoolTypeId,
    ByteTypeId,
    ShortTypeId,
    IntTypeId,
    LongTypeId,
    FloatTypeId,
    DoubleTypeId,
    BufTypeId,
};

struct SedonaVM_s;

/* The parameters start with `this`, if there is one. A wide native returns a long, or the bits of a double. */
typedef Cell (*NativeMethod)(struct SedonaVM_s *vm, Cell *params);
typedef int64_t (*NativeMethodWide)(struct SedonaVM_s *vm, Cell *params);

/* Zero it, and then set the image, the stack, the arguments, nativeTable and call. */
typedef struct SedonaVM_s {
    /* The image, aligned to four bytes. It must stay in place while the VM lives. */
    const uint8_t *codeBaseAddr;
    size_t codeSize;
    /* Aligned for a Cell. The size is in bytes. */
    uint8_t *stackBaseAddr;
    size_t stackMaxSize;
    /* The last cell in use, while a native runs. */
    Cell *sp;

    const char **args;
    int32_t argsLen;

    /* May be null. */
    void (*onAssertFailure)(const char *location, uint16_t linenum);
    unsigned assertSuccesses;
    /* Also counts each call from a native into scode that ended in a fault. */
    unsigned assertFailures;

    /* By kit id, then by method id. */
    NativeMethod **nativeTable;
    /* Every call from C into scode goes through this. It is vmCall, or something that ends in it. */
    int (*call)(struct SedonaVM_s *vm, uint16_t method, Cell *args, int argc);

    /* The rest is the VM's own. It has been started if the first is not null. */
    uint8_t *dataBaseAddr;
    Cell *stack_end;
    struct nc_scode_state *state;
} SedonaVM;

/* Checks the image, clears the static data and runs the main method. May be called again, for a restart. */
int vmRun(SedonaVM *vm);
/* Goes on after ERR_YIELD or ERR_HIBERNATE. */
int vmResume(SedonaVM *vm);
/* Returns the method's result if that takes one cell, or else 0. After a fault, it returns the error's code. */
int vmCall(SedonaVM *vm, uint16_t method, Cell *args, int argc);
/* Frees what vmRun allocated. */
void vmRelease(SedonaVM *vm);

/* Defined beside the native table, whose rows carry no length. */
int isNativeIdValid(int kitId, int methodId);

/* Each returns a buffer that its next call overwrites. */
const char *qnameType(SedonaVM *vm, uint16_t block);
const char *qnameSlot(SedonaVM *vm, uint16_t block);

/* Fields, by their offset in bytes. A reference takes four bytes on every host, so only these can read or write one. */
void *getConst(SedonaVM *vm, void *self, int offset);
uint8_t getByte(void *self, int offset);
uint16_t getShort(void *self, int offset);
int32_t getInt(void *self, int offset);
float getFloat(void *self, int offset);
int64_t getWide(void *self, int offset);
void *getRef(void *self, int offset);
void *getInline(void *self, int offset);
void setByte(void *self, int offset, uint8_t val);
void setShort(void *self, int offset, uint16_t val);
void setInt(void *self, int offset, int32_t val);
void setFloat(void *self, int offset, float val);
void setWide(void *self, int offset, int64_t val);
void setRef(void *self, int offset, void *val);

/* The fields of sys::Component, Kit, Type and Slot. */
#define getCompType(vm, self) getConst(vm, self, 2)
#define getKitName(vm, self) getConst(vm, self, 2)
#define getTypeId(vm, self) getByte(self, 0)
#define getTypeName(vm, self) getConst(vm, self, 2)
#define getTypeKit(vm, self) getConst(vm, self, 4)
#define getTypeBase(vm, self) getConst(vm, self, 6)
#define getTypeSizeof(self) getShort(self, 8)
#define getTypeInit(self) getShort(self, 10)
#define getSlotName(vm, self) getConst(vm, self, 2)
#define getSlotType(vm, self) getConst(vm, self, 4)
#define getSlotHandle(vm, self) getShort(self, 6)

#ifdef __cplusplus
}
#endif

#endif
