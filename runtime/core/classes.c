/* Subtyping, class initialisation, and calls by reflection. */
#include "system.h"

#include <nanocoat/fragment.h>
#include <nanocoat/natives.h>

static bool is_primitive(nc_type_code type) {
    return type >= NC_TYPE_FIRST_PRIMITIVE && type <= NC_TYPE_LAST_PRIMITIVE;
}

static bool is_subclass(nc_type subtype, nc_type supertype) {
#if NC_OPEN
    return nc_lists_supertype(subtype, supertype);
#else
    const nc_class *super = &nc_classes[supertype];
    if (super->flags & NC_CLASS_IS_INTERFACE)
        return nc_interface_marks[super->subtypes + subtype] == super->mark;
    return subtype - supertype <= super->subtypes;
#endif
}

bool nc_is_subtype(nc_type_code subtype, nc_type_code supertype) {
    if (subtype == supertype)
        return true;
    if (subtype / NC_DIMENSION < supertype / NC_DIMENSION)
        return false;
    subtype -= supertype / NC_DIMENSION * NC_DIMENSION;
    return !is_primitive(subtype) &&
           is_subclass(subtype >= NC_DIMENSION ? NC_TYPE_REF_ARRAY : subtype, supertype % NC_DIMENSION);
}

bool nc_is_instance(nc_ref object, nc_type_code type) {
    if (type >= NC_DIMENSION)
        return nc_is_subtype(nc_type_code_of(object), type);
    return is_subclass(object->type, type) || (NC_UNLIKELY(object->type == nc_rom.proxy_type) && nc_rom.proxy_type &&
                                               nc_java_proxy_implements(object, (nc_int)type));
}

static NC_NOINLINE void run_initializer(nc_type type) {
    const volatile nc_type running = type;
    NC_TRY(failed);
    NC_REGION(0);
    nc_initializers[running]();
    NC_END_TRY();
    nc_end_initialization(running, true);
    return;
failed:
    NC_END_TRY();
    nc_end_initialization(running, false);
    nc_java_throw_uninitialized((nc_int)running, NC_CAUGHT());
}

void nc_initialize(nc_type type) {
    const enum nc_claim claim = nc_is_initialized((nc_int)type) ? NC_NOTHING_TO_DO : nc_claim_initialization(type);
    if (claim == NC_CLAIMED)
        run_initializer(type);
    else if (claim == NC_FAILED_BEFORE)
        nc_java_throw_uninitialized((nc_int)type, NC_NULL);
}

NC_NOINLINE void nc_catch_failure(enum nc_failure failure, nc_ref object, nc_int index) {
    NC_TRY(caught);
    NC_REGION(0);
    if (failure == NC_NULL_FAILURE)
        nc_java_throw_null();
    else if (failure == NC_DIVISOR_FAILURE)
        nc_java_throw_division();
    else if (failure == NC_INDEX_FAILURE)
        nc_java_throw_index(index, NC_LENGTH(object));
    else
        nc_monitor_exit(object);
caught:
    NC_END_TRY();
}

nc_ref nc_offer_mirror(nc_int type, nc_ref mirror) {
    nc_slot first = 0;
    return atomic_compare_exchange_strong((_Atomic nc_slot *)&nc_mirrors[type], &first, NC_PACK(mirror))
               ? mirror
               : NC_UNPACK(first);
}

nc_long nc_invoke(nc_int callable, nc_ref references, nc_ref primitives) {
    const nc_callable *method = &NC_IN_PART(callables, callable);
#if NC_OPEN
    if (method->key != 0)
        return method->shape(nc_select(NC_LOAD_REF(references, 0)->type, method->key), references, primitives);
#endif
    const nc_function target =
        method->target ? method->target : nc_dispatch[(ptrdiff_t)method->row + NC_LOAD_REF(references, 0)->type];
    return method->shape(target, references, primitives);
}

nc_long nc_invoke_with_few(nc_int callable, nc_ref a, nc_ref b, nc_ref c, nc_long x, nc_long y) {
    nc_long references[NC_ARGUMENT_WORDS(3)];
    nc_long primitives[NC_ARGUMENT_WORDS(2)];
    NC_ELEMENT(ref, references, 0) = NC_PACK(a);
    NC_ELEMENT(ref, references, 1) = NC_PACK(b);
    NC_ELEMENT(ref, references, 2) = NC_PACK(c);
    NC_ELEMENT(long, primitives, 0) = x;
    NC_ELEMENT(long, primitives, 1) = y;
    return nc_invoke(callable, (nc_ref)references, (nc_ref)primitives);
}
