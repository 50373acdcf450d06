"""Expressions as a machine computes them: binary operations, with equal parts shared."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, reduce
from itertools import chain
from typing import Any, ClassVar
from weakref import WeakValueDictionary

from gatheory.derive.syntax import BINDERS, RELATIONS, Node, apply, name, number

MAX_DEPTH = 120
CONDITIONS = (*RELATIONS, "and", "or", "integer")
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class NoClosedFormError(ValueError):
    """An integral, a sum or the like is left in the formula."""


class Term:
    """An operation and its arguments. Equal terms are one object, so they hash in no time.

    The ops are number, name, pi, oo, + - * / ^, neg, `if` (condition, then, else), a condition,
    or a function. Arithmetic is done as written, since its order decides the rounding.
    """

    _known: ClassVar[WeakValueDictionary[tuple[object, ...], "Term"]] = WeakValueDictionary()
    op: str
    args: tuple["Term", ...]
    value: Any  # a number's Fraction, a name's text, or a tail's (function, order)
    size: int
    depth: int

    def __new__(cls, op: str, *args: "Operand", value: Any = None) -> "Term":
        terms = tuple(arg if isinstance(arg, Term) else constant(arg) for arg in args)
        key = (value.as_integer_ratio() if op == "number" else value, op, terms)
        term = cls._known.get(key)
        if term is None:
            term = cls._known[key] = super().__new__(cls)
            term.op, term.args, term.value = op, terms, value
            term.size = 1 + sum(arg.size for arg in terms)
            term.depth = 1 + max((arg.depth for arg in terms), default=0)
        return term

    def __add__(self, other: "Operand") -> "Term":
        return Term("+", self, other)

    def __radd__(self, other: "Operand") -> "Term":
        return Term("+", other, self)

    def __sub__(self, other: "Operand") -> "Term":
        return Term("-", self, other)

    def __rsub__(self, other: "Operand") -> "Term":
        return Term("-", other, self)

    def __mul__(self, other: "Operand") -> "Term":
        return Term("*", self, other)

    def __rmul__(self, other: "Operand") -> "Term":
        return Term("*", other, self)

    def __truediv__(self, other: "Operand") -> "Term":
        return Term("/", self, other)

    def __rtruediv__(self, other: "Operand") -> "Term":
        return Term("/", other, self)

    def __pow__(self, other: "Operand") -> "Term":
        return Term("^", self, other)

    def __neg__(self) -> "Term":
        if self.op == "number":
            return constant(-self.value)
        return self.args[0] if self.op == "neg" else Term("neg", self)

    def __repr__(self) -> str:
        return str(to_node(self))

    @property
    def shape(self) -> tuple[Any, ...]:
        """The op and the arguments, for a match statement."""
        return (self.op, *self.args)

    @cached_property
    def key(self) -> tuple[Any, ...]:
        """An order that is the same in every run."""
        return (self.size, self.op, str(self.value), *(arg.key for arg in self.args))

    @cached_property
    def names(self) -> frozenset[str]:
        own = [self.value] if self.op == "name" else []
        return frozenset(own).union(*(arg.names for arg in self.args))

    def with_args(self, *args: "Term") -> "Term":
        return Term(self.op, *args, value=self.value)

    def parts(self) -> tuple["Term", ...]:
        """Each distinct part once, arguments first."""
        return (*self._inner_parts, self)

    @cached_property
    def _inner_parts(self) -> tuple["Term", ...]:
        return tuple(dict.fromkeys(chain.from_iterable(arg.parts() for arg in self.args)))

    def transform(self, rule: Callable[["Term"], "Term"]) -> "Term":
        """Apply the rule to each part, from the leaves up."""
        done: dict[Term, Term] = {}
        for part in self.parts():
            done[part] = rule(part.with_args(*(done[arg] for arg in part.args)))
        return done[self]

    def replace(self, parts: Mapping["Term", "Term"]) -> "Term":
        if self in parts:
            return parts[self]
        return self.with_args(*(arg.replace(parts) for arg in self.args)) if self.args else self


Operand = Term | Fraction | float


def constant(value: Fraction | float) -> Term:
    return Term("number", value=Fraction(value))


def variable(text: str) -> Term:
    return Term("name", value=text)


def _function(op: str) -> Callable[[Operand], Term]:
    return lambda argument: Term(op, argument)


exp, expm1, log, log1p, sqrt = map(_function, ("exp", "expm1", "log", "log1p", "sqrt"))
sin, cos, sinh, cosh, atan = map(_function, ("sin", "cos", "sinh", "cosh", "atan"))
erf, erfc, gamma, absolute, sign = map(_function, ("erf", "erfc", "gamma", "Abs", "sign"))
ZERO, ONE, HALF, PI = constant(0), constant(1), constant(0.5), Term("pi")
UNDEFINED = ZERO / ZERO


def choose(condition: Term, then: Operand, otherwise: Operand) -> Term:
    return Term("if", condition, then, otherwise)


def negation(condition: Term) -> Term:
    if condition.op in _OPPOSITES:
        return Term(_OPPOSITES[condition.op], *condition.args)
    return Term("or" if condition.op == "and" else "and", *map(negation, condition.args))


def _log(x: Term) -> Term:
    return Term(f"log{x.op}", *x.args) if x.op in ("beta", "binomial") else log(x)


_SPELLED_OUT: dict[str, Callable[..., Term]] = {
    "Phi": lambda x: erfc(-x / sqrt(2)) / 2,
    "phi": lambda x: exp(-(x**2) / 2) / sqrt(2 * PI),
    "cot": lambda x: 1 / Term("tan", x),
    "coth": lambda x: 1 / Term("tanh", x),
    "sec": lambda x: 1 / cos(x),
    "csc": lambda x: 1 / sin(x),
    "sech": lambda x: 1 / cosh(x),
    "factorial": lambda n: gamma(n + 1),
    "log": lambda x, base=None: _log(x) / log(base) if base else _log(x),
    "true": lambda: Term("=", 0, 0),
    "neg": lambda x: -x,
    "div": lambda a, b: constant(a.value / b.value) if _are_numbers(a, b) and b.value else a / b,
    "pow": lambda a, b: exp(b) if a is exp(1) else a**b,
}


def _are_numbers(*terms: Term) -> bool:
    return all(term.op == "number" for term in terms)


def from_node(node: Node) -> Term:
    """The term for an expression whose defs are written out."""
    if node.op in (*BINDERS, "call", "hole"):
        raise NoClosedFormError(f"no closed form was found for {node}")
    if node.op == "number":
        return constant(Fraction(node.text))
    if node.op == "name":
        return variable(node.text)
    args = [from_node(arg) for arg in node.args]
    if node.op in _SPELLED_OUT:
        term = _SPELLED_OUT[node.op](*args)
    elif node.op == "add":
        term = reduce(_plus, args)
    elif node.op in ("mul", "and", "or", "Min", "Max"):
        term = reduce(lambda a, b: Term("*" if node.op == "mul" else node.op, a, b), args)
    elif node.op == "Piecewise":
        term = UNDEFINED
        for index in reversed(range(0, len(args), 2)):
            always = node.args[index + 1].op == "true"
            term = args[index] if always else choose(args[index + 1], args[index], term)
    else:
        term = Term(node.op, *args)
    if term.depth > MAX_DEPTH:
        raise ValueError(f"the formula chains more than {MAX_DEPTH} operations")
    return term


def _plus(a: Term, b: Term) -> Term:
    return a - -b if b.op == "neg" or (b.op == "number" and b.value < 0) else a + b


def to_node(term: Term) -> Node:
    args = [to_node(arg) for arg in term.args]
    match term.op:
        case "number":
            top, bottom = term.value.as_integer_ratio()
            if (bottom > 1000 or bottom % 5 == 0) and Fraction(
                text := repr(float(term.value))
            ) == term.value:
                return number(text)
            if bottom == 1 and top and not top % 10**6:
                digits = str(top).rstrip("0")
                return number(f"{digits}e{len(str(top)) - len(digits)}")
            if bottom == 1:
                return number(top)
            size = apply("div", number(abs(top)), number(bottom))
            return size if top > 0 else apply("neg", size)
        case "name":
            return name(term.value)
        case "+" | "-":
            first = args[0].args if args[0].op == "add" else args[:1]
            return apply("add", *first, args[1] if term.op == "+" else apply("neg", args[1]))
        case "*" | "/" | "^":
            return apply({"*": "mul", "/": "div", "^": "pow"}[term.op], *args)
        case "if":
            rest = args[2].args if args[2].op == "Piecewise" else (args[2], Node("true"))
            return apply("Piecewise", args[1], args[0], *rest)
        case "tail":
            return Node("call", tuple(args), "{}_tail{}".format(*term.value))
    return apply(term.op, *args)
