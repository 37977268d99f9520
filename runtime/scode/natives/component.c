/* sys::Component and sys::Type: slots by reflection. Each native of a component takes it, a slot, and maybe a value. */
#include "native.h"

/* Offsets in sys::Slot. The handle is a property's offset, or an action's index in the vtable. */
enum { SLOT_TYPE = 4, SLOT_HANDLE = 6 };

/* Links call these on every scan, so they do without the accessors of sedona.h, which are calls. */
NC_INLINE int type_of_slot(SedonaVM *vm, const Cell *params) {
    return *block2addr(vm->codeBaseAddr, nc_scode_get_16(nc_scode_object(vm, params[1]) + SLOT_TYPE));
}

NC_INLINE uint16_t handle(const Cell *params) { return nc_scode_get_16((uint8_t *)params[1].aval + SLOT_HANDLE); }
NC_INLINE uint8_t *property(SedonaVM *vm, const Cell *params) {
    return nc_scode_object(vm, params[0]) + handle(params);
}

static NC_COLD NC_NOINLINE Cell mistyped(SedonaVM *vm, const Cell *params, const char *method) {
    void *type = getCompType(vm, nc_scode_object(vm, params[0]));
    printf("ERROR: %s::%s.%s %s\n", (char *)getKitName(vm, getTypeKit(vm, type)), (char *)getTypeName(vm, type),
           (char *)getSlotName(vm, params[1].aval), method);
    return zeroCell;
}

NC_INLINE int64_t get_wide(SedonaVM *vm, const Cell *params, int type, const char *method) {
    return type_of_slot(vm, params) == type ? (int64_t)nc_scode_get_64(property(vm, params))
                                            : mistyped(vm, params, method).ival;
}

Cell sys_Component_getBool(NATIVE_PARAMETERS) {
    return type_of_slot(vm, params) == BoolTypeId ? number(*property(vm, params)) : mistyped(vm, params, "getBool");
}

Cell sys_Component_getInt(NATIVE_PARAMETERS) {
    switch (type_of_slot(vm, params)) {
    case ByteTypeId:
        return number(*property(vm, params));
    case ShortTypeId:
        return number(nc_scode_get_16(property(vm, params)));
    case IntTypeId:
        return number(nc_scode_get_32(property(vm, params)));
    default:
        return mistyped(vm, params, "getInt");
    }
}

Cell sys_Component_getFloat(NATIVE_PARAMETERS) {
    return type_of_slot(vm, params) == FloatTypeId ? number(nc_scode_get_32(property(vm, params)))
                                                   : mistyped(vm, params, "getFloat");
}

int64_t sys_Component_getLong(NATIVE_PARAMETERS) { return get_wide(vm, params, LongTypeId, "getLong"); }
int64_t sys_Component_getDouble(NATIVE_PARAMETERS) { return get_wide(vm, params, DoubleTypeId, "getDouble"); }

Cell sys_Component_getBuf(NATIVE_PARAMETERS) {
    return type_of_slot(vm, params) == BufTypeId ? nc_scode_address_cell(property(vm, params))
                                                 : mistyped(vm, params, "getBuf");
}

/* Each returns whether the property's bits differed from the value's. */
NC_INLINE Cell set_8(uint8_t *place, int32_t value) {
    const bool differs = *place != value;
    *place = (uint8_t)value;
    return number(differs);
}

NC_INLINE Cell set_16(uint8_t *place, int32_t value) {
    const bool differs = nc_scode_get_16(place) != value;
    nc_scode_put_16(place, (uint16_t)value);
    return number(differs);
}

NC_INLINE Cell set_32(uint8_t *place, int32_t value) {
    const bool differs = nc_scode_get_32(place) != (uint32_t)value;
    nc_scode_put_32(place, (uint32_t)value);
    return number(differs);
}

NC_INLINE Cell set_wide(SedonaVM *vm, const Cell *params, int type, const char *method) {
    if (type_of_slot(vm, params) != type)
        return mistyped(vm, params, method);
    uint8_t *place = property(vm, params);
    const bool differs = nc_scode_get_64(place) != nc_scode_wide(params + 2);
    nc_scode_put_64(place, nc_scode_wide(params + 2));
    return number(differs);
}

Cell sys_Component_doSetBool(NATIVE_PARAMETERS) {
    return type_of_slot(vm, params) == BoolTypeId ? set_8(property(vm, params), (uint8_t)params[2].ival)
                                                  : mistyped(vm, params, "setBool");
}

Cell sys_Component_doSetInt(NATIVE_PARAMETERS) {
    switch (type_of_slot(vm, params)) {
    case ByteTypeId:
        return set_8(property(vm, params), params[2].ival);
    case ShortTypeId:
        return set_16(property(vm, params), params[2].ival);
    case IntTypeId:
        return set_32(property(vm, params), params[2].ival);
    default:
        return mistyped(vm, params, "setInt");
    }
}

Cell sys_Component_doSetFloat(NATIVE_PARAMETERS) {
    return type_of_slot(vm, params) == FloatTypeId ? set_32(property(vm, params), params[2].ival)
                                                   : mistyped(vm, params, "setFloat");
}

Cell sys_Component_doSetLong(NATIVE_PARAMETERS) { return set_wide(vm, params, LongTypeId, "setLong"); }
Cell sys_Component_doSetDouble(NATIVE_PARAMETERS) { return set_wide(vm, params, DoubleTypeId, "setDouble"); }

static Cell invoke(SedonaVM *vm, const Cell *params, int type, int argument_cells, const char *method) {
    if (type_of_slot(vm, params) != type)
        return mistyped(vm, params, method);
    void *vtable = getConst(vm, nc_scode_object(vm, params[0]), 0);
    Cell arguments[3] = {params[0]};
    memcpy(arguments + 1, params + 2, (size_t)argument_cells * sizeof(Cell));
    vm->call(vm, getShort(vtable, 2 * handle(params)), arguments, 1 + argument_cells);
    return nullCell;
}

Cell sys_Component_invokeVoid(NATIVE_PARAMETERS) { return invoke(vm, params, VoidTypeId, 0, "invokeVoid"); }
Cell sys_Component_invokeBool(NATIVE_PARAMETERS) { return invoke(vm, params, BoolTypeId, 1, "invokeBool"); }
Cell sys_Component_invokeInt(NATIVE_PARAMETERS) { return invoke(vm, params, IntTypeId, 1, "invokeInt"); }
Cell sys_Component_invokeLong(NATIVE_PARAMETERS) { return invoke(vm, params, LongTypeId, 2, "invokeLong"); }
Cell sys_Component_invokeFloat(NATIVE_PARAMETERS) { return invoke(vm, params, FloatTypeId, 1, "invokeFloat"); }
Cell sys_Component_invokeDouble(NATIVE_PARAMETERS) { return invoke(vm, params, DoubleTypeId, 2, "invokeDouble"); }
Cell sys_Component_invokeBuf(NATIVE_PARAMETERS) { return invoke(vm, params, BufTypeId, 1, "invokeBuf"); }

Cell sys_Type_malloc(NATIVE_PARAMETERS) {
    void *type = nc_scode_object(vm, params[0]);
    void *object = nc_scode_allocate(getTypeSizeof(type));
    Cell self = nc_scode_address_cell(object);
    if (object && nc_scode_completes(vm, getTypeInit(type), &self, 1))
        return nc_scode_address_cell(object);
    free(object);
    return nullCell;
}
