"""Writes an image that does what kit/Checksum.sedona does, for a machine without Sedona's compiler."""

import sys
from pathlib import Path

from assembler import Image

image = Image()
image.method("main", 2, 0, """
    LoadParam0; LoadParam1; LoadIM1
    next: Foreach end; LoadRefArray; CallNativeWide 100 0 1; CallNative 100 1 2
    LoadI0; LoadIntU1 16; CallNative 0 42 3; Pop; LoadIntU1 10; CallNative 0 41 1; Pop
    Jump next
    end: Pop3; LoadI0; ReturnPop""")
Path(sys.argv[1]).write_bytes(image.assemble())
