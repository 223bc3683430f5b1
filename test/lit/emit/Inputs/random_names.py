"""Modules whose symbols have hostile names."""

import json
import random
import re
import subprocess
from pathlib import Path

PIECES = [".", "@", "-", " ", "%", "$", "_", "_$_", "_$_1", "1", "9", "0", "a", "k", "é", "名", "\\",
          '"', "\n", "\1", "str", "_param_0", "param0", "retval0", "func_retval0", "WARP_SZ", "A7",
          "function_name", "inlined_at", "$L__BB0_1", "__local_depot0", "__unnamed_1", "%r1", "add",
          "temp_param_reg", "_$2D_", "sm_80", "p", "true", "generic", "debug", "texmode_unified"]


def spell(name):
    return '@"' + "".join(f"\\{byte:02X}" for byte in name.encode()) + '"'


def module(names, rng):
    """Returns the IR, and the number of symbols in it."""
    lines, uses = ['target triple = "nvptx64-nvidia-cuda"'], []
    externals = set()
    for name in names:
        # External names that collapse into one are an error, which has a test of its own.
        outline = re.sub(r"_\$_|[.@]|_\$2D_|-|\x01", "*", name)
        external = rng.random() < 0.4 and outline not in externals and "_param_" not in name \
            and not name.startswith("\1")
        externals.add(outline)
        linkage = "" if external else rng.choice(["internal ", "private "])
        if rng.random() < 0.5:
            lines.append(f"{spell(name)} = {linkage}addrspace(1) global i32 1")
            uses.append(f"store volatile i32 2, ptr addrspace(1) {spell(name)}")
        else:
            lines.append(f"define {linkage}i32 {spell(name)}(i32 %x) noinline {{ ret i32 %x }}")
            uses.append(f"call i32 {spell(name)}(i32 3)")
    lines.append("define ptx_kernel void @entry() {\n" + "\n".join(uses) + "\nret void }")
    return "\n".join(lines), len(names) + 1


sizes = {}
for seed in range(40):
    generator = random.Random(seed)
    chosen = {"".join(generator.choices(PIECES, k=generator.choice([1, 1, 2, 2, 3])))
              for _ in range(60)}
    text, sizes[f"{seed}.ll"] = module(sorted(chosen), generator)
    Path(f"{seed}.ll").write_text(text)

for kind in ("ll", "ptx", "cubin"):
    subprocess.run(["gpuir", "-O0", "--emit", kind, "--report", "report.json", *sizes], check=True)
for unit in json.loads(Path("report.json").read_text())["units"]:
    stem = f"gpuir-out/sm_80/{unit['source']}"
    in_ir = re.findall(r'^(?:define [^@]*)?@"?([^ "(]+)', Path(stem + ".ll").read_text(), re.M)
    in_ptx = re.findall(r"(?:\.u32|\.entry|\.func +\([^)]*\)) ([^\s(]+)(?: = 1;|\()",
                        Path(stem + ".ptx").read_text())
    assert len(set(in_ir)) == sizes[unit["source"]], unit["source"]
    assert set(in_ptx) == set(in_ir), (unit["source"], set(in_ptx) ^ set(in_ir))
print(len(sizes), "modules")
