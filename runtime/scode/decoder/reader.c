/* Reads a method's opcodes into steps. The method ends where nothing goes on and no jump leads further. */
#include "opcodes.h"

typedef struct reader {
    decoder *d;
    /* Of the opcode at hand, and of the next byte. */
    uint32_t start;
    uint32_t position;
    uint32_t furthest_target;
    uint8_t results;
} reader;

static uint32_t take(reader *r, uint32_t size) {
    r->position += size;
    return (uint32_t)nc_scode_read(r->d, r->position - size, size);
}

static uint32_t take_data(reader *r) { return nc_scode_claim(r->d, take(r, 2), DATA_CONTENT, "a constant"); }

static int64_t take_operand(reader *r, enum operand_format format) {
    decoder *d = r->d;
    switch (format) {
    case U1:
        return take(r, 1);
    case U2:
    case VIRTUAL_METHOD:
        return take(r, 2);
    case U4:
        return take(r, 4);
    case NEAR:
        return (int64_t)r->start + (int8_t)take(r, 1);
    case FAR:
        return (int64_t)r->start + (int16_t)take(r, 2);
    case INT_BLOCK:
        return (int32_t)nc_scode_read(d, take_data(r), 4);
    case WIDE_BLOCK:
        return (int64_t)nc_scode_read(d, take_data(r), 8);
    case STRING_BLOCK:
        return nc_scode_claim_string(d, take(r, 2));
    case DATA_BLOCK:
        return take_data(r);
    case DATA_OR_NULL_BLOCK:
        return nc_scode_read(d, r->position, 2) ? take_data(r) : take(r, 2);
    case TYPE_NUMBER:
        return take_data(r) / d->image.block_size;
    case VTABLE_NUMBER:
        return nc_scode_claim(d, take(r, 2), VTABLE_CONTENT, "a vtable") / d->image.block_size;
    case METHOD_BLOCK:
        return nc_scode_claim(d, take(r, 2), METHOD_CONTENT, "a called method") / d->image.block_size;
    case NAME_BLOCK:
        nc_scode_claim_name(d, (uint32_t)nc_scode_read(d, r->position, 2));
        return take(r, 2);
    case NATIVE_METHOD: {
        const uint32_t kit = take(r, 1);
        return kit << 8 | take(r, 1);
    }
    default:
        return 0;
    }
}

static void add_step(reader *r, step s) {
    if (has_target(&s)) {
        if (s.value < 0 || (uint64_t)s.value >= r->d->image.size)
            nc_scode_refuse_code(r->d, r->start, "a jump leaves the image");
        if (s.value > r->furthest_target)
            r->furthest_target = (uint32_t)s.value;
    }
    s.position = r->start;
    *APPEND(r->d, r->d->steps) = s;
}

static void resolve_variable(reader *r, step *s) {
    const bool is_local = s->action == LOAD_LOCAL || s->action == STORE_LOCAL;
    if (s->value + s->pops + s->pushes > (is_local ? r->d->locals : r->d->parameters))
        nc_scode_refuse_code(r->d, r->start, is_local ? "there is no such local" : "there is no such parameter");
    s->value += is_local ? r->d->parameters : 0;
    s->action = s->pushes ? LOAD_PARAMETER : STORE_PARAMETER;
}

