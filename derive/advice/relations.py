"""Which certificate to try for an equality or an inequality. Sample points prune the search."""

from collections.abc import Iterator
from contextlib import suppress
from math import lcm

from sympy import Add, Dummy, Expr, Mul, Pow, S, Symbol, asin, atan, cos, exp, log, sin

from gatheory.derive.advice.library import roots
from gatheory.derive.kernel.balls import sign_at
from gatheory.derive.kernel.certificates import (
    Cases,
    Chord,
    Cover,
    Divide,
    Induction,
    Logarithms,
    MeanValue,
    Powers,
    Remainders,
)
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import SIGNS, Fact, OpenError
from gatheory.derive.kernel.functions import Area, Floor, Held, Phi, RGamma, Total, derivative
from gatheory.derive.search.points import Sampler

MAX_DEPTH = 6
MAX_PERIOD = 60
_FLATTENED = (log, atan, asin, Phi, Area)  # differentiating removes these


def propose(goal: Fact, context: Context, depth: int) -> Iterator[object]:
    e = goal.expr
    if not e.free_symbols and depth < 2:
        yield from _two_sides(goal, context)
    if depth >= MAX_DEPTH or not e.free_symbols:
        return
    points = Sampler(context, e.free_symbols).take(12)
    if any(sign_at(e, point, (120,)) not in (None, *SIGNS[goal.op]) for point in points):
        return
    variables = sorted(e.free_symbols, key=lambda x: (not x.is_Dummy, -e.count(x), x.name))
    bases = (p.base for held in e.atoms(Held) for p in held.atoms(Pow) if p.exp.free_symbols)
    signless = [u for u in bases if u.free_symbols <= e.free_symbols and context.sign(u) is None]
    yield from map(Cases, sorted(signless, key=str)[:1])
    for x in variables if depth < 3 and not e.has(Held) else ():
        if not x.is_Dummy and (period := _period(e, x)):
            yield Remainders(x, period)
            break
    for n in variables if depth < 2 else ():
        if n.is_integer and any(n in part.free_symbols for part in _discrete_parts(e)):
            yield from _inductions(goal, n, context)
    if depth < 2:
        yield from _two_sides(goal, context)
    if e.has(Total) or (goal.op == "=" and not e.has(*_FLATTENED)) or (depth and e.has(Area)):
        return
    if any(step.free_symbols for step in e.atoms(Floor)):
        return  # what follows needs a derivative
    divisor = _divisor(goal, context)
    if divisor is not None:
        yield Divide(divisor)
        if depth:
            return
    for x in variables[: 3 - bool(depth)]:
        with suppress(OpenError):
            yield from _along(goal, x, context, points, depth)


def _period(e: Expr, x: Symbol) -> int | None:
    """A step in x that moves each floor by a whole number, and for a whole x keeps each sign."""
    turns = [step.args[0] for step in e.atoms(Floor)]
    if x.is_integer:
        turns += [p.exp / 2 for p in e.atoms(Pow) if p.base == -1]
        turns += [wave.args[0] / (2 * S.Pi) for wave in e.atoms(sin, cos)]
    moving = [u for u in turns if x in u.free_symbols]
    if not moving or not all(u.replace(Floor, lambda v: v).is_polynomial() for u in moving):
        return None
    terms = (t for u in moving for t in Add.make_args(u.replace(Floor, lambda v: v).expand()))
    shares = [t.as_independent(*t.free_symbols)[0] for t in terms if x in t.free_symbols]
    if not all(share.is_Rational for share in shares):
        return None
    period = lcm(*(share.q for share in shares))
    return period if period <= MAX_PERIOD else None


def _two_sides(goal: Fact, context: Context) -> Iterator[object]:
    """Take logarithms of powers, and square roots away."""
    e = goal.expr
    terms = Add.make_args(e)
    powers = any(p.exp.free_symbols and p.base.free_symbols for p in e.atoms(Pow))
    if powers or (e.has(exp) and (goal.op != "=" or e.has(Total))):
        positive = [term for term in terms if context.sign(term) == 1]
        if len(positive) == 1 and context.sign(positive[0] - e) == 1:
            yield Logarithms(positive[0])
    radicals = [
        (term, factor.exp.q)
        for term in terms
        for factor in Mul.make_args(term)
        if factor.is_Pow and factor.exp.is_Rational and 1 < factor.exp.q < 6
    ]
    if radicals and (e.has(sin, cos, exp) or not e.free_symbols):
        yield Powers(*max(radicals, key=lambda root: root[0].count_ops()))


