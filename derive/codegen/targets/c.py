"""C99, with a function for single numbers and a vectorised, threaded one for arrays."""

import re
from collections.abc import Sequence
from typing import ClassVar

from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.targets.writer import (
    Code,
    Writer,
    called,
    identifiers,
    indented,
    usual_case,
)
from gatheory.derive.codegen.terms import CONDITIONS, Term

# glibc has had vector versions of these since 2.35.
VECTOR_FUNCTIONS = {
    **dict.fromkeys(
        ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "cbrt", "erf", "erfc"), 1
    ),
    **{f"{a}{f}{h}": 1 for f in ("sin", "cos", "tan") for a in ("", "a") for h in ("", "h")},
    "pow": 2,
    "hypot": 2,
}
_NAMES = {"^": "pow", "Abs": "fabs", "ceiling": "ceil", "gamma": "tgamma", "loggamma": "lgamma"}
_MATH = """atan2 ceil copysign drem exp10 fabs fdim finite floor fma fmax fmin fmod frexp gamma
ilogb isinf isnan j0 j1 jn ldexp lgamma llrint llround logb lrint lround modf nan nearbyint
nextafter nexttoward pow10 remainder remquo rint round roundeven scalb scalbln scalbn signbit
significand sincos sqrt tgamma trunc y0 y1 yn arg carg conj"""
# Keywords, the names that the headers and this file use, and the C library's likeliest clashes.
_WORDS = """alignas alignof asm auto bool break case char const constexpr continue default do double
else enum extern false float for goto if inline int long nullptr register restrict return short
signed sizeof static struct switch true typedef typeof union unsigned void volatile while
NAN INFINITY NULL HUGE_VAL MAXFLOAT float_t double_t size_t ptrdiff_t wchar_t offsetof signgam
M_E M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI M_LN2 M_LN10 M_LOG2E M_LOG10E M_SQRT2 M_SQRT1_2
fpclassify isfinite isnormal isless isgreater isunordered linux unix errno assert main memcpy
abort abs labs accept access alarm bind calloc clock close connect div exit ffs fork free index kill
link listen malloc open pause pipe poll printf puts raise rand random read realloc remove rename
select send signal sleep stat step sync system time times truncate wait write
BLOCK VECTOR_CODE VECTOR_MATH count out start values unusual"""
RESERVED = frozenset(
    [
        *_WORDS.split(),
        *(f + end for f in (*VECTOR_FUNCTIONS, *_MATH.split()) for end in ("", "f", "l")),
    ]
)

_HEADER = """\
//
// f(x, ...) takes numbers. f_array(count, x, ..., out) takes arrays; out may be one of the inputs.
// Outside its domain a function gives NaN.
//
// Build: gcc -O2 -fopenmp -fPIC -shared THIS.c -lm

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-fast-math", "fp-contract=off")
#pragma GCC optimize("no-math-errno", "no-trapping-math", "tree-vectorize")
#elif defined(__FAST_MATH__)
#error "-ffast-math would undo the order of operations that makes these functions accurate"
#endif

#include <math.h>
#include <stddef.h>

// With GCC and glibc on x86-64, loops call libmvec and use the processor's widest vectors.
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && __GLIBC_MINOR__ >= 35
#define VECTOR_CODE __attribute__((target_clones("avx512f", "avx2", "default")))
#define VECTOR_MATH __attribute__((const, simd("notinbranch")))
__attribute__((const)) double sqrt(double);
{declarations}#else
#define VECTOR_CODE
#endif

enum {{ BLOCK = 512 }};"""

_ARRAY = """\
VECTOR_CODE static void {name}_block(size_t count, {pointers}, double *out)
{{
    double values[BLOCK];
    size_t unusual = 0;
    for (size_t {i} = 0; {i} < count; {i}++) {{
{body}
        unusual += values[{i}] != values[{i}];
    }}
    // NaN marks the points that need a branch which the loop above leaves out.
    for (size_t {i} = 0; unusual && {i} < count; {i}++)
        if (values[{i}] != values[{i}])
            values[{i}] = {name}({elements});
    for (size_t {i} = 0; {i} < count; {i}++)
        out[{i}] = values[{i}];
}}

void {name}_array(size_t count, {pointers}, double *out)
{{
#ifdef _OPENMP
#pragma omp parallel for if (count >= 64 * BLOCK)
#endif
    for (size_t start = 0; start < count; start += BLOCK)
        {name}_block(count - start < BLOCK ? count - start : BLOCK, {offsets}, out + start);
}}"""


