/* The macros of translated scode. Before a unit includes a fragment, it defines NC_SELF as the method's symbol S, and
 * S_0, S_1 and so on for its slots. Slot 0 is the block of the method's name.
 *
 * The registers are a local array, which the C compiler dissolves. `frame` is where the interpreter would have them.
 * Only a native's arguments are put there, but it bounds the depth of calls just as it does in the interpreter. */
#ifndef NANOCOAT_SCODE_FRAGMENT_H
#define NANOCOAT_SCODE_FRAGMENT_H

#include <nanocoat/scode/machine.h>
#include <nanocoat/scode/steps.h>

NC_ALLOW_JAVA_HABITS

#define NC_SCODE_CONTEXT SedonaVM *vm, Cell *frame
#define NC_SCODE_METHOD(...) uint64_t NC_SELF(__VA_ARGS__)
#define NC_SCODE_SLOT(slot) NC_SCODE_SLOT_OF(NC_SELF, slot)
#define NC_SCODE_SLOT_OF(self, slot) NC_SCODE_PASTE(self, slot)
#define NC_SCODE_PASTE(self, slot) self##_##slot

#define NC_SCODE_FAIL(error) nc_scode_fail(vm, error, NC_SCODE_SLOT(0))
#define NC_SCODE_STEP(name, d, a, b, k) nc_scode_check(vm, nc_scode_step_##name(vm, r, d, a, b, k), NC_SCODE_SLOT(0))
#define NC_SCODE_CHECK_STACK(cells)                                                                                    \
    nc_scode_check(vm, (uintptr_t)frame + (cells) * sizeof(Cell) > (uintptr_t)vm->stack_end ? ERR_STACK_OVERFLOW : 0,  \
                   NC_SCODE_SLOT(0))
#define NC_SCODE_ASSERT(cell, line) nc_scode_assert(vm, cell, NC_SCODE_SLOT(0), line)
#define NC_SCODE_ENTRY(object, index) nc_scode_entry(vm, object, index, NC_SCODE_SLOT(0))
#define NC_SCODE_VIRTUAL(object, index, shape, ...)                                                                    \
    ((uint64_t(*)(__VA_ARGS__))nc_scode_callee(vm, NC_SCODE_ENTRY(object, index), shape, NC_SCODE_SLOT(0)))

/* What each 16-bit word of the image's vtables stands for. The last, and any that is no method, fits no call. */
extern const nc_scode_translated_method nc_scode_entries[NC_SCODE_ENTRY_COUNT + 1];

NC_INLINE void nc_scode_check(SedonaVM *vm, int error, uint16_t name) {
    if (NC_UNLIKELY(error))
        nc_scode_fail(vm, error, name);
}

NC_INLINE void nc_scode_assert(SedonaVM *vm, Cell condition, uint16_t name, uint16_t line) {
    if (NC_UNLIKELY(!(uint32_t)condition.bits))
        nc_scode_assertion_failed(vm, name, line);
    else
        vm->assertSuccesses++;
}

NC_INLINE const nc_scode_translated_method *nc_scode_entry(SedonaVM *vm, Cell object, uint32_t index, uint16_t name) {
    nc_scode_check(vm, object.bits ? 0 : ERR_NULL_POINTER, name);
    const uint32_t entry = nc_scode_entry_of((void *)object.bits, index, NC_SCODE_FIRST_ENTRY);
    nc_scode_check(vm, entry <= NC_SCODE_ENTRY_COUNT ? 0 : ERR_BAD_VIRTUAL_CALL, name);
    return &nc_scode_entries[entry];
}

NC_INLINE nc_scode_function nc_scode_callee(SedonaVM *vm, const nc_scode_translated_method *entry, int shape,
                                            uint16_t name) {
    nc_scode_check(vm, NC_SCODE_FITS(entry->shape, shape) ? 0 : ERR_BAD_VIRTUAL_CALL, name);
    return entry->function;
}

NC_INLINE Cell nc_scode_call_native(SedonaVM *vm, int kit, int method, Cell *arguments, int count) {
    vm->sp = arguments + count - 1;
    return vm->nativeTable[kit][method](vm, arguments);
}

NC_INLINE int64_t nc_scode_call_wide_native(SedonaVM *vm, int kit, int method, Cell *arguments, int count) {
    vm->sp = arguments + count - 1;
    return ((NativeMethodWide)(nc_scode_function)vm->nativeTable[kit][method])(vm, arguments);
}

#endif
