#!/usr/bin/env python3
"""Times gpuir against stock Clang on the same sources, flags and cores.

Clang gets the commands of `gpuir --dry-run`, one process for each unit and as many at
once as there are cores. gpuir runs with an empty cache, then with every source edited,
then with nothing changed. The edit appends a comment to each source, and is undone.
Each figure is the median of the runs.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "corpus"))
from against_nvcc import nvcc_command  # noqa: E402
from common import CORES, GPUIR, Unit, plan  # noqa: E402


@dataclass
class Measurement:
    seconds: float
    # Of the largest process.
    megabytes: float
    # By the unit's output.
    unit_seconds: dict[str, float]


def measure(command: list[str], directory: str | None = None) -> tuple[float, float]:
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=directory, stderr=subprocess.DEVNULL) as process:
        # The figure covers the children that the process has waited for.
        usage = os.wait4(process.pid, 0)[2]
        process.returncode = 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def time_peer(units: list[Unit], commands: list[list[str]]) -> Measurement:
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        results = list(pool.map(measure, commands, (unit.directory for unit in units)))
    return Measurement(time.perf_counter() - start, max(peak for _, peak in results),
                       {unit.output: seconds for unit, (seconds, _) in zip(units, results)})


def time_gpuir(arguments: list[str], report: Path) -> Measurement:
    seconds, peak = measure([GPUIR, "-j", str(CORES), "--report", str(report), *arguments])
    return Measurement(seconds, peak, {row["output"]: row["seconds"]
                                       for row in json.loads(report.read_text())["units"]
                                       if row["status"] == "ok"})


@contextmanager
def edited(units: list[Unit]) -> Iterator[None]:
    before = {path: path.stat() for path in (unit.path() for unit in units)}
    try:
        for path in before:
            with path.open("a") as source:
                source.write("\n/* edited */\n")
        yield
    finally:
        for path, status in before.items():
            os.truncate(path, status.st_size)
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def nvcc_commands(units: list[Unit], database: str, scratch: Path) -> list[list[str]]:
    entries = {Path(entry["directory"], entry["file"]).resolve(): entry for entry in
               json.loads(Path(database, "compile_commands.json").read_text())}
    return [nvcc_command(entries[unit.path()], unit.profile, scratch / f"{number}.ptx")
            for number, unit in enumerate(units)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     epilog="Other arguments are gpuir's.")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--nvcc", action="store_true", help="also time the database's nvcc, to PTX")
    given, arguments = parser.parse_known_args()

    results: dict[str, list[Measurement]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        report = scratch / "report.json"
        arguments = ["--out-dir", str(scratch / "out"), *arguments]
        units = plan(arguments)
        for number in range(given.runs):
            os.environ["GPUIR_CACHE_DIR"] = str(scratch / f"cache{number}")
            results["clang"].append(time_peer(units, [
                unit.stock_command(scratch / f"{index}.bc") for index, unit in enumerate(units)]))
            if given.nvcc:
                results["nvcc"].append(time_peer(units, nvcc_commands(
                    units, arguments[arguments.index("-p") + 1], scratch)))
            results["gpuir, empty cache"].append(time_gpuir(arguments, report))
            with edited(units):
                results["gpuir, all edited"].append(time_gpuir(arguments, report))
                results["gpuir, unchanged"].append(time_gpuir(arguments, report))

    # A unit that fails early would flatter gpuir, so failures are shown.
    done = results["gpuir, empty cache"][0].unit_seconds
    print(f"{len(units)} units ({len(units) - len(done)} fail), {CORES} cores, "
          f"median of {given.runs}")
    clang = results["clang"]
    for name, rows in results.items():
        seconds = statistics.median(row.seconds for row in rows)
        megabytes = statistics.median(row.megabytes for row in rows)
        by_unit = [peer.unit_seconds[unit] / row.unit_seconds[unit]
                   for peer, row in zip(clang, rows) for unit in done if row.unit_seconds.get(unit)]
        print(f"{name:19}{seconds:8.2f} s"
              f"{statistics.median(row.seconds for row in clang) / seconds:8.2f}x faster"
              f"{megabytes:6.0f} MB"
              f"{megabytes / statistics.median(row.megabytes for row in clang):6.2f}x memory"
              + (f"{statistics.median(by_unit):7.1f}x for the median unit" if by_unit else ""))
    return 0


if __name__ == "__main__":
    sys.exit(main())
