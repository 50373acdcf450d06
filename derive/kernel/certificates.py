"""All that an advisor may propose. The kernel believes none of it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from sympy import Expr, Symbol

from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError, UndefinedError
from gatheory.derive.kernel.functions import Held

MAX_DEPTH = 24


class Span(NamedTuple):
    """An integral or a sum to be evaluated."""

    body: Expr
    x: Symbol
    low: Expr
    high: Expr

    def of(self, body: Expr) -> "Span":
        return self._replace(body=body)

    def at(self, point: Expr) -> Expr:
        return self.body.xreplace({self.x: point})


# For integrals and sums


@dataclass(frozen=True)
class Primitive:
    """The body is the derivative, or the forward difference, of `function`, plus `rest`."""

    function: Expr
    rest: Expr


@dataclass(frozen=True)
class Terms:
    """The body is the sum of these constant multiples of simpler bodies."""

    multiples: tuple[tuple[Expr, Expr], ...]


@dataclass(frozen=True)
class Known:
    """The body is `factor` times this entry of the tables."""

    name: str
    arguments: tuple[Expr, ...]
    factor: Expr


@dataclass(frozen=True)
class Substitution:
    """x is `change.body`, as `change.x` runs over its range. In a sum, only c + k or c - k."""

    change: Span


@dataclass(frozen=True)
class Composition:
    """The integral is `outer`, whose variable is `inner`."""

    outer: Span
    inner: Expr


@dataclass(frozen=True)
class Ends:
    """A sum over this range instead, with the few terms that differ written out."""

    low: Expr
    high: Expr


@dataclass(frozen=True)
class Reflection:
    """Average the integrand with its mirror image about the centre."""

    centre: Expr


@dataclass(frozen=True)
class Family:
    """The integrand is `body` at t = 1: differentiate under the integral sign, from t = 0."""

    body: Expr
    t: Symbol


# For relations, as `expr op 0`


@dataclass(frozen=True)
class MeanValue:
    """Compare with the limit at x = start, by the sign of the derivative."""

    x: Symbol
    start: Expr


@dataclass(frozen=True)
class Chord:
    """The expression is concave in x, and not negative at either end."""

    x: Symbol
    low: Expr
    high: Expr


@dataclass(frozen=True)
class Induction:
    """From n = start, compare the expression at n + 1 with `ratio` times that at n."""

    n: Symbol
    start: Expr
    ratio: Expr


@dataclass(frozen=True)
class Divide:
    """Divide by this factor, whose sign is known."""

    factor: Expr


@dataclass(frozen=True)
class Logarithms:
    """A difference of positive terms, this the first: compare their logarithms."""

    first: Expr


@dataclass(frozen=True)
class Powers:
    """A difference of terms of one sign, this the first: compare their powers of this order."""

    first: Expr
    order: int


@dataclass(frozen=True)
class Cases:
    """Take each sign of u in turn."""

    u: Expr


@dataclass(frozen=True)
class Remainders:
    """Write x as a whole multiple of the period, plus each remainder in turn."""

    x: Symbol
    period: int


@dataclass(frozen=True)
class Cover:
    """The one variable stays in this range, which balls cover with the expression positive."""

    low: Expr
    high: Expr


Advice = Iterable[object]


class Advisor(Protocol):
    def cuts(self, span: Span, needs: list[Fact], context: Context) -> list[Expr]:
        """Rising points inside the range, between which the integrand is continuous."""

    def integral(self, span: Span, context: Context) -> Advice: ...

    def sum(self, span: Span, context: Context) -> Advice: ...

    def relation(self, goal: Fact, context: Context, depth: int) -> Advice: ...

    def solutions(
        self, weights: list[Expr], rest: Expr, k: Symbol, ends: list[tuple[Expr, Expr]]
    ) -> Iterable[Expr]:
        """P(k), with sum(weights[j]*P(k + j)) + rest = 0, and P(a) = v for each end (a, v)."""


@dataclass
class Checker:
    """The advisor for one step, and the names of the rules that were applied."""

    advisor: Advisor
    rules: list[str] = field(default_factory=list)
    depth: int = 0
    failures: dict[object, tuple[OpenError, list[Expr]]] = field(default_factory=dict)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Run one check; if it fails, forget the rules that it used."""
        before = len(self.rules)
        self.depth += 1
        try:
            if self.depth > MAX_DEPTH:
                raise OpenError("a proof is too deep")
            yield
        except OpenError:
            del self.rules[before:]
            raise
        finally:
            self.depth -= 1

    def first_value(self, advice: Advice, check: Callable[[object], Expr]) -> Expr | None:
        """The first closed form that a certificate yields; failing that, the first value at all."""
        fallback = None
        for certificate in advice:
            try:
                with self.attempt():
                    value = check(certificate)
            except OpenError as error:
                whole = isinstance(certificate, Primitive) and certificate.rest == 0
                if whole and isinstance(error, UndefinedError):  # a part may diverge harmlessly
                    raise UndefinedError("diverges") from None
                continue
            if not value.has(Held):
                return value
            fallback = value if fallback is None else fallback
        return fallback
