/* Turns steps into register code.
 *
 * Pushing a variable or a constant emits nothing: the stack here only notes where the value is, and the instruction
 * that pops it reads it from there. At a label, every value is in the register of its own place on the stack. */
#include "decoder.h"

enum operand_kind { IN_REGISTER, IS_CONSTANT, IS_DATA_ADDRESS };

/* A register that it names is a variable, or a place on the stack that is no higher than its own. */
typedef struct operand {
    enum operand_kind kind;
    int32_t value;
} operand;

/* In the list of versions, what is not the index of an instruction. */
enum { UNWANTED = -1, WANTED = -2 };
/* The version of every depth that cannot occur. */
enum { DEAD_END = 0 };

typedef struct lowering {
    decoder *d;
    /* The register of the bottom of the stack. The one before it holds the return address. */
    int bottom;
    int frame_size;
    /* No instruction before this one may be changed, since a jump may lead to just after it. */
    uint32_t barrier;
    /* The last instruction, if it does no more than leave its result in d. */
    nc_scode_instruction *producer;
    int produced_cells;
    bool is_test;
} lowering;

static int depth(const lowering *l) { return (int)l->d->stack.count; }
static int next_register(const lowering *l) { return l->bottom + depth(l); }

static nc_scode_instruction *emit(lowering *l, int operation, int d, int a, int b, int32_t k) {
    l->producer = NULL;
    nc_scode_instruction *added = APPEND(l->d, l->d->code);
    *added = (nc_scode_instruction){(uint16_t)operation, (uint16_t)d, (uint16_t)a, (uint16_t)b, k};
    return added;
}

static void push(lowering *l, enum operand_kind kind, int32_t value) {
    *APPEND(l->d, l->d->stack) = (operand){kind, value};
    if (next_register(l) >= l->frame_size)
        l->frame_size = next_register(l) + 1;
}

static void push_settled(lowering *l, int cells) {
    for (int i = 0; i < cells; i++)
        push(l, IN_REGISTER, next_register(l));
}

static void produce(lowering *l, int operation, int cells, int a, int b, int32_t k) {
    l->producer = emit(l, operation, next_register(l), a, b, k);
    l->produced_cells = cells;
    l->is_test = false;
    push_settled(l, cells);
}

static void copy(lowering *l, int to, operand from) {
    nc_scode_instruction *last = &l->d->code.at[l->d->code.count - 1];
    if (from.kind != IN_REGISTER) {
        emit(l, from.kind == IS_CONSTANT ? NC_OP_constant : NC_OP_data_address, to, 0, 0, from.value);
    } else if (from.value == to) {
        return;
    } else if (l->d->code.count > l->barrier && last->operation == NC_OP_move && last->d == to - 1) {
        last->operation = NC_OP_move_two;
        last->b = (uint16_t)from.value;
    } else {
        emit(l, NC_OP_move, to, from.value, 0, 0);
    }
}

/* Puts the value at a place on the stack into that place's register. */
static void settle(lowering *l, int place) {
    copy(l, l->bottom + place, l->d->stack.at[place]);
    l->d->stack.at[place] = (operand){IN_REGISTER, l->bottom + place};
}

static void settle_from(lowering *l, int place) {
    for (; place < depth(l); place++)
        settle(l, place);
}

/* Returns the register that holds the value. */
static int pop(lowering *l, int cells) {
    if (cells == 0)
        return 0;
    const operand *first = &l->d->stack.at[depth(l) - cells];
    if (first->kind != IN_REGISTER ||
        (cells == 2 && (first[1].kind != IN_REGISTER || first[1].value != first->value + 1)))
        settle_from(l, depth(l) - cells);
    l->d->stack.count -= (uint32_t)cells;
    return first->value;
}

static operand top(const lowering *l) { return l->d->stack.at[depth(l) - 1]; }

static int32_t pop_value(lowering *l) { return l->d->stack.at[--l->d->stack.count].value; }

/* Whether the last instruction made the value that was just popped from a register, for no other use. */
static bool was_just_produced(const lowering *l, int from, int cells) {
    return l->producer && l->producer->d == from && from == next_register(l) && l->produced_cells == cells;
}

static void store_variable(lowering *l, int variable, int cells) {
    for (int place = 0; place < depth(l) - cells; place++) {
        const operand waiting = l->d->stack.at[place];
        if (waiting.kind == IN_REGISTER && waiting.value >= variable && waiting.value < variable + cells)
            settle(l, place);
    }
    if (cells == 1 && top(l).kind != IN_REGISTER) {
        copy(l, variable, top(l));
        pop_value(l);
        return;
    }
    const int from = pop(l, cells);
    if (was_just_produced(l, from, cells))
        l->producer->d = (uint16_t)variable;
    else
        emit(l, cells == 1 ? NC_OP_move : NC_OP_move_wide, variable, from, 0, 0);
    l->producer = NULL;
}

