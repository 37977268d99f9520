#!/usr/bin/env python3
"""Times the scan cycle of a Sedona app on another VM, on NanoCoat's interpreter and as translated code.

The Sedona home must have its compiler and the stock kits built. It is copied, and left as it is.
"""

import argparse
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
KITS = ["sys", "func", "logic", "math", "types", "nanocoatBench"]
GROUPS = 100
# A sawtooth, and some arithmetic and logic on it. None of these reads the clock, so every VM gets the same result.
COMPONENTS = {"sum": ("math::Add2", {}), "over": ("func::Cmpr", {}), "wrap": ("logic::ASW", {}),
              "scale": ("math::Mul2", {}), "limit": ("func::Limiter", {"lowLmt": 5, "highLmt": 40}),
              "band": ("func::Hysteresis", {"risingEdge": 30, "fallingEdge": 10}), "both": ("logic::And2", {})}
LINKS = [("wrap.out", "sum.in1"), ("sum.out", "over.x"), ("over.xgy", "wrap.s1"), ("sum.out", "wrap.in1"),
         ("wrap.out", "scale.in1"), ("scale.out", "limit.in"), ("limit.out", "band.in"), ("band.out", "both.in1"),
         ("over.xly", "both.in2")]
# All groups take these inputs from a constant of the given value.
CONSTANTS = {"sum.in2": 1.5, "over.y": 90, "scale.in2": 0.5}


def component(name: str, type_name: str, properties: dict, children: str = "") -> str:
    settings = "".join(f'<prop name="{key}" val="{value}"/>' for key, value in properties.items())
    return f'<comp name="{name}" type="{type_name}">{settings}{children}</comp>\n'


def app(scans: int) -> str:
    group = "".join(component(name, *rest) for name, rest in COMPONENTS.items())
    links = [(f"/g{i}/{source}", f"/g{i}/{target}") for i in range(GROUPS) for source, target in LINKS]
    links += [(f"/k{k}.out", f"/g{i}/{target}") for i in range(GROUPS) for k, target in enumerate(CONSTANTS)]
    constants = "".join(component(f"k{k}", "types::ConstFloat", {"out": value})
                        for k, value in enumerate(CONSTANTS.values()))
    links.append(("/g0/scale.out", "/end.in"))
    return ("<sedonaApp><schema>" + "".join(f'<kit name="{kit}"/>' for kit in KITS) + "</schema>\n"
            '<app><prop name="scanPeriod" val="0"/>' + component("plat", "sys::PlatformService", {}) + constants +
            "".join(component(f"g{i}", "sys::Folder", {}, group) for i in range(GROUPS)) +
            component("end", "nanocoatBench::Countdown", {"scans": scans}) + "</app>\n<links>" +
            "".join(f'<link from="{source}" to="{target}"/>\n' for source, target in links) + "</links></sedonaApp>")


def compile_inputs(home: Path, scratch: Path, scans: int) -> None:
    for folder in "lib", "kits", "manifests":
        shutil.copytree(home / folder, scratch / folder)
    shutil.copytree(HERE, scratch / "source")
    (scratch / "bench.xml").write_text(
        '<sedonaCode endian="little" blockSize="4" refSize="4" main="sys::Sys.main" debug="true" test="false">' +
        "".join(f'<depend on="{kit} 1.0+"/>' for kit in KITS) + "</sedonaCode>")
    (scratch / "short.sax").write_text(app(1))
    (scratch / "long.sax").write_text(app(1 + scans))
    for source in "source/kit.xml", "bench.xml", "short.sax", "long.sax":
        run(["java", f"-Dsedona.home={scratch}", "-cp", "lib/*", "sedonac.Main", source], scratch)


def run(command: list, folder: Path) -> tuple[float, str]:
    """Returns the CPU time and the output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if result.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, result.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--svm", type=Path, required=True, help="the VM to compare with")
    parser.add_argument("--sedona-home", type=Path, required=True)
    parser.add_argument("--build", type=Path, default=HERE.parents[2] / "build", help="NanoCoat's build folder")
    parser.add_argument("--scans", type=int, default=4000)
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    programs = options.build.resolve() / "bin"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        compile_inputs(options.sedona_home, scratch, options.scans)
        run([programs / "nanocoat", "build", "--scode", "bench.scode", "-o", "translated"], scratch)
        vms = {"other VM": options.svm.resolve(), "interpreter": programs / "nanocoat-svm",
               "translated": scratch / "translated"}
        times = {(name, length): [] for name in vms for length in ("short", "long")}
        results = set()
        for _ in range(options.runs):
            for name, length in times:
                seconds, output = run([vms[name], "bench.scode", f"{length}.sab"], scratch)
                times[name, length].append(seconds)
                results.add((length, re.search(r"result .*", output)[0]))
    if len(results) != 2 or len({text for _, text in results}) != 2:
        sys.exit(f"The VMs must agree on a result that changes from scan to scan: {results}")
    print(f"{app(1).count('<comp ')} components, {app(1).count('<link ')} links")
    per_scan = {name: (min(times[name, "long"]) - min(times[name, "short"])) / options.scans for name in vms}
    for name, seconds in per_scan.items():
        print(f"{name:12} {seconds * 1e6:7.1f} µs per scan  {per_scan['other VM'] / seconds:5.1f}x")


if __name__ == "__main__":
    main()
