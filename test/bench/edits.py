"""The edits that the benchmark makes, and undoes."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from common import Unit, compile_all

# The optimiser must keep it, so the kernel's code changes.
STATEMENT = b" { volatile int edited = 77; (void)edited; }"

Edits = dict[Path, bytes]


def is_projects(unit: Unit, path: Path) -> bool:
    top = Path(os.path.commonpath([Path(unit.directory).resolve(), unit.path()]))
    # A source that is named from far away must not have the toolkit's headers edited.
    if len(top.parts) <= 2:
        top = unit.path().parent
    return path.is_relative_to(top) and path.is_file()


def device_lines(unit: Unit, ir: str) -> list[tuple[bool, bool, Path, int]]:
    """The lines that have device code: the source's own first, and there a kernel's."""
    nodes = dict(re.findall(r"(?m)^(!\d+) = (.*)", ir))

    def field(node: str, name: str) -> str:
        found = re.search(rf'\b{name}: (?:"([^"]*)"|([!\w]+))', nodes.get(node, ""))
        return (found[1] or found[2] or "") if found else ""

    lines = set()
    for head, body in re.findall(r"(?ms)^define (.*?)\n(.*?)^}", ir):
        for node in set(re.findall(r"!dbg (!\d+)", body)):
            file = field(field(node, "scope"), "file")
            lines.add((field(file, "directory"), field(file, "filename"), int(field(node, "line")),
                       "_kernel " in head and not field(node, "inlinedAt")))
    paths = {(folder, name): Path(unit.directory, folder, name).resolve()
             for folder, name in {line[:2] for line in lines}}
    own = {path for path in paths.values() if is_projects(unit, path)}
    source = unit.path()
    return sorted((path != source, not in_kernel, path, number)
                  for folder, name, number, in_kernel in lines
                  if (path := paths[folder, name]) in own)


def is_statement(lines: list[bytes], index: int) -> bool:
    """Whether the line is a simple one, alone and in a block."""
    code = (line.split(b"//")[0].strip() for line in reversed(lines[:index]))
    before = next(filter(None, code), b"")
    return (before.endswith((b";", b"{", b"}")) and not before.startswith(b"for")
            and bool(re.fullmatch(
                rb"\s*(?!(for|if|else|while|return|break|continue)\b)\w[^{}]*;\s*",
                lines[index])) and b"//" not in lines[index])


def kernel_edits(units: list[Unit], arguments: list[str], scratch: Path) -> tuple[Edits, int]:
    """One more statement in the device code of each unit, and how many units get one.

    Line tables say where that code is. It is in a header if the source has none. A source
    without any gets a comment.
    """
    compile_all(["--extra-arg=-gline-tables-only", "-O0", "--emit", "ll", "--cache", "off",
                 *arguments], scratch)
    texts: dict[Path, list[bytes]] = {}
    places: dict[Path, int] = {}
    edits: Edits = {}
    for unit in units:
        output = Path(unit.output).with_suffix(".ll")
        lines = device_lines(unit, output.read_text() if output.exists() else "")
        for *_, path, number in [line for line in lines if line[2] == unit.path()] or lines:
            if path not in texts:
                texts[path] = path.read_bytes().split(b"\n")
            if number > 0 and is_statement(texts[path], number - 1):
                places.setdefault(path, number - 1)
                break
        else:
            edits[unit.path()] = unit.path().read_bytes() + b"\n/* edited */\n"
    count = len(units) - len(edits)
    for path, index in places.items():
        texts[path][index] = texts[path][index].rstrip() + STATEMENT
        edits[path] = b"\n".join(texts[path])
    return edits, count


def header_edit(units: list[Unit], depfile: Path) -> tuple[Edits, set[str]]:
    """A new macro in the project's header that most units include, and those units' outputs.

    Of several, it is the one that most sources name themselves, or else the largest.
    """
    rules = dict(re.findall(r"(?m)^(\S+):(.+)", depfile.read_text().replace("\\\n", "")))
    users: dict[Path, set[str]] = {}
    named: Counter[str] = Counter()
    for unit in units:
        named.update({Path(name).name for name in re.findall(
            r'#\s*include\s*["<](.*?)[">]', unit.path().read_text(errors="replace"))})
        for path in map(Path, rules.get(unit.output, "").split()):
            if is_projects(unit, path := path.resolve()) and path != unit.path() \
                    and path.suffix != ".json":
                users.setdefault(path, set()).add(unit.output)
    if not users or max(map(len, users.values())) * 2 <= len(units):
        return {}, set()
    header = max(users, key=lambda path: (len(users[path]), named[path.name], path.stat().st_size))
    lines = header.read_bytes().rstrip().split(b"\n")
    lines.insert(len(lines) - lines[-1].startswith(b"#endif"), b"#define GPUIR_EDITED 1")
    return {header: b"\n".join(lines) + b"\n"}, users[header]


@contextmanager
def applied(edits: Edits) -> Iterator[None]:
    before = {path: (path.read_bytes(), path.stat()) for path in edits}
    try:
        for path, text in edits.items():
            path.write_bytes(text)
        yield
    finally:
        for path, (text, status) in before.items():
            path.write_bytes(text)
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
