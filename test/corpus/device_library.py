"""A library of device templates, and a source that is edited again and again, for generate.py.

The templates leave in a module each kind of thing that stored code has to bring along, or
that a stub would lose. An edit adds, removes or moves a call of one, or changes a kernel's
own code.
"""

import random
from dataclasses import dataclass

PRELUDE = """\
extern "C" __device__ int printf(const char *, ...);
template <class T> struct pair { T first, second; };
template <class T> struct padded { padded() = default; T wide; char narrow; };
template <class T> struct derived : padded<T> { char more; };
template <class T> struct late { T member[3]; };
template <class T> __device__ void refer(late<T> &);
template <class T> __device__ void keep(T *p) { asm volatile("" : : "r"(*(int *)p)); }
struct plain { int a; float b; };
__device__ inline int helper(int x) { return printf("helper %d", x); }
__device__ int exported(int x) { return x + 1; }
static __device__ int counter;
static __constant__ int table[2] = {1, 2};
__device__ int visible;
template <class T> constexpr T constant = 7;
template <class T> struct holder { static constexpr T values[2] = {3, 4}; };
template <class T> struct functor { __device__ T operator()(T x) const { return x + 1; } };
template <class T> struct shape { __device__ virtual T area() { return 1; } };
template <class F> __global__ void apply(F f, int *p) { *p = f(*p); }
"""
# Statements of a function that has `int *p` and the type `T`.
STATEMENTS = [
    "*p += 1;", "*p += helper(*p);", "*p += exported(*p);", 'printf("shared text");',
    'printf("%s %d", __func__, *p);', 'printf("%s %f", __PRETTY_FUNCTION__, 1.0);',
    "{ pair<T> a = {T(*p), 2}; keep(&a); }", "{ pair<pair<T>> a = {}; keep(&a); }",
    "{ derived<T> a; a.more = 1; keep(&a); }", "{ plain a = {1, 2}; keep(&a); }",
    "{ struct { T x; char y; } a = {}; a.y = 1; *p = a.y; }",
    "{ const T a[5] = {1, 2, 3, 4, 5}; *p = a[*p]; }", "{ static __shared__ T a[4]; *p = a[*p]; }",
    "{ __shared__ T a[2], b[3]; keep(b); *p = [] { return a[1]; }(); }",
    "{ extern __shared__ int dynamic[]; *p = dynamic[1]; }",
    "{ static int calls; *p = ++calls; }", "*p = [=] { return *p + 1; }();",
    "*p = [](auto x) { return x; }(T(*p));", "*p = ++counter;", "*p = table[*p];", "++visible;",
    "keep(&constant<T>);", "*p = holder<T>::values[*p];", "*p = functor<T>()(*p);",
    "*p = sizeof(late<T>);", "{ late<T> &a = *(late<T> *)p; keep(&a); }",
    "for (int i = 0; i < *p; ++i) p[i] = i;", "__atomic_fetch_add(p, 1, __ATOMIC_RELAXED);",
    "*p = __builtin_fmaf(*p, 2, 3);", "if (false) helper(0);", "*p = __builtin_LINE();",
]
# Most of these rule out some stubs, or all.
RARE_STATEMENTS = [
    "{ T narrowed = 1.5; *p = narrowed; }", "{ shape<T> a; keep(&a); }",
    "{ extern __shared__ __attribute__((aligned(sizeof(T)))) char bytes[]; *p = bytes[1]; }",
    "*(void **)p = (void *)apply<functor<T>>;", "refer<T>(*(late<T> *)p);",
]
# Each defines $N<T>(int *).
FORMS = [
    *["template <class T> __device__ void $N(int *p) { $BODY }"] * 3,
    "template <class T> static __device__ int $N(int *p) { $BODY return 1; }",
    "template <class T> __device__ pair<T> $N(int *p) { $BODY return {1, 2}; }",
    "template <class T> __device__ auto $N(int *p) { $BODY }",
    "template <class T> __device__ __attribute__((noinline)) void $N(int *p) { $BODY }",
    "template <class T> struct $N0 { __device__ $N0(int *p) { $BODY } };\n"
    "template <class T> __device__ void $N(int *p) { $N0<T> made(p); }",
    "template <class T> struct $N0 { __device__ void operator()(int *p); };\n"
    "template <class T> __device__ void $N0<T>::operator()(int *p) { $BODY }\n"
    "template <class T> __device__ void $N(int *p) { $N0<T>()(p); }",
]
# What the host uses here, it keeps.
BOTH_SIDES = ["*p = ++counter;", "*p = table[*p];", "++visible;", "*p += 2;"]
TYPES = ["int", "int", "short", "long"]


@dataclass
class DeviceLibrary:
    text: str
    # Statements for a function that has `int *p`.
    for_device: list[str]
    for_host: list[str]


def device_library(dice: random.Random) -> DeviceLibrary:
    library = DeviceLibrary(PRELUDE, [], ["apply<<<1, 1>>>(functor<int>(), p);"])
    statements = STATEMENTS + dice.sample(RARE_STATEMENTS, dice.choice([0, 0, 1, 2]))
    names: list[str] = []
    for number in range(14):
        name = f"part{number}_"
        body = dice.sample(statements, 3)
        body += [f"{callee}<T>(p);" for callee in dice.sample(names, min(len(names), 2))]
        dice.shuffle(body)
        if dice.random() < 0.2:
            library.text += (f"template <class T> __host__ __device__ void {name}(int *p) "
                             f"{{ {dice.choice(BOTH_SIDES)} }}\n")
            library.for_host.append(f"{name}<{dice.choice(TYPES)}>(p);")
        else:
            form = dice.choice(FORMS)
            library.text += form.replace("$BODY", " ".join(body)).replace("$N", name) + "\n"
        names.append(name)
        library.for_device.append(f"{name}<{dice.choice(TYPES)}>(p);")
        if dice.random() < 0.4:
            result = dice.choice(["void", "void", "auto"])
            library.text += (
                f"template <class T> __global__ void {name}kernel(int *p) {{ {name}<T>(p); }}\n"
                f"template <class T> {result} {name}launch(int *p) "
                f"{{ {name}kernel<T><<<1, 1>>>(p); }}\n"
                f"template <class T> void {name}relay(int *p) {{ {name}launch<T>(p); }}\n")
            library.for_host += [f"{name}{way}(p);" for way in (
                f"launch<{dice.choice(TYPES)}>", "relay<int>", "kernel<int><<<1, 1>>>")]
    return library


def edited_source(dice: random.Random, library: DeviceLibrary, edition: int) -> str:
    """Each edition is the one before it with one edit."""
    own = [*library.for_device * 2, *STATEMENTS]
    choices = [own, own, library.for_host]
    bodies = [dice.choices(statements, k=3) for statements in choices]
    for _ in range(edition):
        body, statements = dice.choice(list(zip(bodies, choices)))
        edit = dice.choice(["add", "add", "remove", "move"])
        if edit == "add" or not body:
            body.insert(dice.randint(0, len(body)), dice.choice(statements))
        elif edit == "remove":
            body.remove(dice.choice(body))
        else:
            body.reverse()
    first, second, host = (" ".join(body) for body in bodies)
    return ("\n" * edition + f"__global__ void first(int *p) {{ using T = int; {first} }}\n"
            f"template <class T> __global__ void second(int *p) {{ {second} }}\n"
            f"void host(int *p) {{ second<short><<<1, 1>>>(p); {host} }}\n")
