#!/usr/bin/env python3
"""across_caches.py GPUIR-ARGUMENT...: checks that the cache changes no output and no message.

Compiles with the cache off, then builds its precompiled headers, then uses them, and
then uses its results.
"""

import os
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from common import compile_all


def outcome(row: dict[str, Any]) -> dict[str, object]:
    """Notes are left out: after a warning, Clang adds stray ones as it parses its own headers."""
    return {"status": row["status"],
            "output": row["output"] and Path(row["output"]).read_bytes(),
            "messages": re.findall(r".*(?:warning|error): .*", row["diagnostics"])}


def main() -> int:
    if len(sys.argv) == 1 or "--help" in sys.argv:
        print(__doc__)
        return 2

    differences = 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GPUIR_CACHE_DIR"] = f"{folder}/cache"

        def compile_with(mode: str) -> list[dict[str, Any]]:
            return compile_all(["--cache", mode, "--out-dir", f"{folder}/out", *sys.argv[1:]],
                               Path(folder))

        expected = [outcome(row) for row in compile_with("off")]
        for mode in ("headers", "all", "all"):
            rows = compile_with(mode)
            for row, plain in zip(rows, expected, strict=True):
                for what in (what for what, value in outcome(row).items() if value != plain[what]):
                    print(f"{row['source']} for {row['profile']}: other {what} with --cache {mode}")
                    differences += 1
            uses = Counter(row["cache"] for row in rows if row["status"] == "ok")
            print(f"{mode}:", ", ".join(f"{count} {use}" for use, count in sorted(uses.items())))
    return 1 if differences or not uses else 0


if __name__ == "__main__":
    sys.exit(main())
