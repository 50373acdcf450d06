"""Limits, signs near a point, and convergence: all read from the first terms of a series."""

from contextlib import suppress
from itertools import combinations

from sympy import Dummy, Expr, Rational, S, Symbol, cos, sin

from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError, UndefinedError
from gatheory.derive.kernel.functions import derivative
from gatheory.derive.kernel.series import Expansion, T

_DIVERGENT = frozenset([(0, S.NegativeOne), (1, S.NegativeOne)])  # 1/(T log T)
_CONVERGENT = frozenset([(0, S.NegativeOne), (1, Rational(-1001, 1000))])


def approach(point: Expr, side: int) -> Expr:
    """A path to the point as T -> oo, from above (side 1) or below (side -1)."""
    if point.is_infinite:
        return T if point is S.Infinity else -T
    return point + side / T


def eventual_sign(e: Expr, context: Context) -> int | None:
    with suppress(OpenError):
        return Expansion(context).leading(e)[0]
    return None


def limit(e: Expr, x: Symbol, point: Expr, side: int, context: Context) -> Expr:
    """The finite limit of e as x tends to the point, through whole numbers if x is one."""
    e = context.simplify(e) if x.is_integer and e.has(sin, cos) else e
    e = e.xreplace({x: approach(point, side)})
    expansion = Expansion(context)
    try:
        value = _tends_to(e, expansion)
    except OpenError:
        if expansion.oscillations and _oscillates(e, bool(x.is_integer), context):
            raise UndefinedError("oscillates, and has no limit") from None
        raise
    if value.is_infinite:
        raise UndefinedError(f"tends to {value}", value)
    return value


def _tends_to(e: Expr, expansion: Expansion) -> Expr:
    if direction := expansion.direction(e):
        return direction * S.Infinity
    value = expansion.split(e)[1]
    if value.has(*expansion.oscillations.values()):
        raise OpenError("a limit may oscillate")
    return value


def _oscillates(e: Expr, whole: bool, context: Context) -> bool:
    """Whether two sequences lead to different limits. This can refute, and never proves."""
    n = Dummy("n", integer=True)
    paths = [4 * n + j for j in range(4)]
    for wave in () if whole else e.atoms(sin, cos):
        speed = derivative(wave.args[0], T)
        if not speed.free_symbols and (sign := context.sign(speed)):
            paths += [sign * S.Pi * (4 * n + j) / (2 * speed) for j in range(4)]
    values = []
    for path in paths:
        with suppress(OpenError):
            along = context.simplify(e.xreplace({T: path})).xreplace({n: T})
            values.append(_tends_to(along, Expansion(context)))
    return any(
        a != b and (a.is_infinite or b.is_infinite or context.holds(Fact("!=", a - b)))
        for a, b in combinations(values, 2)
    )


def require_small_tail(e: Expr, context: Context) -> None:
    """Check that the integral and the sum of e converge at T = oo, by comparison."""
    expansion = Expansion(context)
    series = expansion.precise(
        e, lambda s: bool(s.terms) or s.size is None or expansion.compare(s.size, _CONVERGENT) <= 0
    )
    if series.size is None or expansion.compare(series.size, _CONVERGENT) <= 0:
        return
    if expansion.compare(series.size, _DIVERGENT) >= 0:
        raise UndefinedError("diverges", expansion.leading(e)[0] * S.Infinity)
    raise OpenError("convergence could not be shown")
