"""Conditions on real expressions, and the ways in which a proof can stop."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sympy import Expr, S, Symbol

SIGNS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
RELATION_OF_SIGN = {-1: "<", 0: "=", 1: ">"}
_OPPOSITES = {"<": ">=", ">": "<=", "=": "!=", "whole": "fractional", "and": "or"}
_OPPOSITES |= {opposite: op for op, opposite in _OPPOSITES.items()}


class Fact(NamedTuple):
    """`expr op 0`; or `expr` is "whole" or "fractional"; or the "and" or "or" of the parts.

    SymPy's own relations are not used, since they decide themselves by floating point.
    """

    op: str
    expr: Expr = S.Zero
    parts: tuple["Fact", ...] = ()

    def negated(self) -> "Fact":
        return Fact(_OPPOSITES[self.op], self.expr, tuple(part.negated() for part in self.parts))

    def map(self, change: Callable[[Expr], Expr]) -> "Fact":
        return Fact(self.op, change(self.expr), tuple(part.map(change) for part in self.parts))

    def at(self, values: dict[Symbol, Expr]) -> "Fact":
        return self.map(lambda expr: expr.xreplace(values))

    def leaves(self) -> Iterator["Fact"]:
        if self.op not in ("and", "or"):
            yield self
        for part in self.parts:
            yield from part.leaves()

    @property
    def symbols(self) -> set[Symbol]:
        return set().union(*(leaf.expr.free_symbols for leaf in self.leaves()))


def all_of(*parts: Fact) -> Fact:
    return parts[0] if len(parts) == 1 else Fact("and", parts=parts)


def any_of(*parts: Fact) -> Fact:
    return parts[0] if len(parts) == 1 else Fact("or", parts=parts)


TRUE, FALSE = all_of(), any_of()


def below(low: Expr, high: Expr, strict: bool = True) -> Fact:
    """low < high, where either may be infinite."""
    if low is S.Infinity or high is S.NegativeInfinity:
        return FALSE
    if low is S.NegativeInfinity or high is S.Infinity:
        return TRUE
    return Fact(">" if strict else ">=", high - low)


def within(x: Expr, low: Expr, high: Expr, strict: bool = True) -> Fact:
    return all_of(below(low, x, strict), below(x, high, strict))


def between(x: Expr, one: Expr, other: Expr, strict: bool = True) -> Fact:
    return any_of(within(x, one, other, strict), within(x, other, one, strict))


class OpenError(Exception):
    """The kernel could not establish something. This says nothing about its truth."""


class UndefinedError(OpenError):
    """Something certainly has no finite value. `infinity` is set if it tends to one."""

    def __init__(self, reason: str, infinity: Expr | None = None) -> None:
        super().__init__(reason)
        self.infinity = infinity
