"""Rigorous balls around integrals and series that have no closed form. They can refute."""

from contextlib import suppress
from functools import reduce
from operator import add, mul
from typing import Any

import flint
from flint import acb, arb
from sympy import Add, Dummy, Expr, Integer, Mul, Pow, Rational, S, Symbol, atan, cos, exp, log, sin

from gatheory.derive.kernel import integrals, sums
from gatheory.derive.kernel.balls import MAX_TERMS, Ball, evaluate
from gatheory.derive.kernel.certificates import Checker, Span
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError, all_of, within
from gatheory.derive.kernel.functions import Area, Floor, Held, Phi, RGamma, Size, Total, derivative
from gatheory.derive.kernel.relations import establish
from gatheory.derive.patience import at_most


def enclose_held(e: Expr, bits: int, checker: Checker) -> dict[Expr, Ball]:
    """Balls for the integrals and series in an expression that has no free symbol."""
    found = {}
    for held in e.atoms(Held):
        span = Span(*held.opened())
        if not held.free_symbols and not span.body.has(Held):
            with suppress(OpenError):
                if isinstance(held, Area):
                    found[held] = _integral(span, min(bits, 320), checker)
                elif span.high is S.Infinity or evaluate(span.high - span.low, {}) >= MAX_TERMS:
                    found[held] = _series(span, bits, checker)
    return found


def _majorant(e: Expr, x: Symbol, region: Context) -> Expr:
    """At least |e| in the region, and simpler."""
    if x not in e.free_symbols:
        return e if region.holds(Fact(">", e)) else Size(e)
    if isinstance(e, Phi | sin | cos | atan) or (e.is_Pow and e.base == -1):
        return Integer(2)
    if isinstance(e, log) and region.holds(within(e.args[0], S.Half, S.One * 2)):
        return 2 * _majorant(e.args[0] - 1, x, region)
    if isinstance(e, Floor):
        return _majorant(e.args[0], x, region) + 1
    if isinstance(e, Add | Mul) or (e.is_Pow and e.exp.is_Integer and e.exp > 0):
        return e.func(*(_majorant(arg, x, region) for arg in e.args))
    if e.is_Pow and e.exp.is_Rational and e.exp < 0 and e.base.is_Add:
        terms = e.base.args
        if all(region.holds(Fact(">", term)) for term in terms):  # keep the term that grows most
            with flint.ctx.workprec(64):
                return max(terms, key=lambda t: arb(evaluate(t, {x: arb(999)})).mid()) ** e.exp
    return e if region.holds(Fact(">", e)) else Size(e)


def _tail(span: Span, kind: type[Held], checker: Checker) -> Ball:
    """A ball around zero that holds this far part of an integral or a series."""
    whole = Context()
    region = sums.indices(span, whole) if kind is Total else integrals.inside(span, whole)
    bound = span.of(_majorant(span.body, span.x, region))
    if _falls_geometrically(bound, region):
        return arb(0, 101) * evaluate(bound.body, {span.x: evaluate(span.low, {})})
    if kind is Total:
        with suppress(OpenError):
            return arb(0, 1) * _monotone_sum(bound, checker)
    size = (sums.summate if kind is Total else integrals.integrate)(bound, whole, checker)
    return arb(0, 1) * evaluate(size, {})


def _falls_geometrically(span: Span, region: Context) -> bool:
    """Whether a positive body falls by a hundredth or more with each unit, up to infinity."""
    body, x, low, high = span
    with suppress(OpenError):
        if x.is_integer and body.has(RGamma):
            region.require_regular(body, x, "defined")
            ratio = region.simplify(span.at(x + 1) / body)
            return region.holds(all_of(Fact(">", body), Fact("<", ratio - Rational(99, 100))))
        t = Dummy("t", real=True)
        curve, line = span.at(t), Context().assuming(within(t, low, high, strict=False))
        line.require_regular(curve, t, "smooth")
        rate = line.simplify(derivative(curve, t) / curve)
        return line.holds(all_of(Fact(">", curve), Fact("<", rate + Rational(1, 100))))
    return False


def _series(span: Span, bits: int, checker: Checker) -> Ball:
    last = max(span.low, S.Zero) + min(bits, 3000)
    with flint.ctx.workprec(bits):
        head = evaluate(Total.of(*span._replace(high=last)), {})
        rest = span._replace(low=last + 1)
        endless = rest._replace(high=S.Infinity)
        if not _falls_geometrically(endless, sums.indices(endless, Context())):
            with suppress(OpenError):
                return head + _monotone_sum(rest, checker)
        return head + _tail(endless, Total, checker)


