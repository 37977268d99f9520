"""Runs nanocoat-svm on small images: its command line, damaged images, and the natives that use the system."""

import os
import pty
import random
import resource
import signal
import socket
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

import suite
from assembler import OPCODES, Image
from suite import expect, expect_text

PRINT_ARGUMENTS = """LoadParam0; LoadParam1; LoadIM1; loop: Foreach end; LoadRefArray; LoadI0; LoadI3
    CallNative 0 42 3; Pop; Jump loop; end: Pop3;"""


def program(code, **methods):
    image = Image(data_size=2000)
    image.method("main", 2, 4, code)
    for name, body in methods.items():
        image.method(name, 2, 0, body)
    return image


class VmTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)

    def svm(self, arguments, status, text="", **options):
        result = subprocess.run(["nanocoat-svm", *arguments], capture_output=True, errors="replace", check=False,
                                **options)
        self.assertEqual(result.returncode, status, result.stdout)
        self.assertIn(text, result.stdout)
        return result.stdout

    def run_image(self, image, status=0, text="", **options):
        Path("a.scode").write_bytes(image.assemble() if isinstance(image, Image) else image)
        return self.svm(["a.scode"], status, text, **options)

    def run_code(self, code, status=0, text="", **options):
        return self.run_image(program(f"{code}; LoadI0; ReturnPop"), status, text, **options)


class Launcher(VmTest):
    def test_command_line(self):
        self.svm([], 4, "usage:")
        self.svm(["--?"], 0, "usage:")
        self.svm(["--ver"], 0, "blockSize: 4")
        self.svm(["none.scode"], 4, "Cannot load input file (4): none.scode")
        self.svm(["."], 5, "Cannot load input file (5)")
        self.svm(["--home=nowhere", "a.scode"], 4, "--home=nowhere")
        os.mkdir("home")
        Path("home/a.scode").write_bytes(program(f"{PRINT_ARGUMENTS} LoadIntU1 42; ReturnPop").assemble())
        self.svm(["--home=home", "a.scode", "one", "-two"], 42, "one-twCannot run VM (42)")

    def test_faults_are_exit_codes(self):
        self.run_code("LoadI1; LoadI0; IntDiv; Pop", 103, "method: test::Image.main")
        self.run_code("LoadNull; CallVirtual 0 1", 100)
        self.run_code("LoadParam0; LoadParam1; Call main; Pop", 101)
        self.run_code("CallNativeVoid 7 7 0", 12, "missing native method 7::7")
        self.run_code("LoadParam1; JumpZero skip; CallNativeVoid 200 7 0; skip: Nop", 0)

    def test_many_failures_are_not_success(self):
        self.run_code("LoadI0; Assert 1;" * 256, 252, "256 TESTS FAILED")

    def test_yield_and_hibernate_keep_static_data(self):
        count = "LoadDataAddr; LoadDataAddr; Load32BitFieldU1 0; IntInc; DupDown2; Store32BitFieldU1 0"
        resume = f"""{count}; Switch done first second; done: LoadIntU1 77; ReturnPop
            first: LoadIntU1 255; ReturnPop; second: LoadIntU1 253; ReturnPop"""
        self.run_image(program("LoadIntU1 253; ReturnPop", resume=resume), 77, "-- Simulated hibernate --")

    def test_restart_takes_the_staged_image(self):
        Path("kits.scode").write_bytes(program("""LoadStr upload; LoadStr kits.scode.stage; CallNative 0 54 2; Pop
            LoadDataAddr; LoadI1; Store8BitFieldU1 0; LoadIntU1 254; ReturnPop""").assemble())
        Path("upload").write_bytes(program(f"{PRINT_ARGUMENTS} LoadDataAddr; Load8BitFieldU1 0; ReturnPop").assemble())
        self.svm(["--plat"], 0, "Restarting VM\n\nMoving kits.scode.stage to kits.scode\nappQuitting")

    def test_a_damaged_upload_replaces_nothing(self):
        image = program("LoadIntU1 42; ReturnPop").assemble()
        Path("kits.scode").write_bytes(image)
        Path("kits.scode.stage").write_bytes(image[:-4])
        Path("app.sab.stage").write_text("new")
        self.svm(["--plat"], 42, "Leaving kits.scode.stage")
        self.assertFalse(Path("app.sab").exists())


