"""Writes the image for bootstrap.c. It prints its argument on each of four scans, and pauses between them."""

import sys
from pathlib import Path

from assembler import OPCODES, Image

image = Image()
image.method("main", 2, 0, "LoadI1; Assert 1; LoadParam0; LoadParam1; Call resume; ReturnPop")
image.method("resume", 2, 0, """LoadParam0; LoadI0; LoadRefArray; LoadI0; LoadI5; CallNative 0 42 3; Pop
    LoadDataAddr; LoadDataAddr; Load32BitFieldU1 0; IntInc; DupDown2; Store32BitFieldU1 0
    Switch pause pause pause sleep; LoadI0; Assert 7; LoadI0; ReturnPop
    pause: LoadIntU1 253; ReturnPop; sleep: LoadIntU1 255; ReturnPop""")
image.add("last", bytes([1, 0, *map(OPCODES.index, ["LoadParam0", "Dup", "IntMul", "ReturnPop"])]))
Path(sys.argv[1]).write_bytes(image.assemble())
