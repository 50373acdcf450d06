"""Expansions as T -> oo, in powers of T, of its iterated logarithms, and of exponentials.

Signs of coefficients and exponents come from the context, so a parameter is never assumed generic.
A bounded oscillation, such as sin(T), is a coefficient: a new symbol with a closed range.
"""

from collections.abc import Callable, Iterable
from math import factorial
from typing import NamedTuple

import sympy
from sympy import Abs, Add, Dummy, Expr, Function, Mul, Pow, S, asin, atan, cos, exp, log, sin

from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError, within
from gatheory.derive.kernel.functions import BySign, Floor, Phi, RGamma, derivative, phi

T = Dummy("T", real=True)
_Z = Dummy("z", real=True)
EXTRA_TERMS = (0, 1, 3, 8)

# A product of factors (key, c). Key 0 is T^c, key 1 is log(T)^c, key 2 is log(log(T))^c, and so
# on; a key that is itself a growing monomial m is exp(c*m).
Monomial = frozenset[tuple["int | Monomial", Expr]]
ONE: Monomial = frozenset()


class Series(NamedTuple):
    terms: tuple[tuple[Expr, Monomial], ...]  # coefficient and monomial, the greatest first
    error: Monomial | None = None  # the rest is little-o of this; None if there is no rest

    @property
    def size(self) -> Monomial | None:
        """A monomial of which the whole is big-O; None if it is exactly zero."""
        return self.terms[0][1] if self.terms else self.error


class _LittleO(Function):  # type: ignore[misc]
    """Stands for the remainder in an asymptotic formula."""


def _log_of(key: "int | Monomial") -> Monomial:
    return frozenset([(key + 1, S.One)]) if isinstance(key, int) else key


def _key_of(monomial: Monomial) -> "int | Monomial":
    (key, exponent), *others = monomial
    return key - 1 if not others and isinstance(key, int) and key and exponent == 1 else monomial


