#include "opcodes.h"

/* clang-format off */
#define DO(action, pops, pushes, value) {action, pops, pushes, 0, value}
#define OP(action, operation, pops, pushes, value) {action, pops, pushes, NC_OP_##operation, value}
#define PUSH(value) DO(CONSTANT, 0, 1, value)
#define THIS DO(LOAD_PARAMETER, 0, 1, 0)
#define PLAIN(...) {NONE, {__VA_ARGS__}}
#define WITH(format, ...) {format, {__VA_ARGS__}}
#define EACH_WIDTH(...) WITH(U1, __VA_ARGS__), WITH(U2, __VA_ARGS__), WITH(U4, __VA_ARGS__)

#define NUMBER(value) PLAIN(PUSH(value))
#define WIDE_NUMBER(value) PLAIN(DO(WIDE_CONSTANT, 0, 2, value))
#define ADDRESS(format) WITH(format, DO(CODE_ADDRESS, 0, 1, OPERAND))
#define LOAD(kind, index) PLAIN(DO(LOAD_##kind, 0, 1, index))
#define STORE(kind, index) PLAIN(DO(STORE_##kind, 1, 0, index))
#define LOAD_ANY(kind) WITH(U1, DO(LOAD_##kind, 0, 1, OPERAND)), WITH(U1, DO(LOAD_##kind, 0, 2, OPERAND))
#define STORE_ANY(kind) WITH(U1, DO(STORE_##kind, 1, 0, OPERAND)), WITH(U1, DO(STORE_##kind, 2, 0, OPERAND))
#define FIRST_EIGHT(ACCESS) ACCESS(LOCAL, 0), ACCESS(LOCAL, 1), ACCESS(LOCAL, 2), ACCESS(LOCAL, 3), \
    ACCESS(LOCAL, 4), ACCESS(LOCAL, 5), ACCESS(LOCAL, 6), ACCESS(LOCAL, 7)

