#!/usr/bin/env python3
"""Compiles each nvcc entry of a database with gpuir and with nvcc, and compares.

Usage: against_nvcc.py [--profile ARCH] -p BUILD [FILE|DIR...]

Both must give the same set of kernels, and use the same classes of telling PTX
instructions. Unlike gpuir, this check runs the database's commands: use it only on a
database that you would build.
"""

import argparse
import json
import re
import shlex
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from common import CORES, compile_all, first_error, plan, run

# libdevice uses ex2.approx and the like even in precise functions; the patterns leave
# those out.
INSTRUCTION_CLASSES = {
    "mma": r"\b(w|wg)?mma(_async)?\.(mma\.)?sync",
    "shuffle": r"\bshfl\.",
    "atomic": r"\b(atom|red)\.",
    "texture": r"\b(tex|tld4|suld|sust)\.",
    "approximate math": r"\b(sin|cos|sqrt)\.approx(\.ftz)?\.f32|\bdiv\.full",
    "flushing math": r"\b(add|sub|div)(\.rn|\.approx|\.full)?\.ftz\.f32",
    "trap": r"\b(trap|brkpt);",
}
ARCHITECTURE_OPTION = r"--?(gencode|generate-code|arch|gpu-architecture|code|gpu-code)"


def nvcc_command(entry: dict[str, Any], arch: str, output: Path) -> list[str]:
    """The entry's command, changed to write PTX for one architecture."""
    words = iter(entry.get("arguments") or shlex.split(entry["command"]))
    command = []
    for word in words:
        if re.fullmatch(f"{ARCHITECTURE_OPTION}|-o|-MF|-MT", word):
            next(words)
        elif word == "-dc":
            command.append("-rdc=true")
        elif not re.fullmatch(f"{ARCHITECTURE_OPTION}=.*|-c|-M?MD", word):
            command.append(word)
    return [*command, f"-arch={arch}", "-ptx", "-o", str(output)]


def kernels(ptx: str, demangler: str) -> Counter[str]:
    """The kernels by demangled name, without what each compiler spells its own way."""
    names = [re.sub(r"^__nv_static_\d+_.*?_(_Z)|^(_Z)", "_Z", name).split("__intern__")[0]
             for name in set(re.findall(r"^(?!\.extern).*\.entry ([^\s(]+)", ptx, re.M))]
    if not names:
        return Counter()
    text = run([demangler, "--no-params", *names]).stdout
    text = re.sub(r"\(anonymous namespace\)|_GLOBAL__N_\w+", "(anonymous)", text)
    # Lambdas, and with them the template arguments that hold one, are named apart.
    return Counter(re.sub(r"<.*(lambda|\$_\d).*", "<lambda>", line) for line in text.splitlines())


def compare(entry: dict[str, Any], row: dict[str, Any], output: Path,
            demangler: str) -> tuple[str, str]:
    if run(nvcc_command(entry, row["profile"], output), entry["directory"]).returncode != 0:
        return "nvcc fails", ""
    if row["status"] != "ok":
        return "only nvcc compiles", first_error(row["diagnostics"])
    theirs, ours = output.read_text(), Path(row["output"]).read_text()
    wanted, got = kernels(theirs, demangler), kernels(ours, demangler)
    if wanted != got:
        return "other kernels", (f"only nvcc has {list(wanted - got)}, "
                                 f"only gpuir has {list(got - wanted)}")
    counts = {name: (len(re.findall(pattern, theirs)), len(re.findall(pattern, ours)))
              for name, pattern in INSTRUCTION_CLASSES.items()}
    differences = [f"{name}: nvcc {pair[0]}, gpuir {pair[1]}"
                   for name, pair in counts.items() if bool(pair[0]) != bool(pair[1])]
    return ("other instructions", "; ".join(differences)) if differences else ("same", "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, usage=argparse.SUPPRESS,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--profile", default="sm_80")
    parser.add_argument("-p", dest="build", type=Path, required=True)
    parser.add_argument("selection", nargs="*")
    options = parser.parse_args()
    database = options.build / "compile_commands.json" if options.build.is_dir() else options.build
    entries = {Path(entry["directory"], entry["file"]).resolve(): entry
               for entry in json.loads(database.read_text(encoding="utf-8-sig"))}

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(CORES) as pool:
        arguments = ["--root", "/", "--out-dir", folder, "--emit", "ptx", "--profile",
                     options.profile, "-p", str(database), *options.selection]
        demangler = plan(arguments)[0].tool("llvm-cxxfilt")
        rows = [row for row in compile_all(arguments, Path(folder)) if row["language"] == "cuda"]
        verdicts = list(pool.map(
            lambda number, row: compare(entries[Path("/", row["source"]).resolve()], row,
                                        Path(folder, f"nvcc{number}.ptx"), demangler),
            range(len(rows)), rows))

    for row, (verdict, details) in zip(rows, verdicts):
        if details:
            print(f"/{row['source']}: {verdict}: {details}")
    counts = Counter(verdict for verdict, _ in verdicts)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 1 if not counts["same"] or any(details for _, details in verdicts) else 0


if __name__ == "__main__":
    sys.exit(main())
