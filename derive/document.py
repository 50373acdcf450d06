"""What a reader makes of a file: givens, definitions and claims, each with its place."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from gatheory.derive.syntax import BINDERS, Node


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    column: int = 0  # counted from 1; 0 if unknown

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" + (f":{self.column}" if self.column else "")


class InputError(ValueError):
    """Input that cannot be read, or that asks for the impossible."""

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(cause, place)
        self.cause, self.place = cause, place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


@dataclass(frozen=True)
class Given:
    condition: Node
    place: Place
    premise: str = ""  # the label of the `assume` block that states it


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: tuple[str, ...]
    body: Node
    place: Place
    givens: tuple[Given, ...] = ()  # all that are in force where it stands
    note: str = ""
    origin: str = ""  # the label of the premise that states it, or of the claim that derives it


@dataclass(frozen=True)
class Regime:
    """Where an approximation holds: `as name -> point`."""

    name: str
    point: Node
    side: str = "+-"

    def __str__(self) -> str:
        return f"as {self.name} -> {self.point}{self.side if len(self.side) == 1 else ''}"


@dataclass(frozen=True)
class Step:
    """One relation of a chain. It is one of syntax.RELATIONS, or "~"."""

    left: Node
    relation: str
    right: Node
    place: Place  # where the relation sign stands
    continues: bool = False  # whether `left` is the right side of the step before
    regime: Regime | None = None
    rule: str = ""  # the hint after `by`; "assumption" makes the step `assumed`
    rule_arguments: tuple[Node, ...] = ()
    note: str = ""
    context: tuple[Given, ...] = ()  # what a draft says nearby: givens, if it fails without them


@dataclass(frozen=True)
class Unread:
    """Stands in a chain for a step that could not be read without guessing."""

    source: str
    reason: str
    place: Place


@dataclass(frozen=True)
class Claim:
    """Steps under one label. In an erratum, each reads `right value = printed value`."""

    label: str
    steps: tuple[Step | Unread, ...]
    place: Place
    givens: tuple[Given, ...] = ()  # all that are in force, its own included
    kind: Literal["claim", "assume", "erratum"] = "claim"
    title: str = ""  # for an erratum, the cause
    note: str = ""
    uses: tuple[str, ...] = ()  # labels that it rests on, besides those its defs come from
    slip: Given | None = None  # `name = value`: the mistake that reproduces a printed erratum


@dataclass
class Document:
    name: str  # the prefix of a built-in result's ID; otherwise the file's path
    built_in: bool = False
    title: str = ""
    note: str = ""
    spellings: dict[str, str] = field(default_factory=dict)  # name -> LaTeX, as the user gave it
    givens: list[Given] = field(default_factory=list)
    definitions: dict[str, Definition] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)

    def id_of(self, label: str) -> str:
        return f"{self.name}:{label}" if self.built_in else label


def expand(node: Node, definitions: Mapping[str, Definition]) -> Node:
    """Write out every def. The names in one without arguments bind where it is used."""
    bodies: dict[str, Node] = {}

    def visit(node: Node, hidden: frozenset[str]) -> Node:
        inner = hidden | {node.text, node.args[1].text} if node.op in BINDERS else hidden
        args = [visit(arg, inner if i < 2 else hidden) for i, arg in enumerate(node.args)]
        if node.op not in ("name", "call") or node.text in hidden or node.text not in definitions:
            return node.with_args(*args) if args else node
        definition = definitions[node.text]
        if node.op == "name" and definition.parameters:
            return node  # a variable may share its name with a function
        if node.text not in bodies:
            bodies[node.text] = visit(
                definition.body, frozenset([node.text, *definition.parameters])
            )
        return bodies[node.text].substitute(dict(zip(definition.parameters, args, strict=True)))

    return visit(node, frozenset())


def bearing_on(names: Iterable[str], givens: Iterable[Given]) -> list[Given]:
    """The givens that mention these names, or names tied to them. Expand their defs first."""
    reached, givens = set(names), list(givens)
    while True:
        found = [given for given in givens if given.condition.free & reached]
        wider = reached.union(*(given.condition.free for given in found))
        if wider == reached:
            return found
        reached = wider
