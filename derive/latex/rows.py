"""Cut a display into rows, and a row into clauses: mathematics, and the words before it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gatheory.derive.latex.atoms import (
    WIDE,
    Atom,
    Atoms,
    depths,
    is_bracketed,
    letters,
    outside,
    split,
)
from gatheory.derive.latex.conditions import (
    COMPARISONS,
    FILLER,
    trimmed,
    words,
)
from gatheory.derive.latex.formula import OVER, STRAY, TIMES
from gatheory.derive.latex.names import is_letter
from gatheory.derive.latex.vocabulary import ACCENTS, commands

SIGNS = frozenset(
    {*COMPARISONS, ":=", "=:"}
    | commands("approx sim equiv overset to propto ll gg cong asymp lesssim gtrsim doteq in")
)
OPERATORS = frozenset({"+", "-", r"\pm", r"\mp", r"\bmod", *TIMES, *OVER})
JOINS = SIGNS | OPERATORS
_IN_BOUNDS = commands("lvert rvert infty pi")
_SPACES = ("&", WIDE)
_ROW = "\\\\"

CONDITION = rf"(and )?(for|if|when|whenever|provided|at)( {FILLER})*"
CONNECTIVE = r"(and|so|and so|hence|and hence|thus|therefore|then|i\.e|that is|similarly|while)?"


def signs_in(atoms: Atoms) -> list[Atom]:
    return [atoms[index] for index in outside(atoms, *SIGNS)]


def rows_of(atoms: Atoms) -> list[list[Atom]]:
    """A break or an & inside brackets means nothing, unless they hold a matrix."""
    rows: list[list[Atom]] = [[]]
    for index, (atom, depth) in enumerate(zip(atoms, depths(atoms), strict=True)):
        before_words = index + 1 < len(atoms) and atoms[index + 1].text == r"\text"
        if depth:
            if atom.text not in (*_SPACES, _ROW) or before_words:
                rows[-1].append(atom)
        elif atom.text == r"\intertext":
            rows += [[atom], []]
        elif atom.text == _ROW or (atom.text.startswith("<begin") and _is_finished(rows[-1])):
            rows.append([])
        elif not re.match("<(begin|end) ", atom.text) or (
            atom.text == "<begin array>" and rows[-1]
        ):
            rows[-1].append(atom)
    return rows


def _is_finished(row: Atoms) -> bool:
    return bool(signs_in(row)) and trimmed(row)[-1].text not in JOINS


def set_apart(row: list[Atom]) -> list[Atom]:
    """Find a remark that only a narrow space divides from its step, as in `= x \\; (x > 0)`."""
    result, levels = list[Atom](), depths(row)
    end = len(row) - (letters(row[-1:]) in (".", ","))
    for index, atom in enumerate(row):
        rest = (
            row[index:end] if atom.gap and index and not levels[index] and end - index < 40 else []
        )
        if rest and row[index - 1].text not in (*JOINS, *_SPACES, ",", ";", r"\text", r"\forall"):
            if is_bracketed(rest) and (signs_in(rest[1:-1]) or rest[1].text == r"\text"):
                result.append(Atom(WIDE, atom.place))
            elif (re.fullmatch(r"\(\d+\)", letters(rest))) or (
                atom.gap > 4 and is_range(rest) and atom.text not in JOINS
            ):
                result.append(Atom(WIDE if atom.gap > 9 else STRAY, atom.place))
        result.append(atom)
    return result


def rounded(row: list[Atom]) -> list[Atom]:
    """`= 0.564\\ldots` gives the first digits."""
    start = max(outside(row, "="), default=None)
    if start is None or not re.fullmatch(r"&?-?\d*\.\d+\\dots[.,]?", letters(row[start + 1 :])):
        return row
    digits = (atom for atom in row[start + 1 :] if atom.text != r"\dots")
    return [*row[:start], replace(row[start], text=r"\approx"), *digits]


def _is_prose(row: Atoms, index: int) -> bool:
    """Whether a \\text holds a remark, rather than a name such as \\text{cost}."""
    atom = row[index]
    if atom.text != r"\text":
        return atom.text in (r"\implies", r"\forall", r"\eqref", r"\ref", r"\cref", r"\cite")
    before = row[index - 1].text if index else ""
    after = next((a.text for a in row[index + 1 : index + 4] if a.text != "&"), "")
    if before in JOINS or after in (SIGNS | {"_", "^"}):
        return False
    inside = atom.args[0]
    is_phrase = any(a.spaced or a.gap or a.text in " ,.:(" for a in inside)
    if is_phrase or re.fullmatch(f"{CONDITION}|{CONNECTIVE}|as|where|with|or", words(atom)):
        return True
    return before in (*_SPACES, ",", ".") and after not in ("(", "[", *OPERATORS)


def clauses_of(row: Atoms, has_sign: bool) -> Iterator[tuple[str, list[Atom]]]:
    """The stretches of mathematics in a row, each with the words that come before it."""
    said, clause = "", list[Atom]()
    for index, (atom, depth) in enumerate(zip(row, depths(row), strict=True)):
        if depth:
            clause.append(atom)
        elif _is_prose(row, index):
            if trimmed(clause):
                yield said, trimmed(clause)
                said = ""
            own = {r"\implies": "implies", r"\forall": "for all"}.get(atom.text, words(atom))
            said, clause = f"{said} {own}".strip() or "so", []
        elif atom.text not in _SPACES:
            clause.append(atom)
            has_sign = has_sign or atom.text in SIGNS
        elif clause and clause[-1].text not in JOINS and (has_sign or atom.text == WIDE):
            rest = trimmed(row[index:])
            following = rest[0].text if rest else ""
            starts_anew = following == "-" and has_sign and bool(signs_in(rest))
            if following not in JOINS or starts_anew:
                yield said, trimmed(clause)
                said, clause = "", []
    if trimmed(clause) or said:
        yield said, trimmed(clause)


def pieces_of(clause: Atoms) -> list[list[Atom]]:
    """Split at commas, but not within 1,000."""
    pieces: list[list[Atom]] = [[]]
    for index, (atom, depth) in enumerate(zip(clause, depths(clause), strict=True)):
        pair = [*clause[max(index - 1, 0) : index], *clause[index + 1 : index + 2]]
        in_number = letters(pair).isdigit() and not (pair[-1].spaced or pair[-1].gap)
        if atom.text in (",", ";") and not depth and not in_number:
            pieces.append([])
        else:
            pieces[-1].append(atom)
    return [piece for piece in pieces if piece]


def is_range(atoms: Atoms) -> bool:
    """Whether it only bounds some variables, as `0 < p < 1` and `k = 0, \\dots, n` do."""
    signs = {sign.text for sign in signs_in(atoms)}
    if any(part and part[0].text == r"\dots" for part in split(atoms, ",")):
        return signs == {"="}
    if not signs or not signs <= {*COMPARISONS, r"\in"} - {"="}:
        return False
    return signs == {r"\ne"} or r"\in" in signs or all(map(_is_bound, split(atoms, ",", *signs)))


def _is_bound(side: Atoms) -> bool:
    """Whether it is as plain as 1/2, -x or |x|."""
    names = [a for a in side if (is_letter(a) and a.text != r"\pi") or a.text in ACCENTS]
    others = {atom.text for atom in side if atom not in names}
    is_plain = all(len(text) < 2 or text in _IN_BOUNDS for text in others)
    return len(names) < 2 and is_plain and not others & {"^", "+"}
