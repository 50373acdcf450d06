"""Checking claims and files, beside SymPy's own test of equality."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import sympy

from benchmarks.harness import Row, best_time, command_time
from gatheory.derive import check, check_file
from gatheory.derive.parser import parse_expression
from gatheory.derive.symbolic import to_sympy

IDENTITIES = (
    "(x + {a})^3 = x^3 + 3*{a}*x^2 + 3*{a}^2*x + {a}^3",
    "log({a}*x^{b}) = log({a}) + {b}*log(x)",
    "sin({a}*x + {b}) = sin({a}*x)*cos({b}) + cos({a}*x)*sin({b})",
    "sqrt(x + {a}) - sqrt(x) = {a}/(sqrt(x + {a}) + sqrt(x))",
    "tanh({a}*x) = 2/(1 + exp(-2*{a}*x)) - 1",
)
SYMPY_COMMAND = "from sympy import *; x = Symbol('x', positive=True); print(sqrt(x**2).equals(x))"


def steps(count: int) -> list[str]:
    """Steps with their own numbers, so that neither tool finds them in a cache."""
    numbers = random.Random(count)
    shapes = (IDENTITIES[i % len(IDENTITIES)] for i in range(count))
    return [s.format(a=numbers.randint(2, 999), b=numbers.randint(2, 9)) for s in shapes]


def once(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def by_sympy(claims: list[str]) -> None:
    positive = {sympy.Symbol("x", real=True): sympy.Symbol("x", positive=True)}
    for claim in claims:
        left, right = (to_sympy(parse_expression(s)).xreplace(positive) for s in claim.split("="))
        left.equals(right)


def rows() -> Iterator[Row]:
    yield Row("`--help`", "command line", command_time("--help"), target="< 0.3 s")
    seconds = command_time("verify", "--claim", "sqrt(x^2) = x", "--given", "x > 0")
    script = partial(subprocess.run, [sys.executable, "-c", SYMPY_COMMAND], capture_output=True)
    yield Row("one claim", "command line", seconds, "a SymPy script", best_time(script), "< 2 s")
    check("x + x = 2*x")  # start the worker
    with tempfile.TemporaryDirectory() as folder:
        for count in (50, 500):
            path, claims = Path(folder, f"{count}.deriv"), steps(count)
            path.write_text("let x > 0\nclaim all:\n" + "".join(f"  {c}\n" for c in claims))
            ours, theirs = once(partial(check_file, path)), once(partial(by_sympy, claims))
            yield Row(f"{count} steps", "Python", ours, "SymPy's `equals`", theirs)
            yield Row(f"{count} steps", "command line", command_time("verify", str(path), repeat=1))
    yield Row("both papers", "command line", command_time("verify", repeat=1), target="< 30 s")
