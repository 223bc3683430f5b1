"""Checks the code object of code-object.cl as a loader would read it."""

import itertools
import json
import struct
import subprocess
import sys
from pathlib import Path

elf = json.loads(subprocess.check_output(
    ["llvm-readobj", "--elf-output-style=JSON", "-h", "-l", "-s", sys.argv[1]]))[0]
assert "SharedObject" in str(elf["ElfHeader"]["Type"])
image = Path(sys.argv[1]).read_bytes()
loads = [entry["ProgramHeader"] for entry in elf["ProgramHeaders"]
         if entry["ProgramHeader"]["Type"]["Name"] == "PT_LOAD"]
symbols = {entry["Symbol"]["Name"]["Name"]: entry["Symbol"]["Value"] for entry in elf["Symbols"]}


def read(address, layout):
    load = next(load for load in loads
                if 0 <= address - load["VirtualAddress"] < load["FileSize"])
    return struct.unpack_from(layout, image, address - load["VirtualAddress"] + load["Offset"])[0]


def pages(load):
    return set(range(load["Offset"] // 4096, (load["Offset"] + load["FileSize"] + 4095) // 4096))


shared = {"code" if (a["Flags"]["Value"] | b["Flags"]["Value"]) & 1 else "data"
          for a, b in itertools.combinations(loads, 2) if pages(a) & pages(b)}
if not shared:
    assert all(load["Offset"] % 4096 == 0 for load in loads)

relocations = [line.split() for line in subprocess.check_output(
    ["llvm-readelf", "-r", sys.argv[1]], text=True).splitlines() if "R_AMDGPU" in line]
by_place = {int(fields[0], 16): fields[2:] for fields in relocations}
assert by_place[symbols["to_hidden"]] == ["R_AMDGPU_RELATIVE64", f"{symbols['zeroed'] + 12:x}"]
kind, _, name, _, addend = by_place[symbols["to_exported"]]
assert (kind, name, addend) == ("R_AMDGPU_ABS64", "exported", "8")

assert symbols["k.kd"] % 64 == 0 and symbols["k"] % 256 == 0
assert symbols["k.kd"] + read(symbols["k.kd"] + 16, "<q") == symbols["k"]
assert read(symbols["k.kd"] + 8, "<I") >= 12 and read(symbols["counter"], "<i") == 5
print("shared pages:", " ".join(sorted(shared)) or "none", end="; ")
print("relocations and descriptor: right")
