#!/usr/bin/env python3
"""Builds programs with NanoCoat, runs them beside java, and prints time, peak memory and size as ratios.

Without options it takes the workloads in tests/workloads. With --jar and --main it takes any other program.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORKLOADS = ROOT / "tests" / "workloads"
HELLO = 'public class Main { public static void main(String[] a) { System.out.println("hello"); } }'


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
    argument_lists: list[list[str]]


def measure(command: list[str], scratch: Path) -> Run:
    """GNU time reports the peak, since a child of this script would inherit the interpreter's."""
    report = scratch / "peak"
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", "-o", str(report), *command], stdout=subprocess.PIPE, check=True)
    return Run(time.perf_counter() - start, int(report.read_text()), done.stdout)


def median(runs: list[Run]) -> Run:
    return Run(statistics.median(run.seconds for run in runs),
               statistics.median_low(run.peak_kilobytes for run in runs), runs[0].output)


class Benchmark:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.nanocoat = str(options.build / "bin" / "nanocoat")
        self.jdk: Path = options.jdk
        self.repeats: int = options.repeats
        self.compares_output: bool = not options.ignore_output
        self.scratch = scratch
        self.ratios: dict[str, list[tuple[float, float]]] = {}
        self.build_seconds: list[float] = []
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")

    def compile(self, name: str, source: Path, jars: list[Path], argument_lists: list[list[str]]) -> Program:
        classes = self.scratch / name
        subprocess.run([self.jdk / "bin/javac", "-cp", ":".join(map(str, jars)), "-d", classes, source], check=True)
        return Program(name, [classes, *jars], "Main", argument_lists)

    def build(self, program: Program) -> tuple[Path, Run]:
        """Times a build from the JARs, with only the class library in the cache."""
        inputs = [*map(str, program.class_path), "--main", program.main, "--jdk", str(self.jdk)]
        subprocess.run([self.nanocoat, "why", *inputs, "--for", program.main], capture_output=True, check=True)
        for folder in ("library", "rom"):
            shutil.rmtree(self.scratch / "cache" / "nanocoat" / folder, ignore_errors=True)
        executable = self.scratch / f"{program.name}.bin"
        run = measure([self.nanocoat, "build", *inputs, "-o", str(executable)], self.scratch)
        subprocess.run(["strip", executable], check=True)
        return executable, run

    def java_size(self, program: Program) -> int:
        """What the program needs to ship on the JVM at the least: its classes, the VM and java.base."""
        files = [self.jdk / "lib/server/libjvm.so", self.jdk / "jmods/java.base.jmod", *program.class_path]
        return sum(file.stat().st_size for path in files for file in (path.rglob("*") if path.is_dir() else [path]))

    def run(self, program: Program) -> None:
        executable, build = self.build(program)
        size = executable.stat().st_size
        built = (f"{size / 1e6:.2f} MB ({size / self.java_size(program):.3f}x) | "
                 f"{build.seconds:.1f} s, {build.peak_kilobytes / 1024:.0f} MB")
        java = [str(self.jdk / "bin/java"), "-Dfile.encoding=UTF-8", "-cp", ":".join(map(str, program.class_path))]
        for arguments in program.argument_lists:
            pairs = [(measure([str(executable), *arguments], self.scratch),
                      measure([*java, program.main, *arguments], self.scratch)) for _ in range(self.repeats)]
            ours, theirs = (median([pair[side] for pair in pairs]) for side in (0, 1))
            if self.compares_output and ours.output != theirs.output:
                sys.exit(f"{program.name} {' '.join(arguments)} prints something else than java")
            ratio = (ours.seconds / theirs.seconds, ours.peak_kilobytes / theirs.peak_kilobytes)
            if program.name != "hello":
                self.ratios.setdefault(" ".join(arguments), []).append(ratio)
            print(f"| {program.name} {' '.join(arguments)} | {ours.seconds:.3f} s | {theirs.seconds:.3f} s | {ratio[0]:.2f}x | "
                  f"{ours.peak_kilobytes / 1024:.0f} MB | {ratio[1]:.2f}x | {built} |", flush=True)
            built = " | "
        if program.name != "hello":
            self.build_seconds.append(build.seconds)

    def summarize(self) -> None:
        print()
        for arguments, ratios in self.ratios.items():
            times, peaks = zip(*ratios)
            print(f"Arguments {arguments}: time {statistics.geometric_mean(times):.2f}x (worst {max(times):.2f}x), "
                  f"peak memory {statistics.geometric_mean(peaks):.2f}x")
        print(f"Build time: median {statistics.median(self.build_seconds):.1f} s, longest {max(self.build_seconds):.1f} s")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help="default: all")
    parser.add_argument("--arguments", action="append", help="one run's arguments (default: 1 and 30); repeatable")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each side, of which the median counts")
    parser.add_argument("--jar", action="append", type=Path, help="a JAR or folder of another program; repeatable")
    parser.add_argument("--main", default="Main", help="that program's main class")
    parser.add_argument("--ignore-output", action="store_true", help="for a program that prints its own timings")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="NanoCoat's build folder or prefix")
    parser.add_argument("--jdk", type=Path, default=os.environ.get("JAVA_HOME") or Path(shutil.which("javac") or ".").resolve().parents[1])
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    argument_lists = [text.split() for text in options.arguments or ["1", "30"]]
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(options, Path(folder))
        print("| Program | Time | java | Ratio | Peak memory | Ratio | Size, stripped | Build |\n" + "|---" * 8 + "|")
        if options.jar:
            benchmark.run(Program(options.main, options.jar, options.main, argument_lists))
        else:
            (Path(folder) / "Main.java").write_text(HELLO)
            benchmark.run(benchmark.compile("hello", Path(folder) / "Main.java", [], [[]]))
            for name in options.workloads or sorted(path.name for path in WORKLOADS.iterdir()):
                jars = [Path("/usr/share/java", jar) for jar in (WORKLOADS / name / "jars").read_text().split()]
                benchmark.run(benchmark.compile(name, WORKLOADS / name / "Main.java", jars, argument_lists))
        benchmark.summarize()


if __name__ == "__main__":
    main()
