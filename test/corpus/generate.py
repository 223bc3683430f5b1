#!/usr/bin/env python3
"""Writes a project of random sources and headers, for `gpuir --verify`.

Each seed gives a few units of one language that share their first headers. The headers
leave every kind of state behind that a snapshot has to keep, and the units differ in all
that a snapshot lets differ.
"""

import argparse
import json
import random
import re
from pathlib import Path

from call_graph import call_graph, callers
from common import ROOT
from device_library import device_library, edited_source
from fragments import DEFINITIONS, LIBRARY, PRAGMAS, Fragment

UNITS_PER_SEED = 5
DEBUG_LEVELS: list[list[str]] = [
    [], [], ["-gline-directives-only"], ["-gline-tables-only"], ["-g"],
    ["-g", "-fstandalone-debug"]]
COMMENTS = ["", "", "\n", "// A comment.\n", "/* One\n   more. */\n", "/** Documentation. */\n",
            "/// Caf\u00e9 \\ path\n\n\n", "/* a /* b */\n", "// Goes \\\n on.\n", "  \t\n"]
REPEATED_INCLUDES = [f"#include <{name}.h>\n" for name in
                     ("assert", "assert", "math", "stdio", "stdlib", "cuda_runtime")]
MACRO_CHANGES = ["#define NDEBUG\n", "#undef NDEBUG\n", "#undef assert\n", "#undef EOF\n",
                 '#pragma push_macro("assert")\n', "#if 0\n#include <assert.h>\n#endif\n"]
# Enough for a snapshot.
PADDING = ("//" + "x" * 97 + "\n") * 1600


