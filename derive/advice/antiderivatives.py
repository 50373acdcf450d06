"""Antiderivatives: our own for the root of a quadratic, where SymPy's fail, and SymPy's."""

from collections.abc import Iterator

import sympy
from sympy import Add, Dummy, Expr, Mul, S, Symbol, atan, log, sqrt
from sympy.integrals.manualintegrate import manualintegrate

from gatheory.derive.advice.library import ask
from gatheory.derive.advice.shapes import coefficients, terms_of, with_powers
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import OpenError
from gatheory.derive.kernel.functions import Floor, Size, derivative


def _integrate(body: Expr, x: Symbol) -> Expr:
    return sympy.integrate(body, x, meijerg=False)


def from_library(body: Expr, x: Symbol, context: Context) -> Iterator[Expr]:
    factor, body = with_powers(body).as_independent(x, as_Add=False)
    rational = body.is_rational_function(x)
    for method in (_integrate,) if rational else (manualintegrate, _integrate):
        for function in ask(method, [body, x], context):
            real = function.replace(log, lambda u: log(u) if context.sign(u) == 1 else log(Size(u)))
            yield factor * real.replace(Floor, lambda _: S.Zero)  # a floor only joins pieces up


def _rational(body: Expr, w: Symbol, context: Context) -> Expr:
    body = context.simplify(body)
    for function in from_library(body, w, context) if body != 0 else [S.Zero]:
        return function
    raise OpenError("a rational function was not integrated")


def over_root(body: Expr, x: Symbol, context: Context) -> Expr | None:
    """An antiderivative of a rational function over the root of a quadratic."""
    radicands = {p.base for p in body.atoms(sympy.Pow) if p.exp.is_Rational and p.exp.q == 2}
    square = Mul(*(base for base in radicands if x in base.free_symbols))
    quadratic = coefficients(square, x, 2, context)
    if square == 1 or quadratic is None:
        return None
    root = sqrt(square)
    factor, ratio = context.simplify(body * root).as_independent(x, as_Add=False)
    if not ratio.is_rational_function(x):
        return None
    (c, b, a), w = quadratic, Dummy("w", real=True)
    if a == 0:
        return factor * _rational(2 * ratio.xreplace({x: (w**2 - c) / b}) / b, w, context).xreplace(
            {w: root}
        )
    for parts in ask(sympy.apart, [ratio, x], context):
        pieces = [
            (k, _piece(part, x, root, quadratic, context)) for part, k in terms_of(parts, x).items()
        ]
        if all(piece is not None for _, piece in pieces):
            return factor * Add(*(k * piece for k, piece in pieces))
    if b != 0:
        return None
    # The odd part is rational in the root, and the even part in x over the root.
    mirror = ratio.xreplace({x: -x})
    odd = context.simplify((ratio - mirror) / (2 * a * x)).xreplace({x: sqrt((w**2 - c) / a)})
    even = context.simplify((ratio + mirror) / 2).xreplace({x: sqrt(c * w**2 / (1 - a * w**2))})
    return factor * (
        _rational(odd, w, context).xreplace({w: root})
        + _rational(even / (1 - a * w**2), w, context).xreplace({w: x / root})
    )


def _piece(
    part: Expr, x: Symbol, root: Expr, quadratic: list[Expr], context: Context
) -> Expr | None:
    """An antiderivative of part/root, for a power of x or a simple pole."""
    c, b, a = quadratic
    slope = derivative(root**2, x)
    if part == 1:
        if context.known_sign(a) > 0:
            return log(Size(2 * sqrt(a) * root + slope)) / sqrt(a)
        return atan(-slope / (2 * sqrt(-a) * root)) / sqrt(-a)
    if part.is_polynomial(x):
        n = sympy.degree(part, x)
        lower = [(b * (n - S.Half), x ** (n - 1))] + [(c * (n - 1), x ** (n - 2))] * bool(n > 1)
        rest = Add(*(k * _piece(p, x, root, quadratic, context) for k, p in lower))
        return (x ** (n - 1) * root - rest) / (a * n)
    if (line := coefficients(1 / part, x, 1, context)) is None:
        return None
    pole = -line[0] / line[1]
    height, rise = (context.simplify(e.xreplace({x: pole})) for e in (root**2, slope))
    tangent, sign = 2 * height + rise * (x - pole), context.known_sign(height)
    if sign == 0:
        return -2 * root / (rise * (x - pole) * line[1])
    scale = context.simplify(sqrt(sign * height))
    if sign > 0:
        return -log(Size((tangent + 2 * scale * root) / (x - pole))) / (scale * line[1])
    return atan(tangent / (2 * scale * root)) / (scale * line[1])
