"""Reading a LaTeX draft and exporting one, beside SymPy's own LaTeX reader and writer."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import sympy
from sympy.parsing.latex import parse_latex

from benchmarks.harness import Row, best_time, command_time
from gatheory.derive import check_file
from gatheory.derive.document import Step
from gatheory.derive.latex import Notation, read_tex

# Only what SymPy reads too: no macros, no layout, and no product that looks like a call.
FORMULAS = (
    r"\frac{x}{x + A} - 1 = -\frac{A}{x + A}",
    r"\left(x + A\right)^2 = x^2 + 2 \cdot A x + A^2",
    r"\int_0^x t^B dt = \frac{x^{B + 1}}{B + 1}",
    r"\sqrt{x + A} - \sqrt{x} = \frac{A}{\sqrt{x + A} + \sqrt{x}}",
    r"\ln\left(A x^B\right) = \ln A + B \ln x",
)


def formulas(count: int) -> list[str]:
    draw = random.Random(count).randint
    shapes = (FORMULAS[index % len(FORMULAS)] for index in range(count))
    return [s.replace("A", f"{{{draw(2, 999)}}}").replace("B", str(draw(2, 9))) for s in shapes]


def each(call: Callable[[Any], object], items: Sequence[object]) -> Callable[[], list[object]]:
    return lambda: [call(item) for item in items]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for count in (50, 500):
            path, texts = Path(folder, "draft.tex"), formulas(count)
            displays = "".join(f"Next we have\n\\[ {text} \\]\n" for text in texts)
            path.write_text(f"% gatheory: let x > 0\n{displays}")
            ours = best_time(partial(read_tex, path), 3)
            parse_latex("x")  # load its grammar; the rest is too slow to repeat
            start = time.perf_counter()
            parsed = [parse_latex(text) for text in texts]
            theirs = time.perf_counter() - start
            yield Row(f"read {count} displays", "Python", ours, "SymPy parse_latex", theirs, "2×")

            report = check_file(path)
            assert report.verdict == "proved"
            steps = [s for c in report.document.claims for s in c.steps if isinstance(s, Step)]
            sides = [side for step in steps for side in (step.left, step.right)]
            ours = best_time(each(Notation.of(report.document).expression, sides), 3)
            theirs = best_time(each(sympy.latex, parsed), 3)
            yield Row(f"write {count} steps as LaTeX", "Python", ours, "SymPy latex", theirs, "2×")

            seconds = command_time("verify", str(path), repeat=1)
            yield Row(f"verify a draft of {count} displays", "command line", seconds)
    seconds = command_time("latex", "konfrst", repeat=1)
    yield Row("derive one paper and export it", "command line", seconds)
