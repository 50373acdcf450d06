"""Walk downhill, to where an inequality has least to spare."""

from collections.abc import Iterator
from functools import partial

from flint import arb
from sympy import Expr, Rational, S, ceiling, cos, sin

from gatheory.derive.kernel.balls import enclose
from gatheory.derive.kernel.functions import Held
from gatheory.derive.search.points import Point, Sampler, height
from gatheory.derive.search.trial import Trial

MOVES = 260
ALONG_WAVES = 2000  # starts, spread far enough for unrelated waves to peak together


def _gap(trial: Trial) -> Expr | None:
    """What must be positive, if the claim is an inequality with a closed form."""
    if trial.sides is None or trial.claim.op in ("=", "!="):
        return None
    gap = trial.sides.left - trial.sides.right
    if gap.has(Held, S.Infinity, S.NegativeInfinity, S.NaN):
        return None
    return gap if trial.claim.op[0] == ">" else -gap


def _margin(gap: Expr, point: Point) -> arb:
    value = arb(enclose(gap, point, 400))
    return value.mid() if value.is_finite() else arb("inf")


def _moves(point: Point, step: Expr) -> Iterator[Point]:
    for x, value in point.items():
        size = step * (abs(value) or 1)
        for move in (ceiling(size), -ceiling(size)) if x.is_integer else (size, -size):
            yield point | {x: (value + move).limit_denominator(2**200)}


def tightest(trial: Trial, sampler: Sampler) -> Iterator[Point]:
    if (gap := _gap(trial)) is None:
        return
    margin, taken = partial(_margin, gap), sampler.take(40)
    starts = [p for p in taken if all(v.is_Rational and height(v) < 30 for v in p.values())]
    waving = {x for wave in gap.atoms(sin, cos) for x in wave.free_symbols if not x.is_integer}
    for x in (x for x in sampler.order if x in waving and starts):
        line = (starts[0] | {x: Rational(37 * j, 100)} for j in range(ALONG_WAVES))
        starts += filter(sampler.admits, sorted(line, key=margin)[:4])
    ranked = sorted(starts, key=margin)
    for point in ranked[:4] + ranked[4 :: len(ranked) // 3 + 1]:
        step, least = S.Half, margin(point)
        for _ in range(MOVES):
            lower = (p for p in _moves(point, step) if margin(p) < least and sampler.admits(p))
            if (moved := next(lower, None)) is None:
                step /= 2
            elif (least := margin(point := moved)) < 0:
                break
        yield point


def touches(trial: Trial, point: Point) -> bool:
    """Whether the sides of a strict inequality all but meet here, and part again on every side."""
    if trial.claim.op not in ("<", ">") or (gap := _gap(trial)) is None:
        return False
    if not all(value.is_Rational for value in point.values()) or _margin(gap, point) > 1e-40:
        return False
    around = list(_moves(point, Rational(1, 1000)))
    return bool(around) and all(_margin(gap, other) > 1e-20 for other in around)