def _divisor(goal: Fact, context: Context) -> Expr | None:
    """A factor without which the derivative is simpler."""
    factors = [(f, times) for f, times in context.factors(goal.expr)[1] if f.free_symbols]
    if below := [f**times for f, times in factors if times < 0 and f.has(*_FLATTENED)]:
        return Mul(*below)
    weights = []
    for part in sorted(goal.expr.atoms(*_FLATTENED), key=str):
        if part.free_symbols:
            stand_in = Dummy(real=True)
            weight = context.simplify(derivative(goal.expr.xreplace({part: stand_in}), stand_in))
            weights.append(S.One if weight.has(stand_in, *_FLATTENED) else weight)
    if weights:
        alike = all(not context.simplify(weight / weights[0]).free_symbols for weight in weights)
        return (
            weights[0] if alike and weights[0].free_symbols and context.sign(weights[0]) else None
        )
    signed = Mul(*(f**times for f, times in factors if context.sign(f)))
    return None if signed == 1 else signed


def _discrete_parts(e: Expr) -> list[Expr]:
    return [*e.atoms(Held, RGamma), *(p.as_base_exp()[1] for p in e.atoms(Pow, exp))]


def _bounds(x: Symbol, context: Context) -> list[Expr]:
    leaves = (leaf for fact in context.facts for leaf in fact.leaves() if leaf.op in SIGNS)
    linear = (leaf.expr for leaf in leaves if x in leaf.symbols and leaf.expr.is_polynomial(x))
    return list(dict.fromkeys(root for e in linear for root in roots(e, x, context)))


def _inductions(goal: Fact, n: Symbol, context: Context) -> Iterator[Induction]:
    starts = [b + step for b in _bounds(n, context) for step in (1, 0) if b.is_integer]
    starts = [start for start in starts if context.holds(Fact(">=", n - start))]
    closed, _ = goal.expr.as_independent(Held, as_Add=True)
    ratios = [S.One]
    for part in [closed] if goal.expr.has(Held) else Add.make_args(goal.expr):
        with suppress(OpenError):
            ratio = context.simplify(part.xreplace({n: n + 1}) / part)
            if ratio.is_rational_function(n) and not part.is_rational_function(n):
                ratios.insert(0, ratio)
            elif part != 0 and goal.expr.has(Held):
                ratios.append(ratio)
    for start in starts[:1]:
        yield from (Induction(n, start, ratio) for ratio in dict.fromkeys(ratios))


def _along(
    goal: Fact, x: Symbol, context: Context, points: list[dict[Symbol, Expr]], depth: int
) -> Iterator[object]:
    slope = derivative(goal.expr, x)
    bounds = [b for b in _bounds(x, context) if x not in b.free_symbols]
    turns = [] if goal.op == "=" or slope.has(Held) else context.factors(slope)[1]
    flat = [
        r
        for f, times in turns
        if times > 0 and x in f.free_symbols and not f.has(sin, cos)
        for r in roots(f, x, context)
    ]
    others = sorted(goal.expr.free_symbols - {x}, key=str) if goal.op != "=" else []
    middle = [(bounds[0] + bounds[1]) / 2] if len(bounds) > 1 and goal.op == "=" else []
    signs = [sign_at(slope, point, (120,)) for point in points]
    starts = [*middle, *flat, S.Zero, S.One, *bounds, *others, S.Infinity, S.NegativeInfinity]
    for start in dict.fromkeys(starts):
        if all(
            _rises_from(start, x, point, sign) for point, sign in zip(points, signs, strict=True)
        ):
            yield MeanValue(x, start)
    if goal.op != "=" and len(bounds) > 1:
        low, high = bounds[:2][:: 1 if context.holds(Fact("<=", bounds[0] - bounds[1])) else -1]
        yield Chord(x, low, high)
        if depth == 0 and not (low + high).free_symbols:
            yield Cover(low, high)
    yield from (Cases(x - turn) for turn in flat[:2] if depth == 0)


def _rises_from(start: Expr, x: Symbol, point: dict[Symbol, Expr], slope: int | None) -> bool:
    side = (
        (-1 if start is S.Infinity else 1)
        if start.is_infinite
        else sign_at(x - start, point, (120,))
    )
    return not slope or not side or slope == side
