"""Expressions as they were written. Building one never simplifies or evaluates it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

MAX_DEPTH = 150
MAX_SIZE = 50_000

RELATIONS = ("=", "!=", "<", "<=", ">", ">=")

# Name -> least and most arguments. `log` is natural unless a base follows; `cbrt` is real.
FUNCTIONS: dict[str, tuple[int, int]] = {
    **dict.fromkeys(("sqrt", "cbrt", "exp", "expm1", "log1p", "Abs", "sign"), (1, 1)),
    **dict.fromkeys(("sin", "cos", "tan", "cot", "sec", "csc", "asin", "acos", "atan"), (1, 1)),
    **dict.fromkeys(("sinh", "cosh", "tanh", "coth", "sech", "asinh", "acosh", "atanh"), (1, 1)),
    **dict.fromkeys(("Phi", "phi", "erf", "erfc", "floor", "ceiling"), (1, 1)),
    **dict.fromkeys(("gamma", "loggamma", "factorial", "zeta"), (1, 1)),
    **dict.fromkeys(("binomial", "beta", "hypot", "Mod"), (2, 2)),
    **dict.fromkeys(("Min", "Max"), (2, 100)),
    "log": (1, 2),
}

# The first argument is the body, and the second the name that is bound in it.
BINDERS = ("Integral", "Sum", "Product", "Limit", "Derivative", "Subs", "Recurrence")
SEQUENCE = "integer"  # the side of a limit at infinity that runs through whole numbers only


class TooLargeError(ValueError):
    """An expression is past the limits of size or nesting."""


@dataclass(frozen=True)
class Node:
    """One operation and its arguments.

    op           args                          text
    number                                     an unsigned decimal, such as 2, 0.50 or 1e-9
    name                                       a variable, or a def without arguments
    pi, oo, true
    add, mul     two or more, in order         (a - b is add(a, neg(b)))
    neg          one
    div, pow     two
    a FUNCTION   its arguments
    call         its arguments                 the name of a def
    hole         names of the def's arguments  the def that `?name(...)` creates, or nothing
    Integral     body, name, low, high         (also Sum and Product)
    Limit        body, name, point             the side: "+", "-" or "+-"
    Derivative   body, name, point             the order; the point is usually the name again
    Subs         body, name, point             (the body's value at the point)
    Recurrence   and(equations), name, point   the unknown, a `call` in the equations
    Piecewise    value, condition, value, ...  (the first condition that holds decides)
    a RELATION   two
    and, or      conditions
    integer      one: the condition that it is whole
    """

    op: str
    args: tuple["Node", ...] = ()
    text: str = ""
    depth: int = field(init=False, compare=False, repr=False)
    size: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "depth", 1 + max((arg.depth for arg in self.args), default=0))
        object.__setattr__(self, "size", 1 + sum(arg.size for arg in self.args))
        if self.depth > MAX_DEPTH:
            raise TooLargeError(f"the expression is nested more than {MAX_DEPTH} deep")
        if self.size > MAX_SIZE:
            raise TooLargeError(f"the expression has more than {MAX_SIZE:,} parts")

    def __str__(self) -> str:
        from gatheory.derive.printing import plain

        return plain(self)

    def walk(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def has(self, *ops: str) -> bool:
        return any(part.op in ops for part in self.walk())

    @cached_property
    def free(self) -> frozenset[str]:
        """The names that no binder captures."""
        if self.op == "name":
            return frozenset([self.text])
        if self.op in BINDERS:
            body, bound, *rest = self.args
            return (body.free - {bound.text}).union(*(arg.free for arg in rest))
        return frozenset().union(*(arg.free for arg in self.args))

    def with_args(self, *args: "Node") -> "Node":
        return Node(self.op, args, self.text)

    def substitute(self, values: Mapping[str, "Node"]) -> "Node":
        """Replace free names, renaming a bound one wherever it would capture a value's."""
        values = {key: values[key] for key in self.free if key in values}
        if not values:
            return self
        if self.op == "name":
            return values[self.text]
        if self.op not in BINDERS:
            return self.with_args(*(arg.substitute(values) for arg in self.args))
        body, bound, *rest = self.args
        inner = {key: values[key] for key in body.free - {bound.text} if key in values}
        taken = (body.free - {bound.text}).union(*(value.free for value in inner.values()))
        fresh = bound.text
        while fresh in taken:
            fresh += "'"
        body = body.substitute(inner | {bound.text: name(fresh)})
        return self.with_args(body, name(fresh), *(arg.substitute(values) for arg in rest))


def name(text: str) -> Node:
    return Node("name", text=text)


def number(value: int | str) -> Node:
    text = str(value)
    return apply("neg", number(text[1:])) if text.startswith("-") else Node("number", text=text)


def apply(op: str, *args: Node) -> Node:
    return Node(op, args)
