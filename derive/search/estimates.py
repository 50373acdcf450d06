"""Estimate a written expression with mpmath alone, as a witness independent of the kernel.

An estimate can support a step or cast doubt on it. It never proves or refutes one.
"""

import operator
from collections.abc import Callable
from typing import Any

from mpmath import mp, mpf

from gatheory.derive.syntax import SEQUENCE, Node

Real = Any
MAX_TERMS = 3000
MAX_EVALUATIONS = 400_000
_MOST_DIGITS = 300  # a limit asks for more, at which quadrature and zeta would take minutes


class UnreliableError(ArithmeticError):
    """No estimate can be trusted here."""


_RELATIONS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., Real]] = {
    **_RELATIONS,
    "pi": lambda: +mp.pi,
    "oo": lambda: mp.inf,
    "true": lambda: True,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    "add": lambda *terms: mp.fsum(terms),
    "mul": lambda *factors: mp.fprod(factors),
    "neg": operator.neg,
    "div": operator.truediv,
    "pow": operator.pow,
    "cbrt": lambda u: mp.sign(u) * mp.cbrt(abs(u)),
    "Phi": mp.ncdf,
    "phi": mp.npdf,
    "Abs": abs,
    "Min": min,
    "Max": max,
    "Mod": operator.mod,
    "ceiling": mp.ceil,
}
_WAVES = ("sin", "cos", "tan", "cot", "sec", "csc", "floor", "ceiling", "Mod")
_JUMPS = ("floor", "ceiling", "sign", "Mod", *_RELATIONS)