class DamagedImages(VmTest):
    def test_header(self):
        good = program("LoadI0; ReturnPop").assemble()
        for offset, byte, status, cause in [(0, 0, 6, "not an scode image"), (5, 4, 7, "version is 1.4"),
                                            (6, 8, 8, "blockSize is 8"), (7, 8, 9, "refSize is 8"),
                                            (15, 0x80, 3, "static data"), (17, 9, 13, "past the end"),
                                            (16, 1, 13, "in the header"), (22, 1, 13, "list of kits")]:
            self.run_image(good[:offset] + bytes([byte]) + good[offset + 1:], status, cause)
        self.run_image(b"", 6, "a.scode")
        self.run_image(good[:10], 10, "within its header")
        self.run_image(good[:-1], 10, "its header says")
        self.run_image(suite.build(big_endian=True), 6, "big-endian")
        huge = program("LoadI0; ReturnPop")
        huge.add("filler", bytes(1 << 18))
        self.run_image(huge, 10, "65,536 blocks")

    def test_code_is_refused_before_any_runs(self):
        for code, status, cause in [("Cast", 11, "237 is not an opcode"), ("Pop", 13, "does not balance"),
                                    ("LoadI1", 13, "does not balance"), ("LoadLocal7; Pop", 13, "no such local"),
                                    ("LoadParamWide 1; Pop2", 13, "no such parameter"),
                                    ("LoadParam1; JumpZero on; ReturnVoid; on: Nop", 13, "differs in size"),
                                    ("LoadDataAddr; Load32BitFieldU2 1998; Pop", 13, "outside the static data")]:
            self.assertNotIn("!", self.run_code(f"LoadIntU1 33; CallNative 0 41 1; Pop; {code}", status, cause))
        image = program("Jump on; on: LoadIntU1 0; ReturnPop").assemble()
        jump = bytes([OPCODES.index("Jump")])
        self.run_image(image.replace(jump + b"\2", jump + b"\3"), 13, "does not lead to an opcode")
        self.run_image(image.replace(jump + b"\2", jump + b"\x80"), 13, "leaves the image")

    def test_random_damage_never_crashes_the_loader(self):
        image = suite.build()
        image.method("main", 2, 0, "LoadI0; ReturnPop")
        good = image.assemble()
        after_main = max(image.numbers["main"], image.numbers["name main"]) * 4 + 12
        statuses = set()
        for _ in range(300):
            damaged = bytearray(good)
            damaged[random.randrange(after_main, len(good))] = random.randrange(256)
            Path("a.scode").write_bytes(damaged)
            statuses.add(subprocess.run(["nanocoat-svm", "a.scode"], capture_output=True, check=False).returncode)
        self.assertLessEqual(statuses, {0, 11, 13})
        self.assertIn(13, statuses)


class Files(VmTest):
    OPEN = "LoadStr app.sab; LoadStr w; CallNative 0 45 2; StoreLocal0;"
    WRITE = "LoadLocal0; LoadStr 'new app'; LoadI0; LoadIntU1 7; CallNative 0 49 4; Assert 1;"
    CLOSE = "LoadLocal0; CallNative 0 53 1;"

    def test_saving_replaces_the_file_behind_a_link(self):
        Path("real").write_text("old")
        os.chmod("real", 0o600)
        os.symlink("real", "app.sab")
        self.run_code(f"{self.OPEN} {self.WRITE} {self.CLOSE} Assert 1")
        self.assertEqual(Path("real").read_text(), "new app")
        self.assertEqual(os.stat("real").st_mode & 0o777, 0o600)
        self.assertEqual(sorted(os.listdir()), ["a.scode", "app.sab", "real"])

    def test_dying_during_a_save_keeps_the_old_file(self):
        Path("app.sab").write_text("old")
        self.run_code(f"{self.OPEN} {self.WRITE} LoadI1; LoadI0; IntDiv; Pop", 103)
        self.assertEqual(Path("app.sab").read_text(), "old")

    def test_a_full_disk_keeps_the_old_file(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4))

        Path("app.sab").write_text("old")
        self.run_code(f"{self.OPEN} {self.WRITE} LoadLocal0; CallNativeVoid 0 60 1; {self.CLOSE} EqZero; Assert 1", 0,
                      "left as it was", preexec_fn=limit_files)
        self.assertEqual(Path("app.sab").read_text(), "old")
        self.assertEqual(sorted(os.listdir()), ["a.scode", "app.sab"])

    def test_a_failed_rename_keeps_the_backup(self):
        Path("backup").write_text("old")
        self.run_code("LoadStr app.sab; LoadStr backup; CallNative 0 54 2; EqZero; Assert 1")
        self.assertEqual(Path("backup").read_text(), "old")

    def test_reading_and_writing(self):
        self.run_code(f"""{self.OPEN} {self.WRITE} LoadStr app.sab; CallNative 0 44 1
            {expect('Int', 7)} {self.CLOSE} Pop
            LoadStr app.sab; LoadStr a/b; CallNative 0 54 2; EqZero; Assert 1
            LoadStr app.sab; LoadStr m; CallNative 0 45 2; StoreLocal0
            LoadLocal0; CallNative 0 46 1; {expect('Int', ord('n'))} LoadLocal0; LoadIntU1 111
            CallNative 0 48 2; Assert 1
            LoadLocal0; CallNative 0 50 1; {expect('Int', 2)} LoadLocal0; LoadI0; CallNative 0 51 2; Assert 1
            LoadLocal0; LoadDataAddr; LoadI0; LoadIntU1 99; CallNative 0 47 4; {expect('Int', 7)}
            LoadDataAddr; {expect_text('now app')} LoadLocal0; CallNative 0 46 1; {expect('Int', -1)} {self.CLOSE} Pop
            LoadStr app.sab; CallNative 0 61 1; Assert 1; LoadStr app.sab; CallNative 0 44 1; {expect('Int', -1)}
            LoadStr a/b/c; LoadStr m; CallNative 0 45 2; CallNative 0 53 1; Assert 1""")
        self.assertTrue(Path("a/b/c").exists())


