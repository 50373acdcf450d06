"""Refute by the intermediate value theorem, where a denominator or a difference changes sign."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

import flint
from flint import arb
from sympy import Expr, Mul, S, Symbol

from gatheory.derive.advice.library import roots
from gatheory.derive.kernel.balls import evaluate, sign_at, sign_of
from gatheory.derive.kernel.calculus import has_binder
from gatheory.derive.kernel.facts import SIGNS, Fact, OpenError
from gatheory.derive.kernel.functions import Held, regularity
from gatheory.derive.kernel.meaning import Need
from gatheory.derive.search.points import Point, Sampler, height, rational_near, truth
from gatheory.derive.search.trial import Finding, Trial

_HALVINGS = 70
_BITS = (200,)


def failures(trial: Trial) -> Iterator[tuple[Point, Finding]]:
    """Points at which a factor vanishes that must not; each exact, or else tightly bracketed."""
    if trial.sides is None or any(map(has_binder, trial.setting.givens)):
        return
    (left, right, needs), context = trial.sides, trial.setting.context
    if 0 not in SIGNS[trial.claim.op] and not (left.is_infinite or right.is_infinite):
        needs = [*needs, Need(Fact(trial.claim.op, left - right), trial.claim)]
    vanishing: dict[Expr, set[Expr]] = {}  # a factor, and the expressions that are zero with it
    for need in (need for need in needs if not context.holds(need.fact)):
        for leaf in need.fact.leaves():
            with suppress(OpenError):
                written = (factor.as_base_exp() for factor in Mul.make_args(leaf.expr))
                for factor, times in (*written, *context.factors(leaf.expr)[1]):
                    if S(times).is_Rational and times > 0 and not factor.has(Held):
                        vanishing.setdefault(factor, set()).add(leaf.expr)
    sampler = trial.sampler()
    for start in islice(sampler.simple(), 3):
        for factor, zeros in vanishing.items():
            for x in (x for x in sampler.order if x in factor.free_symbols and not x.is_integer):
                for low, high in islice(_brackets(factor, x, start, sampler), 3):
                    stretch = _Stretch(start, x, low, high, zeros)
                    if broken := stretch.first_broken(factor, sampler.facts, needs):
                        yield _reported(trial, stretch, factor, broken)


def _brackets(e: Expr, x: Symbol, start: Point, sampler: Sampler) -> Iterator[tuple[Expr, Expr]]:
    """Short ranges of x, at whose ends e has opposite signs."""

    def sign(value: Expr) -> int | None:
        return sign_at(e, start | {x: value}, _BITS)

    others = {key: value for key, value in start.items() if key != x}
    values = sampler.plain_values(x, others) + [sampler.wild_value(x, others) for _ in range(60)]
    signs = {v: sign(v) for v in map(rational_near, values) if sampler.admits(start | {x: v})}
    pairs = pairwise(sorted(value for value in signs if signs[value]))
    changes = [(low, high) for low, high in pairs if signs[low] != signs[high]]
    for low, high in sorted(changes, key=lambda ends: (abs(ends[0] + ends[1]), -ends[0])):
        a, b = low, high
        for _ in range(_HALVINGS):
            if not (found := sign(middle := (2 * a + 3 * b) / 5)):
                break
            a, b = (middle, b) if found == signs[low] else (a, middle)
        yield a, b


class _Stretch:
    """x runs from low to high, and somewhere on the way all of `zeros` vanish."""

    def __init__(self, start: Point, x: Symbol, low: Expr, high: Expr, zeros: set[Expr]) -> None:
        self.point, self.x, self.low, self.high = start | {x: low}, x, low, high
        self.zeros = zeros

    def holds(self, fact: Fact, at_the_zero: bool = True) -> bool:
        if fact.op in ("and", "or"):
            answers = (self.holds(part, at_the_zero) for part in fact.parts)
            return all(answers) if fact.op == "and" else any(answers)
        if self.x not in fact.symbols:
            return bool(truth(fact, self.point))
        if at_the_zero and fact.expr in self.zeros:
            return 0 in SIGNS.get(fact.op, ())
        with flint.ctx.workprec(*_BITS):
            known = {key: evaluate(value, {}) for key, value in self.point.items()}
            known[self.x] = arb(known[self.x]).union(arb(evaluate(self.high, {})))
            return sign_of(evaluate(fact.expr, known)) in SIGNS.get(fact.op, ())

    def first_broken(self, factor: Expr, givens: list[Fact], needs: list[Need]) -> Need | None:
        """The condition that certainly fails at the factor's zero, which meets the givens."""
        everywhere = [*givens, *regularity(factor, self.x, "continuous")]
        if not all(self.holds(fact, at_the_zero=False) for fact in everywhere):
            return None
        need = next((need for need in needs if not self.holds(need.fact)), None)
        return need if need and need.certain and self.holds(need.fact.negated()) else None


def _reported(trial: Trial, stretch: _Stretch, factor: Expr, broken: Need) -> tuple[Point, Finding]:
    x, point, sampler = stretch.x, stretch.point, trial.sampler()
    others = {key: value for key, value in point.items() if key != x}
    for root in sorted(roots(factor.xreplace(others), x, trial.setting.context), key=height):
        exact = point | {x: root}
        if sampler.admits(exact) and (finding := trial.quickly(exact)).kind == "fails":
            return exact, finding
    trouble = "the sides are equal" if broken.node is trial.claim else f"{broken.node} is undefined"
    finding = Finding("fails", f"{trouble} at a value of {x} that rounds to this", roughly=x.name)
    return point, trial.within_givens(finding, point)
