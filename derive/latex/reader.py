"""Turn a LaTeX draft into a Document: one claim for each chain of displayed relations."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from gatheory.derive.document import Document, Given, InputError, Place, Unread
from gatheory.derive.latex import calculus, dependence
from gatheory.derive.latex.atoms import Atoms, split, tex
from gatheory.derive.latex.chains import Chain, chains
from gatheory.derive.latex.displays import Directive, Display, scan, source
from gatheory.derive.latex.gathering import gather
from gatheory.derive.latex.lexer import Token
from gatheory.derive.latex.macros import Expander
from gatheory.derive.latex.names import Cursor, is_lone, mentioned, read_name
from gatheory.derive.latex.narrative import Narrative, narrative
from gatheory.derive.latex.rows import SIGNS
from gatheory.derive.latex.scope import Scope, written
from gatheory.derive.latex.steps import Claims, Order
from gatheory.derive.syntax import Node, TooLargeError

_KEYWORDS = ("let", "given", "def", "assume", "claim", "as", "forget", "skip", "ignore")
# What comes between \begin{...} and the mathematics.
_TAKES_OPTION = ("empheq", "dmath", "aligned", "gathered", "alignedat")
_TAKES_ARGUMENT = ("alignat", "xalignat", "xxalignat", "IEEEeqnarray", "empheq", "alignedat")


def files_of(path: Path) -> list[Path]:
    """A draft, and every file that it inputs."""
    expander = Expander(path)
    deque(expander, maxlen=0)
    return expander.opened


def read_tex(path: Path) -> Document:
    """Read every display of a LaTeX file. What cannot be read without guessing becomes Unread."""
    document = Document(str(path))
    draft = _Draft(Claims(Scope(document)))
    items, scope = scan(list(Expander(path))), draft.claims.scope
    last_shown = dependence.shown(items)
    scope.vary(last_shown)
    for index, item in enumerate(items):
        if isinstance(item, Unread):
            draft.claims.enter("", [item])
        elif isinstance(item, Directive):
            draft.direct(item)
            if item.keyword == "forget":  # only what came before it
                scope.vary(pair for pair, last in last_shown.items() if last > index)
        else:
            draft.read(item)
    if draft.orders:
        raise InputError("no display follows this directive", draft.orders[0].place)
    if not document.claims and not draft.skipped:
        raise InputError(rf"{path} has no displayed mathematics, such as \[ ... \] or an equation")
    return document


@dataclass
class _Draft:
    claims: Claims
    orders: list[Order] = field(default_factory=list)  # for the next display
    in_prose: set[str] = field(default_factory=set)  # the names that a sentence defines
    skipped: bool = False

    def direct(self, directive: Directive, line: int = 0) -> None:
        keyword, place = directive.keyword, directive.start.place
        if keyword not in _KEYWORDS:
            raise InputError(f"a directive starts with one of: {', '.join(_KEYWORDS)}", place)
        atoms = () if keyword == "skip" else gather(directive.tokens)
        if keyword in ("let", "given", "as", "forget") and not atoms:
            raise InputError(f"something must follow {keyword}", place)
        if keyword == "claim" and atoms:
            raise InputError("claim stands alone, before the display that it marks", place)
        try:
            if keyword == "let":
                self._let(atoms, place)
            elif keyword == "forget":
                self._forget(atoms, place)
            elif keyword in ("def", "assume") and atoms:
                self._state(keyword, atoms, place)
            else:
                if keyword == "given":
                    self._declare(atoms, place)
                elif keyword == "as":
                    calculus.regime(self.claims.formula((), place), atoms)
                self.orders.append(Order(keyword, atoms, place, line))
        except TooLargeError as error:
            raise InputError(str(error), place) from None

    def _declare(self, atoms: Atoms, place: Place) -> list[Node]:
        """Names that stand alone in a directive are numbers, even e and π."""
        symbols = self.claims.scope.symbols
        for part in split(atoms, ",", r"\and"):
            cursor = Cursor(part, place)
            found = read_name(cursor, symbols)
            if found and (found.key != "pi" or not cursor.at("/")) and not cursor.at("(", "^"):
                symbols.declared.add(symbols.note(found))
        return self.claims.conditions(atoms, place)

    def _let(self, atoms: Atoms, place: Place) -> None:
        scope = self.claims.scope
        for condition in self._declare(atoms, place):
            scope.lets.append(Given(condition, place))
            scope.symbols.declared |= condition.free
            scope.document.givens.append(Given(scope.resolve(condition, place).node, place))

    def _forget(self, atoms: Atoms, place: Place) -> None:
        claims = self.claims
        for part in split(atoms, ","):
            cursor = Cursor(part, place)
            if not (found := read_name(cursor, claims.scope.symbols)) or not cursor.at(""):
                raise InputError("forget takes names, with commas between them", place)
            claims.scope.forget(found.key, place.line)
            claims.ranges.forget(found.key)
            claims.premises = [p for p in claims.premises if found.key not in map(written, p.names)]

    def _state(self, keyword: str, atoms: Atoms, place: Place) -> None:
        """A definition or a premise that no display gives. It must be read in full."""
        self.claims.scope.symbols.survey(atoms)
        self.claims.add(Chain().extend(atoms), [Order(keyword, (), place)], Narrative())
        claims = self.claims.scope.document.claims
        for step in claims[-1].steps:
            if isinstance(step, Unread):
                claims.pop()
                raise InputError(step.reason, step.place)

    def _define_in_prose(self, atoms: Atoms, is_firm: bool) -> None:
        """Take "where q = 1 - p" as a definition, but not "with p = 1/2" or "let y = x"."""
        scope, (head, body) = self.claims.scope, split(atoms, *SIGNS)
        symbols, cursor = scope.symbols, Cursor(head, atoms[0].place)
        if not (found := read_name(cursor, symbols)) or not mentioned(body) - {"e", "pi"}:
            return
        is_function = cursor.at("(") and is_lone(split(cursor.ahead(1, 30)[:-1], ",")[0], symbols)
        is_defined = found.key in scope.functions or scope.definition(scope.named(found.key))
        is_free = is_firm or is_function or found.key not in symbols.seen
        is_formula = is_function or (cursor.at("") and not is_lone(body, symbols))
        if is_formula and (found.key in self.in_prose if is_defined else is_free):
            self.in_prose.add(found.key)
            with suppress(InputError, TooLargeError):  # the name is then left in doubt
                self._state("def", atoms, atoms[0].place)

    def read(self, display: Display) -> None:
        for directive in display.directives:
            self.direct(directive, directive.start.line)
        orders, self.orders, claims, place = self.orders, [], self.claims, display.start.place
        said = narrative(display.before, display.after, is_first=not claims.display)
        claims.ranges.update(lasting := [p for atoms in said.lasting for p in claims.cited(atoms)])
        claims.scope.ranged.update(*(p.condition.free for p in lasting if p.condition))
        if any(order.keyword == "skip" for order in orders):
            self.skipped = True
            return
        environment = re.sub(r"\\begin|\W", "", display.start.text)
        try:
            atoms = gather(_body(display.tokens, environment))
            if "numcases" in environment:
                raise InputError(f"{environment} is not supported: use cases", place)
        except InputError as error:
            claims.enter("", [Unread(source(display.tokens), error.cause, error.place or place)])
            return
        claims.open_display(atoms)
        for definition in said.definitions:
            self._define_in_prose(*definition)
        found = chains(atoms, environment)
        lines = [sign.place.line for chain in found for sign in chain.signs]
        orders = [_aimed(order, lines) for order in orders]
        for chain in found:
            try:
                claims.add(chain, orders, said)
            except TooLargeError as error:
                claims.enter(chain.label, [Unread(tex(chain.atoms)[:200], str(error), place)])
            if said.purpose == "posits":  # what follows may be a consequence
                said = replace(said, purpose="")


def _aimed(order: Order, lines: list[int]) -> Order:
    """A directive inside a display is about the relations on its line, or else the next one's."""
    line = min((line for line in lines if line >= order.line), default=max(lines, default=0))
    return replace(order, line=line) if order.line else order


def _body(tokens: Sequence[Token], environment: str) -> Sequence[Token]:
    texts, start = [token.text for token in tokens], 0
    if (
        environment in _TAKES_OPTION
        and texts[:1] == ["["]
        and "]" in texts
        and not tokens[0].spaced
    ):
        start = texts.index("]") + 1
    if (
        environment in _TAKES_ARGUMENT
        and texts[start : start + 1] == ["{"]
        and "}" in texts[start:]
    ):
        start = texts.index("}", start) + 1
    return tokens[start:]
