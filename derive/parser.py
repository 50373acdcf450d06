"""Read expressions and conditions. Text is only ever parsed, never evaluated."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TypeVar

from gatheory.derive.document import InputError, Place
from gatheory.derive.syntax import FUNCTIONS, RELATIONS, Node, TooLargeError, apply, name, number
from gatheory.derive.tokens import Token, tokenize

T = TypeVar("T")

MAX_BRACKETS = 64
KEYWORDS = ("as", "by", "in", "and", "or", "where", "integer")
_CONSTANTS = {"pi": "pi", "oo": "oo", "inf": "oo", "True": "true"}
_ALIASES = {
    **{f"arc{f}": f"a{f}" for f in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"ar{f}": f"a{f}" for f in ("sinh", "cosh", "tanh")},
    "ln": "log", "abs": "Abs", "min": "Min", "max": "Max", "ceil": "ceiling", "sgn": "sign",
    "Gamma": "gamma", "lgamma": "loggamma", "Beta": "beta", "diff": "Derivative",
    "integrate": "Integral", "summation": "Sum", "limit": "Limit",
}  # fmt: skip
_SHORTHANDS: dict[str, tuple[int, Callable[..., Node]]] = {
    "log2": (1, lambda x: apply("log", x, number(2))),
    "log10": (1, lambda x: apply("log", x, number(10))),
    "Rational": (2, lambda a, b: apply("div", a, b)),
    "harmonic": (
        1,
        lambda n: apply("Sum", apply("div", number(1), name("j")), name("j"), number(1), n),
    ),
}
_FORMS = ("Integral", "Sum", "Product", "Limit", "Derivative", "Piecewise", "Subs")
_SIGN_WORDS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonzero": "!="}
BUILT_IN = frozenset([*FUNCTIONS, *_ALIASES, *_SHORTHANDS, *_FORMS])


@dataclass
class Scope:
    """What the names mean so far."""

    numbers: set[str] = field(default_factory=set)  # declared, so that p(1 - p) is a product
    functions: dict[str, int] = field(default_factory=dict)  # name -> number of arguments
    spellings: dict[str, str] = field(default_factory=dict)


class Parser:
    def __init__(self, tokens: Iterable[Token], scope: Scope, start: Place) -> None:
        self.tokens = [token for token in tokens if token.kind != "comment"]
        self.tokens.append(Token("end", "", self.tokens[-1].place if self.tokens else start))
        self.position, self.scope, self.nesting = 0, scope, 0

    @property
    def token(self) -> Token:
        return self.tokens[self.position]

    def at(self, *texts: str) -> bool:
        return self.token.kind in ("sign", "name") and self.token.text in texts

    def take(self) -> Token:
        token = self.token
        self.position += token.kind != "end"
        return token

    def accept(self, *texts: str) -> Token | None:
        return self.take() if self.at(*texts) else None

    def fail(self, wanted: str) -> InputError:
        found = "the end" if self.token.kind == "end" else repr(self.token.text)
        return InputError(f"expected {wanted}, but found {found}", self.token.place)

    def expect(self, *texts: str) -> Token:
        if not self.at(*texts):
            raise self.fail(" or ".join(map(repr, texts)))
        return self.take()

    def close(self, opening: Token, closing: str = ")") -> None:
        if self.token.kind == "end":
            raise InputError(f"this {opening.text!r} is never closed", opening.place)
        self.expect(closing)

    def whole(self, part: Callable[[], T]) -> T:
        """Read one part, which must use up every token."""
        try:
            result = part()
        except TooLargeError as error:
            raise InputError(str(error), self.token.place) from None
        if self.token.kind != "end":
            raise self.fail("an operator or the end")
        return result

    def several(self, part: Callable[[], T], *separators: str) -> list[T]:
        parts = [part()]
        while self.accept(*separators):
            parts.append(part())
        return parts

    def variable(self) -> str:
        if self.token.kind != "name" or self.at(*KEYWORDS, *_CONSTANTS):
            raise self.fail("a name")
        return self.take().text

    def string(self) -> str:
        return self.take().text if self.token.kind == "string" else ""

    def parameters(self) -> tuple[str, ...]:
        if not (opening := self.accept("(")):
            return ()
        names = self.several(self.variable, ",")
        self.close(opening)
        if len(set(names)) < len(names):
            raise InputError("an argument is named twice", opening.place)
        return tuple(names)

    # Conditions

    def givens(self) -> list[Node]:
        """`x > 0`, `0 < p < 1`, `a, b in [0, 1)`, `n integer >= 1`, joined by commas or `and`."""
        return [c for group in self.several(self._declaration, ",", "and") for c in group]

    def _declaration(self) -> list[Node]:
        subjects = self.several(self._subject, ",")
        if self.at("=") and len(subjects) > 1:
            raise self.fail("one name before '='")
        tests: list[Callable[[Node], Node]] = []
        bare = self.position
        while word := self.accept("integer", "real", *_SIGN_WORDS):
            if word.text == "integer":
                tests.append(lambda x: apply("integer", x))
            elif word.text != "real":
                tests.append(_comparison(_SIGN_WORDS[word.text], number(0)))
        further = []
        member = self.accept("in")
        if member and (field := self.accept("R", "Z")):
            tests += [lambda x: apply("integer", x)] * (field.text == "Z")
        elif member:
            opening, low = self.expect("(", "["), self.expression()
            self.expect(",")
            high, closing = self.expression(), self.expect(")", "]")
            tests.append(_comparison(">" if opening.text == "(" else ">=", low))
            tests.append(_comparison("<" if closing.text == ")" else "<=", high))
        elif sign := self.accept(*RELATIONS):
            tests.append(_comparison(sign.text, bound := self.expression()))
            further = self._chain(bound)
        if self.position == bare and any(subject.op != "name" for subject in subjects):
            raise self.fail("a relation such as '>'")
        found = [test(subject) for subject in subjects for test in tests] + further
        if self.accept("or"):
            found = [apply("or", _joined("and", found), self.condition())]
        self.scope.numbers.update(*(node.free for node in (*subjects, *found)))
        return [condition for condition in found if not _is_no_bound(condition)]

    def _subject(self) -> Node:
        subject = self.expression()
        if subject.op == "name" and (spelling := self.string()):
            self.scope.spellings[subject.text] = spelling
        return subject

    def _chain(self, left: Node) -> list[Node]:
        found = []
        while sign := self.accept(*RELATIONS):
            found.append(apply(sign.text, left, left := self.expression()))
        return found

    def condition(self) -> Node:
        def comparison() -> Node:
            if self.accept("True"):
                return Node("true")
            return _joined("and", self._chain(self.expression()) or self._no_relation())

        return _joined(
            "or", self.several(lambda: _joined("and", self.several(comparison, "and")), "or")
        )

    def _no_relation(self) -> list[Node]:
        raise self.fail("a relation such as '<'")

    # Expressions

    def expression(self) -> Node:
        terms = [self._term()]
        while sign := self.accept("+", "-"):
            terms.append(self._term() if sign.text == "+" else apply("neg", self._term()))
        return _joined("add", terms)

    def _term(self) -> Node:
        if self.accept("-"):
            return apply("neg", self._nested(self._term))
        factors, divided = [self._power()], False
        while True:
            if self.accept("*"):
                factors, divided = [*factors, self._power()], False
            elif self.accept("/"):
                factors, divided = [apply("div", _joined("mul", factors), self._power())], True
            elif self._adjoins():
                if divided or (factors[-1].op == "pow" and not self.at("(")):
                    cause = "a product after / or ^ is ambiguous: write * and brackets"
                    raise InputError(cause, self.token.place)
                factors.append(self._power())
            else:
                return _joined("mul", factors)

    def _adjoins(self) -> bool:
        """Whether a factor follows with no sign: 2x, 2(x + 1), (a + b)(a - b), p(1 - p)."""
        before = self.tokens[self.position - 1]
        if self.token.kind == "name" and not self.at(*KEYWORDS, "real", *_SIGN_WORDS):
            return before.kind == "number" or before.text == ")"
        return self.at("(", "√")

    def _nested(self, part: Callable[[], Node]) -> Node:
        self.nesting += 1
        if self.nesting > MAX_BRACKETS:
            cause = f"the expression is nested more than {MAX_BRACKETS} deep"
            raise InputError(cause, self.token.place)
        node = part()
        self.nesting -= 1
        return node

    def _power(self) -> Node:
        if sign := self.accept("-", "+"):
            operand = self._nested(self._power)
            return apply("neg", operand) if sign.text == "-" else operand
        base = self._nested(self._atom)
        if self.accept("!"):
            base = apply("factorial", base)
        if not self.accept("^"):
            return base
        power = apply("pow", base, self._nested(self._power))
        undeclared = base.op == "name" and base.text not in self.scope.numbers
        if undeclared and self._is_function(base.text) and self.at("("):
            advice = f"write {base.text}(...)^{power.args[1]}, or * for a product"
            raise InputError(f"{power}(...) is ambiguous: {advice}", self.token.place)
        return power

    def _atom(self) -> Node:
        if self.token.kind == "number":
            return number(self.take().text)
        if opening := self.accept("(", "[", "|"):
            inside = self.expression()
            self.close(opening, {"(": ")", "[": "]", "|": "|"}[opening.text])
            return apply("Abs", inside) if opening.text == "|" else inside
        if root := self.accept("√"):
            bracketed, inside = self.at("("), self._nested(self._atom)
            if not bracketed and (self.at("^", "!") or self._adjoins()):
                raise InputError("how far does √ reach? Write sqrt(...)", root.place)
            return apply("sqrt", inside)
        if self.accept("?"):
            if self.token.kind != "name" or self.at(*KEYWORDS):
                return Node("hole")
            label = self.variable()
            if spelling := self.string():
                self.scope.spellings[label] = spelling
            return Node("hole", tuple(map(name, self.parameters())), label)
        if self.token.kind != "name" or self.at(*KEYWORDS, "True"):
            raise self.fail("an expression")
        token = self.take()
        if token.text in _CONSTANTS:
            return Node(_CONSTANTS[token.text])
        if self.at("(") and (self._is_function(token.text) or token.text not in self.scope.numbers):
            return self._call(token)
        return name(token.text)

    def _is_function(self, word: str) -> bool:
        return word in BUILT_IN or word in self.scope.functions

    def _call(self, head: Token) -> Node:
        opening, own = self.take(), head.text in self.scope.functions
        called = head.text if own else _ALIASES.get(head.text, head.text)
        if not own and called not in BUILT_IN:
            like = get_close_matches(called, [*BUILT_IN, *self.scope.functions], 1, 0.75)
            advice = f"Did you mean {like[0]}?" if like else f"For a product, write {called}*(...)"
            raise InputError(f"unknown function {called}. {advice}", head.place)
        if not own and called in _FORMS:
            node = self._form(called)
            self.close(opening)
            return node
        args = self.several(self.expression, ",")
        self.close(opening)
        count = self.scope.functions.get(called) or _SHORTHANDS.get(called, (0,))[0]
        least, most = (count, count) if count else FUNCTIONS[called]
        if not least <= len(args) <= most:
            wanted = f"{least}" if least == most else f"{least} to {most}"
            raise InputError(f"{head.text} takes {wanted} argument(s), not {len(args)}", head.place)
        if own:
            return Node("call", tuple(args), called)
        return _SHORTHANDS[called][1](*args) if count else apply(called, *args)

    def _form(self, form: str) -> Node:
        """The arguments of a call that has a shape of its own, as in SymPy."""
        if form == "Piecewise":
            return apply(form, *(part for pair in self.several(self._piece, ",") for part in pair))
        node = self.expression()
        self.expect(",")
        if form == "Derivative":
            for variable, order in self.several(self._order, ","):
                node = Node(form, (node, variable, variable), order)
            return node
        if form in ("Limit", "Subs"):
            variable = name(self.variable())
            self.expect(",")
            point = self.expression()
            if form == "Subs":
                return Node("Subs", (node, variable, point))
            side = "+"
            if self.accept(","):
                if self.accept("dir"):
                    self.expect("=")
                if self.token.text not in ("+", "-", "+-") or self.token.kind != "string":
                    raise self.fail("a side: '+', '-' or '+-'")
                side = self.string()
            return Node(form, (node, variable, point), side)
        for bounds in self.several(self._range, ","):
            node = apply(form, node, *bounds)
        return node

    def _piece(self) -> tuple[Node, Node]:
        opening, value = self.expect("("), self.expression()
        self.expect(",")
        condition = self.condition()
        self.close(opening)
        return value, condition

    def _order(self) -> tuple[Node, str]:
        opening, variable, order = self.accept("("), name(self.variable()), "1"
        if self.at(",") and self.tokens[self.position + 1].kind == "number":
            self.take()
            if not self.token.text.isdigit() or not 1 <= int(self.token.text) <= 100:
                raise self.fail("an order from 1 to 100")
            order = str(int(self.take().text))
        if opening:
            self.close(opening)
        return variable, order

    def _range(self) -> tuple[Node, Node, Node]:
        if not (opening := self.accept("(")):
            raise self.fail("a range such as (x, 0, 1)")
        variable = name(self.variable())
        self.expect(",")
        low = self.expression()
        self.expect(",")
        high = self.expression()
        self.close(opening)
        return variable, low, high


def _joined(op: str, parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else apply(op, *parts)


def _comparison(relation: str, bound: Node) -> Callable[[Node], Node]:
    return lambda subject: apply(relation, subject, bound)


def _is_no_bound(condition: Node) -> bool:
    """Whether it only says that something is below oo or above -oo."""
    if condition.op not in ("<", "<=", ">", ">="):
        return False
    low, high = condition.args if condition.op[0] == "<" else reversed(condition.args)
    return high == Node("oo") or low == apply("neg", Node("oo"))


def parser_for(text: str, scope: Scope | None = None, place: Place | None = None) -> Parser:
    place = place or Place("<text>", 1)
    return Parser(tokenize(text, place), scope or Scope(), place)


def parse_expression(text: str, functions: Mapping[str, int] | None = None) -> Node:
    parser = parser_for(text, Scope(functions=dict(functions or {})))
    return parser.whole(parser.expression)


def parse_givens(text: str, scope: Scope | None = None, place: Place | None = None) -> list[Node]:
    parser = parser_for(text, scope, place)
    return parser.whole(parser.givens)
