"""Where to look for a counterexample, and how to make one simpler."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import sympy
from sympy import Abs, Expr, Integer, Rational, S, Symbol, cos, exp, sin

from gatheory.derive.kernel.facts import Fact, OpenError
from gatheory.derive.kernel.functions import BySign, Floor, derivative
from gatheory.derive.search import descent
from gatheory.derive.search.points import Point, height, rational_near
from gatheory.derive.search.trial import Trial

WILD_POINTS = 250
WHOLE_NUMBERS = 150
_FAR = [exp(sign * Integer(10) ** digits) for digits in (3, 6, 30) for sign in (1, -1)]


def kinks(trial: Trial) -> list[Expr]:
    """Expressions at whose zeros the claim may change its nature."""
    found = list(trial.setting.context.doubts)
    if trial.sides:
        left, right, needs = trial.sides
        found += [leaf.expr for need in needs for leaf in need.fact.leaves()]
        found += [e.args[0] for side in (left, right) for e in side.atoms(Abs, BySign)]
    variables = set(trial.setting.variables.values())
    return [e for e in dict.fromkeys(found) if e.free_symbols and e.free_symbols <= variables]


def _landmarks(trial: Trial) -> list[Expr]:
    found = kinks(trial)
    if trial.sides is None:
        return found
    parts = [*trial.sides[:2], *found]
    waves = {wave.args[0] for e in parts for wave in e.atoms(sin, cos)}
    found += [u - j * S.Pi / 2 for u in waves for j in range(-2, 5)]
    found += [step.args[0] - j for e in parts for step in e.atoms(Floor) for j in (0, 1, 2)]
    gap = trial.sides.left - trial.sides.right
    with suppress(OpenError):  # where the sides touch, or come closest
        slopes = [derivative(gap, x) for x in gap.free_symbols] if trial.claim.op != "=" else []
        for e in [gap, *slopes]:
            found += [factor for factor, _ in trial.setting.context.factors(e)[1]]
    return found


def awkward_points(trial: Trial) -> Iterator[Point]:
    """Ends, kinks, special values, z3's suggestions, and the very large and small."""
    sampler = trial.sampler(_landmarks(trial))
    yield from islice(sampler.simple(), 120)
    goals = [Fact(op, kink) for kink in kinks(trial)[:8] for op in ("=", "<", ">")]
    if trial.sides and not any(side.is_infinite for side in trial.sides[:2]):
        broken = [need.fact.negated() for need in trial.sides.needs]
        goals = [
            *broken,
            Fact(trial.claim.op, trial.sides.left - trial.sides.right).negated(),
            *goals,
        ]
    for goal in goals:
        yield from sampler.solved(goal)
    yield from sampler.wild(WILD_POINTS)
    for start in islice(sampler.simple(), 1):
        for n in (n for n in sampler.order if n.is_integer):
            values = [*range(-10, WHOLE_NUMBERS), *_near_misses(trial, n)]
            line = [start | {n: Integer(value)} for value in values]
            yield from filter(sampler.admits, line)
            for m in (m for m in sampler.order if m != n and trial.claim.op == "!="):
                touching = (other for point in line for other in sampler.whole_edges(m, point))
                yield from filter(sampler.admits, touching)
        for x in sampler.order:
            values = [Integer(10) ** 1000] if x.is_integer else _FAR
            yield from filter(sampler.admits, (start | {x: s * v} for v in values for s in (1, -1)))
    yield from descent.tightest(trial, sampler)


def long_ranges(trial: Trial) -> Iterator[Point]:
    """Points at which a sum has very many terms, or an integral spans whole waves or more."""
    sampler = trial.sampler()
    counts = [Integer(10) ** digits for digits in (3, 5, 9, 18, 100, 1000)]
    lengths = [S.Pi, 2 * S.Pi, Integer(30), Integer(1000)]
    for start in islice(sampler.simple(), 1):
        for x in sampler.order:
            values = counts if x.is_integer else lengths
            yield from filter(sampler.admits, (start | {x: value} for value in values))


def _near_misses(trial: Trial, n: Symbol) -> Iterator[int]:
    """Whole n that bring a multiple of n closest to a jump of a floor, or to a half turn."""
    for side in trial.sides[:2] if trial.sides else ():
        for e in side.atoms(Floor, sin, cos):
            with suppress(OpenError):
                slope = derivative(e.args[0], n) / (1 if isinstance(e, Floor) else S.Pi / 2)
                if not slope.free_symbols and slope != 0:
                    digits = sympy.continued_fraction_iterator(abs(rational_near(slope)))
                    for fraction in islice(sympy.continued_fraction_convergents(digits), 45):
                        yield from (fraction.q, 2 * fraction.q, fraction.q + 1)


def is_plain(point: Point) -> bool:
    return all(height(value) < 8 for value in point.values())


def simplest(trial: Trial, point: Point) -> Point:
    """Round each coordinate as far as the claim still fails."""
    sampler = trial.sampler()
    if any(abs(value) in _FAR for value in point.values()):
        return point
    for x, value in point.items():
        near = rational_near(value)
        rounded = [near.limit_denominator(10**j) for j in (0, 1, 2, 3, 4, 6, 9, 12, 16, 20, 30)]
        for j in range(len(str(abs(near.p) // near.q)) - 1, 0, -1):
            rounded += [Rational(round(int(near), -j)), Integer(10) ** j]
        for other in sorted(
            {*sampler.plain_values(x, {}), *rounded},
            key=lambda v: (height(v), abs(rational_near(v))),
        ):
            moved = point | {x: other}
            if (
                height(other) < height(value)
                and sampler.admits(moved)
                and trial.quickly(moved).kind == "fails"
            ):
                point = moved
                break
    return point
