"""Enclosures by Arb. A ball can show a sign or a difference; it never shows an equality."""

from collections.abc import Mapping
from functools import reduce
from operator import add, mul
from typing import Any

import flint
from flint import arb, fmpq
from sympy import Abs, Add, Expr, Mul, Pow, S, Symbol

from gatheory.derive.kernel.functions import MAX_BITS, BySign, Floor, Phi, Total

Ball = Any  # an exact fmpq for as long as the arithmetic stays rational, then an arb
Point = Mapping[Symbol, Expr]
PRECISIONS = (80, 320, 1500, 8000)
MAX_TERMS = 20_000
_METHODS = ("exp", "log", "sin", "cos", "atan", "asin", "rgamma", "zeta")


def sign_of(value: Ball) -> int | None:
    return 1 if value > 0 else -1 if value < 0 else 0 if value == 0 else None


def floor_of(value: Ball) -> int | None:
    whole = value.floor()
    if isinstance(whole, arb):
        whole = whole.unique_fmpz() if abs(whole) < arb(2) ** MAX_BITS else None
    return None if whole is None else int(whole)


def _power(base: Ball, exponent: Ball) -> Ball:
    if isinstance(base, fmpq) and isinstance(exponent, fmpq):
        if base == 0:
            return arb("nan") if exponent < 0 else fmpq(int(exponent == 0))
        if exponent.q == 1 and base.height_bits() * abs(exponent.p) < 20_000:
            return base ** int(exponent.p)
    if exponent == 2:
        return base * base
    return arb(base).sqrt() if exponent == fmpq(1, 2) else arb(base) ** arb(exponent)


def evaluate(e: Expr, known: dict[Expr, Ball]) -> Ball:
    """A ball around e, given balls for its symbols. It is NaN where nothing can be said."""
    if e not in known:
        known[e] = _evaluate(e, known)
    return known[e]


def _evaluate(e: Expr, known: dict[Expr, Ball]) -> Ball:
    if e.is_Rational:
        return fmpq(e.p, e.q)
    if e in (S.Pi, S.Exp1):
        return arb.pi() if e is S.Pi else arb.const_e()
    if isinstance(e, BySign):
        sign = sign_of(evaluate(e.args[0], known))
        return arb("nan") if sign is None else evaluate(e.args[sign + 2], known)
    if isinstance(e, Total):
        return _total(e, known)
    args = [evaluate(arg, known) for arg in e.args]
    if isinstance(e, Add | Mul):
        return reduce(add if isinstance(e, Add) else mul, args)
    if isinstance(e, Pow):
        return _power(*args)
    if isinstance(e, Abs):
        return abs(args[0])
    if isinstance(e, Floor):
        whole = floor_of(args[0])
        return arb(args[0]).floor() if whole is None else fmpq(whole)
    if isinstance(e, Phi):
        return (-arb(args[0]) / arb(2).sqrt()).erfc() / 2
    method = type(e).__name__.lower()
    return getattr(arb(args[0]), method)() if method in _METHODS else arb("nan")


def _total(e: Total, known: dict[Expr, Ball]) -> Ball:
    body, k, *ends = e.args
    low, high = (evaluate(end, known) for end in ends)
    if not all(isinstance(end, fmpq) and end.q == 1 for end in (low, high)):
        return arb("nan")
    if not -1 <= high - low < MAX_TERMS:
        return arb("nan")
    fixed = {expr: ball for expr, ball in known.items() if k not in expr.free_symbols}
    terms = range(int(low.p), int(high.p) + 1)
    return sum((evaluate(body, fixed | {k: fmpq(index)}) for index in terms), fmpq(0))


def enclose(e: Expr, point: Point, bits: int) -> Ball:
    with flint.ctx.workprec(bits):
        return evaluate(e, {symbol: evaluate(value, {}) for symbol, value in point.items()})


def sign_at(e: Expr, point: Point, precisions: tuple[int, ...] = PRECISIONS) -> int | None:
    """The sign of e at the point, if some precision settles it."""
    signs = (sign_of(enclose(e, point, bits)) for bits in precisions)
    return next((sign for sign in signs if sign is not None), None)


def is_positive_throughout(e: Expr, x: Symbol, low: Expr, high: Expr) -> bool:
    """Whether bisection finds balls that cover the closed range, with e positive on each."""
    with flint.ctx.workprec(128):
        ends = arb(evaluate(low, {})).lower(), arb(evaluate(high, {})).upper()
        pending = [ends]
        for _ in range(MAX_TERMS if all(end.is_finite() for end in ends) else 0):
            a, b = pending.pop()
            if not evaluate(e, {x: a.union(b)}) > 0:
                middle = ((a + b) / 2).mid()
                if not (a < middle < b and evaluate(e, {x: middle}) > 0):
                    return False
                pending += [(a, middle), (middle, b)]
            if not pending:
                return True
    return False
