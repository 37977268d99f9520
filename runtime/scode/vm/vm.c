/* Loads an image, and enters its methods from C. */
#include <nanocoat/scode/machine.h>

/* A program, and those that were decoded later for methods that no table of the image leads to. */
typedef struct loaded_program {
    nc_scode_program program;
    struct loaded_program *next;
} loaded_program;

/* Each vmCall takes far more of the C stack than of the VM's, so their depth has a limit of its own. */
enum { DEEPEST_NESTING = 128 };

/* One vmCall that is under way. */
typedef struct activation {
    nc_jump_buffer on_fault;
    struct activation *outer;
    int depth;
} activation;

typedef struct nc_scode_state {
    const nc_scode_translation *translation;
    loaded_program *programs;
    activation *innermost;
    /* That of the latest fault. */
    int error;
    unsigned faults;
    /* The main method's Str[]. */
    uint8_t *arguments;
    int32_t argument_capacity;
} nc_scode_state;

Cell zeroCell = {.bits = 0};
Cell oneCell = {.bits = 1};
Cell negOneCell = {.bits = UINT32_MAX};

#ifndef NC_SCODE_HAS_IMAGE
const nc_scode_translation *const nc_scode_rom = NULL;
#endif

static const char *fault_text(int error) {
    switch (error) {
    case ERR_NULL_POINTER:
        return "Null pointer exception";
    case ERR_STACK_OVERFLOW:
        return "Stack overflow exception";
    case ERR_DIVISION_BY_ZERO:
        return "Division by zero";
    case ERR_INVALID_METHOD_PARAMS:
        return "A native called a method with the wrong number of arguments";
    case ERR_BAD_VIRTUAL_CALL:
        return "The object has no such virtual method";
    case ERR_OUT_OF_WINDOWS:
        return "The objects are spread over more memory than a reference can reach";
    case ERR_MISSING_NATIVE:
        return "Cannot call a native method";
    case ERR_NATIVE_EXCEPTION:
        return "A native method threw an exception";
    default:
        return "Cannot run the method";
    }
}

void nc_scode_fail(SedonaVM *vm, int error, uint16_t name) {
    printf("ERROR: %s\n", fault_text(error));
    if (name)
        printf("  method: %s\n", qnameSlot(vm, name));
    vm->state->error = error;
    NC_LONG_JUMP(vm->state->innermost->on_fault);
}

void nc_scode_assertion_failed(SedonaVM *vm, uint16_t name, uint16_t line) {
    vm->assertFailures++;
    if (vm->onAssertFailure)
        vm->onAssertFailure(name ? qnameSlot(vm, name) : "unknown", line);
}

/* An image may call natives that the platform lacks, as long as it does not get there. */
static void mark_missing_natives(nc_scode_program *program) {
    for (uint32_t i = 0; i < program->instruction_count; i++) {
        nc_scode_instruction *call = &program->instructions[i];
        if ((call->operation == NC_OP_call_native || call->operation == NC_OP_call_native_wide) &&
            !isNativeIdValid(call->k >> 8 & 0xff, call->k & 0xff))
            call->operation = NC_OP_missing_native;
    }
}

static int decode(const SedonaVM *vm, uint16_t extra_block, nc_scode_program *program) {
#ifdef IS_BIG_ENDIAN
    const nc_scode_image image = {vm->codeBaseAddr, vm->codeSize, true, SCODE_BLOCK_SIZE};
#else
    const nc_scode_image image = {vm->codeBaseAddr, vm->codeSize, false, SCODE_BLOCK_SIZE};
#endif
    nc_scode_problem problem;
    const int error = nc_scode_decode(&image, extra_block, program, &problem);
    if (error)
        printf("ERROR: Cannot load the image: %s\n", problem.text);
    return error;
}

int nc_scode_check_image(const SedonaVM *vm) {
    nc_scode_program program;
    const int error = decode(vm, 0, &program);
    nc_scode_free_program(&program);
    return error;
}

static int load_program(SedonaVM *vm, uint16_t extra_block) {
    loaded_program *loaded = malloc(sizeof *loaded);
    const int error = loaded ? decode(vm, extra_block, &loaded->program) : ERR_MALLOC_IMAGE;
    if (error) {
        free(loaded);
        return error;
    }
    mark_missing_natives(&loaded->program);
    loaded->next = vm->state->programs;
    vm->state->programs = loaded;
    return 0;
}

static bool fits(const nc_scode_translation *translation, const SedonaVM *vm) {
    if (!translation || translation->size != vm->codeSize ||
        memcmp(translation->image, vm->codeBaseAddr, vm->codeSize) != 0)
        return false;
    for (size_t i = 0; i < translation->native_count; i++)
        if (!isNativeIdValid(translation->natives[i] >> 8, translation->natives[i] & 0xff))
            return false;
    return true;
}

/* For both kinds of method, which start with their block. */
static int compare_blocks(const void *a, const void *b) { return *(const uint16_t *)a - *(const uint16_t *)b; }

static Cell *push_arguments(SedonaVM *vm, int shape, const Cell *arguments, int count) {
    if (count != NC_SCODE_PARAMETERS(shape))
        nc_scode_fail(vm, ERR_INVALID_METHOD_PARAMS, 0);
    if (count >= vm->stack_end - vm->sp || vm->state->innermost->depth > DEEPEST_NESTING)
        nc_scode_fail(vm, ERR_STACK_OVERFLOW, 0);
    if (count > 0)
        memmove(vm->sp + 1, arguments, (size_t)count * sizeof(Cell));
    return vm->sp + 1;
}