class _Estimator:
    def __init__(self, digits: int, effort: int) -> None:
        self.tolerance, self.effort = mpf(10) ** -digits, effort
        self.in_limit = False
        self.bound: set[str] = set()
        self.constants: dict[tuple[int, int], Real] = {}

    def value(self, node: Node, at: dict[str, Real]) -> Real:
        if not node.free.isdisjoint(self.bound):
            return self._computed(node, at)
        if (key := (id(node), mp.prec)) not in self.constants:
            self.constants[key] = self._computed(node, at)
        return self.constants[key]

    def _computed(self, node: Node, at: dict[str, Real]) -> Real:
        self.effort -= 1
        if self.effort < 0:
            raise UnreliableError
        if node.op in ("number", "name"):
            return mpf(node.text) if node.op == "number" else at[node.text]
        if special := getattr(self, f"_{node.op}", None):
            return special(node, at)
        args = [self.value(arg, at) for arg in node.args]
        growing = (
            args[-1:] if node.op in ("pow", "exp", "sin", "cos", "sinh", "cosh", "tanh") else args
        )
        if node.op not in ("add", "mul", "neg", "div") and any(
            mp.isfinite(u) and mp.mag(u) > 3000 for u in growing
        ):
            raise UnreliableError
        if self.in_limit and node.op in _WAVES and abs(args[0]) > 1e6:
            raise UnreliableError  # two values say nothing of what lies between them
        if node.op == "zeta" and mp.dps > _MOST_DIGITS:
            raise UnreliableError
        result = (_FUNCTIONS.get(node.op) or getattr(mp, node.op))(*args)
        if node.op in _JUMPS and _is_near_a_jump(node, args, self.in_limit):
            raise UnreliableError
        if (
            self.in_limit
            and node.op == "add"
            and abs(result) < mp.sqrt(mp.eps) * max(map(abs, args))
        ):
            raise UnreliableError  # too few digits are left, and a limit magnifies the rest
        if isinstance(result, mp.mpc) or mp.isnan(result):
            raise UnreliableError
        return result

    def _body(self, node: Node, at: dict[str, Real]) -> Callable[[Real], Real]:
        self.bound.add(node.args[1].text)
        return lambda x: self.value(node.args[0], at | {node.args[1].text: mpf(x)})

    def _agreed(self, one: Real, other: Real) -> Real:
        if not abs(one - other) <= self.tolerance * max(1, abs(other)):
            raise UnreliableError
        return other

    def _Piecewise(self, node: Node, at: dict[str, Real]) -> Real:
        for value, test in zip(node.args[::2], node.args[1::2], strict=True):
            if self.value(test, at):
                return self.value(value, at)
        raise UnreliableError

    def _Recurrence(self, node: Node, at: dict[str, Real]) -> Real:
        raise UnreliableError

    def _Subs(self, node: Node, at: dict[str, Real]) -> Real:
        return self._body(node, at)(self.value(node.args[2], at))

    def _Derivative(self, node: Node, at: dict[str, Real]) -> Real:
        f, point = self._body(node, at), self.value(node.args[2], at)
        return self._agreed(
            *(mp.diff(f, point, int(node.text), direction=side) for side in (1, -1))
        )

    def _Limit(self, node: Node, at: dict[str, Real]) -> Real:
        f, point = self._body(node, at), self.value(node.args[2], at)
        sides = [1 if sign == "+" else -1 for sign in node.text]
        self.in_limit, digits = True, mp.dps
        with mp.workdps(24 * digits):
            stretch = 2 if node.text == SEQUENCE else mp.e
            far = [mpf(10) ** digits + 1, mpf(7) ** (2 * digits) * stretch]
            if mp.isinf(point):
                return self._agreed(*(f(mp.sign(point) * t) for t in far))
            return self._agreed(f(point + sides[0] / far[0]), f(point + sides[-1] / far[1]))

    def _Integral(self, node: Node, at: dict[str, Real]) -> Real:
        if mp.dps > _MOST_DIGITS:
            raise UnreliableError
        low, high = (self.value(end, at) for end in node.args[2:])
        f, marks = self._body(node, at), self._landmarks(node, at)
        points = [
            low,
            *sorted((m for m in marks if min(low, high) < m < max(low, high)), reverse=high < low),
            high,
        ]
        value, error = mp.quad(f, points, error=True)
        if error >= 1:  # the most that mpmath ever reports, as when the integral diverges
            raise UnreliableError
        return self._agreed(value + error, value)

    def _landmarks(self, node: Node, at: dict[str, Real]) -> set[Real]:
        """Zeros of the linear parts, with their scale: where peaks and kinks are."""
        x, marks = node.args[1].text, set()
        for outer in node.args[0].walk():
            for part in (
                outer.args
                if outer.op in ("phi", "Phi", "Abs", "pow", "sign", "erf", "Max", "Min")
                else ()
            ):
                if x in part.free and part.free <= at.keys() | {x} and part.size < 30:
                    try:
                        a, b, c = (self.value(part, at | {x: mpf(j)}) for j in (1, 2, 3))
                    except (ArithmeticError, ValueError):
                        continue
                    if a != b and mp.almosteq(b - a, c - b, 1e-8, 0):
                        reach = (-6, 0, 6) if outer.op == "phi" else (0,)
                        marks |= {1 + (j - a) / (b - a) for j in reach}
        return marks

    def _Sum(self, node: Node, at: dict[str, Real]) -> Real:
        return self._series(node, at, mp.fsum, mp.nsum, 0)

    def _Product(self, node: Node, at: dict[str, Real]) -> Real:
        return self._series(node, at, mp.fprod, mp.nprod, 1)

    def _series(
        self, node: Node, at: dict[str, Real], fold: Any, extrapolate: Any, unit: int
    ) -> Real:
        low, high = (self.value(end, at) for end in node.args[2:])
        f = self._body(node, at)
        if not (mp.isint(low) and (high == mp.inf or mp.isint(high)) and high >= low - 1):
            raise UnreliableError
        if high - low < MAX_TERMS:
            return fold(f(low + j) for j in range(int(high - low) + 1))
        # Extrapolation gives a value to some divergent series, so the terms must be seen to shrink.
        if high != mp.inf or abs(f(low + 10**6) - unit) > abs(f(low + 1000) - unit) / 20:
            raise UnreliableError
        first, later = (extrapolate(f, [low + skip, high]) for skip in (0, 7))
        return self._agreed(first, fold([later, *(f(low + j) for j in range(7))]))


def _is_near_a_jump(node: Node, args: list[Real], in_limit: bool) -> bool:
    u = args[0] / args[1] if node.op == "Mod" else args[0] - args[1] if args[1:] else args[0]
    gap = abs(u - mp.nint(u)) if node.op in ("floor", "ceiling", "Mod") else abs(u)
    # In a limit, a term such as tanh(x) is rounded onto the jump that it never reaches.
    return bool((gap or in_limit) and gap < mp.eps * 1000 * (1 + abs(u)))


def estimate(
    node: Node, point: dict[str, Node], digits: int, effort: int = MAX_EVALUATIONS
) -> Real | None:
    """The value to about so many digits, or None."""
    estimator = _Estimator(digits, effort)
    with mp.workdps(digits + 12):
        try:
            value = estimator.value(node, {key: estimator.value(v, {}) for key, v in point.items()})
        except (ArithmeticError, ValueError, mp.NoConvergence):
            return None
    return value if mp.isfinite(value) else None