static void duplicate(lowering *l, int cells, int reach) {
    const int first = depth(l) - reach;
    if (reach > cells)
        settle_from(l, first);
    for (int i = 0; i < cells; i++) {
        const operand original = l->d->stack.at[depth(l) - cells];
        push(l, original.kind, original.value);
    }
    if (reach == cells)
        return;
    settle_from(l, first + reach);
    for (int to = l->bottom + first + reach - 1; to >= l->bottom + first + cells; to--)
        emit(l, NC_OP_move, to, to - cells, 0, 0);
    for (int i = 0; i < cells; i++)
        emit(l, NC_OP_move, l->bottom + first + i, l->bottom + first + reach + i, 0, 0);
}

static void compute(lowering *l, const step *s) {
    const operand last = top(l);
    const bool takes_k = s->action == ARITHMETIC && last.kind == IS_CONSTANT;
    const bool takes_small = s->action == COMPARE_INTS && last.kind == IS_CONSTANT && last.value == (int16_t)last.value;
    const int b = takes_k || takes_small ? pop_value(l) : pop(l, (int)s->value);
    const int a = pop(l, s->pops - (int)s->value);
    const int variant = takes_k ? NC_OP_int_add_k - NC_OP_int_add : takes_small ? NC_OP_int_eq_k - NC_OP_int_eq : 0;
    produce(l, s->operation + variant, s->pushes, a, takes_k ? 0 : b, takes_k ? b : 0);
    l->is_test = s->action == COMPARE || s->action == COMPARE_INTS;
}

static int32_t static_offset(lowering *l, const step *s, int64_t offset, int size) {
    if (offset + size > l->d->data_size)
        nc_scode_refuse_code(l->d, s->position, "a static field lies outside the static data");
    return (int32_t)offset;
}

static int size_accessed(int operation) {
    static const uint8_t sizes[] = {1, 2, 4, 8, 4, 2, 1, 2, 4, 8, 4};
    return sizes[(operation - NC_OP_load_8) / (NC_OP_load_16 - NC_OP_load_8)];
}

static void access_field(lowering *l, const step *s) {
    const int value = pop(l, s->pops - 1);
    const bool is_static = top(l).kind == IS_DATA_ADDRESS;
    const int operation = s->operation + (is_static ? NC_OP_load_8_static - NC_OP_load_8 : 0);
    const int object = is_static ? 0 : pop(l, 1);
    const int32_t offset =
        is_static ? static_offset(l, s, pop_value(l) + s->value, size_accessed(s->operation)) : (int32_t)s->value;
    if (s->action == LOAD_FIELD)
        produce(l, operation, s->pushes, object, 0, offset);
    else
        emit(l, operation, value, object, 0, offset);
}

static void access_element(lowering *l, const step *s) {
    const int value = pop(l, s->pops - 2);
    const int index = pop(l, 1);
    const int array = pop(l, 1);
    if (s->action == STORE_ELEMENT)
        emit(l, s->operation, value, array, index, 0);
    else
        produce(l, s->action == LOAD_ELEMENT ? s->operation : NC_OP_element_address, s->pushes, array, index,
                (int32_t)s->value);
}

static uint32_t version_of(const step *s, int at_depth) {
    const bool occurs = at_depth >= s->reached.low && at_depth <= s->reached.high;
    return occurs ? s->first_version + (uint32_t)(at_depth - s->reached.low) : DEAD_END;
}

static void emit_jump(lowering *l, int operation, int d, int a, int b, uint32_t version) {
    if (l->d->versions.at[version] == UNWANTED)
        l->d->versions.at[version] = WANTED;
    *APPEND(l->d, l->d->jumps) = l->d->code.count;
    emit(l, operation, d, a, b, (int32_t)version);
}

static uint32_t target_of(const lowering *l, const step *s) { return version_of(&l->d->steps.at[s->target], depth(l)); }

