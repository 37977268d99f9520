"""Builds programs with NanoCoat, and runs them beside java."""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Run:
    seconds: float
    peak_kilobytes: int
    output: bytes


@dataclass
class Program:
    name: str
    class_path: list[Path]
    main: str
    # For a program that times itself: the pattern of a timing, with the microseconds as its group.
    timing: str | None = None


@dataclass
class Comparison:
    ours: Run
    java: Run

    @property
    def time(self) -> float:
        return self.ours.seconds / self.java.seconds

    @property
    def memory(self) -> float:
        return self.ours.peak_kilobytes / self.java.peak_kilobytes

    def cells(self) -> str:
        return (f"{self.ours.seconds:.3f} s | {self.java.seconds:.3f} s | {self.time:.2f}x | "
                f"{self.ours.peak_kilobytes / 1024:.0f} MB | {self.memory:.2f}x")


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repeats", type=int, default=3, help="runs of each side, of which the median counts")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="NanoCoat's build folder or prefix")
    parser.add_argument("--jdk", type=Path,
                        default=os.environ.get("JAVA_HOME") or Path(shutil.which("javac") or ".").resolve().parents[1])


def print_header(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n" + "|---" * len(columns) + "|", flush=True)


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.bin: Path = options.build.resolve() / "bin"
        self.jdk: Path = options.jdk
        self.repeats: int = options.repeats
        self.scratch = scratch
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        os.environ.pop("CMAKE_C_COMPILER_LAUNCHER", None)

    def measure(self, *command: str | Path) -> Run:
        """GNU time reports the peak, since a child of this script would inherit the interpreter's."""
        report = self.scratch / "peak"
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", report, *command], stdout=subprocess.PIPE, check=True,
                              cwd=self.scratch)
        return Run(time.perf_counter() - start, int(report.read_text()), done.stdout)

    def compile(self, name: str, sources: list[Path], jars: list[Path]) -> Program:
        classes = self.scratch / name
        self.measure(self.jdk / "bin/javac", "-Xlint:all,-path,-classfile", "-Werror", "-encoding", "UTF-8",
                     "-cp", ":".join(map(str, jars)), "-d", classes, *sources)
        return Program(name, [classes, *jars], "Main")

    def executable(self, program: Program) -> Path:
        return self.scratch / f"{program.name}.bin"

    def nanocoat(self, command: str, program: Program, *options: str | Path) -> Run:
        return self.measure(self.bin / "nanocoat", command, *program.class_path, "--main", program.main,
                            "--jdk", self.jdk, *options)

    def build(self, program: Program, *options: str) -> Run:
        return self.nanocoat("build", program, "-o", self.executable(program), *options)

    def build_afresh(self, program: Program) -> Run:
        """With only the class library in the cache."""
        self.nanocoat("why", program, "--for", program.main)
        for folder in ("library", "rom"):
            shutil.rmtree(self.scratch / "cache" / "nanocoat" / folder, ignore_errors=True)
        return self.build(program)

    def build_with_profile(self, program: Program, argument_lists: list[list[str]]) -> None:
        self.build(program, "--profile-generate")
        for arguments in argument_lists:
            self.measure(self.executable(program), *arguments)
        self.build(program, "--profile-use")

    def run(self, program: Program, *command: str | Path) -> Run:
        """A program that times itself counts with the median of the later half of its timings."""
        run = self.measure(*command)
        timings = re.findall(program.timing, run.output.decode()) if program.timing else []
        if timings:
            return Run(statistics.median(map(float, timings[len(timings) // 2:])) / 1e6, run.peak_kilobytes, b"")
        return run

    def compare(self, program: Program, arguments: list[str]) -> Comparison:
        java = [self.jdk / "bin/java", "-Dfile.encoding=UTF-8", "-cp", ":".join(map(str, program.class_path))]
        pairs = [(self.run(program, self.executable(program), *arguments),
                  self.run(program, *java, program.main, *arguments)) for _ in range(self.repeats)]
        if any(ours.output != theirs.output for ours, theirs in pairs):
            sys.exit(f"{program.name} {' '.join(arguments)} prints something else than java")
        return Comparison(*(Run(statistics.median(run.seconds for run in runs),
                                statistics.median_low(run.peak_kilobytes for run in runs), b"")
                            for runs in zip(*pairs)))
