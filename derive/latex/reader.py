"""Turn a LaTeX draft into a Document: one claim for each chain of displayed relations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gatheory.derive.document import Document, InputError, Place, Unread
from gatheory.derive.latex.atoms import Atom, gather, split, tex
from gatheory.derive.latex.chains import Chain, chains
from gatheory.derive.latex.displays import Directive, Display, scan, source
from gatheory.derive.latex.lexer import Token
from gatheory.derive.latex.macros import Expander
from gatheory.derive.latex.names import Cursor, read_name
from gatheory.derive.latex.scope import Scope
from gatheory.derive.latex.steps import Order, Steps
from gatheory.derive.syntax import TooLargeError

_KEYWORDS = ("let", "given", "def", "assume", "claim", "as", "forget", "skip", "ignore")
# The arguments that come between \begin{...} and the mathematics.
_TAKES_ARGUMENT = ("alignat", "xalignat", "xxalignat", "IEEEeqnarray", "empheq", "alignedat")


def read_tex(path: Path) -> Document:
    """Read every display of a LaTeX file. What cannot be read without guessing becomes Unread."""
    draft = _Draft(Steps(Scope(Document(str(path)))))
    for item in scan(list(Expander(path))):
        if isinstance(item, Unread):
            draft.steps.enter("", [item], ())
        elif isinstance(item, Directive):
            draft.direct(item)
        else:
            draft.read(item)
    document = draft.steps.scope.document
    if draft.orders:
        raise InputError("no display follows this directive", draft.orders[0].place)
    if not document.claims and not draft.skipped:
        raise InputError(rf"{path} has no displayed mathematics, such as \[ ... \] or an equation")
    return document


@dataclass
class _Draft:
    steps: Steps
    orders: list[Order] = field(default_factory=list)  # for the next display
    skipped: bool = False

    def direct(self, directive: Directive, inside: bool = False) -> None:
        keyword, place, steps = directive.keyword, directive.start.place, self.steps
        if keyword not in _KEYWORDS:
            raise InputError(f"a directive starts with one of: {', '.join(_KEYWORDS)}", place)
        atoms = () if keyword == "skip" else gather(directive.tokens)
        if keyword in ("let", "given", "as", "forget") and not atoms:
            raise InputError(f"something must follow {keyword}", place)
        try:
            if keyword == "let":
                steps.let(atoms, place)
            elif keyword == "forget":
                for part in split(atoms, ","):
                    cursor = Cursor(part, place)
                    if not (found := read_name(cursor, steps.scope.symbols)) or not cursor.at(""):
                        raise InputError("forget takes names, with commas between them", place)
                    steps.forget(found.key, place)
            elif keyword in ("def", "assume") and atoms:
                self._state(keyword, atoms, place)
            elif keyword == "claim" and atoms:
                raise InputError("claim stands alone, before the display that it marks", place)
            else:
                order = Order(keyword, atoms, place, inside)
                steps.check(order)
                self.orders.append(order)
        except TooLargeError as error:
            raise InputError(str(error), place) from None

    def _state(self, keyword: str, atoms: Sequence[Atom], place: Place) -> None:
        """A definition or a premise that the draft gives only in its prose."""
        self.steps.scope.symbols.survey(atoms)
        chain = Chain(list(atoms))
        self.steps.add(chain, [Order(keyword, (), place, inside=False)])
        for step in self.steps.scope.document.claims[-1].steps:
            if isinstance(step, Unread):
                raise InputError(step.reason, step.place)

    def read(self, display: Display) -> None:
        for directive in display.directives:
            self.direct(directive, inside=True)
        orders, self.orders, steps = self.orders, [], self.steps
        if any(order.keyword == "skip" for order in orders):
            self.skipped = True
            return
        environment = re.sub(r"\\begin|\W", "", display.start.text)
        try:
            atoms = gather(_body(display.tokens, environment))
            if "numcases" in environment:
                raise InputError(f"{environment} is not supported: use cases", display.start.place)
        except InputError as error:
            steps.enter(
                "",
                [Unread(source(display.tokens), error.cause, error.place or display.start.place)],
                (),
            )
            return
        steps.open_display(atoms)
        found = chains(atoms, environment)
        orders = [
            _aimed(order, [sign.place for chain in found for sign in chain.signs])
            for order in orders
        ]
        for chain in found:
            try:
                steps.add(chain, orders)
            except TooLargeError as error:
                steps.enter(
                    chain.label,
                    [Unread(tex(chain.atoms)[:200], str(error), display.start.place)],
                    (),
                )


def _aimed(order: Order, signs: list[Place]) -> Order:
    """A directive inside a display is about the relations on its line, or else the next one's."""
    lines = [sign.line for sign in signs if sign.line >= order.place.line]
    line = min(lines, default=max((sign.line for sign in signs), default=0))
    return replace(order, line=line) if order.inside else order


def _body(tokens: Sequence[Token], environment: str) -> Sequence[Token]:
    texts = [token.text for token in tokens]
    start = 0
    has_option = environment in ("empheq", "dmath", "aligned", "gathered", "alignedat")
    if has_option and texts[:1] == ["["] and "]" in texts and not tokens[0].spaced:
        start = texts.index("]") + 1
    if (
        environment in _TAKES_ARGUMENT
        and texts[start : start + 1] == ["{"]
        and "}" in texts[start:]
    ):
        start = texts.index("}", start) + 1
    return tokens[start:]