/* Returns whether it may go on to the next step. */
static bool branch(lowering *l, const step *s) {
    const bool on_true = s->action == JUMP_IF;
    if (top(l).kind == IS_CONSTANT) {
        if ((pop_value(l) != 0) != on_true)
            return true;
        settle_from(l, 0);
        emit_jump(l, NC_OP_jump, 0, 0, 0, target_of(l, s));
        return false;
    }
    nc_scode_instruction test = {.operation = NC_OP_int_ne_k, .a = (uint16_t)pop(l, 1)};
    if (was_just_produced(l, test.a, 1) && l->is_test) {
        test = l->d->code.at[--l->d->code.count];
        l->producer = NULL;
    }
    settle_from(l, 0);
    const int variant = on_true ? NC_OP_if_int_eq - NC_OP_int_eq : NC_OP_unless_int_eq - NC_OP_int_eq;
    emit_jump(l, test.operation + variant, 0, test.a, test.b, target_of(l, s));
    return true;
}

/* The instruction itself copies the first argument, which saves a move for most calls. */
static void call(lowering *l, int operation, int arguments, int results, int32_t k) {
    const int first = depth(l) - arguments;
    settle_from(l, first + 1);
    l->d->stack.count = (uint32_t)first + (arguments > 0);
    const int source = arguments ? pop(l, 1) : next_register(l);
    produce(l, operation, results, next_register(l), source, k);
}

static int32_t virtual_callee(const step *s, int cells) {
    return NC_SCODE_SHAPE(s->pops, 1 << cells) << 16 | (int32_t)s->value;
}

/* Returns whether it may go on to the next step. */
static bool call_virtual(lowering *l, const step *s) {
    const int first = depth(l) - s->pops;
    int sizes[3];
    int count = 0;
    for (int cells = 0; cells <= 2; cells++)
        if (s->results >> cells & 1 && version_of(s + 1, first + cells) != DEAD_END)
            sizes[count++] = cells;
    if (count <= 1) {
        call(l, NC_OP_call_virtual, s->pops, count ? sizes[0] : 0, virtual_callee(s, count ? sizes[0] : 0));
        if (!count)
            emit(l, NC_OP_fail, 0, 0, 0, ERR_BAD_VIRTUAL_CALL);
        return count;
    }
    settle_from(l, 0);
    const int receiver = l->bottom + first;
    /* Each test leads to a call and a jump. Those for the last size come first, and need no test. */
    for (int i = 0; i < count - 1; i++)
        emit(l, NC_OP_if_returns, (int)s->value, receiver, virtual_callee(s, sizes[i]) >> 16, 3 * (count - 1 - i));
    while (count-- > 0) {
        emit(l, NC_OP_call_virtual, receiver, receiver, receiver, virtual_callee(s, sizes[count]));
        emit_jump(l, NC_OP_jump, 0, 0, 0, version_of(s + 1, first + sizes[count]));
    }
    return false;
}

/* Returns whether it may go on to the next step. */
static bool lower_step(lowering *l, const step *s) {
    switch (s->action) {
    case CONSTANT:
        push(l, IS_CONSTANT, (int32_t)s->value);
        break;
    case WIDE_CONSTANT:
        produce(l, NC_OP_wide_constant, 2, (uint16_t)(s->value >> 32), (uint16_t)(s->value >> 48), (int32_t)s->value);
        break;
    case CODE_ADDRESS:
        produce(l, NC_OP_code_address, 1, 0, 0, (int32_t)s->value);
        break;
    case DATA_ADDRESS:
        push(l, IS_DATA_ADDRESS, static_offset(l, s, s->value, 0));
        break;
    case LOAD_PARAMETER:
        for (int i = 0; i < s->pushes; i++)
            push(l, IN_REGISTER, (int32_t)s->value + i);
        break;
    case STORE_PARAMETER:
        store_variable(l, (int)s->value, s->pops);
        break;
    case COMPUTE:
    case ARITHMETIC:
    case COMPARE:
    case COMPARE_INTS:
        compute(l, s);
        break;
    case FIELD_ADDRESS:
        if (top(l).kind == IS_DATA_ADDRESS)
            push(l, IS_DATA_ADDRESS, static_offset(l, s, pop_value(l) + s->value, 0));
        else
            produce(l, NC_OP_field_address, 1, pop(l, 1), 0, (int32_t)s->value);
        break;
    case LOAD_FIELD:
    case STORE_FIELD:
        access_field(l, s);
        break;
    case ELEMENT_ADDRESS:
    case LOAD_ELEMENT:
    case STORE_ELEMENT:
        access_element(l, s);
        break;
    case INIT_ARRAY: {
        const int object_size = pop(l, 1);
        const int length = pop(l, 1);
        emit(l, NC_OP_init_array, pop(l, 1), length, object_size, 0);
        break;
    }
    case POP:
        l->d->stack.count -= s->pops;
        break;
    case DUPLICATE:
        duplicate(l, (int)s->value, s->pops);
        break;
    case ASSERT:
        emit(l, NC_OP_assertion, 0, pop(l, 1), 0, (int32_t)s->value);
        break;
    case CALL:
        call(l, NC_OP_call, s->pops, s->results / 2, (int32_t)s->value);
        if (!s->results)
            emit(l, NC_OP_fail, 0, 0, 0, ERR_BAD_IMAGE_STRUCTURE);
        break;
    case CALL_VIRTUAL:
        return call_virtual(l, s);
    case CALL_NATIVE:
        call(l, s->operation, s->pops, s->pushes, s->pops << 16 | (int32_t)s->value);
        break;
    case RETURN:
        emit(l, s->operation, 0, pop(l, s->pops), l->bottom - 1, 0);
        break;
    case SWITCH: {
        const int index = pop(l, 1);
        settle_from(l, 0);
        emit(l, NC_OP_select, 0, index, 0, (int32_t)s->value);
        break;
    }
    case JUMP:
    case CASE:
        l->d->stack.count -= s->pops;
        settle_from(l, 0);
        emit_jump(l, NC_OP_jump, 0, 0, 0, target_of(l, s));
        break;
    case JUMP_IF:
    case JUMP_UNLESS:
        return branch(l, s);
    case FOREACH: {
        settle_from(l, 0);
        const int counter = next_register(l) - 1;
        emit_jump(l, NC_OP_if_exhausted, counter, counter - 1, 0, target_of(l, s));
        push(l, IN_REGISTER, counter - 2);
        push(l, IN_REGISTER, counter);
        break;
    }
    default:
        break;
    }
    return goes_on(s);
}

