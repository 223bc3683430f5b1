#!/usr/bin/env python3
"""Links piglit's OpenCL tests for each target, and runs them in the executor.

A file counts if it has test cases and stock Clang compiles it. It passes if all its
cases give piglit's values. Each other file is listed with its cause.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from common import CORES, GPUIR, Unit, compile_all, first_error, plan, run

EXECUTOR = str(Path(GPUIR).with_name("gpuir-execute"))


def verdict(unit: Unit, module: dict[str, Any], binary: dict[str, Any],
            on_gpu: bool) -> tuple[str, str]:
    if binary["status"] != "ok":
        if run(unit.stock_command(Path("/dev/null")), unit.directory).returncode != 0:
            return "Clang fails", ""
        return "does not link", first_error(binary["diagnostics"])
    result = run([EXECUTOR, *(["--gpu"] if on_gpu else []), unit.command[-1],
                  module["output"], binary["output"]])
    if result.returncode == 0:
        return "passes", ""
    failures = [line[5:] for line in (result.stdout + result.stderr).splitlines()
                if line.startswith("FAIL ")]
    return "fails", failures[0] if failures else f"the executor ended with {result.returncode}"


def check(profile: str, selection: list[str], options: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(CORES) as pool:
        arguments = ["--profile", profile, "--out-dir", folder, *selection]
        if options.libclc:
            arguments += ["--rocm-path", "none"]
        modules = compile_all(["--link-libs", *arguments], Path(folder))
        kind = "cubin" if profile.startswith("sm_") else "hsaco"
        binaries = compile_all(["--emit", kind, *arguments], Path(folder))
        units = plan(arguments)
        verdicts = list(pool.map(verdict, units, modules, binaries, [options.gpu] * len(units)))

    for unit, (outcome, cause) in zip(units, verdicts):
        if cause:
            print(f"{profile}: {Path(unit.source).name} {outcome}: {cause}")
    outcomes = [outcome for outcome, _ in verdicts if outcome != "Clang fails"]
    linked = len(outcomes) - outcomes.count("does not link")
    passed = outcomes.count("passes")
    print(f"{profile}: Clang compiles {len(outcomes)}, {linked} link, {passed} pass")
    return passed > 0 and linked >= 0.98 * len(outcomes) and passed >= 0.95 * linked


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", action="append", help="default: sm_80 and gfx90a")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    parser.add_argument("--libclc", action="store_true", help="do without ROCm's libraries")
    parser.add_argument("--gpu", action="store_true", help="run on an NVIDIA GPU")
    options = parser.parse_args()
    database = subprocess.check_output([Path(__file__).with_name("prepare.py"), "piglit"],
                                       text=True).strip()
    entries = json.loads(Path(database, "compile_commands.json").read_text())
    files = [entry["file"] for entry in entries
             if "/program/build/" not in entry["file"]
             and "[test]" in Path(entry["file"]).read_text(errors="replace")]
    results = [check(profile, ["-p", database, *files[::options.every]], options)
               for profile in options.profile or ["sm_80", "gfx90a"]]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
