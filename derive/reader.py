"""Read a .deriv file. docs/derivations.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, cast

from gatheory.derive.document import (
    Claim,
    Definition,
    Document,
    Given,
    InputError,
    Place,
    Regime,
    Step,
)
from gatheory.derive.parser import Parser, Scope
from gatheory.derive.syntax import RELATIONS, Node, apply, name
from gatheory.derive.tokens import Token, tokenize

MAX_CHARACTERS = 5_000_000
SIGNS = (*RELATIONS, "~")
RULES = (
    "algebra", "antiderivative", "assumption", "definition", "differentiation", "induction",
    "limit", "monotonicity", "parts", "recurrence", "series", "substitution", "telescoping",
)  # fmt: skip
_BLOCK = re.compile(r"""\s*(claim|assume|erratum)(?:\s+(?=[\w"“])|(?=:))([\w.'-]*)""")
_USES = re.compile(r"\s*uses\s+([^#]*)")
_WORDS = ("let", "def", "title", "given", "slip")
_UNFINISHED = (*SIGNS, "+", "-", "*", "/", "^", ",", "->", "where", "and", "or", "as", "by")


@dataclass
class _Statement:
    """One logical line: a keyword and what follows it, or a chain of steps."""

    word: str
    place: Place
    label: str = ""
    note: str = ""
    tokens: list[Token] = field(default_factory=list)
    depth: int = 0

    def extend(self, tokens: list[Token]) -> None:
        self.tokens += tokens
        self.depth += sum((t.text in "([") - (t.text in ")]") for t in tokens if t.kind == "sign")

    def is_continued_by(self, tokens: list[Token]) -> bool:
        last = next((t for t in reversed(self.tokens) if t.kind != "comment"), None)
        if last is None or last.kind == "string" or last.text == ":":
            return False
        side = last.text in "+-" and any(t.text == "->" for t in self.tokens[-8:])  # as p -> 1-
        if self.depth > 0 or (last.text in _UNFINISHED and not side):
            return True
        if tokens[0].text == "-":  # with a relation of its own, the line starts a new chain
            return not any(t.kind == "sign" and t.text in SIGNS for t in tokens)
        return tokens[0].text in _UNFINISHED


def _statements(text: str, file: str) -> Iterator[_Statement]:
    current: _Statement | None = None
    comments: list[str] = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.lstrip("\ufeff")), 1):
        place = Place(file, number, len(line) - len(line.lstrip()) + 1)
        block, uses = _BLOCK.match(line), _USES.match(line)
        skipped = block.end() if block else uses.end() if uses else 0
        tokens = list(tokenize(line[skipped:], Place(file, number, skipped + 1)))
        if not skipped and (not tokens or tokens[0].kind == "comment"):
            comments = [*comments, tokens[0].text] if tokens else []
            continue
        fresh = _Statement("", place, note=" ".join(comments).strip())
        if block:
            fresh.word, fresh.label = block.groups()
        elif uses:
            fresh.word, fresh.label = "uses", uses[1]
        elif tokens[0].kind == "name" and tokens[0].text in _WORDS:
            fresh.word = tokens.pop(0).text
        if fresh.word or current is None or not current.is_continued_by(tokens):
            yield from [current] if current else []
            current = fresh
        current.extend(tokens)
        comments = []
    yield from [current] if current else []


def read_chain(parser: Parser, notes: dict[int, str] | None = None) -> list[Step]:
    """`a = b <= c ...`, where each step may end in `as x -> point` and `by rule`."""
    left, steps = parser.expression(), list[Step]()
    while sign := parser.accept(*SIGNS):
        if sign.text == "!=" and _may_be_factorial(parser, left):
            raise InputError("is this n! = or n != ? Write a space to show which", sign.place)
        right, regime, rule, arguments = parser.expression(), None, "", list[Node]()
        if word := parser.accept("as"):
            if sign.text != "~":
                raise InputError("only ~ takes a regime such as `as x -> 0`", word.place)
            regime = _regime(parser)
        if parser.accept("by"):
            rule = parser.expect(*RULES).text
            arguments = [parser.expression()] if parser.token.kind == "number" else []
        last = parser.tokens[parser.position - 1].place.line
        note = " ".join((notes or {}).pop(n, "") for n in range(sign.place.line, last + 1)).strip()
        rule = "assumption" if rule == "definition" else rule
        step = Step(left, sign.text, right, sign.place, bool(steps), regime)
        steps.append(replace(step, rule=rule, rule_arguments=tuple(arguments), note=note))
        left = right
    if not steps:
        raise parser.fail("an operator, or a relation such as '='")
    return steps


