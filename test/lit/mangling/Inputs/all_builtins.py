"""Gives each declaration of opencl-c.h a body, and compares the names that come out."""

import re
import subprocess
import sys
from pathlib import Path

standard = sys.argv[1]
flags = [f"-cl-std={standard}", "-cl-no-stdinc", "-w", "-O0", "-Xclang", "-cl-ext=+all"]
spir = ["clang", "--target=spir64", *flags]
BODY = "{ __builtin_unreachable(); }"


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def names(ir):
    return re.findall(r"^define [^@]*@(\w+)", ir, re.M)


text = output(*spir, "-x", "cl", "-include", "opencl-c.h", "-E", "-P", "/dev/null")
text = re.sub(r"(__attribute__\(\(overloadable\)\)[^;{}]*\));",
              lambda match: " ".join(match[1].split()) + BODY, text)
source = Path("builtins.cl")
source.write_text(text)

# The header declares some functions twice.
check = subprocess.run([*spir, "-ferror-limit=0", "-fsyntax-only", source],
                       stderr=subprocess.PIPE, text=True)
repeated = {int(line) for line in re.findall(r":(\d+):\d+: error: redefinition", check.stderr)}
source.write_text("\n".join(line.replace(BODY, ";") if number in repeated else line
                            for number, line in enumerate(text.splitlines(), 1)))

wanted = names(output(*spir, "-S", "-emit-llvm", source, "-o", "-"))
assert len(wanted) == text.count(BODY) - len(repeated)
for arch in ("sm_80", "gfx90a"):
    got = names(output("gpuir", source, "--profile", arch, "--address-map", "spir",
                       "--emit", "ll", "-o", "-", "--", *flags))
    assert len(got) == len(wanted)
    print(f"{standard} {arch}: {len(got)} builtins,",
          sum(ours != theirs for ours, theirs in zip(got, wanted)), "wrong")
