"""A library of templates that call each other at random, for generate.py.

A few of them lead to a kernel, a device variable or a message, by each way in which C++ can
cause an instantiation. A unit that calls some must lose nothing because another unit has
called others.
"""

import random
from dataclasses import dataclass

# Each defines $N<T>(), which runs $BODY, or at least has it instantiated.
PLAIN = [
    "template <class T> void $N() { $BODY }",
    "template <class T> struct $N0 { $N0() { $BODY } };\nstruct $N1 { $N0<int> member; };\n"
    "template <class T> void $N() { $N1 made; }",
    "template <class T> struct $N0 { ~$N0() { $BODY } };\n"
    "template <class T> void $N() { $N0<T> made; }",
    "template <class T> void $N() { [] { $BODY }(); }",
    "template <class T> int $N0() { $BODY return 0; }\n"
    "template <class T> void $N(int = $N0<T>()) {}",
]
INDIRECT = [
    "template <class T> auto $N() { $BODY }",
    "template <class T> auto $N0() { $BODY }\n"
    "template <class T> struct $N1 { using type = decltype($N0<T>()); };\n"
    "template <class T> void $N() { (void)sizeof($N1<T>); }",
    "template <class T> struct $N0 { virtual void run() { $BODY } };\n"
    "template <class T> void $N() { $N0<T> made; }",
    "template <class T> void $N0() { $BODY }\ntemplate <class T> void (*$N1)() = $N0<T>;\n"
    "template <class T> void $N() { $N1<T>(); }",
    "template <class T> int $N0() { $BODY return 0; }\n"
    "template <class T> struct $N1 { int member = $N0<T>(); };\n"
    "template <class T> void $N() { $N1<T> made{}; }",
    "template <class T> void $N() { struct local { void run() { $BODY } }; }",
    "template <class T> void $N() { [](auto) { $BODY }(0); }",
]
# What must be declared first, and a statement.
WARNING = ("", "T $N9 = 1.5; (void)$N9;")
CUDA_EFFECTS = [
    ("template <class T> __global__ void $N8() {}\n", "volatile auto $N9 = &$N8<T>; (void)$N9;"),
    ("static __device__ int $N8;\n", "volatile auto $N9 = &$N8; (void)$N9;"),
    ("template <class T> __device__ T $N8;\n", "volatile auto $N9 = &$N8<T>; (void)$N9;"),
]
BOTH_SIDES = "template <class T> __host__ __device__ void $N() { $BODY }"


@dataclass
class CallGraph:
    text: str
    # Statements that call one of the functions each.
    for_host: list[str]
    for_device: list[str]


def call_graph(dice: random.Random, is_cuda: bool) -> CallGraph:
    graph = CallGraph("", [], [])
    # One indirect way to an effect rules out every skip, so most libraries have few.
    forms = PLAIN + dice.sample(INDIRECT, dice.choice([0, 1, 1, 3]))
    for number in range(12):
        name = f"node{number}_"
        is_for_device = is_cuda and dice.random() < 0.3
        callees = graph.for_device if is_for_device else graph.for_host
        body = dice.sample(callees, min(len(callees), dice.choice([0, 1, 1, 2])))
        before = ""
        if dice.random() < 0.25:
            effects = CUDA_EFFECTS[is_for_device:] if is_cuda else []
            before, statement = dice.choice([WARNING, *effects])
            body.append(statement)
        form = BOTH_SIDES if is_for_device else dice.choice(forms)
        text = before + form.replace("$BODY", " ".join(body).replace("<int>", "<T>"))
        graph.text += text.replace("$N", name) + "\n"
        graph.for_host.append(f"{name}<int>();")
        graph.for_device += [f"{name}<int>();"] * is_for_device
    return graph


def callers(dice: random.Random, graph: CallGraph) -> str:
    """Functions that call a few of the library's."""
    text = f"void calls() {{ {' '.join(dice.sample(graph.for_host, dice.choice([1, 3, 8])))} }}\n"
    if graph.for_device and dice.random() < 0.5:
        text += f"__global__ void calls_on_device() {{ {dice.choice(graph.for_device)} }}\n"
    return text
