/* What each of scode's opcodes does, as one or two steps. */
#ifndef NANOCOAT_SCODE_OPCODES_H
#define NANOCOAT_SCODE_OPCODES_H

#include "decoder.h"

/* What follows an opcode. */
enum operand_format {
    /* The opcode never occurs in an image. */
    INVALID,
    NONE,
    U1,
    U2,
    U4,
    NEAR,
    FAR,
    /* These are all a block's number. */
    INT_BLOCK,
    WIDE_BLOCK,
    STRING_BLOCK,
    DATA_BLOCK,
    DATA_OR_NULL_BLOCK,
    TYPE_NUMBER,
    VTABLE_NUMBER,
    METHOD_BLOCK,
    NAME_BLOCK,
    /* These end with the number of argument cells. */
    VIRTUAL_METHOD,
    NATIVE_METHOD,
};

/* As a step's value, this stands for the opcode's operand. */
enum { OPERAND = INT32_MIN };

typedef struct step_pattern {
    uint8_t action;
    uint8_t pops;
    uint8_t pushes;
    uint16_t operation;
    /* For a wide constant, its high half, or 1 for the long 1. */
    int32_t value;
} step_pattern;

typedef struct opcode {
    uint8_t format;
    step_pattern steps[2];
} opcode;

extern const opcode nc_scode_opcodes[256];

#endif