def _may_be_factorial(parser: Parser, left: Node) -> bool:
    """Whether the != just read touches its left side, as in 5!=120 or n!=n*(n - 1)!."""
    before, sign = parser.tokens[parser.position - 2 : parser.position]
    touches = before.place.column + len(before.text) == sign.place.column
    return touches and (left.op == "number" or any(t.text == "!" for t in parser.tokens))


def _regime(parser: Parser) -> Regime:
    variable = parser.variable()
    parser.expect("->")
    # A sign that nothing follows is a side, as in `p -> 1-`.
    tokens, end = parser.tokens, parser.position
    while tokens[end].kind != "end" and tokens[end].text not in (*SIGNS, "by"):
        end += 1
    side = tokens.pop(end - 1).text if tokens[end - 1].text in ("+", "-") else "+-"
    return Regime(variable, parser.expression(), side)


class _Reader:
    def __init__(self, file: str) -> None:
        self.document = Document(file)
        self.scope = Scope(spellings=self.document.spellings)
        self.block: Claim | None = None
        self.taken: dict[str, Place] = {}  # every def, written or derived
        self.variables: set[str] = set()
        self.labels: set[str] = set()

    def read(self, statement: _Statement) -> None:
        parser, word = Parser(statement.tokens, self.scope, statement.place), statement.word
        notes = {t.place.line: t.text for t in statement.tokens if t.kind == "comment"}
        inside = self.block is not None and statement.place.column > self.block.place.column
        if word in ("claim", "assume", "erratum", "title") or (
            word in ("let", "def") and not inside
        ):
            self.close()
        if word == "title":
            self.document.title, self.document.note = parser.whole(parser.string), statement.note
        elif word == "def":
            note = " ".join([statement.note, *notes.values()]).strip()
            parser.whole(lambda: self._definition(parser, statement.place, note))
        elif word in ("claim", "assume", "erratum"):
            self._open(parser, statement, notes)
        elif word == "let" and self.block is None:
            self.document.givens += self._givens(parser, statement.place)
        else:
            self._inside(parser, statement, notes)

    def _givens(self, parser: Parser, place: Place) -> list[Given]:
        conditions = parser.whole(parser.givens)
        self._note_variables(*conditions)
        return [Given(condition, place) for condition in conditions]

    def _note_variables(self, *nodes: Node) -> None:
        self.variables.update(*(node.free for node in nodes))

    def _open(self, parser: Parser, statement: _Statement, notes: dict[int, str]) -> None:
        label = statement.label or f"line-{statement.place.line}"
        kind = cast(Literal["claim", "assume", "erratum"], statement.word)
        key = f"{kind == 'erratum'} {label}"  # an erratum shares the label of what it corrects
        if key in self.labels:
            raise InputError(f"the label {label} is used twice", statement.place)
        self.labels.add(key)
        title = parser.string()
        if parser.token.kind != "end":
            parser.expect(":")
        givens = tuple(self.document.givens)
        self.block = Claim(label, (), statement.place, givens, kind, title, statement.note)
        if parser.token.kind != "end":
            self._inside(parser, replace(statement, word=""), notes)

    def _inside(self, parser: Parser, statement: _Statement, notes: dict[int, str]) -> None:
        if self.block is None:
            raise InputError(
                "expected `let`, `def`, `claim NAME:` or `assume NAME:`", statement.place
            )
        block = self.block
        if statement.word in ("given", "let"):
            if block.steps:
                raise InputError("a claim's givens come before its steps", statement.place)
            self.block = replace(
                block, givens=(*block.givens, *self._givens(parser, statement.place))
            )
        elif statement.word == "slip":
            slip = self._givens(parser, statement.place)
            if block.kind != "erratum" or [given.condition.op for given in slip] != ["="]:
                raise InputError(
                    "only an erratum has a slip, written `slip name = value`", statement.place
                )
            self.block = replace(block, slip=slip[0])
        elif statement.word == "uses":
            labels = statement.label.replace(",", " ").split()
            for label in labels:
                if f"False {label}" not in self.labels or (
                    label == block.label and block.kind != "erratum"
                ):
                    raise InputError(
                        f"no earlier claim or premise is labelled {label}", statement.place
                    )
            self.block = replace(block, uses=(*block.uses, *labels))
        else:
            steps = parser.whole(lambda: read_chain(parser, notes))
            steps[0] = replace(
                steps[0], note=steps[0].note or " ".join([statement.note, *notes.values()]).strip()
            )
            self.block = replace(block, steps=(*block.steps, *map(self._step, steps)))

    def _step(self, step: Step) -> Step:
        assert self.block is not None
        sides = (step.right,) if step.continues else (step.left, step.right)
        holes = [node for side in sides for node in side.walk() if node.op == "hole"]
        if len(holes) > 1 or (holes and (self.block.kind != "claim" or step.rule == "assumption")):
            raise InputError("only a step of a claim may hold a ?, and only one", step.place)
        self._note_variables(*sides)
        for hole in (hole for hole in holes if hole.text):
            self.declare(hole.text, len(hole.args), step.place)
        if self.block.kind != "assume":
            return step
        if step.relation != "~":
            stated = apply(step.relation, step.left, step.right)
            self.document.givens.append(Given(stated, step.place, self.block.label))
        return replace(step, rule="assumption")

    def declare(self, key: str, arity: int, place: Place) -> None:
        if key in self.taken:
            raise InputError(f"{key} is already defined, on line {self.taken[key].line}", place)
        if not arity and key in self.variables:
            raise InputError(
                f"{key} is used above as a variable, so it cannot be defined here", place
            )
        self.taken[key] = place
        if arity:
            self.scope.functions[key] = arity
        else:
            self.scope.numbers.add(key)

    def _definition(self, parser: Parser, place: Place, note: str) -> None:
        key = parser.variable()
        if spelling := parser.string():
            self.scope.spellings[key] = spelling
        parameters = parser.parameters()
        parser.scope = replace(self.scope, numbers=self.scope.numbers | set(parameters))
        if len(parameters) == 1 and parser.accept("where"):
            self.declare(key, 1, place)
            equations = parser.several(parser.condition, ",")
            if len(equations) < 2 or any(equation.op != "=" for equation in equations):
                raise InputError("after `where` come a recurrence and its known values", place)
            body = Node("Recurrence", (apply("and", *equations), *[name(parameters[0])] * 2), key)
        else:
            parser.expect("=")
            body = parser.expression()
            self.variables |= body.free - set(parameters)
            self.declare(key, len(parameters), place)
        if body.has("hole"):
            raise InputError("a ? belongs in a claim, as `= ?name(arguments)`", place)
        givens = self.block.givens if self.block else tuple(self.document.givens)
        origin = self.block.label if self.block else ""
        self.document.definitions[key] = Definition(
            key, parameters, body, place, givens, note, origin
        )

    def close(self) -> None:
        if self.block is not None:
            if not self.block.steps and self.block.kind != "assume":
                raise InputError(
                    f"{self.block.kind} {self.block.label} has no steps", self.block.place
                )
            self.document.claims.append(self.block)
        self.block = None


def read_deriv(text: str, file: str = "<text>") -> Document:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{file} is longer than {MAX_CHARACTERS:,} characters")
    reader = _Reader(file)
    for statement in _statements(text, file):
        reader.read(statement)
    reader.close()
    return reader.document