static void read_step(reader *r, const step_pattern *pattern, int64_t operand) {
    decoder *d = r->d;
    step s = {.action = pattern->action,
              .pops = pattern->pops,
              .pushes = pattern->pushes,
              .operation = pattern->operation,
              .value = pattern->value == OPERAND ? operand : pattern->value};
    switch (s.action) {
    case NAME:
        d->name = (uint16_t)s.value;
        break;
    case WIDE_CONSTANT:
        if (pattern->value > 1)
            s.value <<= 32;
        break;
    case CODE_ADDRESS:
        s.action = s.value ? CODE_ADDRESS : CONSTANT;
        break;
    case LOAD_PARAMETER:
    case STORE_PARAMETER:
    case LOAD_LOCAL:
    case STORE_LOCAL:
        resolve_variable(r, &s);
        break;
    case DATA_ADDRESS:
    case FIELD_ADDRESS:
    case LOAD_FIELD:
    case STORE_FIELD:
        if (s.value > INT32_MAX)
            nc_scode_refuse_code(d, r->start, "a field's offset is too large");
        break;
    case CALL:
        s.pops = d->image.bytes[s.value * d->image.block_size];
        s.results = NC_SCODE_ANY_RESULT;
        break;
    case CALL_VIRTUAL:
        s.pops = (uint8_t)take(r, 1);
        s.results = NC_SCODE_ANY_RESULT;
        if (!s.pops)
            nc_scode_refuse_code(d, r->start, "a virtual call has no receiver");
        break;
    case CALL_NATIVE:
        s.pops = (uint8_t)take(r, 1);
        break;
    case RETURN:
        if (r->results != NC_SCODE_ANY_RESULT && r->results != 1 << s.pops)
            nc_scode_refuse_code(d, r->start, "a result differs in size from an earlier one");
        r->results = (uint8_t)(1 << s.pops);
        break;
    default:
        break;
    }
    add_step(r, s);
    for (int64_t i = 0; s.action == SWITCH && i < s.value; i++)
        add_step(r, (step){.action = CASE, .value = take_operand(r, FAR)});
}

static void read_opcode(reader *r) {
    r->start = r->position;
    const uint32_t number = take(r, 1);
    const opcode *code = &nc_scode_opcodes[number];
    if (code->format == INVALID)
        nc_scode_refuse(r->d, ERR_UNKNOWN_OPCODE, "%u is not an opcode, at offset %u in the method of block %u",
                        (unsigned)number, (unsigned)r->start, (unsigned)r->d->block);
    const int64_t operand = take_operand(r, code->format);
    read_step(r, &code->steps[0], operand);
    if (code->steps[1].action != NOTHING)
        read_step(r, &code->steps[1], operand);
}

static void resolve_target(decoder *d, step *jump) {
    uint32_t low = 0;
    for (uint32_t high = d->steps.count - 1; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (d->steps.at[middle].position < jump->value)
            low = middle + 1;
        else
            high = middle;
    }
    if (d->steps.at[low].position != jump->value)
        nc_scode_refuse_code(d, jump->position, "a jump does not lead to an opcode of its method");
    jump->target = low;
    d->steps.at[low].is_label = true;
}

/* For a goto out of a foreach, sedonac leaves the loop's cells on the stack. Here the jump pops them. */
static void unwind_gotos(decoder *d, uint32_t loop) {
    const uint32_t end = d->steps.at[loop].target;
    for (uint32_t i = loop; i < end; i++) {
        step *s = &d->steps.at[i];
        if (s->action == JUMP && (s->target < loop || s->target > end))
            s->pops += d->steps.at[loop].pops;
    }
}

uint16_t nc_scode_read_method(decoder *d, uint16_t block) {
    reader r = {.d = d, .position = block * d->image.block_size, .results = NC_SCODE_ANY_RESULT};
    d->block = block;
    d->name = 0;
    d->parameters = (uint8_t)take(&r, 1);
    d->locals = (uint8_t)take(&r, 1);
    d->steps.count = 0;
    do
        read_opcode(&r);
    while (goes_on(&d->steps.at[d->steps.count - 1]) || r.position <= r.furthest_target);
    for (uint32_t i = 0; i < d->steps.count; i++)
        if (has_target(&d->steps.at[i]))
            resolve_target(d, &d->steps.at[i]);
    for (uint32_t i = 0; i < d->steps.count; i++)
        if (d->steps.at[i].action == FOREACH)
            unwind_gotos(d, i);
    return (uint16_t)NC_SCODE_SHAPE(d->parameters, r.results);
}
