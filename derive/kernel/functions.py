"""The primitive functions, where each is defined, and their derivatives.

Every expression in the kernel is built from rationals, real symbols, pi, +, *, powers, exp, log,
sin, cos, atan, asin and the classes below. Those exist where SymPy's own would evaluate by
floating point, or would go through the complex plane.
"""

from collections.abc import Iterator
from typing import Any, Literal

import sympy
from sympy import (
    Abs,
    Add,
    Dummy,
    Expr,
    Function,
    Mul,
    Pow,
    S,
    Symbol,
    asin,
    atan,
    cos,
    exp,
    log,
    sin,
)

from gatheory.derive.kernel.facts import (
    FALSE,
    RELATION_OF_SIGN,
    Fact,
    OpenError,
    all_of,
    any_of,
    between,
    within,
)

MAX_BITS = 1_000_000
MAX_FACTORIAL = 5000


class Opaque(Function):  # type: ignore[misc]
    """SymPy treats these as unknowns, and so decides nothing about them by floating point."""

    is_number = False


class Phi(Opaque):
    """The standard normal distribution function."""

    @classmethod
    def eval(cls, u: Expr) -> Expr | None:
        return S.Half if u == 0 else None

    def fdiff(self, argindex: int = 1) -> Expr:
        return phi(self.args[0])


def phi(u: Expr) -> Expr:
    return exp(-(u**2) / 2) / sympy.sqrt(2 * S.Pi)


class RGamma(Opaque):
    """1/gamma, which is defined everywhere, so that RGamma(u) = u*RGamma(u + 1) always holds."""

    @classmethod
    def eval(cls, u: Expr) -> Expr | None:
        if u.is_Integer and u <= 0:
            return S.Zero
        return 1 / sympy.gamma(u) if (2 * u).is_Integer and abs(u) < MAX_FACTORIAL else None


class Zeta(Opaque):
    """Riemann's function, for arguments above 1."""

    @classmethod
    def eval(cls, u: Expr) -> Expr | None:
        return sympy.zeta(u) if (u / 2).is_Integer and 0 < u < 200 else None


class Size(Abs):  # type: ignore[misc]
    """The absolute value."""

    @classmethod
    def eval(cls, u: Expr) -> Expr | None:
        return abs(u) if u.is_Rational else None

    def _eval_power(self, exponent: Expr) -> Expr | None:
        return self.args[0] ** exponent if exponent.is_Integer and exponent % 2 == 0 else None


class Floor(Opaque):
    is_integer = True

    @classmethod
    def eval(cls, u: Expr) -> Expr | None:
        return sympy.floor(u) if u.is_Rational else None


class BySign(Opaque):
    """BySign(u, a, b, c) is a, b or c as u is negative, zero or positive."""

    @classmethod
    def eval(cls, u: Expr, *branches: Expr) -> Expr | None:
        return branches[sympy.sign(u) + 1] if u.is_Rational else None


class Held(Opaque):
    """A convergent integral or sum with no closed form: Held(body, variable, low, high)."""

    @classmethod
    def of(cls, body: Expr, variable: Symbol, low: Expr, high: Expr) -> Expr:
        # Naming the variable by its depth makes equal integrals equal expressions.
        depth = max((int(held.args[1].name[1:]) for held in body.atoms(Held)), default=0) + 1
        bound = Symbol(f"#{depth}", **variable.assumptions0)
        return cls(body.xreplace({variable: bound}), bound, low, high)

    def opened(self) -> tuple[Expr, Symbol, Expr, Expr]:
        body, bound, low, high = self.args
        fresh = Dummy("t", **bound.assumptions0)
        return body.xreplace({bound: fresh}), fresh, low, high

    @property
    def free_symbols(self) -> set[Symbol]:
        body, bound, low, high = self.args
        return set(body.free_symbols - {bound} | low.free_symbols | high.free_symbols)

    def _xreplace(self, rule: dict[Expr, Expr]) -> Any:
        return super()._xreplace({old: new for old, new in rule.items() if old != self.args[1]})


class Area(Held):
    """An integral."""


class Total(Held):
    """A sum."""


def power(base: Expr, exponent: Expr) -> Expr:
    """base**exponent, refusing numbers that would fill the memory."""
    if exponent.is_Rational:
        for factor in Mul.make_args(base):
            number, times = factor.as_base_exp()
            if number.is_Rational and times.is_Rational:
                bits = max(abs(number.p), number.q).bit_length() - 1
                if bits * abs(times * exponent) > MAX_BITS:
                    raise OpenError("a power is too large to compute")
    return base**exponent


def power_domain(base: Expr, exponent: Expr) -> Fact:
    """Real powers only: a negative base needs a whole exponent. 0^0 is 1."""
    if exponent.is_Integer:
        return all_of() if exponent >= 0 else Fact("!=", base)
    if exponent.is_Rational:
        return Fact(">=" if exponent > 0 else ">", base)
    return any_of(
        Fact(">", base),
        all_of(Fact(">=", base), Fact(">=", exponent)),
        all_of(Fact("whole", exponent), any_of(Fact("!=", base), Fact(">=", exponent))),
    )


