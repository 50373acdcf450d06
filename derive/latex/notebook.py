"""Results as LaTeX for a notebook, whose renderer has no packages and no text-mode escapes."""

import re

from gatheory.derive.document import Step
from gatheory.derive.latex.notation import Notation
from gatheory.derive.results import Report, Result, StepResult, Typeset


def notebook_latex(checked: Typeset) -> str:
    if isinstance(checked, Report):
        notation, results = Notation.of(checked.document), checked.results
    else:
        assert isinstance(checked, Result)
        steps = [step.step for step in checked.steps if isinstance(step.step, Step)]
        sides = [side for step in steps for side in (step.left, step.right)]
        notation, results = Notation(checked.spellings, expressions=sides), [checked]
    rows = [row for result in results for row in _rows(result, notation, len(results) > 1)]
    return "$$\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}$$"


def _words(text: str) -> str:
    """MathJax reads no escapes inside \\text, so each special character stands outside it."""
    signs = {"\\": r"\backslash ", "^": r"\hat{\ }", "~": r"\sim ", "<": r"\lt ", ">": r"\gt "}
    parts = re.split(r"([\\^~<>#$%&_{}])", " ".join(text.split()))
    return "".join(
        signs.get(part, "\\" + part) if index % 2 else rf"\text{{{part}}}" * bool(part)
        for index, part in enumerate(parts)
    )


def _verdict(checked: StepResult) -> str:
    outcome = checked.outcome
    if outcome.verdict == "proved":
        return f"proved {outcome.reason}"
    point = ", ".join(f"{key} = {value}" for key, value in (outcome.counterexample or {}).items())
    return outcome.verdict + f" at {point}" * bool(point)


def _rows(result: Result, notation: Notation, titled: bool) -> list[str]:
    rows = ["&" + _words(f"{result.id}: {result.claim.title}".rstrip(": "))] * titled
    if givens := notation.conditions(given.condition for given in result.givens):
        rows.append(r"&\text{for } " + r",\ ".join(givens))
    for checked in result.steps:
        step = checked.step
        if not isinstance(step, Step):
            rows.append(f"&{_words(step.source)} && {_words(f'unread: {step.reason}')}")
            continue
        left = "" if step.continues else notation.expression(step.left)
        regime = rf"\text{{ as }} {notation.regime(step.regime)}" if step.regime else ""
        right = f"{notation.relation(step)} {notation.expression(step.right)}"
        rows.append(f"{{}}{left} &{right} && {_words(_verdict(checked))}{regime}")
    return rows
