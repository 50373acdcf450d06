"""True values, from Arb's balls. Where a formula is undefined, its limit counts as its value."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any

from flint import arb, ctx, fmpq

from gatheory.derive.codegen.library import SERIES, meaning
from gatheory.derive.codegen.terms import Term, negation

Ball = Any
Point = Mapping[str, float]

_PRECISIONS = (128, 1280, 5120)
_LIMIT_PRECISIONS = (3500, 14_000)
_STEP = 1100  # a limit is approached in steps of this many bits, all below the least float
_NEGLIGIBLE = arb(2) ** -1100


class UndefinedError(ArithmeticError):
    """The formula certainly has no value here. A pole or 0/0 may still have a limit."""

    def __init__(self, singular: bool) -> None:
        self.singular = singular


def _divide(a: Ball, b: Ball) -> Ball:
    if b.is_zero():
        raise UndefinedError(singular=True)
    return a / b


def _power(base: Ball, exponent: Ball) -> Ball:
    if base.is_zero() and exponent < 0:
        raise UndefinedError(singular=True)
    if base < 0 and not exponent.contains_integer():
        raise UndefinedError(singular=False)
    if base < 0 and abs(exponent) > 2**53 and exponent.is_integer():
        return (-base) ** exponent * exponent.cos_pi()
    return base**exponent


def _bounded(op: str, margin: Callable[[Ball], Ball], closed: bool) -> Callable[[Ball], Ball]:
    def function(x: Ball) -> Ball:
        if (room := margin(x)) < 0 or (room.is_zero() and not closed):
            raise UndefinedError(singular=room.is_zero())
        return getattr(x, op)()

    return function


FUNCTIONS: dict[str, Callable[..., Ball]] = {
    **{op: getattr(arb, op) for op in (*SERIES, "expm1", "erf", "erfc", "zeta", "floor")},
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": _divide, "^": _power,
    "neg": operator.neg, "Abs": abs, "sign": arb.sgn, "ceiling": arb.ceil,
    "Min": arb.min, "Max": arb.max, "pi": arb.pi, "oo": arb.pos_inf,
    "gamma": lambda x: _divide(arb(1), x.rgamma()),
    "sqrt": _bounded("sqrt", lambda x: x, True),
    "log": _bounded("log", lambda x: x, False),
    "loggamma": _bounded("lgamma", lambda x: x, False),
    "log1p": _bounded("log1p", lambda x: 1 + x, False),
    "asin": _bounded("asin", lambda x: 1 - abs(x), True),
    "acos": _bounded("acos", lambda x: 1 - abs(x), True),
    "atanh": _bounded("atanh", lambda x: 1 - abs(x), False),
    "acosh": _bounded("acosh", lambda x: x - 1, True),
    "exp2": lambda x: 2**x,
    "log2": lambda x: x.log() / arb(2).log(),
    "log10": lambda x: x.log() / arb(10).log(),
    "cbrt": lambda x: x if x.is_zero() else x.sgn() * abs(x).root(3),
    "hypot": lambda a, b: (a * a + b * b).sqrt(),
    "Mod": lambda a, b: a - b * _divide(a, b).floor(),
    "beta": lambda a, b: a.gamma() * b.gamma() * (a + b).rgamma(),
    "binomial": lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
}  # fmt: skip
RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "and": operator.and_, "or": operator.or_,
}  # fmt: skip
_meaning = lru_cache(maxsize=1000)(meaning)


class Balls:
    """The values of terms at one point, at the working precision."""

    def __init__(self, point: Mapping[str, Ball]) -> None:
        self.point = point
        self.known: dict[Term, Ball] = {}

    def __call__(self, term: Term) -> Ball:
        ball = self.known.get(term)
        if ball is None:
            ball = self.known[term] = self._compute(term)
        return ball

    def changed(self, name: str, value: float) -> "Balls":
        """Move one variable, keeping what does not depend on it."""
        self.point = {**self.point, name: value}
        self.known = {term: ball for term, ball in self.known.items() if name not in term.names}
        return self

    def _compute(self, term: Term) -> Ball:
        op, args = term.op, term.args
        if op in FUNCTIONS:
            return FUNCTIONS[op](*map(self, args))
        if op == "name":
            return arb(self.point[term.value])
        if op == "number":
            return arb(fmpq(*term.value.as_integer_ratio()))
        if op in RELATIONS:
            return RELATIONS[op](*map(self, args))
        if op != "if":
            return self(_meaning(term))
        if self(args[0]):
            return self(args[1])
        return self(args[2]) if self(negation(args[0])) else arb.nan()


def _settled(ball: Ball) -> bool:
    return bool(ball.is_finite() and (ball.rel_accuracy_bits() > 70 or abs(ball) < _NEGLIGIBLE))


def nudged(point: Point, direction: Mapping[str, float], steps: int = 1) -> dict[str, Ball]:
    distance = arb(2) ** (-_STEP * steps)
    return {name: value + direction[name] * distance for name, value in point.items()}


def true_value(term: Term, point: Point) -> float:
    """The nearest float, or NaN if more bits cancel than the highest precision has."""
    for precision in _PRECISIONS:
        with ctx.workprec(precision):
            if _settled(ball := Balls(point)(term)):
                return float(ball)
    return math.nan


def value_or_nan(term: Term, point: Point) -> float:
    try:
        return true_value(term, point)
    except UndefinedError:
        return math.nan


def is_singular(term: Term, point: Point) -> bool:
    try:
        true_value(term, point)
    except UndefinedError as error:
        return error.singular
    return False


def enough_precision(term: Term, point: Point) -> int:
    """Bits that outlast the term's cancellation at the point, with room to spare."""
    for precision in _PRECISIONS:
        with ctx.workprec(precision), suppress(UndefinedError):
            if _settled(Balls(point)(term)):
                return precision + 256
    return precision


def limit(term: Term, point: Point, directions: Sequence[Point]) -> float:
    """The limit that all the directions agree on, or NaN."""
    if any(abs(math.frexp(value)[1]) > _STEP // 8 for value in point.values()):
        return math.nan  # beside such values, the steps are not small enough to tell
    limits = set()
    for direction in directions:
        with suppress(UndefinedError):
            limits.add(_limit(term, point, direction))
    return limits.pop() if len(limits) == 1 else math.nan


def _limit(term: Term, point: Point, direction: Point) -> float:
    for precision in _LIMIT_PRECISIONS:
        with ctx.workprec(precision):
            values = [Balls(nudged(point, direction, steps))(term) for steps in (1, 2, 3)]
            first, second = (b - a for a, b in pairwise(values))
        if not all(map(_settled, values)):
            continue
        # Even a logarithm does not slow down, as each step is as many bits as the one before.
        if first * second > 0 and abs(second) - abs(first) > -abs(first) / 2**300:
            return math.inf if second > 0 else -math.inf
        closing = second.contains(0) or abs(second) < abs(first) / 2**100
        return float(values[2]) if closing and float(values[1]) == float(values[2]) else math.nan
    return math.nan