static void begin_version(lowering *l, uint32_t version) {
    l->barrier = l->d->code.count;
    l->producer = NULL;
    l->d->versions.at[version] = (int32_t)l->barrier;
}

/* Lowers steps for as long as one goes on to another that has no code yet. */
static void lower_run(lowering *l, const step *s, int at_depth) {
    l->d->stack.count = 0;
    push_settled(l, at_depth);
    begin_version(l, version_of(s, at_depth));
    while (lower_step(l, s)) {
        const uint32_t version = version_of(++s, depth(l));
        if (!s->is_label && (version != DEAD_END || s->action == CASE))
            continue;
        settle_from(l, 0);
        if (version == DEAD_END || l->d->versions.at[version] >= 0) {
            emit_jump(l, NC_OP_jump, 0, 0, 0, version);
            return;
        }
        begin_version(l, version);
    }
}

/* Returns whether there was any. */
static bool lower_wanted(lowering *l) {
    const uint32_t before = l->d->code.count;
    for (const step *s = l->d->steps.at; s != l->d->steps.at + l->d->steps.count; s++)
        for (int at_depth = s->reached.low; at_depth <= s->reached.high; at_depth++)
            if (l->d->versions.at[version_of(s, at_depth)] == WANTED)
                lower_run(l, s, at_depth);
    return l->d->code.count != before;
}

static void number_versions(decoder *d) {
    d->versions.count = 0;
    *APPEND(d, d->versions) = UNWANTED;
    for (step *s = d->steps.at; s != d->steps.at + d->steps.count; s++) {
        s->first_version = d->versions.count;
        for (int at_depth = s->reached.low; at_depth <= s->reached.high; at_depth++)
            *APPEND(d, d->versions) = UNWANTED;
        /* Calls with different results meet here, unless there is only one way to get to each depth. */
        if (s->action == CALL_VIRTUAL && goes_on(s) &&
            (s->reached.low < s->reached.high || s[1].reached.low < s[1].reached.high))
            s[1].is_label = true;
    }
}

void nc_scode_lower(decoder *d) {
    const int link = d->parameters + d->locals;
    /* Even a call without arguments touches the register at the bottom. */
    lowering l = {.d = d, .bottom = link + 1, .frame_size = link + 2};
    const uint32_t head = d->code.count;
    emit(&l, NC_OP_enter, link, 0, nc_scode_method_in(d, d->block)->shape, d->name);
    d->jumps.count = 0;
    number_versions(d);
    lower_run(&l, d->steps.at, 0);
    while (lower_wanted(&l))
        ;
    if (d->versions.at[DEAD_END] == WANTED) {
        begin_version(&l, DEAD_END);
        emit(&l, NC_OP_fail, 0, 0, 0, ERR_BAD_VIRTUAL_CALL);
    }
    for (const uint32_t *jump = d->jumps.at; jump != d->jumps.at + d->jumps.count; jump++)
        d->code.at[*jump].k = d->versions.at[d->code.at[*jump].k] - (int32_t)*jump;
    d->code.at[head].a = (uint16_t)l.frame_size;
}
