"""The advisor: heuristics and SymPy propose certificates. Nothing here is trusted."""

import time
from collections.abc import Iterable

from sympy import Expr, Symbol

from gatheory.derive.advice import cuts, integrals, relations, sums
from gatheory.derive.kernel.certificates import Advice, Span
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError


class Heuristics:
    """Gives advice until its deadline."""

    def __init__(self, seconds: float) -> None:
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    @property
    def late(self) -> bool:
        return time.monotonic() > self.deadline

    def _timely(self, advice: Iterable[object]) -> Advice:
        items = iter(advice)
        try:
            while not self.late:
                yield next(items)
        except (StopIteration, OpenError):
            return

    def cuts(self, span: Span, needs: list[Fact], context: Context) -> list[Expr]:
        return cuts.propose(span, needs, context)

    def integral(self, span: Span, context: Context) -> Advice:
        return self._timely(integrals.propose(span, context))

    def sum(self, span: Span, context: Context) -> Advice:
        return self._timely(sums.propose(span, context))

    def relation(self, goal: Fact, context: Context, depth: int) -> Advice:
        return self._timely(relations.propose(goal, context, depth))

    def solutions(
        self, weights: list[Expr], rest: Expr, k: Symbol, ends: list[tuple[Expr, Expr]]
    ) -> Iterable[Expr]:
        return sums.solutions(weights, rest, k, ends)
