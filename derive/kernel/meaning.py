"""What a written expression means: a value in the primitives, and the conditions for having one.

The conditions are taken from the written tree, before SymPy can turn x/x into 1.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from sympy import Add, Expr, Mul, Rational, S, asin, atan, cos, exp, log, pi, sin, sqrt

from gatheory.derive.kernel.facts import (
    FALSE,
    SIGNS,
    TRUE,
    Fact,
    OpenError,
    all_of,
    any_of,
    within,
)
from gatheory.derive.kernel.functions import (
    BySign,
    Floor,
    Phi,
    RGamma,
    Size,
    Zeta,
    gamma_domain,
    phi,
    power,
    power_domain,
)
from gatheory.derive.syntax import BINDERS, Node

Names = Mapping[str, Expr]


class Need(NamedTuple):
    """A condition for `node` to be defined. If not `certain`, it is sufficient, not necessary."""

    fact: Fact
    node: Node
    certain: bool = True


def _binomial(n: Expr, k: Expr) -> Expr:
    if k.is_Integer and (k <= 100 or (n.is_Integer and n < 0)):
        return Mul(*((n - j) / (j + 1) for j in range(k))) if k >= 0 else S.Zero
    return RGamma(k + 1) * RGamma(n - k + 1) / RGamma(n + 1)


def _positive(*values: Expr) -> Fact:
    return all_of(*(Fact(">", value) for value in values))


def _zeta_domain(u: Expr) -> Fact:
    return _positive(u - 1)


def _binomial_domain(n: Expr, k: Expr) -> Fact:
    return TRUE if k.is_Integer and k <= 100 else gamma_domain(n + 1)


def _in_unit_range(u: Expr) -> Fact:
    return within(u, S.NegativeOne, S.One, strict=False)


_VALUES: dict[str, Callable[..., Expr]] = {
    "pi": lambda: pi,
    "add": Add,
    "mul": Mul,
    "neg": lambda u: -u,
    "div": lambda a, b: a / b,
    "pow": power,
    "sqrt": sqrt,
    "cbrt": lambda u: BySign(u, -1, 0, 1) * Size(u) ** Rational(1, 3),
    "hypot": lambda a, b: sqrt(a**2 + b**2),
    "exp": exp,
    "expm1": lambda u: exp(u) - 1,
    "log": lambda u, base=S.Exp1: log(u) / log(base),
    "log1p": lambda u: log(1 + u),
    "sin": sin,
    "cos": cos,
    "tan": lambda u: sin(u) / cos(u),
    "cot": lambda u: cos(u) / sin(u),
    "sec": lambda u: 1 / cos(u),
    "csc": lambda u: 1 / sin(u),
    "asin": asin,
    "acos": lambda u: pi / 2 - asin(u),
    "atan": atan,
    "sinh": lambda u: (exp(u) - exp(-u)) / 2,
    "cosh": lambda u: (exp(u) + exp(-u)) / 2,
    "tanh": lambda u: (exp(2 * u) - 1) / (exp(2 * u) + 1),
    "coth": lambda u: (exp(2 * u) + 1) / (exp(2 * u) - 1),
    "sech": lambda u: 2 / (exp(u) + exp(-u)),
    "asinh": lambda u: log(u + sqrt(u**2 + 1)),
    "acosh": lambda u: log(u + sqrt(u**2 - 1)),
    "atanh": lambda u: log((1 + u) / (1 - u)) / 2,
    "Phi": Phi,
    "phi": phi,
    "erf": lambda u: 2 * Phi(sqrt(2) * u) - 1,
    "erfc": lambda u: 2 * Phi(-sqrt(2) * u),
    "gamma": lambda u: 1 / RGamma(u),
    "loggamma": lambda u: -log(RGamma(u)),
    "factorial": lambda u: 1 / RGamma(u + 1),
    "beta": lambda a, b: RGamma(a + b) / (RGamma(a) * RGamma(b)),
    "binomial": _binomial,
    "zeta": Zeta,
    "Abs": Size,
    "sign": lambda u: BySign(u, -1, 0, 1),
    "Min": lambda *values: reduce(lambda a, b: (a + b - Size(a - b)) / 2, values),
    "Max": lambda *values: reduce(lambda a, b: (a + b + Size(a - b)) / 2, values),
    "floor": Floor,
    "ceiling": lambda u: -Floor(-u),
    "Mod": lambda a, b: a - b * Floor(a / b),
}

_DOMAINS: dict[str, Callable[..., Fact]] = {
    "div": lambda _, b: Fact("!=", b),
    "Mod": lambda _, b: Fact("!=", b),
    "pow": power_domain,
    "sqrt": lambda u: Fact(">=", u),
    "log": lambda u, *base: all_of(_positive(u, *base), *(Fact("!=", b - 1) for b in base)),
    "log1p": lambda u: _positive(1 + u),
    "tan": lambda u: Fact("!=", cos(u)),
    "sec": lambda u: Fact("!=", cos(u)),
    "cot": lambda u: Fact("!=", sin(u)),
    "csc": lambda u: Fact("!=", sin(u)),
    "coth": lambda u: Fact("!=", u),
    "asin": _in_unit_range,
    "acos": _in_unit_range,
    "acosh": lambda u: Fact(">=", u - 1),
    "atanh": lambda u: within(u, S.NegativeOne, S.One),
    "gamma": gamma_domain,
    "factorial": lambda u: gamma_domain(u + 1),
}

# Outside these, conventions differ or the function continues in a way that no rule covers.
_USUAL_DOMAINS: dict[str, Callable[..., Fact]] = {
    "loggamma": _positive,
    "beta": _positive,
    "zeta": _zeta_domain,
    "binomial": _binomial_domain,
}


class Meaning:
    """Reads expressions that have no binder; calculus.py adds those."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.needs: list[Need] = []
        self.guards: tuple[Fact, ...] = ()  # what holds in this branch of a Piecewise

    def need(self, fact: Fact, node: Node, certain: bool = True) -> None:
        if fact != TRUE:
            elsewhere = (guard.negated() for guard in self.guards)
            self.needs.append(Need(any_of(*elsewhere, fact), node, certain))

    def value(self, node: Node) -> Expr:
        if node.op == "number":
            return Rational(*Fraction(node.text).as_integer_ratio())
        if node.op == "name":
            return self.names[node.text]
        if node.op == "Piecewise":
            return self._pieces(node, node.args)
        if node.op in BINDERS:
            return self.bound(node)
        if node.op not in _VALUES:
            raise OpenError(f"{node} is not a real number")
        args = [self.value(arg) for arg in node.args]
        for domains in (_DOMAINS, _USUAL_DOMAINS):
            if node.op in domains:
                self.need(domains[node.op](*args), node, certain=domains is _DOMAINS)
        if any(arg.has(S.NaN, S.ComplexInfinity) for arg in args):
            return S.NaN  # an earlier need has failed, or this branch is never taken
        return _VALUES[node.op](*args)

    def bound(self, node: Node) -> Expr:
        raise OpenError(f"{node.op} has no closed form here")

    def end(self, node: Node) -> Expr:
        """A value that may be oo or -oo."""
        if node.op == "neg":
            return -self.end(node.args[0])
        return S.Infinity if node.op == "oo" else self.value(node)

    def condition(self, node: Node) -> Fact:
        if node.op in ("and", "or", "true"):
            guards, parts = self.guards, []
            for arg in node.args:  # a part need be defined only where those before it do not decide
                parts.append(self.condition(arg))
                self.guards += (parts[-1].negated() if node.op == "or" else parts[-1],)
            self.guards = guards
            return (any_of if node.op == "or" else all_of)(*parts)
        if node.op == "integer":
            return Fact("whole", self.value(node.args[0]))
        return Fact(node.op, self.value(node.args[0]) - self.value(node.args[1]))

    def _pieces(self, node: Node, rest: tuple[Node, ...]) -> Expr:
        if not rest:
            self.need(FALSE, node)
            return S.Zero
        test, guards = self.condition(rest[1]), self.guards
        self.guards = (*guards, test)
        then = self.value(rest[0])
        self.guards = (*guards, test.negated())
        otherwise = then if test == TRUE else self._pieces(node, rest[2:])
        self.guards = guards
        return _choose(test, then, otherwise)


def _choose(test: Fact, then: Expr, otherwise: Expr) -> Expr:
    if test.op == "and":
        return reduce(lambda value, part: _choose(part, value, otherwise), test.parts[::-1], then)
    if test.op == "or":
        return reduce(lambda value, part: _choose(part, then, value), test.parts[::-1], otherwise)
    return BySign(test.expr, *(then if s in SIGNS[test.op] else otherwise for s in (-1, 0, 1)))


def facts_of(needs: list[Need]) -> Iterator[Fact]:
    return (need.fact for need in needs)