class Devices(VmTest):
    def test_utc_offset(self):
        self.run_code(f"CallNative 9 2 0; {expect('Int', 19800)}", env={**os.environ, "TZ": "IST-5:30"})

    def test_serial_port(self):
        ours, theirs = pty.openpty()
        os.symlink(os.ttyname(theirs), "port1")
        self.run_code(f"""LoadNull; LoadI1; LoadInt 9600; LoadIntU1 8; LoadI2; LoadI0; LoadI0; LoadI0; CallNative 3 0 8
            {expect('Int', 0)} LoadNull; LoadI1; CallNative 3 2 2; {expect('Int', -1)}
            LoadNull; LoadI1; LoadStr 'a\\nb'; LoadI0; LoadI3; CallNative 3 5 5; {expect('Int', 3)}
            LoadNull; LoadI2; LoadI0; CallNative 3 3 3; {expect('Int', -1)}
            LoadNull; LoadI1; CallNative 3 1 2; {expect('Int', 0)}""",
                      env={**os.environ, "NANOCOAT_SERIAL_PREFIX": "port"})
        self.assertEqual(os.read(ours, 10), b"a\nb")
        self.assertTrue(termios.tcgetattr(theirs)[2] & termios.CSTOPB)


class Sockets(VmTest):
    """The natives listen on all interfaces, so these need a network namespace of their own."""

    @classmethod
    def setUpClass(cls):
        if [name for _, name in socket.if_nameindex()] != ["lo"]:
            raise unittest.SkipTest("there are interfaces other than the loopback")

    def run_with_sockets(self, code):
        image = program("".join(f"""LoadDataInlineFieldU1 {32 * i}; Dup; StoreLocal{i}; Dup; LoadI1; Store8BitFieldU1 0
            LoadIM1; Store32BitFieldU1 4;""" for i in range(3)) + f"{code}; LoadI0; ReturnPop")
        image.add("loopback", bytes(10) + bytes([255, 255, 127, 0, 0, 1]))
        self.run_image(image, timeout=60)

    def test_tcp(self):
        read = "LoadLocal2; LoadDataInlineFieldU1 200; LoadI0; LoadIntU1 99; CallNative 2 3 4; Dup; StoreLocal3"
        self.run_with_sockets(f"""LoadLocal0; LoadIntU2 8080; CallNative 2 5 2; Assert 1
            LoadLocal1; LoadBuf loopback; LoadIntU2 8080; CallNative 2 0 3; Assert 1
            connecting: LoadLocal1; CallNative 2 1 1; JumpZero connecting
            accepting: LoadLocal0; LoadLocal2; CallNative 2 6 2; JumpZero accepting
            {read}; {expect('Int', 0)} LoadLocal1; LoadStr hello; LoadI1; LoadI4; CallNative 2 2 4; {expect('Int', 4)}
            reading: {read}; JumpZero reading; LoadDataInlineFieldU1 200; {expect_text('ello')}
            LoadLocal1; CallNativeVoid 2 4 1; ending: {read}; JumpZero ending; LoadLocal3; {expect('Int', -1)}
            LoadLocal2; Load8BitFieldU1 0; Assert 1""")

    def test_udp(self):
        self.run_with_sockets(f"""LoadLocal0; CallNative 2 8 1; Assert 1; LoadLocal0; LoadIntU2 1876
            CallNative 2 9 2; Assert 1
            LoadLocal2; LoadBuf loopback; StoreRefFieldU1 0; LoadLocal2; LoadIntU2 1876; Store32BitFieldU1 4
            LoadLocal2; LoadStr ping; StoreRefFieldU1 8; LoadLocal2; LoadI4; Store32BitFieldU1 16
            LoadLocal0; LoadLocal2; CallNative 2 10 2; Assert 1; LoadLocal2; LoadDataInlineFieldU1 200
            StoreRefFieldU1 8
            waiting: LoadLocal2; LoadIntU1 99; Store32BitFieldU1 16; LoadLocal0; LoadLocal2
            CallNative 2 11 2; JumpZero waiting
            LoadDataInlineFieldU1 200; {expect_text('ping')} LoadLocal2; Load32BitFieldU1 4; {expect('Int', 1876)}
            LoadLocal2; LoadRefFieldU1 0; LoadI0; LoadBuf loopback; LoadI0; LoadIntU1 16
            {suite.COMPARE}; EqZero; Assert 1""")


if __name__ == "__main__":
    unittest.main()