class ScalarWriter(Writer):
    SIGNS: ClassVar = {"=": "==", "and": "&&", "or": "||"}
    NOT_FINITE = ("INFINITY", "NAN")

    def assignment(self, name: str, text: str, term: Term) -> str:
        return f"const {'int' if term.op in CONDITIONS else 'double'} {name} = {text};"

    def call(self, function: str, *args: Code) -> Code:
        a, b = args[0].within(4), args[-1].within(4)
        if function == "zeta":
            raise ValueError("C has no zeta function")
        if function == "sign":
            return Code(f"({a} > 0 ? 1.0 : {a} < 0 ? -1.0 : {a})")
        if function in ("Min", "Max"):  # fmin and fmax would hide a NaN, and do not vectorise
            return Code(f"({a} {'>' if function == 'Min' else '<'} {b} ? {b} : {a})")
        return called(_NAMES.get(function, function), *args)

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        condition, name = self.code(test), self.fresh()
        self.lines.append(f"double {name};")
        for head, side in ((f"if ({condition.text}) {{", then), ("} else {", otherwise)):
            self.lines.append(head)
            with self.block(side) as code:
                self.lines.append(f"{name} = {code.text};")
        self.lines.append("}")
        return Code(name)


class VectorWriter(ScalarWriter):
    """Straight-line code: a call inside a branch would stop the loop from being vectorised."""

    SIGNS: ClassVar = {"=": "==", "and": "&", "or": "|"}
    LAZY_SIDES = ()

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        return Code(
            f"{self.code(test).within(4)} ? {self.named(then)} : {self.named(otherwise)}", 0
        )


def _comment(lines: Sequence[str]) -> list[str]:
    """A backslash at the end of a line, or its trigraph, would swallow the next line."""
    safe = (re.sub(r"\?(?=\?)", "? ", " ".join(line.splitlines())).rstrip("\\ ") for line in lines)
    return [f"// {line}".rstrip() for line in safe]


def names_of(functions: Sequence[Function]) -> dict[str, str]:
    return identifiers((f.name for f in functions), RESERVED, ["_array", "_block"])


def render(functions: Sequence[Function], origin: str) -> str:
    names = names_of(functions)
    body = "\n\n".join(_function(f, names[f.name]) for f in functions)
    code = re.sub(r"//.*", "", body)
    declarations = "".join(
        f"VECTOR_MATH double {name}({', '.join(['double'] * count)});\n"
        for name, count in VECTOR_FUNCTIONS.items()
        if re.search(rf"\b{name}\(", code)
    )
    return "\n".join([*_comment([origin]), _HEADER.format(declarations=declarations), "", body, ""])


def _function(function: Function, name: str) -> str:
    spelled = identifiers(function.parameters, {*RESERVED, name, f"{name}_block"})
    parameters = list(spelled.values())
    used = function.term.names.union(*(given.names for given in function.domain.conditions))
    unused = [f"(void){spelled[key]};" for key in spelled if key not in used]
    body = ScalarWriter(spelled).body(function, ["if (!({}))", "    return NAN;"], "return {};")
    lines = [
        *_comment(function.description()),
        f"double {name}({', '.join(f'double {p}' for p in parameters) or 'void'})",
        "{",
        *indented([*unused, *body]),
        "}",
    ]
    if parameters:
        index = identifiers(["i"], {*parameters, name})["i"]
        vector = VectorWriter(
            {key: f"{p}[{index}]" for key, p in spelled.items()}, {*parameters, name}
        )
        result = vector.write(usual_case(function))
        array = _ARRAY.format(
            name=name,
            i=index,
            pointers=", ".join(f"const double *{p}" for p in parameters),
            elements=", ".join(vector.names.values()),
            offsets=", ".join(f"{p} + start" for p in parameters),
            body="\n".join(indented([*vector.lines, f"values[{index}] = {result};"], 2)),
        )
        lines += ["", array]
    return "\n".join(lines)
