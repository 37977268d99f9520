#!/usr/bin/env python3
"""An image that tests every opcode and each fault, and the check of what a VM makes of it.

    suite.py write FILE [big]
    suite.py check COMMAND...      the command runs that image, and takes the name of the tests to run
"""

import hashlib
import math
import operator
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

from assembler import OPCODES, Image

NEVER_IN_IMAGES = {"LoadDefine", "SizeOf", "Cast", "LoadArrayLiteral", "LoadSlotId"}
BITS = {"Int": 32, "Long": 64}
VALUES = {"Int": [0, -1, 7, 33, -40000, -2**31], "Long": [0, -1, 7, 2**40 + 5, -2**63],
          "Float": [0.0, -2.5, 3.0, 2.0**40, math.nan], "Double": [0.0, -2.5, 0.1, 1e300, math.nan]}
RELATIONS = {"Eq": lambda a, b: a == b or (a != a and b != b), "NotEq": lambda a, b: not RELATIONS["Eq"](a, b),
             "Gt": operator.gt, "GtEq": operator.ge, "Lt": operator.lt, "LtEq": operator.le}
# The natives that make and free memory, and compare it.
MALLOC, FREE, COMPARE = "CallNative 0 2 1", "CallNativeVoid 0 3 1", "CallNative 0 16 5"

FAULTS = {"intDivision": ("LoadI1; LoadI0; IntDiv; Pop", "Division by zero"),
          "intRemainder": ("LoadI0; StoreLocal0; LoadI1; LoadLocal0; IntMod; Pop", "Division by zero"),
          "longDivision": ("LoadL1; LoadL0; LongDiv; Pop2", "Division by zero"),
          "longRemainder": ("LoadL1; LoadL0; LongMod; Pop2", "Division by zero"),
          "nullField": ("LoadNull; Load32BitFieldU1 4; Pop", "Null pointer"),
          "nullElement": ("LoadNull; LoadI1; LoadI1; Store8BitArray", "Null pointer"),
          "nullReceiver": ("LoadNull; CallVirtual 0 1; Pop", "Null pointer"),
          "nullForNative": ("LoadNull; LoadNull; CallNative 0 30 2; Pop", "Null pointer"),
          "blankObject": ("LoadDataInlineFieldU1 200; CallVirtual 0 1; Pop", "no such virtual method"),
          "abstractMethod": ("LoadDataAddr; InitVirt narrow; LoadDataAddr; CallVirtual 2 1", "no such virtual method"),
          "recursion": ("Call forever", "Stack overflow"),
          "recursionThroughNative": ("LoadDataAddr; InitVirt widget; LoadDataAddr; Call again", "Stack overflow")}


def fit(kind, value):
    if kind in BITS:
        half = 1 << BITS[kind] - 1
        return (value + half) % (2 * half) - half
    if kind == "Double":
        return float(value)
    return math.copysign(math.inf, value) if abs(value) > 3.5e38 else struct.unpack("f", struct.pack("f", value))[0]


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def expect(kind, value):
    return f"Load{kind} {value}; {kind}Eq; Assert 1;"


def expect_text(text):
    return f"LoadI0; LoadStr '{text}'; LoadI0; LoadInt {len(text) + 1}; {COMPARE}; EqZero; Assert 1;"


def arithmetic(kind):
    is_integer = kind in BITS
    operations = {"Add": operator.add, "Sub": operator.sub, "Mul": operator.mul,
                  "Div": quotient if is_integer else operator.truediv}
    if is_integer:
        operations |= {"Mod": lambda a, b: a - quotient(a, b) * b, "Or": operator.or_, "Xor": operator.xor,
                       "And": operator.and_}
    wide = "Wide" if kind in ("Long", "Double") else ""
    for a in VALUES[kind]:
        yield f"Load{kind} {a}; {kind}Neg; {expect(kind, fit(kind, -a))}"
        for b in VALUES[kind]:
            # An operand may be a constant or a variable, and the two are decoded differently.
            second = random.choice(["", f"StoreLocal{wide} 0; LoadLocal{wide} 0;"])
            operands = f"Load{kind} {a}; Load{kind} {b}; {second}"
            for name, function in operations.items():
                if b != 0 or name not in ("Div", "Mod"):
                    yield f"{operands} {kind}{name}; {expect(kind, fit(kind, function(a, b)))}"
            for name, function in RELATIONS.items():
                yield comparison(kind, name, operands, function(a, b))
        if is_integer:
            yield f"Load{kind} {a}; {kind}Not; {expect(kind, ~a)}"
            for distance in 1, 31, 33, 65, -1:
                used = distance % BITS[kind]
                yield f"Load{kind} {a}; LoadInt {distance}; {kind}ShiftL; {expect(kind, fit(kind, a << used))}"
                yield f"Load{kind} {a}; LoadInt {distance}; {kind}ShiftR; {expect(kind, a >> used)}"
        for to in sorted(VALUES.keys() - {kind}):
            overflows = to in BITS and not is_integer and not abs(a) < 2**(BITS[to] - 1)
            value = -2**(BITS[to] - 1) if overflows else fit(to, int(a) if to in BITS else a)
            yield f"Load{kind} {a}; {kind}To{to}; {expect(to, value)}"


