"""Assembles small scode images, so that the tests need no Sedona compiler.

Code is a run of opcodes with their operands, split by semicolons or lines. A word that ends in a colon is a label.
"""

import shlex
import struct

RELATIONS = "Eq NotEq Gt GtEq Lt LtEq".split()
INTEGER_MATH = "Mul Div Mod Add Sub Or Xor And Not Neg ShiftL ShiftR".split()
REAL_MATH = "Mul Div Add Sub Neg".split()
NUMBERS = "Int Float Long Double".split()


def each(prefix, suffixes):
    return [f"{prefix}{suffix}" for suffix in suffixes]


def widths(name):
    return each(name, ["U1", "U2", "U4"])


def storage(kind):
    return [*widths(f"Load{kind}Field"), f"Load{kind}Array", *widths(f"Store{kind}Field"), f"Store{kind}Array",
            f"Add{kind}Array"]


OPCODES = [
    "Nop", *each("Load", "IM1 I0 I1 I2 I3 I4 I5 IntU1 IntU2 L0 L1 F0 F1 D0 D1".split()),
    *each("LoadNull", ["", "Bool", "Float", "Double"]),
    *each("Load", [*NUMBERS, "Str", "Buf", "Type", "Slot", "Define"]),
    *each("LoadParam", [*range(4), "", "Wide"]), *each("StoreParam", ["", "Wide"]),
    *each("LoadLocal", [*range(8), "", "Wide"]), *each("StoreLocal", [*range(8), "", "Wide"]),
    *each("Int", [*RELATIONS, *INTEGER_MATH, "Inc", "Dec"]), *each("Long", RELATIONS + INTEGER_MATH),
    *each("Float", RELATIONS + REAL_MATH), *each("Double", RELATIONS + REAL_MATH),
    *each("IntTo", ["Float", "Long", "Double"]), *each("LongTo", ["Int", "Float", "Double"]),
    *each("FloatTo", ["Int", "Long", "Double"]), *each("DoubleTo", ["Int", "Long", "Float"]),
    *"ObjEq ObjNotEq EqZero NotEqZero Pop Pop2 Pop3 Dup Dup2 DupDown2 DupDown3 Dup2Down2 Dup2Down3".split(),
    *"Jump JumpNonZero JumpZero Foreach JumpFar JumpFarNonZero JumpFarZero ForeachFar".split(),
    *each("JumpInt", RELATIONS), *each("JumpFarInt", RELATIONS), "LoadDataAddr",
    *(name for kind in ["8Bit", "16Bit", "32Bit", "64Bit", "Ref"] for name in storage(kind)),
    *each("LoadConst", ["FieldU1", "FieldU2", "Static", "Array"]),
    *widths("LoadInlineField"), *widths("LoadParam0InlineField"), *widths("LoadDataInlineField"),
    *"Call CallVirtual CallNative CallNativeWide CallNativeVoid ReturnVoid ReturnPop ReturnPopWide".split(),
    *"LoadParam0Call InitArray InitVirt InitComp SizeOf Assert Switch MetaSlot".split(),
    "Cast", "LoadArrayLiteral", "LoadSlotId",
]
CONSTANT_FORMATS = {"LoadInt": "i", "LoadLong": "q", "LoadFloat": "f", "LoadDouble": "d"}
BLOCK_SIZE = 4


class Image:
    """A set of named blocks. Each is a list of bytes and of names, which stand for the numbers of their blocks."""

    def __init__(self, big_endian=False, data_size=256):
        self.order = ">" if big_endian else "<"
        self.data_size = data_size
        self.blocks = {}
        self.tests = []
        self.used_opcodes = set()

    def pack(self, layout, *values):
        return struct.pack(self.order + layout, *values)

    def add(self, name, *parts):
        self.blocks[name] = list(parts)
        return name

    def string(self, text):
        return self.add(f"string {text}", text.encode() + b"\0")

    def vtable(self, name, *methods):
        self.add(name, *(method or b"\0\0" for method in methods))

    def qualified_name(self, name):
        owner = self.add("type name", self.string("test"), self.string("Image"))
        return self.add(f"name {name}", owner, self.string(name))

    def operands(self, opcode, words, distance_to):
        if opcode in CONSTANT_FORMATS:
            layout = CONSTANT_FORMATS[opcode]
            value = self.pack(layout, float(words[0]) if layout in "fd" else int(words[0], 0))
            return [self.add(f"constant {value}", value)]
        if opcode == "LoadStr":
            return [self.string(words[0].replace("\\n", "\n"))]
        if opcode == "MetaSlot":
            return [self.qualified_name(words[0])]
        if opcode.startswith(("Jump", "Foreach")):
            return [self.pack("h" if "Far" in opcode else "b", distance_to(words[0]))]
        if opcode == "Switch":
            return [self.pack("H", len(words)), *(self.pack("h", distance_to(word)) for word in words)]
        first = "H" if opcode in ("Assert", "CallVirtual") else {"U2": "H", "U4": "I"}.get(opcode[-2:], "B")
        return [self.pack("B" if index else first, int(word)) if word.isdigit() else word
                for index, word in enumerate(words)]

    def method(self, name, parameters, locals_, code):
        lines = [shlex.split(line) for line in f"MetaSlot {name}; {code}".replace("\n", ";").split(";")]
        labels = {}
        for is_final in False, True:
            parts, position = [bytes([parameters, locals_])], 2
            for words in map(list, lines):
                while words and words[0].endswith(":"):
                    labels[words.pop(0)[:-1]] = position
                if not words:
                    continue
                self.used_opcodes.add(words[0])
                added = [bytes([OPCODES.index(words[0])]),
                         *self.operands(words[0], words[1:], lambda label: labels[label] - position if is_final else 0)]
                parts += added
                position += size_of(added)
        self.add(name, *parts)

    def test(self, name, code, locals_=10):
        self.method(name, 0, locals_, f"{code}; ReturnVoid")
        self.tests.append(name)

    def assemble(self):
        """The method "main" is the entry, and "resume" is optional."""
        if self.tests:
            entries = [part for test in self.tests for part in (self.qualified_name(test), test)]
            self.add("tests", self.pack("H", len(self.tests)), *entries)
        self.numbers, size = {}, 28
        for name, parts in self.blocks.items():
            self.numbers[name] = size // BLOCK_SIZE
            size += -(-size_of(parts) // BLOCK_SIZE) * BLOCK_SIZE
        image = self.pack("I4BII3HBBHH", 0x5ED0BA07, 1, 5, BLOCK_SIZE, 4, size, self.data_size, self.numbers["main"],
                          self.numbers.get("tests", 0), 0, 0, 3, self.numbers.get("resume", 0), 0)
        for parts in self.blocks.values():
            image += b"".join(self.pack("H", self.numbers[part]) if isinstance(part, str) else part for part in parts)
            image += bytes(-len(image) % BLOCK_SIZE)
        return image


def size_of(parts):
    return sum(2 if isinstance(part, str) else len(part) for part in parts)
