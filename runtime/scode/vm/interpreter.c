/* Runs register code. A call does not use the C stack: the callee keeps the call's address in one of its registers. */
#include <nanocoat/scode/machine.h>
#include <nanocoat/scode/steps.h>

typedef nc_scode_instruction instruction;

/* With a jump of its own after each operation, the processor predicts far better which comes next. */
#if NC_GNU
#define OPERATION(name) do_##name:
#define DISPATCH() goto *operations[at->operation]
#else
#define OPERATION(name) case NC_OP_##name:
#define DISPATCH() goto dispatch
#endif

#define NEXT()                                                                                                         \
    at++;                                                                                                              \
    DISPATCH()
#define JUMP_IF(condition)                                                                                             \
    if (condition) {                                                                                                   \
        at += at->k;                                                                                                   \
        DISPATCH();                                                                                                    \
    }                                                                                                                  \
    NEXT()
#define ENTER(head)                                                                                                    \
    if (NC_UNLIKELY((head)->a > vm->stack_end - r))                                                                    \
        fail(vm, ERR_STACK_OVERFLOW, head);                                                                            \
    r[(head)->d] = nc_scode_address_cell(at);                                                                          \
    at = (head) + 1;                                                                                                   \
    DISPATCH()
#define LEAVE()                                                                                                        \
    at = r[at->b].aval;                                                                                                \
    r -= at->a

static uint16_t name_of_method(const instruction *at) {
    while (at->operation != NC_OP_enter)
        at--;
    return (uint16_t)at->k;
}

static NC_COLD NC_NOINLINE _Noreturn void fail(SedonaVM *vm, int error, const instruction *at) {
    nc_scode_fail(vm, error, name_of_method(at));
}

NC_INLINE const instruction *find_virtual(SedonaVM *vm, const nc_scode_program *program, Cell object, uint16_t index,
                                          const instruction *at) {
    if (NC_UNLIKELY(!object.aval))
        fail(vm, ERR_NULL_POINTER, at);
    const uint32_t entry = nc_scode_entry_of(object.aval, index, program->first_entry);
    return &program->instructions[NC_UNLIKELY(entry >= program->entry_count) ? 0 : program->entries[entry]];
}

NC_INLINE NativeMethod prepare_native(SedonaVM *vm, Cell *r, const instruction *at) {
    r[at->a] = r[at->b];
    vm->sp = r + at->a + (at->k >> 16) - 1;
    return vm->nativeTable[at->k >> 8 & 0xff][at->k & 0xff];
}

Cell nc_scode_interpret(SedonaVM *vm, const nc_scode_program *program, uint32_t head, Cell *frame) {
#if NC_GNU
    static const void *const operations[] = {
#define CONTROL(name) &&do_##name,
#define STEP(name, ...) &&do_##name,
#define TEST(name, condition) &&do_##name, &&do_if_##name, &&do_unless_##name,
#include <nanocoat/scode/operations.def>
#undef CONTROL
#undef STEP
#undef TEST
    };
#endif
    /* The method returns to this. Nothing else runs into a head. */
    static const instruction from_c[] = {{.operation = NC_OP_call}, {.operation = NC_OP_enter}};
    const instruction *at = from_c;
    Cell *r = frame;
    ENTER(&program->instructions[head]);

#if !NC_GNU
dispatch:
    switch ((enum nc_scode_operation)at->operation)
#endif
    {
        OPERATION(enter) { return r[0]; }
        OPERATION(call) {
            const instruction *callee = at + at->k;
            const Cell first = r[at->b];
            r += at->a;
            r[0] = first;
            ENTER(callee);
        }
        OPERATION(call_virtual) {
            const Cell object = r[at->b];
            const instruction *callee = find_virtual(vm, program, object, (uint16_t)at->k, at);
            if (NC_UNLIKELY(!NC_SCODE_FITS(callee->b, at->k >> 16)))
                fail(vm, ERR_BAD_VIRTUAL_CALL, at);
            r += at->a;
            r[0] = object;
            ENTER(callee);
        }
        OPERATION(call_native) {
            const NativeMethod native = prepare_native(vm, r, at);
            r[at->d] = native(vm, r + at->a);
            NEXT();
        }
        OPERATION(call_native_wide) {
            const NativeMethodWide native = (NativeMethodWide)(nc_scode_function)prepare_native(vm, r, at);
            nc_scode_set_wide(r + at->d, (uint64_t)native(vm, r + at->a));
            NEXT();
        }
        OPERATION(missing_native) {
            printf("ERROR: missing native method %d::%d\n", (int)(at->k >> 8 & 0xff), (int)(at->k & 0xff));
            fail(vm, ERR_MISSING_NATIVE, at);
        }
        OPERATION(return_void) {
            LEAVE();
            NEXT();
        }
        OPERATION(return_cell) {
            const Cell result = r[at->a];
            LEAVE();
            r[at->d] = result;
            NEXT();
        }
        OPERATION(return_wide) {
            const uint64_t result = nc_scode_wide(r + at->a);
            LEAVE();
            nc_scode_set_wide(r + at->d, result);
            NEXT();
        }
        OPERATION(jump) {
            at += at->k;
            DISPATCH();
        }
        OPERATION(select) {
            const uint32_t index = (uint32_t)r[at->a].bits;
            if (index < (uint32_t)at->k)
                at += (int32_t)(1 + index) + at[1 + index].k;
            else
                at += 1 + at->k;
            DISPATCH();
        }
        OPERATION(if_returns) { JUMP_IF(find_virtual(vm, program, r[at->a], at->d, at)->b == at->b); }
        OPERATION(if_exhausted) { JUMP_IF(nc_scode_is_exhausted(r, at->d, at->a)); }
        OPERATION(assertion) {
            if (r[at->a].ival)
                vm->assertSuccesses++;
            else
                nc_scode_assertion_failed(vm, name_of_method(at), (uint16_t)at->k);
            NEXT();
        }

#define CONTROL(name)
#define STEP(name, ...)                                                                                                \
    OPERATION(name) {                                                                                                  \
        const int error = nc_scode_step_##name(vm, r, at->d, at->a, at->b, at->k);                                     \
        if (NC_UNLIKELY(error))                                                                                        \
            fail(vm, error, at);                                                                                       \
        NEXT();                                                                                                        \
    }
#define TEST(name, condition)                                                                                          \
    STEP(name, )                                                                                                       \
    OPERATION(if_##name) { JUMP_IF(nc_scode_test_##name(r, at->a, at->b)); }                                           \
    OPERATION(unless_##name) { JUMP_IF(!nc_scode_test_##name(r, at->a, at->b)); }
#include <nanocoat/scode/operations.def>
    }
    NC_UNREACHABLE();
}
