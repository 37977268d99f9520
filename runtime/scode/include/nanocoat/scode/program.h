/* Checks an image and decodes it into register code. The VM does so when it loads an image, and the merger when it
 * translates one, so nothing here depends on the machine that it runs on.
 *
 * A method's registers are its parameters, its locals, one for the return address, and then one for each place on
 * scode's operand stack. A callee's registers begin at its caller's arguments. */
#ifndef NANOCOAT_SCODE_PROGRAM_H
#define NANOCOAT_SCODE_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Offsets in an image's header. */
enum {
    NC_SCODE_VERSION = 4,
    NC_SCODE_BLOCK_SIZE = 6,
    NC_SCODE_REF_SIZE = 7,
    NC_SCODE_IMAGE_SIZE = 8,
    NC_SCODE_DATA_SIZE = 12,
    NC_SCODE_MAIN = 16,
    NC_SCODE_TESTS = 18,
    NC_SCODE_KITS = 20,
    NC_SCODE_KIT_COUNT = 22,
    NC_SCODE_RESUME = 24,
    NC_SCODE_HEADER_SIZE = 26,
};

enum nc_scode_operation {
#define CONTROL(name) NC_OP_##name,
#define STEP(name, ...) NC_OP_##name,
#define TEST(name, condition) NC_OP_##name, NC_OP_if_##name, NC_OP_unless_##name,
#include <nanocoat/scode/operations.def>
#undef CONTROL
#undef STEP
#undef TEST
};

typedef struct nc_scode_instruction {
    uint16_t operation;
    uint16_t d;
    uint16_t a;
    uint16_t b;
    int32_t k;
} nc_scode_instruction;

/* What a caller must agree on with its callee. `results` has bit N set if the result may take N cells: all three bits
 * for a method that never returns, and one otherwise. */
#define NC_SCODE_SHAPE(parameters, results) ((parameters) << 3 | (results))
#define NC_SCODE_PARAMETERS(shape) ((shape) >> 3)
#define NC_SCODE_ANY_RESULT 7
#define NC_SCODE_FITS(shape, wanted) (((shape) & (~NC_SCODE_ANY_RESULT | (wanted))) == (wanted))

typedef struct nc_scode_method {
    uint16_t block;
    /* The index of its first instruction. */
    uint32_t head;
} nc_scode_method;

typedef struct nc_scode_program {
    /* The first is a head that no call fits. */
    nc_scode_instruction *instructions;
    uint32_t instruction_count;
    /* In the order of their blocks, which is also that of their heads. */
    nc_scode_method *methods;
    uint32_t method_count;
    /* The head that each 16-bit word of the image stands for as a vtable's entry, or 0, from word first_entry on. */
    uint32_t *entries;
    uint32_t first_entry;
    uint32_t entry_count;
} nc_scode_program;

/* An image, and what the VM that is to run it requires. */
typedef struct nc_scode_image {
    const uint8_t *bytes;
    size_t size;
    bool is_big_endian;
    uint32_t block_size;
} nc_scode_image;

typedef struct nc_scode_problem {
    char text[160];
} nc_scode_problem;

/* Decodes all methods that the image's tables lead to, and the one in `extra_block` unless that is 0. Returns 0, or
 * an error's code, with the cause in `problem` and nothing to free. */
int nc_scode_decode(const nc_scode_image *image, uint16_t extra_block, nc_scode_program *program,
                    nc_scode_problem *problem);
void nc_scode_free_program(nc_scode_program *program);

#ifdef __cplusplus
}
#endif

#endif
