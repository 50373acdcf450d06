"""How many awkward formulas `to_function` and `lambdify` get within 1e-12 of mpmath.

    python benchmarks/accuracy/codegen.py [TEXT]

The formulas are in formulas.txt; TEXT picks the lines or the set that contain it. Each is tried at
its listed points and at 300 random ones, drawn here without the generator's help.
"""

import math
import random
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import mpmath
import numpy as np
import sympy

from gatheory.derive import to_function
from gatheory.derive.parser import parse_givens

LIMIT = 1e-12
NORMAL = {
    "Phi": lambda z: sympy.erfc(-z / sympy.sqrt(2)) / 2,
    "phi": lambda z: sympy.exp(-(z**2) / 2) / sympy.sqrt(2 * sympy.pi),
}


def read(text: str) -> Any:
    return sympy.sympify(text, NORMAL, rational=True)


def random_points(names: list[str], givens: str) -> Iterator[list[float]]:
    """Values of every size, and values beside the numbers in the givens."""
    draw = random.Random(1)
    conditions = parse_givens(givens)
    whole = {c.args[0].text for c in conditions if c.op == "integer"}
    bounds = [c for c in conditions if c.op != "integer"]
    anchors = [0, 0, 0, 1, 0.5, *map(float, re.findall(r"-?\d[\d.e-]*", givens))]
    tests = [(c.free, sympy.lambdify(sorted(c.free), read(str(c)))) for c in bounds]
    for _ in range(300):
        point: dict[str, float] = {}
        for name in names:
            for _ in range(1000):
                size = 10 ** draw.uniform(*draw.choice([(-2, 1), (0, 4), (-18, 18), (-100, 100)]))
                value = draw.choice(anchors) + draw.choice([size, -size])
                point[name] = float(round(value)) if name in whole else value
                known = [(free, test) for free, test in tests if free <= point.keys()]
                if all(test(*(point[key] for key in sorted(free))) for free, test in known):
                    break
            else:
                break
        else:
            yield list(point.values())


def true_value(exact: Callable[..., Any], point: list[float]) -> float:
    """The value, or else the limit from one side. NaN if no float comes near it."""
    with mpmath.workdps(1000):
        for step in (0, mpmath.mpf(10) ** -200, -(mpmath.mpf(10) ** -200)):
            try:
                value = exact(*(mpmath.mpf(x) + step * (i + 1) for i, x in enumerate(point)))
            except (ZeroDivisionError, ValueError, OverflowError):
                continue
            if mpmath.isfinite(value) and not mpmath.im(value):
                least = 1e-150 if step else 1e-290
                return float(mpmath.re(value)) if least < abs(value) < 1e300 else math.nan
    return math.nan


def worst(function: Callable[..., Any], points: Any, truth: Any) -> tuple[float, Any]:
    with np.errstate(all="ignore"):
        errors = np.nan_to_num(abs(function(*points.T) / truth - 1), nan=np.inf, posinf=np.inf)
    return errors.max(), points[errors.argmax()].tolist()


def measure(line: str) -> tuple[bool, bool, bool]:
    """Whether lambdify is right, whether to_function is, and if it misses with no warning."""
    text, givens, listed = (cell.strip() for cell in line.split("|"))
    formula = read(text)
    names = sorted(map(str, formula.free_symbols))
    hard = [[float(x) for x in point.split(",")] for point in listed.split(";")]
    exact = sympy.lambdify(names, formula, "mpmath")
    points = np.array([*hard, *random_points(names, givens)])
    truth = np.array([true_value(exact, point) for point in points.tolist()])
    points, truth = points[~np.isnan(truth)], truth[~np.isnan(truth)]
    start = time.perf_counter()
    with warnings.catch_warnings(record=True, action="always") as warned:
        function = to_function(text, names, givens)
    seconds = time.perf_counter() - start
    plain, _ = worst(sympy.lambdify(names, formula, "scipy"), points, truth)
    error, where = worst(function, points, truth)
    note = f"  missed at {where}" * bool(error > LIMIT) + "  (warned)" * bool(warned)
    print(f"{plain:8.0e} {error:8.0e} {seconds:5.1f} s  {text}{note}", flush=True)
    return plain <= LIMIT, error <= LIMIT, error > LIMIT and not warned


def main(wanted: str = "") -> None:
    print("lambdify gatheory    time")
    text = Path(__file__).with_name("formulas.txt").read_text(encoding="utf-8")
    for section in text.split("\n[")[1:]:
        heading, _, body = section.partition("]\n")
        lines = [line for line in body.splitlines() if line and wanted in f"{heading} {line}"]
        if lines:
            plain, right, silent = np.sum([measure(line) for line in lines], axis=0)
            print(
                f"{heading}: lambdify gets {plain} of {len(lines)}, and gatheory {right}; "
                f"it misses {silent} with no warning\n"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