def comparison(kind, name, operands, holds):
    far = random.choice(["", "Far"])
    forms = [(None, holds), (f"{kind}{name}; Jump{far}NonZero", holds), (f"{kind}{name}; Jump{far}Zero", not holds)]
    jump, is_taken = random.choice(forms + [(f"Jump{far}Int{name}", holds)] * 3 * (kind == "Int"))
    if not jump:
        return f"{operands} {kind}{name}; {expect('Int', int(holds))}"
    label = f"l{random.getrandbits(40)}"
    return f"""{operands} {jump} {label}; LoadI0; Jump{far} {label}end; {label}: LoadI1
        {label}end: {expect('Int', int(is_taken))}"""


def shuffles():
    """Random traffic between the stack and the locals, beside a model of both."""
    variables, stack = list(range(10)), []
    code = [f"LoadInt {i}; StoreLocal {i}" for i in variables]
    copies = {"Dup": (1, 1), "Dup2": (2, 2), "DupDown2": (1, 2), "DupDown3": (1, 3), "Dup2Down2": (2, 3),
              "Dup2Down3": (2, 4)}
    for step in range(120):
        choice = random.choice(["load", "number"] if len(stack) < 4 else ["store", "add", "pop", "label", "call"] * (
            1 + len(stack) // 5) + ["load", "copy", "copy"])
        local = random.choice([0, 1, random.randrange(10)])
        suffix = local if local < 8 else f" {local}"
        if choice == "load":
            code.append(f"LoadLocal{suffix}")
            stack.append(variables[local])
        elif choice == "number":
            stack.append(random.randrange(256))
            code.append(f"LoadIntU1 {stack[-1]}")
        elif choice == "store":
            code.append(f"StoreLocal{suffix}")
            variables[local] = stack.pop()
        elif choice in ("add", "call"):
            code.append("IntAdd" if choice == "add" else "Call subtract")
            b, a = stack.pop(), stack.pop()
            stack.append(fit("Int", a + b if choice == "add" else a - b))
        elif choice == "pop":
            count = random.randint(1, 3)
            code.append(["Pop", "Pop2", "Pop3"][count - 1])
            del stack[-count:]
        elif choice == "label":
            code.append(f"LoadLocal0; LoadI1; IntGt; JumpZero next{step}; next{step}: Nop")
        else:
            name, (count, reach) = random.choice(list(copies.items()))
            code.append(name)
            stack[-reach:-reach] = stack[-count:]
    return ";".join(code + [expect("Int", value) for value in reversed(stack)] +
                    [f"LoadLocal {i}; {expect('Int', value)}" for i, value in enumerate(variables)])


def storage():
    yield f"LoadInt 80000; {MALLOC}; StoreLocal0;"
    samples = [("8Bit", 1, "LoadIM1", expect("Int", 255)), ("16Bit", 2, "LoadIM1", expect("Int", 65535)),
               ("32Bit", 4, "LoadInt -77", expect("Int", -77)), ("64Bit", 8, "LoadLong -77", expect("Long", -77)),
               ("Ref", 4, "LoadStr a", "LoadStr a; ObjEq; Assert 1;"),
               ("Ref", 4, "LoadLocal0", "LoadLocal0; ObjEq; Assert 1;"),
               ("Ref", 4, "LoadNull", "EqZero; Assert 1;")]
    for kind, size, value, check in samples:
        for width, offset in ("U1", 24), ("U2", 4000), ("U4", 72000):
            yield f"LoadLocal0; {value}; Store{kind}Field{width} {offset};"
            yield f"LoadLocal0; Load{kind}Field{width} {offset}; {check}"
            yield f"LoadLocal0; LoadInt {offset // size}; Load{kind}Array; {check}"
            yield f"LoadLocal0; LoadInlineField{width} {offset}; Load{kind}FieldU1 0; {check}"
        yield f"LoadLocal0; LoadI5; Add{kind}Array; LoadIM1; {value}; Store{kind}Array;"
        yield f"LoadLocal0; Load{kind}FieldU1 {4 * size}; {check}"
        yield f"LoadDataAddr; {value}; Store{kind}FieldU1 100;"
        for width in "U1", "U2", "U4":
            yield f"LoadDataInlineField{width} 96; Load{kind}FieldU1 4; {check}"
    yield "LoadLocal0; LoadI3; LoadIntU1 10; InitArray; LoadLocal0; LoadI2; LoadRefArray;"
    yield "LoadLocal0; LoadInlineFieldU1 32; ObjNotEq; EqZero; Assert 1;"
    yield "LoadLocal0; Call inlineFields; LoadLocal0; LoadInlineFieldU2 1000; ObjEq; Assert 1;"
    yield f"LoadLocal0; {FREE};"
    yield f"LoadConstStatic table; LoadConstFieldU1 0; {expect_text('first')}"
    yield "LoadBuf table; LoadConstFieldU2 2; EqZero; Assert 1;"
    yield f"LoadBuf table; LoadI2; LoadConstArray; {expect_text('third')}"


def add_core_tests(image):
    image.method("subtract", 2, 0, "LoadParam0; LoadParam1; IntSub; ReturnPop")
    image.method("inlineFields", 1, 0, """LoadParam0InlineFieldU1 100; StoreParam 0; LoadParam0InlineFieldU2 400
        StoreParam 0; LoadParam0InlineFieldU4 500; ReturnPop""")
    image.method("mixed", 6, 0, """LoadParamWide 4; LoadParam3; IntToLong; LongAdd; StoreParamWide 4
        LoadParam 1; LoadParam0Call subtract2; LoadParam2; IntMul; IntToLong; LoadParamWide 4; LongAdd
        ReturnPopWide""")
    image.method("subtract2", 2, 0, "LoadParam1; LoadParam0; Call subtract; ReturnPop")
    image.method("fibonacci", 1, 0, """LoadParam0; LoadI2; JumpIntGtEq more; LoadParam0; ReturnPop
        more: LoadParam0; IntDec; Call fibonacci; LoadParam0; LoadI2; IntSub; Call fibonacci; IntAdd; ReturnPop""")
    image.method("choose", 1, 0, """LoadParam0; Switch zero one zero; LoadIntU2 999; ReturnPop
        one: LoadI4; ReturnPop; zero: LoadI3; ReturnPop""")
    for suffix in "", "Far":
        image.method(f"sum{suffix}", 2, 1, f"""LoadI0; StoreLocal0; LoadParam0; LoadParam1; LoadIM1
            loop: Foreach{suffix} end; Load8BitArray; LoadLocal0; IntAdd; StoreLocal0; Jump loop
            end: Pop3; LoadLocal0; ReturnPop""")
    image.method("goto", 0, 1, """LoadI0; StoreLocal0; again: LoadLocal0; IntInc; StoreLocal0; LoadStr a
        LoadI1; LoadIM1
        loop: Foreach end; Pop2; LoadLocal0; LoadIntU2 9999; JumpIntEq last; Jump again; last: Jump out
        end: Pop3; out: LoadLocal0; ReturnPop""")
    image.method("testLast", 1, 1, """LoadI0; StoreLocal0; Jump test; body: LoadLocal0; IntInc; StoreLocal0
        test: LoadLocal0; LoadParam0; JumpIntLt body; LoadLocal0; ReturnPop""")
    image.add("table", image.string("first"), b"\0\0", image.string("third"))
    for kind in VALUES:
        cases = list(arithmetic(kind))
        for start in range(0, len(cases), 40):
            image.test(f"good{kind}{start}", "".join(cases[start:start + 40]))
    for number in range(25):
        image.test(f"goodShuffle{number}", shuffles())
    image.test("goodStorage", "".join(storage()))
    image.test("goodLiterals", f"""LoadL0; {expect('Long', 0)} LoadL1; {expect('Long', 1)} LoadF0; {expect('Float', 0)}
        LoadF1; {expect('Float', 1)} LoadD0; {expect('Double', 0)} LoadD1; {expect('Double', 1)}
        LoadNullBool; {expect('Int', 2)} LoadNullFloat; {expect('Float', 'nan')} LoadNullDouble
        {expect('Double', 'nan')}
        LoadStr a; NotEqZero; Assert 1""")
    image.test("goodCalls", f"""LoadI5; LoadI2; LoadI3; LoadI4; LoadLong {2**40}; Call mixed
        {expect('Long', 2**40 + 13)}
        LoadIntU1 20; Call fibonacci; {expect('Int', 6765)} LoadI5; Call testLast; {expect('Int', 5)}
        Call goto; {expect('Int', 9999)}
        LoadStr abc; LoadI3; Call sum; {expect('Int', 294)} LoadStr abc; LoadI0; Call sumFar; {expect('Int', 0)}""" +
               "".join(f"LoadInt {case}; Call choose; {expect('Int', result)}"
                       for case, result in [(-1, 999), (0, 3), (1, 4), (2, 3), (3, 999)]))


def add_virtual_tests(image):
    """Method 0 returns nothing, one cell or two, depending on the class, and a call does not say which."""
    image.method("giveNothing", 1, 0, "ReturnVoid")
    image.method("giveInt", 1, 0, "LoadI3; ReturnPop")
    image.method("giveLong", 1, 0, f"LoadLong {2**33}; ReturnPopWide")
    image.vtable("empty", "giveNothing", "giveInt", "giveNothing")
    image.vtable("narrow", "giveInt", "giveNothing", None)
    image.vtable("wide", "giveLong", None)
    image.method("longThenInt", 3, 0, "LoadParamWide 0; LoadParam2; IntToLong; LongSub; ReturnPopWide")
    image.method("intThenLong", 3, 0, "LoadParam0; IntToLong; LoadParamWide 1; LongSub; ReturnPopWide")
    image.method("poll", 1, 1, """LoadI0; StoreLocal0; loop: LoadParam0; CallVirtual 0 1; LoadParam0; CallVirtual 1 1
        LoadLocal0; IntAdd; Dup; StoreLocal0; LoadIntU1 10; JumpIntLt loop; LoadLocal0; ReturnPop""")
    empty, narrow, wide = (f"LoadDataInlineFieldU1 {offset}" for offset in (8, 12, 16))
    image.test("goodVirtual", f"""{empty}; InitVirt empty; {narrow}; InitVirt narrow; {wide}; InitVirt wide
        {wide}; CallVirtual 0 1; {narrow}; CallVirtual 0 1; Call longThenInt; {expect('Long', 2**33 - 3)}
        {narrow}; CallVirtual 0 1; {wide}; CallVirtual 0 1; Call intThenLong; {expect('Long', 3 - 2**33)}
        {empty}; CallVirtual 0 1; {wide}; CallVirtual 0 1; {expect('Long', 2**33)}
        {empty}; Call poll; {expect('Int', 12)}""")


def add_native_tests(image):
    types = "void bool byte short int long float double Buf".split()
    for number, name in enumerate(types):
        image.add(f"type_{name}", bytes([number, 0]), image.string(name))
    image.add("type_Widget", bytes(2), image.string("Widget"), bytes(4), image.pack("H", 64), "initWidget")
    image.method("initWidget", 1, 0, "LoadParam0; InitVirt widget; LoadParam0; InitComp type_Widget; ReturnVoid")
    image.method("setLong", 3, 0, "LoadParam0; LoadParamWide 1; Store64BitFieldU1 20; ReturnVoid")

    def slot(kind, handle):
        return "LoadSlot " + image.add(f"slot_{kind}{handle}", bytes(2), image.string("slot"), f"type_{kind}",
                                       image.pack("H", handle))

    image.method("again", 1, 0, f"LoadParam0; {slot('void', 4)}; CallNativeVoid 0 22 2; ReturnVoid")
    image.vtable("widget", None, None, None, "setLong", "again")
    code = "LoadType type_Widget; CallNative 0 40 1; StoreLocal0;"
    for kind, handle, getter, value in [("bool", 4, 29, 1), ("byte", 5, 30, 200), ("short", 6, 30, 60000),
                                        ("int", 8, 30, -5), ("long", 20, 31, -2**40), ("float", 12, 32, 1.5),
                                        ("double", 28, 33, 0.1)]:
        number = kind.title() if kind in ("long", "float", "double") else "Int"
        is_wide = kind in ("long", "double")
        for has_changed in 1, 0:
            code += f"LoadLocal0; {slot(kind, handle)}; Load{number} {value}; CallNative 0 {getter + 6} {3 + is_wide};"
            code += expect("Int", has_changed)
        code += f"LoadLocal0; {slot(kind, handle)}; CallNative{'Wide' * is_wide} 0 {getter} 2; {expect(number, value)}"
    image.test("goodComponent", f"""{code} LoadLocal0; {slot('long', 3)}; LoadLong 77; CallNativeVoid 0 25 4
        LoadLocal0; Load64BitFieldU1 20; {expect('Long', 77)} LoadLocal0; {FREE}""")
    image.test("goodText", f"""LoadInt -12; CallNative 0 4 1; {expect_text('-12')} LoadIM1; CallNative 0 5 1
        {expect_text('ffffffff')} LoadLong {-2**63}; CallNative 0 6 2; {expect_text(str(-2**63))}
        LoadFloat 1.5; CallNative 0 8 1; {expect_text('1.500000')}
        LoadDouble {-sys.float_info.max}; CallNative 0 9 2; LoadInlineFieldU2 310; {expect_text('.000000')}
        LoadD1; CallNativeWide 0 11 2; {expect('Long', 0x3ff << 52)}""")
    digest = "LoadDataInlineFieldU1 120; LoadI0"
    image.test("goodSha1", "".join(
        f"""LoadStr 'x{text}'; LoadI1; LoadInt {len(text)}; {digest}; CallNativeVoid 2 15 5; {digest}
        LoadBuf {image.add(f'digest{len(text)}', hashlib.sha1(text.encode()).digest())}; LoadI0; LoadIntU1 20
        {COMPARE}; EqZero; Assert 1;""" for text in ["", "abc", "q" * 55, "r" * 56, "s" * 64, "long " * 50]))


def build(big_endian=False):
    random.seed(1)
    image = Image(big_endian)
    image.method("main", 2, 0, "LoadParam0; LoadI0; LoadRefArray; CallNative 0 55 1; Pop; LoadI0; ReturnPop")
    image.method("forever", 0, 0, "Call forever; ReturnVoid")
    add_core_tests(image)
    add_virtual_tests(image)
    add_native_tests(image)
    for name, (code, _) in FAULTS.items():
        image.test(f"fault_{name}_", code)
    image.test("wrong", "LoadI0; Assert 321")
    assert image.used_opcodes == set(OPCODES) - NEVER_IN_IMAGES, set(OPCODES) - image.used_opcodes
    return image


def check(command):
    def run(name, status, *texts):
        result = subprocess.run([*command, name], capture_output=True, text=True, check=False, timeout=120)
        if result.returncode != status or not all(text in result.stdout for text in texts):
            sys.exit(f"{name} should end with {status} and print {texts}, but ended with {result.returncode}:\n"
                     f"{result.stdout}{result.stderr}")
        return result.stdout

    image = build()
    assertion = bytes([OPCODES.index("Assert")])
    expected = {name: str(sum(pair == (assertion, b"\1\0") for pair in zip(image.blocks[name], image.blocks[name][1:])))
                for name in image.tests if name.startswith("good")}
    output = run("good", 0, "All svm tests passed")
    actual = dict(re.findall(r"-- svm test test::Image\.(\w+) \[(\d+) verifies\]", output))
    if actual != expected:
        sys.exit(f"The counts should be {expected}:\n{output}")
    for name, (_, message) in FAULTS.items():
        run(f"fault_{name}_", 1, message, "1 TESTS FAILED")
    run("fault_nullField", 1, "method: test::Image.fault_nullField_")
    run("fault", len(FAULTS))
    run("wrong", 1, "ASSERT FAILURE: test::Image.wrong [Line 321]")


if __name__ == "__main__":
    if sys.argv[1] == "write":
        Path(sys.argv[2]).write_bytes(build(sys.argv[3:] == ["big"]).assemble())
    else:
        check(sys.argv[2:])
