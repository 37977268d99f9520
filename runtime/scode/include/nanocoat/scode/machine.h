/* What the interpreter, translated methods and our natives share of a running VM. */
#ifndef NANOCOAT_SCODE_MACHINE_H
#define NANOCOAT_SCODE_MACHINE_H

#include <nanocoat/scode/cells.h>
#include <nanocoat/scode/program.h>

/* Really takes the VM, the method's frame and one Cell for each parameter, and returns the result's bits. */
typedef void (*nc_scode_function)(void);

typedef struct nc_scode_translated_method {
    uint16_t block;
    uint16_t shape;
    nc_scode_function function;
} nc_scode_translated_method;

/* An image in a ROM, with its methods as C functions. */
typedef struct nc_scode_translation {
    const uint8_t *image;
    size_t size;
    /* In the order of their blocks. */
    const nc_scode_translated_method *methods;
    size_t method_count;
    /* The ids of the natives that they call, as kit << 8 | method. */
    const uint16_t *natives;
    size_t native_count;
    /* Calls a method with the arguments that are at the start of its frame. */
    uint64_t (*call)(SedonaVM *vm, Cell *frame, const nc_scode_translated_method *method);
} nc_scode_translation;

/* The ROM's image, or null. vmRun uses the translation for an image with the same bytes, and interprets any other. */
extern const nc_scode_translation *const nc_scode_rom;

/* Returns 0, or prints why vmRun would refuse the image and returns the error's code. */
int nc_scode_check_image(const SedonaVM *vm);

/* Reports the fault, and makes the innermost vmCall return the error. `name` is the block of the method's name, or 0.
 */
NC_COLD _Noreturn void nc_scode_fail(SedonaVM *vm, int error, uint16_t name);
NC_COLD void nc_scode_assertion_failed(SedonaVM *vm, uint16_t name, uint16_t line);

/* Like vm->call, but says whether the method came to its end. */
bool nc_scode_completes(SedonaVM *vm, uint16_t method, Cell *arguments, int count);

/* Runs the method at `head`, whose arguments are at the start of its frame, and returns the frame's first cell. */
Cell nc_scode_interpret(SedonaVM *vm, const nc_scode_program *program, uint32_t head, Cell *frame);

/* For a native's parameter that must not be null. */
NC_INLINE uint8_t *nc_scode_object(SedonaVM *vm, Cell reference) {
    if (NC_UNLIKELY(!reference.aval))
        nc_scode_fail(vm, ERR_NULL_POINTER, 0);
    return reference.aval;
}

/* For two of a native's parameters. The array may be null if no bytes are wanted. */
NC_INLINE uint8_t *nc_scode_bytes(SedonaVM *vm, const Cell *array_and_offset, int32_t length) {
    return length > 0 ? nc_scode_object(vm, array_and_offset[0]) + array_and_offset[1].ival : NULL;
}

#endif
