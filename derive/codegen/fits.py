"""The mean and the variance of a normal sample's maximum, as polynomials fitted to quadrature."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

import numpy as np
from flint import arb, arb_mat, ctx

from gatheory.derive.codegen.domain import Domain, columns
from gatheory.derive.codegen.exact import Ball, Balls
from gatheory.derive.codegen.floating import relative_error
from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.library import horner
from gatheory.derive.codegen.search import Accuracy
from gatheory.derive.codegen.terms import Term, from_node, log, variable
from gatheory.derive.parser import parse_givens
from gatheory.derive.syntax import Node

_DEGREE = 39
# Both moments are nearly polynomials in this, which runs from about -1 to 1.
_SCALE, _SHIFT = Fraction(11, 16), Fraction(189, 128)
_ABSCISSA = log(log(variable("n")) + 2) * _SCALE - _SHIFT
# The trapezoidal rule converges geometrically on a smooth density: this grid gives 17 digits.
_GRID = [k / 32 for k in range(-300, 410)]
_CHECKS = [*range(1, 10), 30, *(10**power for power in range(1, 16))]


def moments_of_maximum(density: Node) -> list[Function]:
    """Fit them, given the density at x of the largest of n."""
    term = from_node(density)
    grid = [Balls({"x": arb(x)}) for x in _GRID]

    @cache
    def moments(n: float) -> tuple[Ball, Ball]:
        weighted = [(balls.point["x"], balls.changed("n", n)(term)) for balls in grid]
        total, first, second = (sum(x**k * w for x, w in weighted) for k in range(3))
        return first / total * (n > 1), second / total - (first / total) ** 2

    log_n, note = log(variable("n")), "the largest of n standard normal values."
    with ctx.workprec(160):
        mean = _fitted(log_n, lambda n: moments(n)[0])
        variance = _fitted(1 / (log_n + 2), lambda n: moments(n)[1])
    integral = "Integral({}*order_density(x, n, n), (x, -oo, oo))".format
    domain = Domain(["n"], map(from_node, parse_givens("n integer in [1, 1e15]")))
    method = f"a fitted polynomial of degree {_DEGREE} in log(log(n) + 2)"
    first, second = (
        f"Miller and Goldberg, equation 1: the mean of {note}",
        f"The variance of {note}",
    )
    spread = integral("(x - expected_max(n))^2")
    return [
        Function("expected_max", integral("x"), first, domain, *mean, method),
        Function("max_variance", spread, second, domain, *variance, method),
    ]


def _fitted(factor: Term, truth: Callable[[float], Ball]) -> tuple[Term, Accuracy]:
    """The factor times a polynomial that interpolates at Chebyshev's points."""
    nodes = ((arb(2 * j + 1) / (2 * _DEGREE + 2)).cos_pi() for j in range(_DEGREE + 1))
    sizes = [float((((u + float(_SHIFT)) / float(_SCALE)).exp() - 2).exp()) for u in nodes]
    at = [Balls({"n": n}) for n in sizes]
    powers = arb_mat([[balls(_ABSCISSA) ** k for k in range(_DEGREE + 1)] for balls in at])
    values = arb_mat([[truth(n) / balls(factor)] for n, balls in zip(sizes, at, strict=True)])
    term = factor * horner([float(c) for c in powers.solve(values).entries()], _ABSCISSA)
    checks = columns([{"n": float(n)} for n in _CHECKS])
    error = relative_error(checks(term), np.array([float(truth(n)) for n in _CHECKS]))
    return term, Accuracy(float(error.max()), {"n": _CHECKS[error.argmax()]}, len(_CHECKS))