def _monotone_sum(span: Span, checker: Checker) -> Ball:
    """A sum of monotone terms is their integral, plus a value between the first and last."""
    x = Dummy("x", real=True)
    curve = Span(span.at(x), x, span.low, span.high)
    region = integrals.inside(curve, Context(), strict=False)
    region.require_regular(curve.body, x, "smooth")
    region.known_sign(slope := derivative(curve.body, x))
    area = integrals.integrate(curve, Context(), checker)
    if area.has(Held):
        raise OpenError("the terms have no antiderivative")

    def at_ends(e: Expr) -> list[Ball]:
        return [
            arb(0 if end.is_infinite else evaluate(e, {x: evaluate(end, {})})) for end in span[2:]
        ]

    first, last = at_ends(curve.body)
    if not region.sign(derivative(slope, x)):
        return evaluate(area, {}) + first.union(last)
    steep, flat = at_ends(slope)  # with one curvature, the trapezoid rule is this close
    return evaluate(area, {}) + (first + last) / 2 + arb(0, 1) * (steep - flat) / 8


def _integral(span: Span, bits: int, checker: Checker) -> Ball:
    body, x, low, high = span
    if low.is_infinite and high.is_infinite:
        halves = span._replace(high=S.Zero), span._replace(low=S.Zero)
        return sum(_integral(half, bits, checker) for half in halves)
    if low.is_infinite:
        return _integral(Span(span.at(-x), x, -high, S.Infinity), bits, checker)
    with flint.ctx.workprec(bits):
        rest, margin = 0, Rational(1, 2 ** (2 * bits // 3))
        if high.is_infinite:
            near, *far = (
                abs(arb(evaluate(body, {x: evaluate(Size(low) + j, {})}))) for j in (1, 6, 40)
            )
            reaches = [j for j, size in zip((6, 40), far, strict=True) if size < near / 4**bits]
            high = Size(low) + min(reaches, default=6 * bits)
            rest += _tail(span._replace(low=high), Area, checker)
        elif not _is_bounded(body, x, high - margin, high):
            high -= margin
            rest += _sliver(span._replace(low=high), checker)
        if not _is_bounded(body, x, low, low + margin):
            low += margin
            rest += _sliver(span._replace(high=low), checker)
        if not arb(rest).is_finite():
            return rest
        a, b = (arb(evaluate(end, {})) for end in (low, high))
        heights = (abs(arb(evaluate(body, {x: a + (b - a) * j / 8}))) for j in range(9))
        scale = max((height.upper() for height in heights if height.is_finite()), default=1)
        value = acb.integral(
            lambda z, analytic: _complex(body, x, z, analytic),
            a,
            b,
            abs_tol=arb(min(scale, 1)) / 2**bits,  # a tiny integral needs its digits too
            eval_limit=30_000,
        )
        return value.real + rest


def _throughout(e: Expr, x: Symbol, low: Expr, high: Expr) -> arb:
    """A ball around every value of e on the range."""
    hull = arb(evaluate(low, {})).union(arb(evaluate(high, {})))
    return arb(evaluate(e, {x: hull}))


def _is_bounded(e: Expr, x: Symbol, low: Expr, high: Expr) -> bool:
    return bool(_throughout(e, x, low, high).is_finite())


def _sliver(span: Span, checker: Checker) -> Ball:
    """A ball around zero that holds the integral over a tiny range beside a singular end."""
    region = integrals.inside(span, Context())
    scale, singular = arb(0, 1), S.One
    for factor in Mul.make_args(span.body):
        if isinstance(factor, sin):
            singular *= Size(factor.args[0])
        elif (ball := _throughout(factor, *span[1:])).is_finite():
            scale *= ball
        elif not region.holds(within(factor, S.NegativeOne, S.One, strict=False)):
            singular *= Size(factor)
    with suppress(OpenError):
        size = scale * evaluate(integrals.integrate(span.of(singular), Context(), checker), {})
        if size.is_finite():
            return size
    with at_most(0.5):  # the singularity may be removable, as in (exp(x) - 1)/x
        for sign in (1, -1):
            establish(Fact(">", 1000 + sign * span.body), region, checker)
    return arb(0, 1000) * evaluate(span.high - span.low, {})


def _complex(e: Expr, x: Symbol, z: Any, analytic: bool) -> Any:
    """If `analytic` is set, the value must be NaN on a branch cut, or Arb's bound is wrong."""
    if x not in e.free_symbols:
        return acb(arb(evaluate(e, {})))
    if e == x:
        return z
    args = [_complex(arg, x, z, analytic) for arg in e.args]
    if isinstance(e, Add | Mul):
        return reduce(add if e.is_Add else mul, args)
    if isinstance(e, Pow):
        return (
            args[0] ** int(e.exp) if e.exp.is_Integer else args[0].pow(args[1], analytic=analytic)
        )
    if isinstance(e, exp | sin | cos):
        return getattr(args[0], type(e).__name__)()
    if isinstance(e, log):
        return args[0].log(analytic=analytic)
    if isinstance(e, atan):
        up, down = ((1 + turn * args[0]).log(analytic=analytic) for turn in (acb(0, 1), acb(0, -1)))
        return (up - down) / acb(0, 2)
    if isinstance(e, Phi):
        return (-args[0] / arb(2).sqrt()).erfc() / 2
    if isinstance(e, Size):
        return args[0].real_abs(analytic=analytic)
    return acb("nan")
