"""Work out a display's layout: which rows continue a chain, and what is said beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from gatheory.derive.latex.atoms import (
    WIDE,
    Atom,
    Atoms,
    depths,
    is_bracketed,
    letters,
    outside,
    split,
    tex,
)
from gatheory.derive.latex.calculus import ARROWS
from gatheory.derive.latex.conditions import (
    COMPARISONS,
    FILLER,
    qualified,
    trimmed,
    unwrapped,
    words,
)
from gatheory.derive.latex.formula import OVER, STRAY, TIMES, UNCLEAR_ROW
from gatheory.derive.latex.names import Symbols, is_letter, is_lone
from gatheory.derive.latex.vocabulary import ACCENTS, commands

SIGNS = frozenset(
    {*COMPARISONS, ":=", "=:"}
    | commands("approx sim equiv overset to propto ll gg cong asymp lesssim gtrsim doteq in")
)
_OPERATORS = frozenset({"+", "-", r"\pm", r"\mp", r"\bmod", *TIMES, *OVER})
_JOINS = SIGNS | _OPERATORS
_IN_BOUNDS = commands("lvert rvert infty pi")
_ONE_COLUMN = ("gather", "gathered", "split")  # no row of these is a left side by itself
_LONGEST_RANGE = 30  # parts between commas
_SPACES = ("&", WIDE)
_ROW = "\\\\"

_CONDITION = rf"(and )?(for|if|when|whenever|provided|at)( {FILLER})*"
_EXPLANATION = r"(by|since|because|using|use|from|as|substitut\w+|sub|let|letting|put|set)\b.*"
_CONNECTIVE = r"(and|so|and so|hence|and hence|thus|therefore|then|i\.e|that is|similarly|while)?"
_QUALIFIES = re.compile(
    r"\b(if|iff|for|when|whenever|where|unless|only|provided|assum\w*|at|or|mod|otherwise|"
    r"given|subject|such|approx\w*|neglect\w*|definition|def|defined|hypothesis)\b"
)


@dataclass
class Chain:
    """Sides joined by relation signs, with the remarks that bear on them."""

    atoms: list[Atom] = field(default_factory=list)
    signs: list[Atom] = field(default_factory=list)
    conditions: list[Atoms] = field(default_factory=list)
    regimes: list[tuple[int, Atoms]] = field(default_factory=list)  # after so many signs
    reasons: list[Atoms] = field(default_factory=list)  # relations that are cited beside it
    label: str = ""
    doubts: dict[int, str] = field(default_factory=dict)  # why a step might not be an identity
    is_implied: bool = False  # by the chain before it

    def doubt(self, reason: str, start: int = 0) -> None:
        for index in range(start, len(self.signs)):
            self.doubts.setdefault(index, reason)

    def extend(self, atoms: Atoms) -> "Chain":
        if atoms and self.atoms and self.atoms[-1].text == atoms[0].text in _JOINS - {"-"}:
            # Some authors end one line and start the next with the same sign.
            del self.signs[len(self.signs) - (self.atoms.pop().text in SIGNS) :]
        self.atoms += atoms
        self.signs += _signs(atoms)
        return self

    @property
    def sides(self) -> list[list[Atom]]:
        return split(self.atoms, *SIGNS)


def _signs(atoms: Atoms) -> list[Atom]:
    return [atoms[index] for index in outside(atoms, *SIGNS)]


def _rows(atoms: Atoms) -> list[list[Atom]]:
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
    return bool(_signs(row)) and trimmed(row)[-1].text not in _JOINS


def _set_apart(row: list[Atom]) -> list[Atom]:
    """Find a remark that only a narrow space divides from its step, as in `= x \\; (x > 0)`."""
    result, levels = list[Atom](), depths(row)
    end = len(row) - (letters(row[-1:]) in (".", ","))
    for index, atom in enumerate(row):
        rest = (
            row[index:end] if atom.gap and index and not levels[index] and end - index < 40 else []
        )
        if rest and row[index - 1].text not in (*_JOINS, *_SPACES, ",", ";", r"\text", r"\forall"):
            if is_bracketed(rest) and (_signs(rest[1:-1]) or rest[1].text == r"\text"):
                result.append(Atom(WIDE, atom.place))
            elif (is_bracketed(rest) and letters(rest[1:-1]).isdigit()) or (
                atom.gap > 4 and _is_range(rest) and atom.text not in _JOINS
            ):
                result.append(Atom(WIDE if atom.gap > 9 else STRAY, atom.place))
        result.append(atom)
    return result


def _rounded(row: list[Atom]) -> list[Atom]:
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
    if before in _JOINS or after in (SIGNS | {"_", "^"}):
        return False
    inside = atom.args[0]
    is_phrase = any(a.spaced or a.gap or a.text in " ,.:(" for a in inside)
    if is_phrase or re.fullmatch(f"{_CONDITION}|{_CONNECTIVE}|as|where|with|or", words(atom)):
        return True
    return before in (*_SPACES, ",", ".") and after not in ("(", "[", *_OPERATORS)


def _clauses(row: Atoms, has_sign: bool) -> Iterator[tuple[str, list[Atom]]]:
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
        elif clause and clause[-1].text not in _JOINS and (has_sign or atom.text == WIDE):
            rest = trimmed(row[index:])
            following = rest[0].text if rest else ""
            starts_anew = following == "-" and has_sign and bool(_signs(rest))
            if following not in _JOINS or starts_anew:
                yield said, trimmed(clause)
                said, clause = "", []
    if trimmed(clause) or said:
        yield said, trimmed(clause)


def _pieces(clause: Atoms) -> list[list[Atom]]:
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


def _is_range(atoms: Atoms) -> bool:
    """Whether it only bounds some variables, as `0 < p < 1` and `k = 0, \\dots, n` do."""
    signs = {sign.text for sign in _signs(atoms)}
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


class _Layout:
    def __init__(self, environment: str) -> None:
        self.environment = environment
        self.chains: list[Chain] = []
        self.row_chains: list[Chain] = []  # those of the latest row that had any
        self.punctuated = self.remarked = False  # what followed the latest row's mathematics
        self.indented = False  # whether the latest chain began after an &
        self.implies = False  # whether an arrow leads to the next chain
        self.between: list[Atom] = []  # the words of an \intertext, which are about the next row

    def add(self, row: list[Atom]) -> None:
        if row and row[0].text == r"\intertext":
            self.between = unwrapped([replace(row[0], text=r"\text")])
            return
        for tag in [a for a in row if a.text == r"\tag" and " " in tex(a.args[0])]:  # a remark
            row = [*(a for a in row if a is not tag), replace(tag, text=WIDE, args=())]
            row.append(replace(tag, text=r"\text"))
        names = {a.text: letters(a.args[0]) for a in row if a.text in (r"\label", r"\tag")}
        row = _rounded(_set_apart(unwrapped([a for a in row if a.text not in names])))
        if trimmed(row):
            self._add_clauses(row)
            self._add_words_between()
        if self.chains and names:
            chain = self.chains[-1]
            chain.label = names.get(r"\label") or chain.label or names.get(r"\tag", "")

    def _add_words_between(self) -> None:
        cited = [clause for _, clause in _clauses(self.between, True) if _signs(clause)]
        for chain in self.row_chains:
            chain.reasons += cited
        self.between = []

    def _add_clauses(self, row: list[Atom]) -> None:
        has_sign = bool(self.chains and self.chains[-1].signs) and trimmed(row)[0].text in _JOINS
        has_sign |= self.environment == "array"  # each of its cells stands by itself
        (said, first), *others = clauses = list(_clauses(row, has_sign))
        pieces, own = _pieces(first), list[Chain]()
        above = self.chains[-1] if self.chains else None
        earlier = len(above.signs) if above else 0
        if pieces and not said and self._continue(pieces[0], row):
            own = [self.chains[-1]]
            rest = first[len(pieces[0]) + 1 :]
            clauses = [("", rest), *others] if rest else others
        remarks = Chain()
        for index, (said, clause) in enumerate(clauses):
            self._remark(said, clause, own, remarks, index == len(clauses) - 1)
        self.row_chains = own or self.row_chains
        if not self.row_chains:  # nothing but remarks so far
            self.row_chains = [self._start(row, [])]
        for chain in self.row_chains:
            chain.conditions += remarks.conditions
            chain.reasons += remarks.reasons
            chain.regimes += [(len(chain.signs), atoms) for _, atoms in remarks.regimes]
            if remarks.doubts:
                chain.doubt(
                    remarks.doubts[0], min(earlier, len(chain.signs) - 1) * (chain is above)
                )
        if own:
            end = max(index for index, atom in enumerate(row) if atom is first[-1]) if first else 0
            self.punctuated = letters(row[end + 1 : end + 2]) in (",", ".", ";")
            self.remarked = bool(others)
            if own[0] is not above:
                self.indented = row[0].text == "&"

    def _continue(self, piece: list[Atom], row: list[Atom]) -> bool:
        """Add the start of a row to the chain above, if that is where it belongs."""
        joining = self._joining(piece, row) if self.chains else "new"
        if joining == "new":
            return False
        if joining == "unclear":
            is_fork = piece[0].text in SIGNS
            piece = [Atom(UNCLEAR_ROW, piece[0].place), *piece]
            if is_fork:
                self._start([], [])
        self.chains[-1].extend(piece)
        return True

    def _joining(self, piece: list[Atom], row: list[Atom]) -> Literal["joined", "new", "unclear"]:
        chain, head = self.chains[-1], piece[0].text
        if head in SIGNS:  # after a row of several equations, which one goes on?
            return "unclear" if len(self.row_chains) > 1 else "joined"
        if chain.atoms[-1].text in _JOINS or head in _OPERATORS - {"-"}:
            return "joined"
        if self.punctuated:
            return "new"
        is_whole = bool(chain.signs and _signs(piece))
        if self.environment == "multline":
            return "unclear" if is_whole and head != "-" else "joined"
        start = next(index for index, atom in enumerate(row) if atom is piece[0])
        is_aligned = any(atom.text == "&" for atom in split(row[start:], *SIGNS)[0])
        if is_whole and (is_aligned or self.remarked or self.environment.startswith("gather")):
            return "new"
        is_level = start == self.indented  # with the start of the chain above
        if head == "-":
            is_flush = is_level and chain.signs and self.environment not in _ONE_COLUMN
            return "unclear" if is_flush else "joined"
        return "new" if is_whole and (is_level or not start) else "unclear"

    def _start(self, atoms: Atoms, own: list[Chain]) -> Chain:
        own.append(Chain(is_implied=self.implies).extend(atoms))
        self.implies = False
        self.chains.append(own[-1])
        return own[-1]

    def _remark(
        self, said: str, clause: list[Atom], own: list[Chain], remarks: Chain, is_last: bool
    ) -> None:
        """Take one clause, with the words that come before it."""
        follows = bool(own or (said and self.chains))
        if follows and is_bracketed(clause) and self._aside(said, clause[1:-1], own, remarks):
            return
        if clause and re.fullmatch(_CONDITION, said):
            clause = qualified(clause, said)
        signs = {sign.text for sign in _signs(clause)}
        if own and clause and clause[0].text in _JOINS - {"-"}:  # it goes on after a remark
            own[-1].extend(clause)
        elif len(outside(clause, *ARROWS)) == 1 and len(signs) < 2 and (own or said):
            remarks.regimes.append((0, clause))
        elif clause and (
            re.fullmatch(_CONDITION, said)
            or (said in ("where", "with", "and") and _is_range(clause))
        ):
            remarks.conditions.append(clause)
        elif said == "implies":
            self._imply(own or self.row_chains)
            self._statements(said, clause, own, remarks, is_last)
        elif follows and (re.fullmatch(_EXPLANATION, said) or (remarks.reasons and said == "and")):
            remarks.reasons += [clause] * bool(signs)
            if _QUALIFIES.search(said):
                remarks.doubts[0] = f"it is said to hold “{said} ...”"
        else:
            is_neutral = re.fullmatch(f"{_CONNECTIVE}|where|with", said)
            if not is_neutral and (signs or _QUALIFIES.search(said)):
                remarks.doubts[0] = f"the word{'s' * (' ' in said)} “{said}” may qualify it"
            if signs or not said or (clause and not follows):
                self._statements(said, clause, own, remarks, is_last)

    def _aside(self, said: str, atoms: Atoms, own: list[Chain], remarks: Chain) -> bool:
        """Take what stands in brackets beside a step, if it is a number or a remark."""
        if re.fullmatch(r"([A-Z]\.?)?[0-9.]+[a-z]?|\*+", number := letters(atoms)):
            self.chains[-1].label = self.chains[-1].label or number
            return True
        inner = list(_clauses([Atom(WIDE, atoms[0].place), *unwrapped(atoms)], True))
        if not inner or not (inner[0][0] or _signs(inner[0][1])):
            return False
        for words_, clause in inner:
            self._remark(words_ or said or "for", clause, own, remarks, True)
        return True

    def _imply(self, chains: list[Chain]) -> None:
        self.implies = True
        for chain in chains:
            if not chain.is_implied:
                chain.doubt("it may be the premise of what follows", len(chain.signs) - 1)

    def _statements(
        self, said: str, clause: list[Atom], own: list[Chain], remarks: Chain, is_last: bool
    ) -> None:
        pieces, start = _pieces(clause), 0
        for index, piece in enumerate(pieces):
            may_be_range = (
                not said and (own or not is_last) and len(pieces) - index < _LONGEST_RANGE
            )
            if may_be_range and _is_range(rest := clause[clause.index(piece[0], start) :]):
                remarks.conditions.append(rest)
                return
            start += len(piece)
            if own and not (own[-1].signs and _signs(piece)):
                own[-1].extend([Atom(STRAY, piece[0].place), *piece])
            elif not _signs(piece) and index + 1 < len(pieces):
                self._start([Atom(STRAY, piece[0].place), *piece], own)
            elif own and said in ("where", "with"):  # what the main equation needs comes first
                main = next(i for i, chain in enumerate(self.chains) if chain is own[0])
                self.chains.insert(main, Chain().extend(piece))
            else:
                is_name = is_lone(split(piece, *SIGNS)[0], Symbols())
                if own and said != "implies" and (is_name or _signs(piece)[0].text != "="):
                    own[0].doubt("what stands beside it may be a condition", len(own[0].signs) - 1)
                self._start(piece, own)


def chains(atoms: Atoms, environment: str) -> list[Chain]:
    is_system = len(trimmed(atoms)) == 1 and atoms[0].text == r"\cases"
    atoms = atoms[0].args[0] if is_system else atoms
    inner = next((a.text[7:-1] for a in atoms if a.text.startswith("<begin ")), environment)
    layout = _Layout("gather" if is_system else inner.replace("multlined", "multline"))
    for row in _rows(atoms):
        layout.add(row)
    for chain in layout.chains:
        if is_system:
            chain.doubt("it is one of a system of equations")
    return layout.chains