#define INT_OP(name) OP(ARITHMETIC, int_##name, 2, 1, 1)
#define INT_TEST(name) OP(COMPARE_INTS, int_##name, 2, 1, 1)
#define UNARY(operation, from, to) PLAIN(OP(COMPUTE, operation, from, to, 0))
#define BINARY(operation, cells) PLAIN(OP(COMPUTE, operation, 2 * (cells), cells, cells))
#define TEST(operation, cells) PLAIN(OP(COMPARE, operation, 2 * (cells), 1, cells))
#define TESTS(type, cells) TEST(type##_eq, cells), TEST(type##_ne, cells), TEST(type##_gt, cells), \
    TEST(type##_ge, cells), TEST(type##_lt, cells), TEST(type##_le, cells)
#define REAL(type, cells) TESTS(type, cells), BINARY(type##_mul, cells), BINARY(type##_div, cells), \
    BINARY(type##_add, cells), BINARY(type##_sub, cells), UNARY(type##_neg, cells, cells)
#define DUP(cells, reach) PLAIN(DO(DUPLICATE, reach, (reach) + (cells), cells))

#define IF DO(JUMP_IF, 1, 0, OPERAND)
#define JUMPS(reach) WITH(reach, DO(JUMP, 0, 0, OPERAND)), WITH(reach, IF), \
    WITH(reach, DO(JUMP_UNLESS, 1, 0, OPERAND)), WITH(reach, DO(FOREACH, 3, 5, OPERAND))
#define INT_JUMPS(reach) WITH(reach, INT_TEST(eq), IF), WITH(reach, INT_TEST(ne), IF), WITH(reach, INT_TEST(gt), IF), \
    WITH(reach, INT_TEST(ge), IF), WITH(reach, INT_TEST(lt), IF), WITH(reach, INT_TEST(le), IF)

#define STORAGE(kind, size, cells) \
    EACH_WIDTH(OP(LOAD_FIELD, load_##kind, 1, cells, OPERAND)), \
    PLAIN(OP(LOAD_ELEMENT, load_##kind##_element, 2, cells, 0)), \
    EACH_WIDTH(OP(STORE_FIELD, store_##kind, 1 + (cells), 0, OPERAND)), \
    PLAIN(OP(STORE_ELEMENT, store_##kind##_element, 2 + (cells), 0, 0)), \
    PLAIN(DO(ELEMENT_ADDRESS, 2, 1, size))
#define CONST_FIELD OP(LOAD_FIELD, load_const, 1, 1, OPERAND)
#define INLINE_FIELD DO(FIELD_ADDRESS, 1, 1, OPERAND)
#define DIRECT_CALL DO(CALL, 0, 0, OPERAND)
#define NATIVE(operation, cells) WITH(NATIVE_METHOD, OP(CALL_NATIVE, operation, 0, cells, OPERAND))

/* Each run is numbered, and the comments give Sedona's names for its first and last opcodes. */
const opcode nc_scode_opcodes[256] = {
    /* Nop, LoadIM1 to LoadIntU2 */
    [0] = PLAIN(DO(NOTHING, 0, 0, 0)), NUMBER(-1), NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3), NUMBER(4), NUMBER(5),
    WITH(U1, PUSH(OPERAND)), WITH(U2, PUSH(OPERAND)),
    /* LoadL0 to LoadD1 */
    [10] = WIDE_NUMBER(0), WIDE_NUMBER(1), NUMBER(0), NUMBER(0x3f800000), WIDE_NUMBER(0), WIDE_NUMBER(0x3ff00000),
    /* LoadNull to LoadNullDouble */
    [16] = NUMBER(0), NUMBER(2), NUMBER(0x7fc00000), WIDE_NUMBER(0x7ff80000),
    /* LoadInt to LoadSlot */
    [20] = WITH(INT_BLOCK, PUSH(OPERAND)), WITH(INT_BLOCK, PUSH(OPERAND)),
    WITH(WIDE_BLOCK, DO(WIDE_CONSTANT, 0, 2, OPERAND)), WITH(WIDE_BLOCK, DO(WIDE_CONSTANT, 0, 2, OPERAND)),
    ADDRESS(STRING_BLOCK), ADDRESS(DATA_BLOCK), ADDRESS(DATA_BLOCK), ADDRESS(DATA_BLOCK),
    /* LoadParam0 to StoreParamWide */
    [29] = LOAD(PARAMETER, 0), LOAD(PARAMETER, 1), LOAD(PARAMETER, 2), LOAD(PARAMETER, 3), LOAD_ANY(PARAMETER),
    STORE_ANY(PARAMETER),
    /* LoadLocal0 to StoreLocalWide */
    [37] = FIRST_EIGHT(LOAD), LOAD_ANY(LOCAL), FIRST_EIGHT(STORE), STORE_ANY(LOCAL),
    /* IntEq to IntDec */
    [57] = PLAIN(INT_TEST(eq)), PLAIN(INT_TEST(ne)), PLAIN(INT_TEST(gt)), PLAIN(INT_TEST(ge)), PLAIN(INT_TEST(lt)),
    PLAIN(INT_TEST(le)), PLAIN(INT_OP(mul)), PLAIN(INT_OP(div)), PLAIN(INT_OP(mod)), PLAIN(INT_OP(add)),
    PLAIN(INT_OP(sub)), PLAIN(INT_OP(or)), PLAIN(INT_OP(xor)), PLAIN(INT_OP(and)), PLAIN(PUSH(-1), INT_OP(xor)),
    PLAIN(PUSH(-1), INT_OP(mul)), PLAIN(INT_OP(shl)), PLAIN(INT_OP(shr)), PLAIN(PUSH(1), INT_OP(add)),
    PLAIN(PUSH(1), INT_OP(sub)),
    /* LongEq to LongShiftR */
    [77] = TESTS(long, 2), BINARY(long_mul, 2), BINARY(long_div, 2), BINARY(long_mod, 2), BINARY(long_add, 2),
    BINARY(long_sub, 2), BINARY(long_or, 2), BINARY(long_xor, 2), BINARY(long_and, 2), UNARY(long_not, 2, 2),
    UNARY(long_neg, 2, 2), PLAIN(OP(COMPUTE, long_shl, 3, 2, 1)), PLAIN(OP(COMPUTE, long_shr, 3, 2, 1)),
    /* FloatEq to DoubleNeg */
    [95] = REAL(float, 1), REAL(double, 2),
    /* IntToFloat to DoubleToFloat */
    [117] = UNARY(int_to_float, 1, 1), UNARY(int_to_long, 1, 2), UNARY(int_to_double, 1, 2),
    UNARY(long_to_int, 2, 1), UNARY(long_to_float, 2, 1), UNARY(long_to_double, 2, 2),
    UNARY(float_to_int, 1, 1), UNARY(float_to_long, 1, 2), UNARY(float_to_double, 1, 2),
    UNARY(double_to_int, 2, 1), UNARY(double_to_long, 2, 2), UNARY(double_to_float, 2, 1),
    /* ObjEq to NotEqZero */
    [129] = TEST(ref_eq, 1), TEST(ref_ne, 1), PLAIN(PUSH(0), INT_TEST(eq)), PLAIN(PUSH(0), INT_TEST(ne)),
    /* Pop to Dup2Down3 */
    [133] = PLAIN(DO(POP, 1, 0, 0)), PLAIN(DO(POP, 2, 0, 0)), PLAIN(DO(POP, 3, 0, 0)),
    DUP(1, 1), DUP(2, 2), DUP(1, 2), DUP(1, 3), DUP(2, 3), DUP(2, 4),
    /* Jump to JumpFarIntLtEq */
    [142] = JUMPS(NEAR), JUMPS(FAR), INT_JUMPS(NEAR), INT_JUMPS(FAR),
    /* LoadDataAddr, Load8BitFieldU1 to AddRefArray */
    [162] = PLAIN(DO(DATA_ADDRESS, 0, 1, 0)),
    STORAGE(8, 1, 1), STORAGE(16, 2, 1), STORAGE(32, 4, 1), STORAGE(64, 8, 2), STORAGE(ref, 4, 1),
    /* LoadConstFieldU1 to LoadConstArray */
    [208] = WITH(U1, CONST_FIELD), WITH(U2, CONST_FIELD), ADDRESS(DATA_OR_NULL_BLOCK),
    PLAIN(OP(LOAD_ELEMENT, load_const_element, 2, 1, 0)),
    /* LoadInlineFieldU1 to LoadDataInlineFieldU4 */
    [212] = EACH_WIDTH(INLINE_FIELD), EACH_WIDTH(THIS, INLINE_FIELD), EACH_WIDTH(DO(DATA_ADDRESS, 0, 1, OPERAND)),
    /* Call to LoadParam0Call */
    [221] = WITH(METHOD_BLOCK, DIRECT_CALL), WITH(VIRTUAL_METHOD, DO(CALL_VIRTUAL, 0, 0, OPERAND)),
    NATIVE(call_native, 1), NATIVE(call_native_wide, 2), NATIVE(call_native, 0),
    PLAIN(OP(RETURN, return_void, 0, 0, 0)), PLAIN(OP(RETURN, return_cell, 1, 0, 0)),
    PLAIN(OP(RETURN, return_wide, 2, 0, 0)), WITH(METHOD_BLOCK, THIS, DIRECT_CALL),
    /* InitArray to InitComp */
    [230] = PLAIN(DO(INIT_ARRAY, 3, 0, 0)), WITH(VTABLE_NUMBER, PUSH(OPERAND), OP(STORE_FIELD, store_16, 2, 0, 0)),
    WITH(TYPE_NUMBER, PUSH(OPERAND), OP(STORE_FIELD, store_16, 2, 0, 2)),
    /* Assert to MetaSlot */
    [234] = WITH(U2, DO(ASSERT, 1, 0, OPERAND)), WITH(U2, DO(SWITCH, 1, 0, OPERAND)),
    WITH(NAME_BLOCK, DO(NAME, 0, 0, OPERAND)),
};