class Writer:
    """The text of one unit so far, and what it has declared."""

    def __init__(self, dice: random.Random, language: str, microsoft: bool) -> None:
        self.dice = dice
        self.language = language
        self.traits = {language} | ({"ms"} if microsoft else set())
        self.known: dict[str, list[str]] = {"V": [], "F": [], "K": []}
        # What ends the pragmas that are still in force.
        self.open: list[str] = []

    def fork(self) -> "Writer":
        other = Writer(self.dice, self.language, "ms" in self.traits)
        other.known = {kind: list(names) for kind, names in self.known.items()}
        other.open = list(self.open)
        return other

    def name(self) -> str:
        return "".join(self.dice.choices("abcdefghijklmnopqrstuvwxyz", k=6)) + "_"

    def fill(self, text: str, name: str) -> str:
        device = {"cu": "__device__", "hip": "__device__", "cl": "constant"}.get(self.language, "")
        values = {"N": name, "DEVICE": device, "FUNCTION": "" if self.language == "cl" else device}
        return re.sub(r"\$([A-Z]+)",
                      lambda m: values[m[1]] if m[1] in values
                      else self.dice.choice(self.known[m[1]]), text)

    def fragment(self, choices: list[Fragment], scope: str = "") -> str:
        chosen = self.dice.choice([f for f in choices if f.suits(self.traits)])
        name = self.name()
        text = self.fill(chosen.text, name)
        if chosen.adds:
            self.known[chosen.adds].append(scope + name)
        if chosen.end:
            self.open.append(self.fill(chosen.end, name))
        return text

    def conditional(self) -> str:
        """A variable whose value tells which branch was taken."""
        name = self.name()
        macro = self.dice.choice(["SHARED", "SHARED", "ABSENT", "FROM_SOURCE", name.upper(),
                                  self.dice.choice(["OWN", "SHARED", "ABSENT", "GUARD"])])
        first = self.dice.choice([
            f"#if {macro} + 0 > 1", f"#ifdef {macro}", f"#ifndef {macro}", f"#if defined({macro})",
            "#if __has_include(<optional.h>)", '#if __has_include("beside.h")',
            "#define WANTED \"beside.h\"\n#if __has_include(WANTED)", "#if __COUNTER__ % 2",
            "#if __has_embed(<absent.bin>)", "#if __INCLUDE_LEVEL__ > 1", "#if 0"])
        second = self.dice.choice([f"#elif {macro} + 0", f"#elifdef {macro}", f"#elifndef {macro}"])
        value = self.dice.choice(["3", "__LINE__", "sizeof(__FILE__)", "sizeof(__BASE_FILE__)"])
        self.known["V"].append(name)
        return self.fill(f"{first}\n$DEVICE int $N = 1;\n{second}\n$DEVICE int $N = 2;\n"
                         f"#else\n$DEVICE int $N = {value};\n#endif", name)

    def item(self, scope: str, depth: int) -> str:
        roll = self.dice.random()
        if depth == 0 and roll < 0.3:
            return self.fragment(PRAGMAS)
        if depth == 0 and roll < 0.36 and self.open:
            return self.open.pop()
        if depth == 0 and roll < 0.42:
            return self.conditional()
        if self.language not in ("c", "cl") and depth < 2 and roll < 0.52:
            name = self.name()
            return f"namespace {name} {{\n{self.items(2, f'{scope}{name}::', depth + 1)}}}"
        return self.fragment(DEFINITIONS, scope)

    def items(self, count: int, scope: str = "", depth: int = 0) -> str:
        return "".join(self.item(scope, depth) + "\n" for _ in range(count))

    def for_device(self, text: str) -> str:
        if self.language in ("c", "cpp"):
            return f"#pragma omp begin declare target\n{text}#pragma omp end declare target\n"
        return text

    def start(self) -> str:
        self.known = {"V": ["first"], "F": ["nothing"], "K": []}
        return self.for_device(self.fill(
            "$DEVICE int first = 0;\nstatic inline $FUNCTION int nothing(void) { return 0; }\n",
            ""))

    def kernel(self, name: str) -> str:
        uses = self.known["V"] + [f"{name}()" for name in self.known["F"]]
        terms = [*self.dice.sample(uses, min(len(uses), 1 + len(uses) // 2)), "__LINE__"]
        body = f"*p = {' + '.join(terms)};"
        if self.language in ("c", "cpp"):
            return f"void {name}(int *p) {{\n#pragma omp target\n{body}\n}}\n"
        start = f"kernel void {name}(global int *p)" if self.language == "cl" else (
            f"__global__ void {name}(int *p)")
        return f"{start} {{\n{body}\n}}\n"

    def host_code(self) -> str:
        calls = self.dice.sample(self.known["K"], len(self.known["K"]) * 2 // 3)
        return f"void host(void) {{ {' '.join(f'{name}();' for name in calls)} }}\n" * bool(calls)


def command(language: str, dice: random.Random) -> list[str]:
    gpu = {"cu": "sm_80", "hip": "gfx90a"}.get(language) or dice.choice(["sm_80", "gfx90a"])
    if language == "cl":
        triple = "nvptx64-nvidia-cuda" if gpu == "sm_80" else "amdgcn-amd-amdhsa"
        words = ["clang", f"--target={triple}", f"-mcpu={gpu}", "-cl-std=CL2.0"]
    elif language in ("c", "cpp"):
        words = ["clang" if language == "c" else "clang++", "-fopenmp", f"--offload-arch={gpu}"]
    else:
        words = ["clang++", f"--offload-arch={gpu}", "-nogpuinc", "-nogpulib", "-include",
                 str(ROOT / "test/lit/Inputs/bare.h"), *["-fgpu-rdc"] * dice.choice([0, 1])]
    return [*words, "-Wno-incompatible-ms-struct", dice.choice(["-O0", "-O0", "-O2"]),
            *dice.choice(DEBUG_LEVELS),
            *dice.choice([["-w"], ["-w"], ["-Wno-c23-extensions"], ["-Wall"]])]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def include_through_own(dice: random.Random, directory: Path, name: str, lines: str) -> str:
    """A line that includes a new header, which starts with these lines, or leads to them."""
    if dice.random() < 0.25:
        lines = include_through_own(dice, directory / "inner", name + "_inner",
                                    lines).replace('"', '"inner/', 1)
    # The other headers may look at the last of these.
    guard = dice.choice([name.upper(), name.upper(), f"_{name.upper()}",
                         "GUARD" if name[:-1] == "first" else name.upper()])
    begin, end = dice.choice([("", ""), ("#pragma once\n", ""),
                              (f"#ifndef {guard}\n#define {guard}\n", "#endif\n")])
    write(directory / f"{name}.h",
          f"{dice.choice(COMMENTS)}{begin}{dice.choice(COMMENTS)}{lines}int {name}(void);\n{end}")
    return f'#include "{dice.choice(["", "", "./"])}{name}.h"\n'


def write_callers(top: Path, seed: int, edition: int) -> list[dict[str, object]]:
    """Units that differ in the templates that they instantiate, and in little else."""
    dice = random.Random(seed)
    language = dice.choice(["cu", "cu", "hip", "cpp"])
    flags = [word for word in command(language, dice)
             if word not in ("-g", "-fstandalone-debug", "-w")]
    graph = call_graph(dice, language != "cpp")
    write(top / "library.h", PADDING + graph.text)
    entries: list[dict[str, object]] = []
    for number in range(UNITS_PER_SEED):
        write(top / f"small{number}.h", dice.choice(["", "struct small {};\n", "void calls();\n"]))
        source = top / f"unit{number}.{language}"
        write(source, f'#include "library.h"\n#include "small{number}.h"\n'
              + callers(random.Random(f"{seed} {number} {edition}"), graph)
              + Writer(dice, language, False).kernel("k"))
        entries.append({"directory": str(top), "file": str(source),
                        "arguments": [*flags, "-c", source.name]})
    return entries


def write_edited(top: Path, seed: int, edition: int) -> list[dict[str, object]]:
    """Units whose kernels call a library's templates, of which most stay the same."""
    dice = random.Random(seed)
    language = dice.choice(["cu", "cu", "hip"])
    flags = [word for word in command(language, dice)
             if word not in ("-g", "-fstandalone-debug", "-w", "-Wall")]
    library = device_library(dice)
    write(top / "library.h", PADDING + library.text)
    entries: list[dict[str, object]] = []
    for number in range(UNITS_PER_SEED):
        source = top / f"unit{number}.{language}"
        write(source, '#include "library.h"\n'
              + edited_source(random.Random(f"{seed} {number}"), library, edition))
        entries.append({"directory": str(top), "file": str(source),
                        "arguments": [*flags, "-c", source.name]})
    return entries


def write_repeats(top: Path, seed: int) -> list[dict[str, object]]:
    """Units that repeat what CUDA's forced includes have, which may or may not do something."""
    dice = random.Random(seed)
    write(top / "common.h", PADDING + dice.choice(["", "", *MACRO_CHANGES]))
    choices = [*REPEATED_INCLUDES * 2, *MACRO_CHANGES, *COMMENTS]
    entries: list[dict[str, object]] = []
    for number in range(UNITS_PER_SEED):
        lines = [*dice.sample(choices, 6), '#include "common.h"\n']
        dice.shuffle(lines)
        source = top / f"unit{number}.cu"
        write(source, "".join(lines) + "__global__ void k(int *p) {\n*p = __LINE__;\n"
              "#ifdef assert\nassert(p[1]);\n#endif\n#ifdef EOF\np[2] = 1;\n#endif\n}\n")
        entries.append({"directory": str(top), "file": str(source),
                        "arguments": ["clang++", "--offload-arch=sm_80", "-c", source.name]})
    return entries


def write_group(top: Path, seed: int) -> list[dict[str, object]]:
    dice = random.Random(seed)
    language = ["cu", "hip", "cpp", "c", "cl", "cu", "cpp"][seed % 7]
    microsoft = language != "cl" and dice.random() < 0.15
    flags = [*command(language, dice), *["-fms-extensions"] * microsoft, "-DSHARED=2",
             dice.choice(["-I", "-isystem"]) + str(top / "include")]
    common = Writer(dice, language, microsoft)
    library = common.fill(LIBRARY, "") if language in ("cu", "hip", "cpp") else ""
    write(top / "include/common.h",
          f"#pragma once\n{PADDING}{common.start()}{library}{common.for_device(common.items(8))}")
    second = common.fork()
    write(top / "include/second.h", PADDING + second.for_device(second.items(6)))
    prelude = dice.choice(["", "", "#define FROM_SOURCE 2\n", "#if 1\n#undef ABSENT\n#endif\n",
                           "#define JOINED 1 \\\n\n#define FROM_SOURCE 2\n"])
    between = dice.choice(["", "", "#include <common.h>\n", "typedef int between;\n",
                           "#ifdef ABSENT\n#include <absent.h>\n#endif\n", "#pragma pack(2)\n",
                           "void between(void);\n",
                           dice.choice(["#line 70\n", "%:line 70\n", '# 30 "other.c"\n'])])

    entries: list[dict[str, object]] = []
    for number in range(UNITS_PER_SEED):
        directory = top / dice.choice(["one", "one", "two"])
        uses_second = number > 1
        unit = (second if uses_second else common).fork()
        lines = [prelude, f"#include <common.h>{dice.choice(['', ' // Why.', ' /* Why. */'])}\n"]
        lines += [between, "#include <second.h>\n"] * uses_second
        if dice.random() < 0.4:
            lines[1:] = [include_through_own(dice, directory, f"first{number}", "".join(lines[1:]))]
        if dice.random() < 0.5:
            write(directory / f"own{number}.h", PADDING + unit.for_device(unit.items(4)))
            lines.append(f'#include "own{number}.h"\n')
        if dice.random() < 0.4:
            write(top / f"include/late{number}.h", PADDING + unit.for_device(unit.items(3)))
            lines.append(include_through_own(dice, directory, f"last{number}",
                                             f"#include <late{number}.h>\n"))
        rest = unit.items(dice.choice([0, 0, 3]))
        lines += [unit.for_device(rest + "".join(end + "\n" for end in reversed(unit.open))),
                  unit.kernel("k"), unit.kernel("other"), unit.host_code()]
        text = "".join(dice.choice(COMMENTS) + line for line in lines)
        if dice.random() < 0.1:
            text = "\ufeff" + text
        source = directory / f"unit{number}.{language}"
        write(source, text.replace("\n", "\r\n") if dice.random() < 0.05 else text)

        own = dice.choice(["", f"-DOWN={number}", f"-DUNUSED{number} -UOWN"]).split()
        if dice.random() < 0.4:
            write(top / f"path{number}" / dice.choice(["optional.h", "other.h"]), "")
            own.append(f"-I{top}/path{number}")
        if dice.random() < 0.1:
            write(directory / "beside.h", "")
        entries.append({"directory": str(directory), "file": str(source),
                        "arguments": [*flags, *own, "-c", dice.choice([source.name, str(source)])]})
    return entries


def write_project(top: Path, seeds: range, edition: int = 0) -> None:
    """Another edition has some of the sources edited."""
    entries = [entry for seed in seeds for entry in
               (write_callers(top / str(seed), seed, edition) if seed % 4 == 3
                else write_edited(top / str(seed), seed, edition) if seed % 12 in (1, 6)
                else write_repeats(top / str(seed), seed) if seed % 28 == 5
                else write_group(top / str(seed), seed))]
    write(top / "compile_commands.json", json.dumps(entries, indent=1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("seeds", type=int, help=f"each gives {UNITS_PER_SEED} units")
    given = parser.parse_args()
    write_project(given.directory.resolve(),
                  range(given.first_seed, given.first_seed + given.seeds))
