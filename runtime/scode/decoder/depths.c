/* Finds how deep the stack is before each step.
 *
 * The one difficulty is that a virtual call does not say how many cells come back. The vtables give the candidates,
 * and the rest of the method nearly always rules out all but one, as it must not underflow and must return with an
 * empty stack. Where several remain, as they may in f(a.x(), b.y()), the steps in between get a version for each depth,
 * and the call chooses among them at run time. */
#include "decoder.h"

/* Beyond the arguments of several nested calls with the most parameters. */
enum { DEEPEST = 1023 };

static const depths no_depths = {DEEPEST + 1, -1};

static bool is_empty(depths range) { return range.low > range.high; }

static depths within(int low, int high, depths limits) {
    const depths range = {(int16_t)(low > limits.low ? low : limits.low),
                          (int16_t)(high < limits.high ? high : limits.high)};
    return is_empty(range) ? no_depths : range;
}

/* The least and the most that a step adds to the depth, if it goes on to the next. */
static int least_change(const step *s) {
    return (calls_scode(s) ? s->results & 1 ? 0 : s->results & 2 ? 1 : 2 : s->pushes) - s->pops;
}

static int most_change(const step *s) {
    return (calls_scode(s) ? s->results / 4 ? 2 : s->results / 2 : s->pushes) - s->pops;
}

static int change_at_target(const step *s) { return s->action == FOREACH ? 0 : -s->pops; }

static uint8_t virtual_results(decoder *d, const step *call) {
    uint8_t results = 0;
    for (const vtable *table = d->vtables.at; table != d->vtables.at + d->vtables.count; table++) {
        if (call->value >= table->length)
            continue;
        const uint32_t block = (uint32_t)nc_scode_read(d, 2 * (table->start + (uint32_t)call->value), 2);
        if (block && d->image.bytes[(size_t)block * d->image.block_size] == call->pops)
            results |= nc_scode_method_in(d, block)->shape & NC_SCODE_ANY_RESULT;
    }
    return results;
}

static depths viable_before(const decoder *d, const step *s) {
    depths range = {s->pops, (int16_t)(s->action == RETURN ? s->pops : DEEPEST)};
    if (goes_on(s))
        range = is_empty(s[1].viable)
                    ? no_depths
                    : within(s[1].viable.low - most_change(s), s[1].viable.high - least_change(s), range);
    if (has_target(s)) {
        const depths there = d->steps.at[s->target].viable;
        range = within(there.low - change_at_target(s), there.high - change_at_target(s), range);
    }
    return range;
}

/* Returns whether the method makes sense when it starts with an empty stack. */
static bool find_viable(decoder *d) {
    for (uint32_t i = 0; i < d->steps.count; i++)
        d->steps.at[i].viable = (depths){0, DEEPEST};
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = d->steps.count; i-- > 0;) {
            step *s = &d->steps.at[i];
            const depths range = viable_before(d, s);
            has_changed |= range.low != s->viable.low || range.high != s->viable.high;
            s->viable = range;
        }
    }
    return d->steps.at[0].viable.low == 0;
}

static void reach(step *s, int low, int high) {
    const depths more = within(low, high, s->viable);
    if (more.low < s->reached.low)
        s->reached.low = more.low;
    if (more.high > s->reached.high)
        s->reached.high = more.high;
}

/* Each step has one true depth, which the first way to it brings along. So a jump back adds nothing to a step that
 * has been reached, and a wrong guess in a loop cannot pile up. */
static void find_reached(decoder *d) {
    for (uint32_t i = 0; i < d->steps.count; i++)
        d->steps.at[i].reached = no_depths;
    reach(d->steps.at, 0, 0);
    for (uint32_t i = 0; i < d->steps.count;) {
        step *s = &d->steps.at[i++];
        if (is_empty(s->reached))
            continue;
        if (goes_on(s))
            reach(s + 1, s->reached.low + least_change(s), s->reached.high + most_change(s));
        step *target = &d->steps.at[s->target];
        if (has_target(s) && (target > s || is_empty(target->reached))) {
            reach(target, s->reached.low + change_at_target(s), s->reached.high + change_at_target(s));
            if (target < s && !is_empty(target->reached))
                i = s->target;
        }
    }
}

void nc_scode_find_depths(decoder *d) {
    step *const end = d->steps.at + d->steps.count;
    for (step *s = d->steps.at; s != end; s++) {
        if (s->action == CALL_VIRTUAL)
            s->results = virtual_results(d, s);
        else if (s->action == CALL)
            s->results = nc_scode_method_in(d, (uint32_t)s->value)->shape & NC_SCODE_ANY_RESULT;
        if (s->action == CALL && s->results == NC_SCODE_ANY_RESULT)
            s->results = 0;
    }
    if (!find_viable(d)) {
        /* A method that no class implements has only the candidates of unrelated classes. */
        for (step *s = d->steps.at; s != end; s++)
            if (s->action == CALL_VIRTUAL && s->results)
                s->results = NC_SCODE_ANY_RESULT;
        if (!find_viable(d))
            nc_scode_refuse(d, ERR_BAD_IMAGE_STRUCTURE, "the stack does not balance in the method of block %u",
                            (unsigned)d->block);
    }
    find_reached(d);
}