static int result_of(int shape, uint64_t bits) { return shape & 1 << 1 ? (int32_t)bits : 0; }

static NC_NOINLINE int run_method(SedonaVM *vm, uint16_t block, const Cell *arguments, int count) {
    const nc_scode_translation *rom = vm->state->translation;
    const nc_scode_translated_method *translated =
        rom ? bsearch(&block, rom->methods, rom->method_count, sizeof *translated, compare_blocks) : NULL;
    if (translated)
        return result_of(translated->shape,
                         rom->call(vm, push_arguments(vm, translated->shape, arguments, count), translated));
    for (const loaded_program *loaded = vm->state->programs; loaded; loaded = loaded->next) {
        const nc_scode_program *program = &loaded->program;
        const nc_scode_method *method =
            bsearch(&block, program->methods, program->method_count, sizeof *method, compare_blocks);
        if (!method)
            continue;
        const int shape = program->instructions[method->head].b;
        return result_of(
            shape, nc_scode_interpret(vm, program, method->head, push_arguments(vm, shape, arguments, count)).bits);
    }
    const int error = block ? load_program(vm, block) : ERR_BAD_VIRTUAL_CALL;
    if (error)
        nc_scode_fail(vm, error, 0);
    return run_method(vm, block, arguments, count);
}

static int run_or_catch(SedonaVM *vm, activation *call, uint16_t block, const Cell *arguments, int count) {
    if (!NC_SET_JUMP(call->on_fault))
        return run_method(vm, block, arguments, count);
    vm->state->faults++;
    /* Natives do not look at the result, so a test that died would otherwise pass. */
    vm->assertFailures += call->outer != NULL;
    return vm->state->error;
}

int vmCall(SedonaVM *vm, uint16_t method, Cell *args, int argc) {
    Cell *const sp = vm->sp;
    activation call = {.outer = vm->state->innermost};
    call.depth = call.outer ? call.outer->depth + 1 : 0;
    vm->state->innermost = &call;
    const int result = run_or_catch(vm, &call, method, args, argc);
    vm->state->innermost = call.outer;
    vm->sp = sp;
    return result;
}

bool nc_scode_completes(SedonaVM *vm, uint16_t method, Cell *arguments, int count) {
    const unsigned faults = vm->state->faults;
    vm->call(vm, method, arguments, count);
    return vm->state->faults == faults;
}

static int pack_arguments(SedonaVM *vm) {
    nc_scode_state *state = vm->state;
    if (vm->argsLen >= state->argument_capacity) {
        free(state->arguments);
        state->arguments = nc_scode_allocate(4 * ((size_t)vm->argsLen + 1));
        state->argument_capacity = state->arguments ? vm->argsLen + 1 : 0;
    }
    int error = state->arguments ? 0 : ERR_MALLOC_STATIC_DATA;
    for (int32_t i = 0; i < vm->argsLen && !error; i++)
        error = nc_scode_put_ref(state->arguments + (ptrdiff_t)4 * i, vm->args[i]);
    return error;
}

static int enter(SedonaVM *vm, int header_field) {
    const int error = pack_arguments(vm);
    if (error)
        return error;
    vm->sp = (Cell *)vm->stackBaseAddr;
    const size_t stack_cells = vm->stackMaxSize / sizeof(Cell);
    vm->stack_end = vm->sp + stack_cells;
    Cell arguments[] = {nc_scode_address_cell(vm->state->arguments), nc_scode_int_cell((uint32_t)vm->argsLen)};
    return vm->call(vm, nc_scode_get_16(vm->codeBaseAddr + header_field), arguments, 2);
}

static void release_state(SedonaVM *vm) {
    while (vm->state->programs) {
        loaded_program *loaded = vm->state->programs;
        vm->state->programs = loaded->next;
        nc_scode_free_program(&loaded->program);
        free(loaded);
    }
    free(vm->state->arguments);
    free(vm->state);
    vm->state = NULL;
}

void vmRelease(SedonaVM *vm) {
    if (!vm->dataBaseAddr)
        return;
    release_state(vm);
    free(vm->dataBaseAddr);
    vm->dataBaseAddr = NULL;
}

int vmRun(SedonaVM *vm) {
    vmRelease(vm);
    vm->assertSuccesses = 0;
    vm->assertFailures = 0;
    vm->state = calloc(1, sizeof *vm->state);
    if (!vm->state)
        return ERR_MALLOC_STATIC_DATA;
    vm->state->translation = fits(nc_scode_rom, vm) ? nc_scode_rom : NULL;
    const int error = vm->state->translation ? 0 : load_program(vm, 0);
    if (!error)
        vm->dataBaseAddr = nc_scode_allocate(nc_scode_get_32(vm->codeBaseAddr + NC_SCODE_DATA_SIZE));
    if (vm->dataBaseAddr)
        return enter(vm, NC_SCODE_MAIN);
    release_state(vm);
    return error ? error : ERR_MALLOC_STATIC_DATA;
}

int vmResume(SedonaVM *vm) { return enter(vm, NC_SCODE_RESUME); }
