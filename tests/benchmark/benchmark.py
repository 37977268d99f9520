#!/usr/bin/env python3
"""Builds programs with NanoCoat, runs them beside java, and prints the ratios beside their targets.

Without options it takes the workloads in tests/workloads. With --jar and --main it takes any other program.
"""

import argparse
import tempfile
import zipfile
from pathlib import Path
from statistics import geometric_mean, median

from measuring import ROOT, Bench, Comparison, Program, Run, add_common_options, print_header

WORKLOADS = ROOT / "tests" / "workloads"
DEBIAN_JARS = Path("/usr/share/java")
HELLO = 'public class Main { public static void main(String[] a) { System.out.println("hello"); } }'
COLUMNS = ("Program", "Time", "java", "Ratio", "Peak memory", "Ratio")
# The sizes at which Are-We-Fast-Yet's authors run its benchmarks.
AWFY_SIZES = {"Bounce": 1500, "CD": 250, "DeltaBlue": 12000, "Havlak": 1500, "Json": 100, "List": 1500,
              "Mandelbrot": 500, "NBody": 250000, "Permute": 1000, "Queens": 1000, "Richards": 100, "Sieve": 3000,
              "Storage": 1000, "Towers": 600}
AWFY_ITERATIONS = 30

# A measure, what was measured, and the target.
Row = tuple[str, str, str]


def mean_and_worst(results: list[Comparison]) -> str:
    times = [result.time for result in results]
    return f"{geometric_mean(times):.2f}x; worst {max(times):.2f}x"


def compare_all(bench: Bench, program: Program, argument_lists: list[list[str]], note: str = "") -> list[Comparison]:
    results = []
    for arguments in argument_lists:
        results.append(bench.compare(program, arguments))
        print(f"| {' '.join([program.name, *arguments])}{note} | {results[-1].cells()} |", flush=True)
    return results


def size_of(paths: list[Path]) -> int:
    return sum(file.stat().st_size for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))


def rebuild(bench: Bench, program: Program, source: Path) -> Run:
    """Adds a statement to main, and builds again."""
    changed = bench.scratch / "Main.java"
    head, tail = source.read_text().split("void main(")
    changed.write_text(head + "void main(" + tail.replace("{", "{ if (System.nanoTime() == 0) return;", 1))
    bench.compile(program.name, [changed], program.class_path[1:])
    return bench.build(program)


def run_workloads(bench: Bench, names: list[str]) -> list[Row]:
    jlink = bench.measure(bench.jdk / "bin/jlink", "--add-modules", "java.base", "--output", "image")
    hello = bench.scratch / "Main.java"
    hello.write_text(HELLO)
    results: list[list[Comparison]] = []
    builds: list[tuple[Run, Run, int]] = []
    lines: list[str] = []
    print_header(*COLUMNS)
    for name in ["hello", *names]:
        is_hello = name == "hello"
        source = hello if is_hello else WORKLOADS / name / "Main.java"
        jars = [] if is_hello else [DEBIAN_JARS / jar for jar in (WORKLOADS / name / "jars").read_text().split()]
        program = bench.compile(name, [source], jars)
        build = bench.build_afresh(program)
        bench.measure("strip", bench.executable(program))
        size = size_of([bench.executable(program)])
        results.append(compare_all(bench, program, [[]] if is_hello else [["1"], ["30"]]))
        again = rebuild(bench, program, source)
        builds.append((build, again, size))
        lines.append(f"| {name} | {size / 1e6:.2f} MB | {size / size_of([bench.scratch / 'image', *jars]):.3f}x | "
                     f"{build.seconds:.1f} s | {build.seconds / jlink.seconds:.1f}x | "
                     f"{build.peak_kilobytes / 1024:.0f} MB | {again.seconds:.1f} s |")
    print_header("Program", "Size, stripped", "Ratio", "Build", "Ratio", "Build memory", "Rebuild")
    print("\n".join(lines))

    small, large = (list(scale) for scale in zip(*results[1:]))
    first, again, sizes = zip(*builds[1:])
    seconds = [run.seconds for run in first]
    memory = " and ".join(f"{geometric_mean(result.memory for result in scale):.2f}x" for scale in (small, large))
    return [("Workloads at scale 1", mean_and_worst(small), "0.25x"),
            ("Workloads at scale 30", mean_and_worst(large), "0.85x; worst 1.3x"),
            ("Peak memory at scales 1 and 30", memory, "0.25x"),
            ("Size, stripped", f"median {median(sizes) / 1e6:.2f} MB", "median 3 MB"),
            ("Build", f"median {median(seconds):.0f} s; worst {max(seconds):.0f} s; "
             f"{max(run.peak_kilobytes for run in first) / 2**20:.2f} GB", "median 30 s; worst 90 s; 2 GB"),
            ("Rebuild after a change to one method", f"median {median(run.seconds for run in again):.1f} s; "
             f"worst {max(run.seconds for run in again):.1f} s", "10 s")]


