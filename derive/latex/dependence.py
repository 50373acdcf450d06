"""Which names a draft shows to vary, and with what. A derivative must not hold those fixed."""

import re
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress

from gatheory.derive.document import InputError, Unread
from gatheory.derive.latex.atoms import UPRIGHT_D, Atoms, split
from gatheory.derive.latex.calls import function_ahead
from gatheory.derive.latex.displays import Directive, Display
from gatheory.derive.latex.formula import Formula
from gatheory.derive.latex.gathering import gather
from gatheory.derive.latex.lexer import Token
from gatheory.derive.latex.names import Symbols, differentiated, is_lone, read_name
from gatheory.derive.latex.narrative import marked_text
from gatheory.derive.latex.rows import SIGNS

UNNAMED = ""  # the variable that a dot or a prime refers to
_D = ("d", UPRIGHT_D, r"\partial")
_SEVERAL = r"((?:(?:\$\d+\$|time)(?:,? and |, )?){1,9})"
_DEPENDS = re.compile(
    rf"{_SEVERAL} (?:(?:is|are|be|as) (?:(?!not)\w+ ){{0,3}}functions? of|"
    rf"(?:may |also )?(?:depends?|var(?:y|ies)|changes?) (?:on|with|in|over)) (?:\w+ ){{0,2}}?"
    + _SEVERAL
)


def shown(items: Sequence[Display | Directive | Unread]) -> dict[tuple[str, str], int]:
    """Each name and what it varies with, and the index of the last item that shows it."""
    found: dict[tuple[str, str], int] = {}
    numbers: set[str] = set()  # a p' that is declared is no derivative
    for item in items:
        if isinstance(item, Directive) and item.keyword == "let":
            with suppress(InputError):
                numbers.update(k for k in _keys(gather(item.tokens), *SIGNS) if k.endswith("'"))
    for index, item in enumerate(items):
        if isinstance(item, Display):
            for prose in (item.before, item.after):
                found |= dict.fromkeys(_in_prose(prose, numbers), index)
        if isinstance(item, Display) or (isinstance(item, Directive) and item.keyword != "forget"):
            found |= dict.fromkeys(_in_formula(item.tokens, numbers), index)
    return found


def _in_formula(tokens: Sequence[Token], numbers: Set[str]) -> set[tuple[str, str]]:
    """(y, t) for each dy/dt, y(t) or dotted y, and (y, UNNAMED) for a dot or a prime."""
    with suppress(InputError):
        dummies: set[str] = set()  # the t' of ∫ dt' is no derivative
        found = set(_shown(gather(tokens), dummies))
        fixed = {(key, UNNAMED) for key, _ in found if key in dummies or key in numbers}
        return {(differentiated(key)[0], cause) for key, cause in found - fixed}
    return set()


def _in_prose(tokens: Sequence[Token], numbers: Set[str]) -> set[tuple[str, str]]:
    """The same for inline formulas, and for "$y$ is a function of $t$"."""
    formulas: list[Sequence[Token]] = []
    text = marked_text(tokens, formulas)
    found = {pair for formula in formulas for pair in _in_formula(formula, numbers)}
    for phrases in _DEPENDS.findall(text):
        with suppress(InputError):
            subjects, causes = (
                [key for i in re.findall(r"\d+", phrase) for key in _keys(gather(formulas[int(i)]))]
                + ["t"] * ("time" in phrase)
                for phrase in phrases
            )
            found.update((subject, cause) for subject in subjects for cause in causes)
    return found


def _cursor(atoms: Atoms) -> Formula:
    return Formula(atoms, atoms[0].place, Symbols())


def _keys(atoms: Atoms, *separators: str) -> list[str]:
    """The name that each part opens with."""
    cursors = map(_cursor, filter(None, split(atoms, ",", ";", *separators)))
    return [found.key for cursor in cursors if (found := read_name(cursor, cursor.symbols))]


def _subject(atoms: Atoms) -> list[str]:
    """What a derivative acts on, if that is one name."""
    term = split(atoms, ",", ".", "+", "-", "&", *SIGNS)[0]
    return _keys(term) if is_lone(term, Symbols()) else []


def _shown(atoms: Atoms, dummies: set[str]) -> Iterator[tuple[str, str]]:
    if not atoms:
        return
    cursor = _cursor(atoms)
    while not cursor.at(""):
        op, length = function_ahead(cursor)
        cursor.position += length * bool(op)
        is_dummy = cursor.position > 1 and cursor.peek(-1).text in _D[:2]
        if found := read_name(cursor, cursor.symbols):
            key = found.key
            dummies.update([key] * (is_dummy and key.endswith("'") and not cursor.at("(")))
            if differentiated(key)[1]:
                yield from [(key, UNNAMED)] + [(key, "t")] * (not key.endswith("'"))
            parts = split(split(cursor.ahead(1, 30), ")")[0], ",", ";") if cursor.at("(") else []
            yield from ((key, _keys(part)[0]) for part in parts if _is_name(part))
            continue
        atom, causes, operand = cursor.take(), list[str](), cursor.ahead(0)
        if atom.text == r"\partial" and cursor.at("_"):
            causes, operand = _keys(cursor.peek().args[0]), operand[1:]
        elif atom.text == r"\frac" and all(arg and arg[0].text in _D for arg in atom.args):
            top = list(atom.args[0][1:])
            causes = _keys(atom.args[1], *_D)
            operand = top[bool(top and top[0].text == "^") :] or operand
        yield from ((key, cause) for cause in causes for key in _subject(operand))
        for arg in atom.args if atom.text not in (r"\label", r"\tag", r"\text") else ():
            yield from _shown(arg, dummies)


def _is_name(atoms: Atoms) -> bool:
    return is_lone(atoms, Symbols()) and bool(_keys(atoms))
