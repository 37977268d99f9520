#!/usr/bin/env python3
"""Times one part of the language or library after another beside java, on a small and a large input."""

import argparse
import tempfile
from pathlib import Path

from measuring import Bench, add_common_options, print_header

SIZES = {"small": "1", "large": "40"}
TARGET = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="default: all")
    add_common_options(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        program = bench.compile("breadth", sorted((Path(__file__).resolve().parent / "breadth").glob("*.java")), [])
        program.timing = r"pause: (\d+) us"
        bench.build(program)
        print_header("Case", *(column for size in SIZES for column in (size.capitalize(), "java", "Ratio")))
        ratios: dict[str, float] = {}
        for case in options.cases or bench.measure(bench.executable(program)).output.decode().split():
            results = [bench.compare(program, [case, scale]) for scale in SIZES.values()]
            ratios[case] = max(result.time for result in results)
            cells = (f"{result.ours.seconds:.3f} s | {result.java.seconds:.3f} s | {result.time:.2f}x"
                     for result in results)
            print(f"| {case} | {' | '.join(cells)} |", flush=True)
    worst = max(ratios, key=lambda case: ratios[case])
    print(f"\nThe worst is {worst}, at {ratios[worst]:.2f}x. The target is at most {TARGET}x.")


if __name__ == "__main__":
    main()