def run_translator(bench: Bench) -> list[Row]:
    def translate(jar: Path) -> tuple[float, int]:
        with zipfile.ZipFile(jar) as archive:
            size = sum(entry.file_size for entry in archive.infolist() if entry.filename.endswith(".class"))
        return median(bench.measure(bench.bin / "nanocoat-aot", jar, "-o", "library.zip").seconds
                      for _ in range(bench.repeats)), size

    seconds, size = translate(DEBIAN_JARS / "guava.jar")
    base_seconds, base_size = translate(bench.jdk / "jmods/java.base.jmod")
    return [("`nanocoat-aot` on guava", f"{seconds:.2f} s", "2 s"),
            (f"`nanocoat-aot` on java.base, {base_size / size:.1f}x the input",
             f"{base_seconds / seconds:.1f}x the time", "in proportion")]


def run_awfy(bench: Bench, jar: Path) -> list[Row]:
    program = Program("awfy", [jar.resolve()], "Harness", r"runtime: (\d+)us")
    runs = [[name, str(AWFY_ITERATIONS), str(size)] for name, size in AWFY_SIZES.items()]
    print_header(*COLUMNS)
    bench.build(program)
    plain = compare_all(bench, program, runs)
    bench.build_with_profile(program, [[name, "1", size] for name, _, size in runs])
    profiled = compare_all(bench, program, runs, ", with a profile")
    return [("Are-We-Fast-Yet, steady state", mean_and_worst(plain), "0.85x; worst 1.3x"),
            ("The same with a profile", mean_and_worst(profiled), "0.75x")]


def run_other(bench: Bench, options: argparse.Namespace) -> list[Row]:
    program = Program(options.main, [jar.resolve() for jar in options.jar], options.main, options.timing)
    runs = [text.split() for text in options.arguments or [""]]
    build = bench.build_afresh(program)
    if options.profile:
        bench.build_with_profile(program, runs)
    print_header(*COLUMNS)
    return [("Time", mean_and_worst(compare_all(bench, program, runs)), ""), ("Build", f"{build.seconds:.1f} s", "")]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help="default: all")
    parser.add_argument("--awfy", type=Path, metavar="JAR", help="also run Are-We-Fast-Yet, from this JAR or folder")
    parser.add_argument("--jar", action="append", type=Path, help="a JAR or folder of another program; repeatable")
    parser.add_argument("--main", default="Main", help="that program's main class")
    parser.add_argument("--arguments", action="append", help="the arguments of one run of it; repeatable")
    parser.add_argument("--timing", metavar="PATTERN", help="of the timings that it prints; group 1 is microseconds")
    parser.add_argument("--profile", action="store_true", help="build it with a profile of those runs")
    add_common_options(parser)
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        rows = run_awfy(bench, options.awfy) if options.awfy else []
        if options.jar:
            rows += run_other(bench, options)
        else:
            rows += run_workloads(bench, options.workloads or sorted(path.name for path in WORKLOADS.iterdir()))
            rows += run_translator(bench)
    print_header("Measure", "Measured", "Target, at most")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