class Expansion:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.oscillations: dict[Expr, Dummy] = {}
        self._known: dict[tuple[Expr, int], Series] = {}

    # Monomials

    def times(self, a: Monomial, b: Monomial, exponent: Expr = S.One) -> Monomial:
        """a * b^exponent."""
        total = dict(a)
        for key, c in b:
            total[key] = self.context.simplify(total.get(key, 0) + c * exponent)
        return frozenset((key, c) for key, c in total.items() if c != 0)

    def compare(self, a: Monomial, b: Monomial = ONE) -> int:
        """1, 0 or -1 as a/b tends to infinity, is 1, or tends to zero."""
        quotient = dict(self.times(a, b, S.NegativeOne))
        while quotient:
            key = next(iter(quotient))
            for other in quotient:
                if isinstance(key, int) and isinstance(other, int):
                    key = min(key, other)
                elif other != key:
                    order = self.compare(_log_of(other), _log_of(key))
                    if order == 0:
                        raise OpenError("two scales of growth could not be told apart")
                    key = other if order > 0 else key
            if sign := self.context.known_sign(quotient.pop(key)):
                return sign
        return 0

    def _greatest(self, monomials: Iterable[Monomial]) -> Monomial:
        monomials = list(monomials)
        for candidate in monomials:  # lesser ones need not be comparable with each other
            try:
                if all(self.compare(candidate, other) >= 0 for other in monomials):
                    return candidate
            except OpenError:
                continue
        raise OpenError("orders of growth could not be compared")

    # Arithmetic, keeping n terms after the first

    def _collect(
        self, terms: Iterable[tuple[Expr, Monomial]], errors: Iterable[Monomial | None], n: int
    ) -> Series:
        bounds = [error for error in errors if error is not None]
        error = self._greatest(bounds) if bounds else None
        pending: dict[Monomial, Expr] = {}
        for c, monomial in terms:
            pending[monomial] = pending.get(monomial, 0) + c
        pending = {m: c for m, c in pending.items() if error is None or self.compare(m, error) >= 0}
        kept: list[tuple[Expr, Monomial]] = []
        while pending:
            if len(kept) > n:
                return Series(tuple(kept), kept[-1][1])
            top = self._greatest(pending)
            alike = [m for m in pending if self.compare(m, top) == 0]
            c = self.context.simplify(Add(*map(pending.pop, alike)))
            if c != 0:
                kept.append((c, top))
        return Series(tuple(kept), error)

    def _add(self, parts: list[Series], n: int) -> Series:
        return self._collect((t for s in parts for t in s.terms), (s.error for s in parts), n)

    def _multiply(self, a: Series, b: Series, n: int) -> Series:
        terms = [(c * d, self.times(m, k)) for c, m in a.terms for d, k in b.terms]
        pairs = ((a.error, b.size), (b.error, a.size))
        errors = [self.times(e, s) for e, s in pairs if e is not None and s is not None]
        return self._collect(terms, errors, n)

    def _taylor(self, f: Expr, centre: Expr, small: Series, n: int) -> Series:
        """f(centre + small), for f smooth at the centre."""
        parts, power = [], Series(((S.One, ONE),))
        for j in range(n + 1 if small.size is not None else 1):
            if j:
                f, power = derivative(f, _Z), self._multiply(power, small, n)
            value = f.xreplace({_Z: centre}) / factorial(j)
            parts.append(Series(tuple((value * c, m) for c, m in power.terms), power.error))
        return self._add([*parts, Series((), None if small.size is None else power.size)], n)

    # Expansion

    def precise(self, e: Expr, enough: Callable[[Series], bool], n: int = 0) -> Series:
        """A series of e with as many terms as it takes to pass the test."""
        for extra in EXTRA_TERMS:
            if enough(series := self.of(e, n + extra)):
                return series
        raise OpenError("too many terms of a series cancel")

    def leading(self, e: Expr, n: int = 0) -> tuple[int, Series]:
        """The sign of e for all large T, and a series whose first coefficient has that sign."""
        terms, error = self.precise(e, lambda s: bool(s.terms) or s.error is None, n)
        sign = self.context.known_sign(terms[0][0]) if terms else 0
        if terms and sign == 0:
            raise OpenError("a leading coefficient vanishes")
        return sign, Series(terms, error)

    def split(self, e: Expr, n: int = 0) -> tuple[Series, Expr, Series]:
        """The part of e that grows, the constant, and the part that tends to zero."""
        series = self.precise(e, lambda s: s.error is None or self.compare(s.error) <= 0, n)
        large, constant, small = (
            tuple(term for term in series.terms if self.compare(term[1]) == order)
            for order in (1, 0, -1)
        )
        return Series(large), Add(*(c for c, _ in constant)), Series(small, series.error)

    def direction(self, e: Expr) -> int:
        """1 or -1 if e tends to that infinity, and 0 if it is bounded."""
        series = self.precise(e, lambda s: bool(s.terms) or self.compare(s.size or ONE) <= 0)
        return self.leading(e)[0] if self.compare(series.size or ONE) > 0 else 0

    def of(self, e: Expr, n: int) -> Series:
        if (e, n) not in self._known:
            self._known[e, n] = self._expand(e, n)
        return self._known[e, n]

    def _expand(self, e: Expr, n: int) -> Series:
        if T not in e.free_symbols:
            return self._collect([(e, ONE)], [], n)
        if e == T:
            return Series(((S.One, frozenset([(0, S.One)])),))
        if isinstance(e, Add):
            return self._add([self.of(term, n) for term in e.args], n)
        if isinstance(e, Mul):
            first, rest = e.as_two_terms()
            return self._multiply(self.of(first, n), self.of(rest, n), n)
        u = e.args[0]
        if isinstance(e, Pow):
            return self._power(u, e.exp, n)
        if isinstance(e, exp):
            return self._exp(u, n)
        if isinstance(e, log):
            c, monomial, small = self._factored(u, n)
            growth = Series(tuple((power, _log_of(key)) for key, power in monomial))
            return self._add([growth, self._taylor(log(c) + log(_Z), S.One, small, n)], n)
        if isinstance(e, Abs):
            return self.of(self.leading(u)[0] * u, n)
        if isinstance(e, BySign):
            return self.of(e.args[self.leading(u)[0] + 2], n)
        if isinstance(e, _LittleO):
            return Series((), self.leading(u)[1].size)
        if isinstance(e, asin):
            return self.of(atan(u / sympy.sqrt(1 - u**2)), n)
        if not isinstance(e, sin | cos | atan | Phi | RGamma | Floor):
            raise OpenError("an integral or a sum with no closed form stands inside a limit")
        if direction := self.direction(u):
            return self.of(self._at_infinity(e, direction, n), n)
        _, centre, small = self.split(u, n)
        if isinstance(e, Floor):
            if not self.context.holds(Fact("whole", centre)):
                self.context.require([Fact("fractional", centre)], "a floor may jump in the limit")
            below = self.context.holds(Fact("whole", centre)) and self.leading(u - centre)[0] < 0
            return self.of(Floor(centre) - int(below), n)
        if isinstance(e, RGamma) and centre.is_Integer and -100 < centre <= 0:
            return self.of(u * RGamma(u + 1), n)
        return self._taylor(e.func(_Z), centre, small, 0 if isinstance(e, RGamma) else n)

    def _factored(self, u: Expr, n: int) -> tuple[Expr, Monomial, Series]:
        """u as c * monomial * (1 + small), with c not zero."""
        sign, (terms, error) = self.leading(u, n)
        if sign == 0:
            raise OpenError("a term vanishes near the limit")
        c, monomial = terms[0]
        inverse = Series(((1 / c, self.times(ONE, monomial, S.NegativeOne)),))
        return c, monomial, self._multiply(Series(terms[1:], error), inverse, n)

    def _power(self, base: Expr, exponent: Expr, n: int) -> Series:
        if exponent.is_Integer and 1 < exponent < 20:
            return self._multiply(self.of(base, n), self.of(base ** (exponent - 1), n), n)
        if T in exponent.free_symbols:
            sign = self.leading(base)[0]
            if sign == 0 and self.leading(exponent)[0] > 0:
                return Series(())
            parity = S.One if sign > 0 else self._oscillation((-1) ** exponent, -1)
            return self._multiply(self.of(parity, n), self._exp(exponent * log(sign * base), n), n)
        c, monomial, small = self._factored(base, n)
        first = Series(((c**exponent, self.times(ONE, monomial, exponent)),))
        return self._multiply(first, self._taylor(_Z**exponent, S.One, small, n), n)

    def _exp(self, u: Expr, n: int) -> Series:
        large, constant, small = self.split(u, n)
        if any(c.has(*self.oscillations.values()) for c, _ in large.terms):
            raise OpenError("an exponent oscillates")
        growth = Series(((S.One, frozenset((_key_of(m), c) for c, m in large.terms)),))
        return self._multiply(growth, self._taylor(exp(_Z), constant, small, n), n)

    def _oscillation(self, e: Expr, lowest: int) -> Expr:
        if e not in self.oscillations:
            bounded = self.oscillations[e] = Dummy("b", real=True)
            self.context = self.context.assuming(within(bounded, S(lowest), S.One, strict=False))
        return self.oscillations[e]

    def _at_infinity(self, e: Expr, direction: int, n: int) -> Expr:
        u = e.args[0]
        if isinstance(e, sin | cos):
            return self._oscillation(e, -1)
        if isinstance(e, Floor):
            return u - self._oscillation(e, 0)
        if isinstance(e, atan):
            return direction * S.Pi / 2 - atan(1 / u)
        if isinstance(e, Phi):  # the tail's asymptotic series
            terms = (
                (-1) ** j * sympy.factorial2(2 * j - 1) / u ** (2 * j + 1) for j in range(n + 1)
            )
            return int(direction > 0) - phi(u) * (Add(*terms) + _LittleO(u ** (-2 * n - 1)))
        if direction < 0:
            raise OpenError("the gamma function oscillates at -oo")
        orders = range(2, 2 * n + 3, 2)  # Stirling's series
        tail = Add(*(sympy.bernoulli(j) / (j * (j - 1) * u ** (j - 1)) for j in orders))
        stirling = (u - S.Half) * log(u) - u + log(2 * S.Pi) / 2 + tail
        return exp(-stirling - _LittleO(u ** (-2 * n - 1)), evaluate=False)
