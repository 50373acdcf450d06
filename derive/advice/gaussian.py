"""Integrals of x^n * exp(quadratic) * a product of Phi(linear)."""

from collections.abc import Iterator
from typing import NamedTuple

from sympy import Dummy, Expr, Mul, S, Symbol, exp, pi, sqrt

from gatheory.derive.advice.shapes import coefficients, constant, terms_of, total_of
from gatheory.derive.kernel.certificates import (
    Family,
    Primitive,
    Reflection,
    Span,
    Substitution,
    Terms,
)
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.functions import Phi, derivative

MAX_STEPS = 200


class _Term(NamedTuple):
    degree: int
    exponent: list[Expr]  # of 1, x and x^2
    steps: list[Expr]  # the argument of each Phi, repeats included


def _read(body: Expr, x: Symbol, context: Context) -> _Term | None:
    degree, exponent, steps = 0, [S.Zero] * 3, []
    for factor in Mul.make_args(body):
        base, times = factor.as_base_exp()
        if isinstance(factor, exp) and (found := coefficients(times, x, 2, context)):
            exponent = found
        elif not (times.is_Integer and 0 < times < 30):
            return None
        elif base == x:
            degree = int(times)
        elif isinstance(base, Phi) and coefficients(base.args[0], x, 1, context):
            steps += [base.args[0]] * times
        elif factor != 1:
            return None
    return _Term(degree, exponent, steps)


def is_gaussian(e: Expr, x: Symbol, context: Context) -> bool:
    return all(_read(body, x, context) for body in terms_of(e, x))


def _step(body: Expr, term: _Term, x: Symbol, context: Context) -> Expr | None:
    """A function whose derivative is the body, plus terms of lower degree or with fewer Phi."""
    _, slope, curve = term.exponent
    if curve == 0:
        return body / slope if slope != 0 else body * x / (term.degree + 1)
    if term.degree:
        return body / (2 * curve * x)
    if not term.steps and context.known_sign(curve) < 0:
        centre = -slope / (2 * curve)
        return sqrt(-pi / curve) * exp(slope * centre / 2) * Phi(sqrt(-2 * curve) * (x - centre))
    if len(set(term.steps)) == 1:
        power = Phi(term.steps[0]) ** (len(term.steps) + 1)
        factor = constant(body / derivative(power, x), x, context)
        return None if factor is None else factor * power
    return None


def propose(span: Span, context: Context) -> Iterator[object]:
    """`span.body` is in normal form, and Gaussian."""
    x, function, stuck = span.x, S.Zero, dict[Expr, Expr]()
    pending = terms_of(span.body, x)
    for _ in range(MAX_STEPS):
        read = {body: term for body in pending if (term := _read(body, x, context))}
        if not read:
            break
        body = max(read, key=lambda body: (len(read[body].steps), read[body].degree))
        factor, step = context.simplify(pending.pop(body)), _step(body, read[body], x, context)
        if step is None:
            stuck[body] = stuck.get(body, 0) + factor
            continue
        function += factor * step
        for other, share in terms_of(context.simplify(body - derivative(step, x)), x).items():
            pending[other] = pending.get(other, 0) + factor * share
    stuck = {body: factor for body, factor in stuck.items() if factor != 0}
    if function != 0:
        yield Primitive(function, total_of(stuck | pending))
    elif list(stuck.values()) != [1]:
        yield Terms(tuple((factor, body) for body, factor in stuck.items()))
    else:
        yield from _without_polynomial(span.of(next(iter(stuck))), context)


def _without_polynomial(span: Span, context: Context) -> Iterator[object]:
    x, term = span.x, _read(span.body, span.x, context)
    assert term is not None
    _, slope, curve = term.exponent
    whole_line = span.low.is_infinite and span.high.is_infinite
    t, weight = Dummy("t", real=True), exp(slope * x + curve * x**2)
    offsets = [context.simplify(u.xreplace({x: S.Zero})) for u in term.steps]
    if whole_line and slope != 0:
        yield Substitution(Span(t - slope / (2 * curve), t, span.low, span.high))
    elif whole_line and len(offsets) == 1 and offsets[0] != 0:
        yield Family(weight * Phi(term.steps[0] + (t - 1) * offsets[0]), t)
    elif any(offset != 0 for offset in offsets) or slope != 0:
        return
    elif whole_line and len(offsets) % 2:
        yield Reflection(S.Zero)
    elif len(offsets) <= 2 and {span.low, span.high} <= {S.Zero, S.Infinity, S.NegativeInfinity}:
        yield Family(weight * Mul(*(Phi(t * u) for u in term.steps)), t)
