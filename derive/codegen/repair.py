"""Search for forms of a term that are accurate at one point."""

import math
from collections.abc import Iterator

import numpy as np
from flint import arb, ctx

from gatheory.derive.codegen.domain import columns
from gatheory.derive.codegen.exact import (
    Ball,
    Balls,
    Point,
    UndefinedError,
    enough_precision,
    nudged,
)
from gatheory.derive.codegen.floating import relative_error
from gatheory.derive.codegen.library import lowered
from gatheory.derive.codegen.rewrites import rewrites
from gatheory.derive.codegen.terms import Term

_DEEPEST = 4  # rewrites in a row
_BUDGET = 12_000  # the total size of the candidates: a count, so that no result depends on timing
_KEPT = 3
_SHARP = 2.0**-49


class Repair:
    def __init__(self, formula: Term, point: dict[str, float], direction: Point | None) -> None:
        """Give a direction if the formula has only a limit at the point."""
        self.floats = columns([point])
        self.precision = enough_precision(formula, point)
        with ctx.workprec(self.precision):
            self.balls = Balls(nudged(point, direction) if direction else point)
        self.found: dict[tuple[Term, int], list[Term]] = {}
        self.options: dict[Term, list[Term]] = {}
        self.budget = 0

    def forms(self, term: Term, truth: float, goal: float) -> list[Term]:
        """Forms whose error here is within the goal, from as few rewrites as will do."""
        self.budget = _BUDGET
        with ctx.workprec(self.precision):
            for depth in range(1, _DEEPEST + 1):
                forms = self._improved(term, truth, depth)
                if good := [form for form in forms if self._error(form, truth) <= goal]:
                    return good
        return []

    def _value(self, term: Term) -> Ball:
        try:
            return self.balls(term)
        except UndefinedError:
            return arb.nan()

    def _error(self, term: Term, truth: float) -> float:
        return float(relative_error(self.floats(term), np.array(truth))[0])

    def _improved(self, term: Term, truth: float, depth: int) -> list[Term]:
        """The best few forms within so many rewrites; the term itself if none is better."""
        if (term, depth) in self.found:
            return self.found[term, depth]
        forms, error = [term], self._error(term, truth)
        if depth and error > _SHARP and not math.isnan(truth):
            ranks = {form: self._rank(form, truth) for form in self._candidates(term, truth, depth)}
            better = [form for form in ranks if self._error(form, truth) < error / 4]
            forms = sorted(better, key=ranks.__getitem__)[:_KEPT] or forms
        self.found[term, depth] = forms
        return forms

    def _rank(self, form: Term, truth: float) -> tuple[float, int]:
        bits = math.frexp(max(self._error(form, truth), _SHARP * 4))[1]
        return bits // 3, len(lowered(form).parts())

    def _candidates(self, term: Term, truth: float, depth: int) -> Iterator[Term]:
        mended = self._with_better_parts(term, depth)
        yield from mended
        if self._error(mended[0], truth) <= _SHARP or term.op == "if" or self.budget < 0:
            return
        if term not in self.options:
            options = dict.fromkeys(rewrites(term, self._value))
            self.budget -= sum(option.size for option in options)
            self.options[term] = [
                o for o in options if o is not term and o.size < 4 * term.size + 60
            ]
        for option in [*self.options[term], *mended[: mended[0] is not term]]:
            yield from self._improved(option, truth, depth - 1)

    def _with_better_parts(self, term: Term, depth: int) -> list[Term]:
        taken = range(len(term.args))
        if term.op == "if":
            taken = range(1, 2) if self.floats(term.args[0])[0] else range(2, 3)
        choices = [
            self._improved(arg, self._truth(arg), depth) if index in taken and arg.args else [arg]
            for index, arg in enumerate(term.args)
        ]
        rows = ([forms[min(rank, len(forms) - 1)] for forms in choices] for rank in range(_KEPT))
        return list(dict.fromkeys(term.with_args(*row) for row in rows))

    def _truth(self, term: Term) -> float:
        return float(self._value(term))
