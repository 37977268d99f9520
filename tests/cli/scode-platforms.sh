#!/usr/bin/env bash
# The scode VM on a 32-bit, big-endian machine, and on the Cortex-M3.
source "$(dirname "$0")/../support/scode.sh"

assemble other.scode big <<<'image.method("main", 2, 0, "LoadInt 42; ReturnPop")'
nanocoat build --platform linux-powerpc --scode other.scode --clutter debug -o powerpc
expect_status 42 qemu-ppc powerpc
suite write big.scode big
suite check qemu-ppc powerpc big.scode

# Firmware of its own runs the VM, and has a turn at each yield.
board=$NANOCOAT_BUILD/share/nanocoat/runtime/platforms/mps2-an385
cp "$tests/scode/bootstrap.c" "$board/toolchain.cmake" .
sed 's/^__stack_size = .*/__stack_size = 4K;/' "$board/memory.ld" >memory.ld
sed 's/main.c/bootstrap.c/' "$board/platform.xml" >board.xml
python3 "$tests/scode/scans.py" scans.scode
nanocoat run --platform board.xml --scode scans.scode 2>&1 | diff - "$tests/scode/scans.txt"

# With the board's own firmware, the launcher resumes the VM, and a native may be Java's.
make_jar natives Natives -cp "$NANOCOAT_BUILD/share/java/nanocoat-api.jar" <<'END'
public class Natives {
    @nanocoat.ScodeNative("sys::Sys.longStr")
    static String text(long value) { return "Java says " + value; }
}
END
assemble java.scode <<'END'
image.method("main", 2, 0, "LoadIntU1 253; ReturnPop")
image.method("resume", 2, 0, f"""LoadLong {2**40}; CallNative 0 6 2; {expect_text(f'Java says {2**40}')}
    LoadI0; ReturnPop""")
END
expect_status 0 nanocoat run natives.jar --platform mps2-an385 --scode java.scode
expect_printed "Assert Successes = 1"
