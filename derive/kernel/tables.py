"""The classical integrals and series that are cited rather than derived."""

from collections.abc import Callable
from typing import NamedTuple

from sympy import Expr, S, Symbol, atan, cos, exp, log, oo, pi, sin, sqrt

from gatheory.derive.kernel.certificates import Known, Span
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import TRUE, Fact, OpenError, all_of, within
from gatheory.derive.kernel.functions import RGamma, Size, Zeta


class Entry(NamedTuple):
    body: Expr
    low: Expr
    high: Expr
    value: Expr
    condition: Fact = TRUE


ZERO, ONE = S.Zero, S.One
Table = dict[str, Callable[..., Entry]]


def _above(bound: int, *values: Expr) -> Fact:
    return all_of(*(Fact(">", value - bound) for value in values))


def _choose(n: Expr, k: Expr) -> Expr:
    return RGamma(k + 1) * RGamma(n - k + 1) / RGamma(n + 1)


INTEGRALS: Table = {
    "Euler's gamma integral": lambda x, a: Entry(
        x ** (a - 1) * exp(-x), ZERO, oo, 1 / RGamma(a), _above(0, a)
    ),
    "Euler's beta integral": lambda x, a, b: Entry(
        x ** (a - 1) * (1 - x) ** (b - 1),
        ZERO,
        ONE,
        RGamma(a + b) / (RGamma(a) * RGamma(b)),
        _above(0, a, b),
    ),
    "Bose's integral": lambda x, s: Entry(
        x ** (s - 1) / (exp(x) - 1), ZERO, oo, Zeta(s) / RGamma(s), _above(1, s)
    ),
    "Fermi's integral": lambda x, s: Entry(
        x ** (s - 1) / (exp(x) + 1),
        ZERO,
        oo,
        (1 - 2 ** (1 - s)) * Zeta(s) / RGamma(s),
        _above(1, s),
    ),
    "Frullani's integral": lambda x, a, b: Entry(
        (exp(-a * x) - exp(-b * x)) / x, ZERO, oo, log(b / a), _above(0, a, b)
    ),
    "Dirichlet's integral": lambda x, a: Entry(
        sin(a * x) / x, ZERO, oo, pi * a / Size(a) / 2, Fact("!=", a)
    ),
    "Laplace's integral": lambda x, a, b: Entry(
        cos(a * x) / (x**2 + b), ZERO, oo, pi * exp(-Size(a) * sqrt(b)) / sqrt(4 * b), _above(0, b)
    ),
    "the Gaussian cosine transform": lambda x, a, b: Entry(
        cos(a * x) * exp(-b * x**2),
        ZERO,
        oo,
        sqrt(pi / b) * exp(-(a**2) / (4 * b)) / 2,
        _above(0, b),
    ),
    "Euler's log-sine integral": lambda x: Entry(log(sin(x)), ZERO, pi / 2, -pi * log(2) / 2),
}

SERIES: Table = {
    "the exponential series": lambda k, x: Entry(x**k * RGamma(k + 1), ZERO, oo, exp(x)),
    "the cosine series": lambda k, x: Entry((-(x**2)) ** k * RGamma(2 * k + 1), ZERO, oo, cos(x)),
    "the sine series": lambda k, x: Entry(
        (-1) ** k * x ** (2 * k + 1) * RGamma(2 * k + 2), ZERO, oo, sin(x)
    ),
    "the cosh series": lambda k, x: Entry(
        x ** (2 * k) * RGamma(2 * k + 1), ZERO, oo, (exp(x) + exp(-x)) / 2
    ),
    "the sinh series": lambda k, x: Entry(
        x ** (2 * k + 1) * RGamma(2 * k + 2), ZERO, oo, (exp(x) - exp(-x)) / 2
    ),
    "the logarithmic series": lambda k, x: Entry(
        x ** (k + 1) / (k + 1), ZERO, oo, -log(1 - x), all_of(Fact(">=", x + 1), Fact("<", x - 1))
    ),
    "the arctangent series": lambda k, x: Entry(
        (-1) ** k * x ** (2 * k + 1) / (2 * k + 1), ZERO, oo, atan(x), Fact("<=", x**2 - 1)
    ),
    "the artanh series": lambda k, x: Entry(
        x ** (2 * k + 1) / (2 * k + 1), ZERO, oo, log((1 + x) / (1 - x)) / 2, within(x, -ONE, ONE)
    ),
    "the binomial theorem": lambda k, x, n: Entry(
        _choose(n, k) * x**k, ZERO, n, (1 + x) ** n, all_of(Fact("whole", n), Fact(">=", n))
    ),
    "the binomial series": lambda k, x, a: Entry(
        _choose(a + k - 1, k) * x**k,
        ZERO,
        oo,
        (1 - x) ** -a,
        all_of(_above(0, a), within(x, -ONE, ONE)),
    ),
    "the zeta series": lambda k, s: Entry((k + 1) ** -s, ZERO, oo, Zeta(s), _above(1, s)),
    "the alternating zeta series": lambda k, s: Entry(
        (-1) ** k * (k + 1) ** -s, ZERO, oo, (1 - 2 ** (1 - s)) * Zeta(s), _above(1, s)
    ),
    "the odd zeta series": lambda k, s: Entry(
        (2 * k + 1) ** -s, ZERO, oo, (1 - 2**-s) * Zeta(s), _above(1, s)
    ),
}


def cite(table: Table, known: Known, span: Span, context: Context, inside: Context) -> Expr:
    for constant in (*known.arguments, known.factor):
        require_constant(constant, span.x, context)
    entry = table[known.name](span.x, *known.arguments)
    context.require([entry.condition], f"{known.name} may not apply")
    for end, expected in ((span.low, entry.low), (span.high, entry.high)):
        require_same(end, expected, context)
    inside.require_zero(span.body - known.factor * entry.body)
    return known.factor * entry.value


def require_constant(e: Expr, x: Symbol, context: Context) -> None:
    if x in e.free_symbols:
        raise OpenError("a constant depends on the variable")
    context.require_regular(e, x, "defined")


def require_same(a: Expr, b: Expr, context: Context) -> None:
    if a != b and (a.is_infinite or b.is_infinite or not context.is_zero(a - b)):
        raise OpenError("two ranges differ")