def gamma_domain(u: Expr) -> Fact:
    return any_of(Fact(">", u), Fact("fractional", u))


Level = Literal["defined", "continuous", "smooth"]


def regularity(e: Expr, x: Symbol, level: Level) -> Iterator[Fact]:
    """Conditions, innermost first, under which e is defined, or continuous or smooth in x."""
    if x not in e.free_symbols:
        level = "defined"
    if isinstance(e, Held):
        yield from _held_regularity(e, x, level)
        return
    if isinstance(e, BySign):
        u, *branches = e.args
        yield from regularity(u, x, level)
        if level != "defined" and x in u.free_symbols:
            yield Fact("!=", u)
        for sign, branch in enumerate(branches, -1):
            elsewhere = Fact(RELATION_OF_SIGN[sign], u).negated()
            yield from (any_of(elsewhere, fact) for fact in regularity(branch, x, level))
        return
    for arg in e.args:
        yield from regularity(arg, x, level)
    u = e.args[0] if e.args else e
    if isinstance(e, Pow):
        yield power_domain(u, e.exp)
        if level != "defined" and x in e.exp.free_symbols:
            at_zero = all_of(Fact(">=", u), Fact(">", e.exp)) if level == "continuous" else FALSE
            yield any_of(Fact(">", u), at_zero)
        elif level == "smooth" and not e.exp.is_Integer:
            yield any_of(Fact("!=", u), all_of(Fact("whole", e.exp), Fact(">", e.exp)))
    elif isinstance(e, log):
        yield Fact(">", u)
    elif isinstance(e, asin):
        yield within(u, S.NegativeOne, S.One, strict=level == "smooth")
    elif isinstance(e, Zeta):
        yield Fact(">", u - 1)
    elif isinstance(e, Abs):
        yield Fact("!=", u) if level == "smooth" else all_of()
    elif isinstance(e, Floor):
        yield all_of() if level == "defined" else Fact("fractional", u)
    elif not (is_real_leaf(e) or isinstance(e, Add | Mul | exp | sin | cos | atan | Phi | RGamma)):
        yield FALSE


def is_real_leaf(e: Expr) -> bool:
    return bool(e.is_Rational or e.is_Symbol or e in (S.Pi, S.Exp1))


def _held_regularity(e: Held, x: Symbol, level: Level) -> Iterator[Fact]:
    """Over a closed, bounded range, an integral or a sum is as regular as its body."""
    if x not in e.free_symbols:
        return
    body, t, low, high = e.opened()
    if low.is_infinite or high.is_infinite:
        yield FALSE
        return
    yield from regularity(low, x, level)
    yield from regularity(high, x, level)
    inside = [*regularity(body, x, level)]
    if isinstance(e, Area):
        outside = between(t, low, high, strict=False).negated()
        inside += regularity(body, t, "continuous")
    else:
        outside = within(t, low, high, strict=False).negated()
        yield all_of(Fact("whole", low), Fact("whole", high), Fact(">=", high - low + 1))
        if level != "defined" and x in low.free_symbols | high.free_symbols:
            yield FALSE
    yield from (any_of(outside, fact) for fact in inside)


def derivative(e: Expr, x: Symbol) -> Expr:
    """Right wherever `regularity` shows that e is smooth in x."""
    if x not in e.free_symbols or isinstance(e, Floor):
        return S.Zero
    if e == x:
        return S.One
    if isinstance(e, Add):
        return Add(*(derivative(term, x) for term in e.args))
    if isinstance(e, Mul):
        first, rest = e.as_two_terms()
        return derivative(first, x) * rest + first * derivative(rest, x)
    if isinstance(e, Held):
        body, t, low, high = e.opened()
        ends = [body.xreplace({t: end}) * derivative(end, x) for end in (high, low)]
        inner = derivative(body, x)
        return ends[0] - ends[1] + (type(e).of(inner, t, low, high) if inner != 0 else 0)
    u = e.args[0]
    if isinstance(e, BySign):
        return BySign(u, *(derivative(branch, x) for branch in e.args[1:]))
    if isinstance(e, Pow):
        by_exponent = e * log(u) * derivative(e.exp, x) if x in e.exp.free_symbols else 0
        by_base = e.exp * u ** (e.exp - 1) * derivative(u, x) if x in u.free_symbols else 0
        return by_base + by_exponent
    if isinstance(e, Abs):
        return BySign(u, -1, 0, 1) * derivative(u, x)
    if isinstance(e, exp | log | sin | cos | atan | asin | Phi):
        return e.fdiff() * derivative(u, x)
    raise OpenError("no rule differentiates the gamma or zeta function")
