#!/usr/bin/env python3
"""Checks with `gpuir --verify` that no shortcut changes an output or a message.

Each project is compiled from an empty cache, which makes snapshots and certificates; then
from those, with parts that units share; and with --results once more, from stored results.
Some of the generated sources are edited in between, and then edited and compiled once more.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import GPUIR, compile_all, run
from generate import write_project

# Their snapshots fit into the cache together.
SEEDS_AT_ONCE = 40


def verify(arguments: list[str], modes: list[str], counts: Counter[str],
           write: Callable[[int], None] = lambda edition: None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GPUIR_CACHE_DIR"] = f"{scratch}/cache"
        for edition, mode in enumerate(modes):
            write(edition)
            rows = compile_all(["--verify", "--cache", mode, "--out-dir", f"{scratch}/out",
                                *arguments], Path(scratch))
            for row in rows:
                if "error: " + row["source"] + ": --verify" in row["diagnostics"]:
                    print(row["diagnostics"][row["diagnostics"].rindex("gpuir: error"):], end="")
                    counts["differences"] += 1
        for row in rows:
            counts[f"{row['status']} ({row['cache']})" if row["status"] == "ok"
                   else row["status"]] += 1
        for line in run([GPUIR, "cache", "stats"]).stdout.splitlines():
            number, _, what = line.strip().partition(" ")
            if what.startswith(("compiled again", "instantiations", "stored code")):
                counts[what] += int(number)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     epilog="Other arguments are gpuir's.")
    parser.add_argument("--generate", type=int, metavar="SEEDS",
                        help="verify what generate.py makes of so many seeds")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--results", action="store_true")
    given, arguments = parser.parse_known_args()

    counts: Counter[str] = Counter(differences=0)
    if given.generate is None:
        verify(arguments, ["headers", "all", *["all"] * given.results], counts)
    seeds = range(given.first_seed, given.first_seed + (given.generate or 0))
    for start in range(0, len(seeds), SEEDS_AT_ONCE):
        with tempfile.TemporaryDirectory() as project:
            verify(["-p", project, "--root", project, "--emit", "ll", *arguments],
                   ["headers", "all", "all"], counts,
                   partial(write_project, Path(project), seeds[start:start + SEEDS_AT_ONCE]))
    for what, count in sorted(counts.items()):
        print(f"{what}: {count}")
    return 1 if counts["differences"] else 0


if __name__ == "__main__":
    sys.exit(main())
