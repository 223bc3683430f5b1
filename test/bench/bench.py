#!/usr/bin/env python3
"""Times gpuir against stock Clang on the same sources, flags and cores.

Usage: bench.py [--runs N] GPUIR-ARGUMENTS...

Clang gets the commands of `gpuir --dry-run`, one process for each unit and as many
at once as there are cores. Each figure is the median of the runs, which alternate.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "corpus"))
from common import CORES, GPUIR, Unit, compile_all, plan  # noqa: E402

# Wall time in seconds, and the peak memory of the largest process in MB.
Measurement = tuple[float, float]


def peak_memory(command: list[str], directory: str | None = None) -> float:
    with subprocess.Popen(command, cwd=directory, stderr=subprocess.DEVNULL) as process:
        # The figure covers the children that the process has waited for.
        usage = os.wait4(process.pid, 0)[2]
        process.returncode = 0
    return float(usage.ru_maxrss) / 1024


def time_clang(units: list[Unit], scratch: Path) -> Measurement:
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        peak = max(pool.map(
            lambda number, unit: peak_memory(unit.stock_command(scratch / f"{number}.bc"),
                                             unit.directory),
            range(len(units)), units))
    return time.perf_counter() - start, peak


def time_gpuir(arguments: list[str]) -> Measurement:
    start = time.perf_counter()
    peak = peak_memory([GPUIR, "-j", str(CORES), *arguments])
    return time.perf_counter() - start, peak


def main() -> int:
    arguments = sys.argv[1:]
    if not arguments or "--help" in arguments:
        print(__doc__)
        return 2
    runs = 3
    if arguments[0] == "--runs":
        runs, arguments = int(arguments[1]), arguments[2:]

    results: dict[str, list[Measurement]] = {
        "clang": [], "gpuir, empty cache": [], "gpuir, warm cache": []}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        arguments = ["--out-dir", str(scratch / "out"), *arguments]
        os.environ["GPUIR_CACHE_DIR"] = str(scratch / "cache")
        units = plan(arguments)
        # A unit that fails early would flatter gpuir, so failures are shown.
        failed = sum(row["status"] == "failed" for row in compile_all(arguments, scratch))
        for number in range(runs):
            os.environ["GPUIR_CACHE_DIR"] = str(scratch / f"cache{number}")
            results["clang"].append(time_clang(units, scratch))
            results["gpuir, empty cache"].append(time_gpuir(arguments))
            results["gpuir, warm cache"].append(time_gpuir(arguments))

    print(f"{len(units)} units ({failed} fail), {CORES} cores, median of {runs}")
    medians = {name: [statistics.median(column) for column in zip(*rows)]
               for name, rows in results.items()}
    base_seconds, base_memory = medians["clang"]
    for name, (seconds, memory) in medians.items():
        print(f"{name:20} {seconds:7.2f} s {base_seconds / seconds:6.2f}x faster "
              f"{memory:6.0f} MB {memory / base_memory:5.2f}x memory")
    return 0


if __name__ == "__main__":
    sys.exit(main())
