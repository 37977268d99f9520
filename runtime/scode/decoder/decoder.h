/* The decoder's passes. The survey finds the methods and vtables. Then each method is read into steps, given its stack
 * depths, and lowered to register code. */
#ifndef NANOCOAT_SCODE_DECODER_H
#define NANOCOAT_SCODE_DECODER_H

#include <errorcodes.h>
#include <nanocoat/scode/program.h>

#include <setjmp.h>

/* Scode's 240 opcodes come down to these. Unless noted, `value` is an offset, a register or the constant itself. */
enum action {
    NOTHING,
    /* Of the method. The value is its block. */
    NAME,
    CONSTANT,
    WIDE_CONSTANT,
    CODE_ADDRESS,
    DATA_ADDRESS,
    LOAD_PARAMETER,
    STORE_PARAMETER,
    /* The reader turns these into the two above, numbering the locals after the parameters. */
    LOAD_LOCAL,
    STORE_LOCAL,
    /* For these four, the value is the number of cells in the second operand. */
    COMPUTE,
    ARITHMETIC,
    COMPARE,
    COMPARE_INTS,
    FIELD_ADDRESS,
    /* The value is an element's size. */
    ELEMENT_ADDRESS,
    LOAD_FIELD,
    STORE_FIELD,
    LOAD_ELEMENT,
    STORE_ELEMENT,
    INIT_ARRAY,
    POP,
    /* Copies the top `value` cells to below all that it pops. */
    DUPLICATE,
    ASSERT,
    /* The value is the callee's block. */
    CALL,
    /* The value is the index in the vtable. */
    CALL_VIRTUAL,
    CALL_NATIVE,
    RETURN,
    /* The value is the number of CASE steps that follow. */
    SWITCH,
    /* These have a target. */
    JUMP,
    JUMP_IF,
    JUMP_UNLESS,
    FOREACH,
    CASE,
};

/* Empty if low > high. */
typedef struct depths {
    int16_t low;
    int16_t high;
} depths;

typedef struct step {
    uint8_t action;
    uint8_t pops;
    /* For calls to scode, `results` says this instead, as in a shape. */
    uint8_t pushes;
    uint8_t results;
    uint16_t operation;
    /* Whether more than one way may lead here. */
    bool is_label;
    int64_t value;
    /* Of its opcode, in the image. */
    uint32_t position;
    /* A step's index. */
    uint32_t target;
    /* The depths of the stack before it with which the rest of the method makes sense, and those that may occur. */
    depths viable;
    depths reached;
    /* Where its versions, one for each depth that may occur, begin in the decoder's list. */
    uint32_t first_version;
} step;

typedef struct method {
    uint16_t block;
    uint16_t shape;
    uint32_t head;
} method;

typedef struct vtable {
    /* In 16-bit words, from the image's start. */
    uint32_t start;
    uint32_t length;
} vtable;

#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        uint32_t count;                                                                                                \
        uint32_t capacity;                                                                                             \
    }
/* Makes the list longer by one, and gives the new element. It may move the others. */
#define APPEND(decoder, list)                                                                                          \
    ((list).at = nc_scode_grow(decoder, (list).at, (list).count, &(list).capacity, sizeof *(list).at),                 \
     &(list).at[(list).count++])

/* It owns all memory, so that any pass can give up by a jump. */
typedef struct decoder {
    nc_scode_image image;
    uint32_t data_size;
    jmp_buf refusal;
    int error;
    nc_scode_problem *problem;

    /* What starts in each block. */
    uint8_t *contents;
    /* Sorted by block, once the survey is over. */
    LIST(method) methods;
    LIST(vtable) vtables;
    LIST(nc_scode_instruction) code;

    /* The method at hand. */
    uint16_t block;
    uint16_t name;
    uint8_t parameters;
    uint8_t locals;
    LIST(step) steps;
    LIST(int32_t) versions;
    /* The indexes of the instructions whose k is still a version. */
    LIST(uint32_t) jumps;
    LIST(struct operand) stack;
} decoder;

/* Bits, since an empty vtable or array shares its block with whatever comes next. */
enum content { DATA_CONTENT = 1, METHOD_CONTENT = 2, VTABLE_CONTENT = 4 };

_Noreturn void nc_scode_refuse(decoder *d, int error, const char *format, ...);
/* Refuses the image for what is wrong at a position in the method at hand. */
_Noreturn void nc_scode_refuse_code(decoder *d, uint32_t position, const char *cause);
void *nc_scode_grow(decoder *d, void *elements, uint32_t count, uint32_t *capacity, size_t element_size);
void *nc_scode_zeroed(decoder *d, size_t count, size_t element_size);

/* These refuse the image if what they read is not all inside it. */
uint64_t nc_scode_read(decoder *d, uint32_t position, uint32_t size);
/* Notes what the block holds, and returns its position. `what` is for the refusal. */
uint32_t nc_scode_claim(decoder *d, uint32_t block, enum content content, const char *what);
uint32_t nc_scode_claim_string(decoder *d, uint32_t block);
/* A method's qualified name. */
void nc_scode_claim_name(decoder *d, uint32_t block);

void nc_scode_survey(decoder *d, uint16_t extra_block);
const method *nc_scode_method_in(const decoder *d, uint32_t block);
/* Makes it the method at hand, and claims all that it refers to. Returns its shape. */
uint16_t nc_scode_read_method(decoder *d, uint16_t block);
void nc_scode_find_depths(decoder *d);
/* Appends the method's code. A call's k is left as the callee's block. */
void nc_scode_lower(decoder *d);

static inline bool has_target(const step *s) { return s->action >= JUMP; }
static inline bool calls_scode(const step *s) { return s->action == CALL || s->action == CALL_VIRTUAL; }
static inline bool goes_on(const step *s) {
    return s->action != JUMP && s->action != RETURN && (!calls_scode(s) || s->results);
}

#endif
