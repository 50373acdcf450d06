"""Functions that C's library lacks: what each means, and how it is computed.

A rewrite uses them through their exact meaning, so a series never enters a proof:

    f_tailK(u)   (f(u) - its Taylor terms below u^K)/u^K, continued at u = 0
    erf_ratio(u) erf(u)/u, continued at u = 0
    erfcx(u)     exp(u^2)*erfc(u)
    stirling(u)  loggamma(u) less Stirling's approximation
    logbeta(a, b), logbinomial(n, k)
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

from flint import ctx, fmpq, fmpq_series

from gatheory.derive.codegen.algebra import product, raised
from gatheory.derive.codegen.terms import (
    HALF,
    PI,
    Term,
    absolute,
    choose,
    constant,
    erf,
    erfc,
    exp,
    expm1,
    gamma,
    log,
    log1p,
    sign,
    sqrt,
)

# Each function's series serves for |u| below this radius; beyond it, little cancels.
SERIES = dict.fromkeys(("exp", "sin", "cos", "sinh", "cosh"), Fraction(1))
SERIES |= dict.fromkeys(("log1p", "tan", "tanh", "asin", "asinh", "atan", "atanh"), Fraction(1, 4))
_ORDERS = 44


@cache
def taylor(function: str) -> list[tuple[int, Fraction]]:
    """The orders and coefficients of the function's nonzero Taylor terms."""
    cap, ctx.cap = ctx.cap, _ORDERS
    try:
        u = fmpq_series([0, 1])
        series = (1 + u).log() if function == "log1p" else getattr(u, function)()
    finally:
        ctx.cap = cap
    return [(k, Fraction(int(c.p), int(c.q))) for k, c in enumerate(series.coeffs()) if c]


def tail(function: str, order: int, u: Term) -> Term:
    return Term("tail", u, value=(function, order))


def horner(coefficients: Sequence[Fraction | float], u: Term) -> Term:
    """The polynomial with these coefficients, the constant first."""
    total = constant(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = total * u + coefficient if coefficient > 0 else total * u - -coefficient
    return total


def stirling_approximation(u: Term) -> Term:
    return (u - HALF) * log(u) - u + log(2 * PI) / 2


def meaning(term: Term) -> Term:
    """One operation in the kernel's vocabulary."""
    match term.shape:
        case "tail", u:
            function, order = term.value
            rest = meaning(Term(function, u))
            for power, coefficient in taylor(function):
                if power < order:
                    monomial = product(abs(coefficient), [(u, Fraction(power))] * bool(power))
                    rest = rest - monomial if coefficient > 0 else rest + monomial
            return rest / raised(u, Fraction(order))
        case "erf_ratio", u:
            return Term("/", erf(u), u)
        case "erfcx", u:
            return exp(u**2) * erfc(u)
        case "log1p", u:
            return log(1 + u)
        case "loggamma", u:
            return log(gamma(u))
        case "stirling", u:
            return log(gamma(u)) - stirling_approximation(u)
        case (("logbeta" | "logbinomial"), a, b):
            return log(Term(term.op.removeprefix("log"), a, b))
    return term


@lru_cache(maxsize=20_000)
def lowered(term: Term) -> Term:
    """The same value, from operations that every target has."""
    if not term.args:
        return term
    term = term.with_args(*map(lowered, term.args))
    method = _method(term)
    return term if method is term else lowered(method)


def _method(term: Term) -> Term:
    match term.shape:
        case "^", base, exponent:
            return _power(base, exponent)
        case "/", Term(op="log") as top, Term(op="log", args=[Term(value=2 | 10 as base)]):
            return Term(f"log{base}", *top.args)
        case "/", top, Term(op="number", value=value) if value in (2, 4, 8, 16):
            return Term("*", 1 / value, top)
        case "tail", u:
            function, order = term.value
            return _tail(function, order, u)
        case "erf_ratio", u:
            return choose(Term("<", absolute(u), 2**-30), 2 / sqrt(PI), meaning(term))
        case "erfcx", u:
            fraction = u  # Laplace's continued fraction
            for level in range(20, 0, -1):
                fraction = u + Fraction(level, 2) / fraction
            return choose(Term("<", u, 5), meaning(term), 1 / sqrt(PI) / fraction)
        case "stirling", u:
            ratios = (fmpq.bernoulli(k) / (k * (k - 1)) for k in range(2, 20, 2))
            series = horner([Fraction(int(c.p), int(c.q)) for c in ratios], 1 / (u * u)) / u
            return choose(Term("<", u, 8), Term("loggamma", u) - stirling_approximation(u), series)
        case "logbeta", a, b:
            small, large, total = Term("Min", a, b), Term("Max", a, b), a + b
            main = (small - HALF) * log(small / total) + (large - HALF) * log1p(-small / total)
            rest = Term("stirling", a) + Term("stirling", b) - Term("stirling", total)
            return main + log(2 * PI / total) / 2 + rest
        case "logbinomial", n, k:
            return -log1p(n) - Term("logbeta", k + 1, n - k + 1)
        case "beta", a, b:
            large = Term("and", Term(">", a + b, 100), Term(">", Term("Min", a, b), 0))
            return choose(large, exp(Term("logbeta", a, b)), gamma(a) / gamma(a + b) * gamma(b))
        case "binomial", n, k:
            return _binomial(n, k)
        case "Mod", a, b:
            rest = Term("fmod", a, b)
            return choose(Term("<", rest * sign(b), 0), rest + b, rest)
    return term


def _power(base: Term, exponent: Term) -> Term:
    if exponent.op != "number":
        return Term("exp2", exponent) if base is constant(2) else base**exponent
    power: Fraction = exponent.value
    if power in (-1, -2, -0.5):
        return 1 / base**-power
    if power in (1, 2, 3, 4):
        return base if power == 1 else base ** (power // 2) * base ** (power - power // 2)
    return sqrt(base) if power == 0.5 else base**exponent


def _tail(function: str, order: int, u: Term) -> Term:
    terms, radius = taylor(function), SERIES[function]
    if order == 1:
        return choose(
            Term("=", u, 0), 1, (expm1(u) if function == "exp" else Term(function, u)) / u
        )
    direct, reached = Term(function, u), 0
    for power, coefficient in terms:
        if power > order:
            break
        for _ in range(power - reached):
            direct /= u
        direct, reached = direct - coefficient if power < order else direct, power
    first = abs(dict(terms)[order])
    kept = [c for k, c in terms if k >= order and abs(c) * radius ** (k - order) > first / 2**56]
    series = horner(kept, u if function in ("exp", "log1p") else u * u)
    return choose(Term("<", absolute(u), radius), series, direct)


def _binomial(n: Term, k: Term) -> Term:
    if k.op == "number" and k.value in range(1, 9):
        return math.prod(((n - j) / (j + 1) for j in range(1, int(k.value))), start=n)
    inside = Term(">", Term("Min", k, n - k), -1)
    value = choose(
        Term("and", Term(">", n, 100), inside),
        exp(Term("logbinomial", n, k)),
        gamma(n + 1) / gamma(k + 1) / gamma(n - k + 1),
    )
    counts = Term("and", Term("and", Term("integer", n), Term("integer", k)), Term(">=", n, 0))
    return choose(counts, choose(inside, Term("floor", value + HALF), 0), value)
