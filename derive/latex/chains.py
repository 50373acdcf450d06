"""Work out a display's layout: which rows continue a chain, and what is said beside it."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from gatheory.derive.latex.atoms import (
    WIDE,
    Atom,
    Atoms,
    is_bracketed,
    letters,
    outside,
    split,
    tex,
)
from gatheory.derive.latex.calculus import ARROWS
from gatheory.derive.latex.conditions import (
    qualified,
    trimmed,
    unwrapped,
)
from gatheory.derive.latex.formula import STRAY, UNCLEAR_ROW
from gatheory.derive.latex.names import Symbols, is_lone
from gatheory.derive.latex.rows import (
    CONDITION,
    CONNECTIVE,
    JOINS,
    OPERATORS,
    SIGNS,
    clauses_of,
    is_range,
    pieces_of,
    rounded,
    rows_of,
    set_apart,
    signs_in,
)

_ONE_COLUMN = ("gather", "gathered", "split")  # no row of these is a left side by itself
_LONGEST_RANGE = 30  # parts between commas
_EXPLANATION = r"(by|since|because|using|use|from|as|substitut\w+|sub|let|letting|put|set)\b.*"
_TAKES_OBJECT = re.compile(r"(\b(by|of|to|with|in|at|add|for)|ing)$")  # as in "divide by -2"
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
        if atoms and self.atoms and self.atoms[-1].text == atoms[0].text in JOINS - {"-"}:
            # Some authors end one line and start the next with the same sign.
            del self.signs[len(self.signs) - (self.atoms.pop().text in SIGNS) :]
        self.atoms += atoms
        self.signs += signs_in(atoms)
        return self

    @property
    def sides(self) -> list[list[Atom]]:
        return split(self.atoms, *SIGNS)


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
        row = rounded(set_apart(unwrapped([a for a in row if a.text not in names])))
        if trimmed(row):
            self._add_clauses(row)
            self._add_words_between()
        if self.chains and names:
            chain = self.chains[-1]
            chain.label = names.get(r"\label") or chain.label or names.get(r"\tag", "")

    def _add_words_between(self) -> None:
        cited = [clause for _, clause in clauses_of(self.between, True) if signs_in(clause)]
        for chain in self.row_chains:
            chain.reasons += cited
        self.between = []

    def _add_clauses(self, row: list[Atom]) -> None:
        has_sign = bool(self.chains and self.chains[-1].signs) and trimmed(row)[0].text in JOINS
        has_sign |= self.environment == "array"  # each of its cells stands by itself
        (said, first), *others = clauses = list(clauses_of(row, has_sign))
        pieces, own = pieces_of(first), list[Chain]()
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
        if chain.atoms[-1].text in JOINS or head in OPERATORS - {"-"}:
            return "joined"
        if self.punctuated:
            return "new"
        is_whole = bool(chain.signs and signs_in(piece))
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
        if clause and re.fullmatch(CONDITION, said):
            clause = qualified(clause, said)
        signs = {sign.text for sign in signs_in(clause)}
        if own and clause and clause[0].text in JOINS - {"-"}:  # it goes on after a remark
            own[-1].extend(clause)
        elif (
            own
            and said
            and letters(clause[:1]) == "-"
            and not signs
            and not _TAKES_OBJECT.search(said)
        ):
            own[-1].extend([Atom(STRAY, clause[0].place), *clause])
        elif len(outside(clause, *ARROWS)) == 1 and len(signs) < 2 and (own or said):
            remarks.regimes.append((0, clause))
        elif clause and (
            re.fullmatch(CONDITION, said) or (said in ("where", "with", "and") and is_range(clause))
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
            is_neutral = re.fullmatch(f"{CONNECTIVE}|where|with", said)
            if not is_neutral and (signs or _QUALIFIES.search(said)):
                remarks.doubts[0] = f"the word{'s' * (' ' in said)} “{said}” may qualify it"
            if signs or not said or (clause and not follows):
                self._statements(said, clause, own, remarks, is_last)

    def _aside(self, said: str, atoms: Atoms, own: list[Chain], remarks: Chain) -> bool:
        """Take what stands in brackets beside a step, if it is a number or a remark."""
        if re.fullmatch(r"([A-Z]\.?)?[0-9.]+[a-z]?|\*+", number := letters(atoms)):
            self.chains[-1].label = self.chains[-1].label or number
            return True
        inner = list(clauses_of([Atom(WIDE, atoms[0].place), *unwrapped(atoms)], True))
        if not inner or not (inner[0][0] or signs_in(inner[0][1])):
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
        pieces, start = pieces_of(clause), 0
        for index, piece in enumerate(pieces):
            may_be_range = (
                not said and (own or not is_last) and len(pieces) - index < _LONGEST_RANGE
            )
            if may_be_range and is_range(rest := clause[clause.index(piece[0], start) :]):
                remarks.conditions.append(rest)
                return
            start += len(piece)
            if own and not (own[-1].signs and signs_in(piece)):
                own[-1].extend([Atom(STRAY, piece[0].place), *piece])
            elif not signs_in(piece) and index + 1 < len(pieces):
                self._start([Atom(STRAY, piece[0].place), *piece], own)
            elif own and said in ("where", "with"):  # what the main equation needs comes first
                main = next(i for i, chain in enumerate(self.chains) if chain is own[0])
                self.chains.insert(main, Chain().extend(piece))
            else:
                is_name = is_lone(split(piece, *SIGNS)[0], Symbols())
                if own and said != "implies" and (is_name or signs_in(piece)[0].text != "="):
                    own[0].doubt("what stands beside it may be a condition", len(own[0].signs) - 1)
                self._start(piece, own)


def chains(atoms: Atoms, environment: str) -> list[Chain]:
    is_system = len(trimmed(atoms)) == 1 and atoms[0].text == r"\cases"
    atoms = atoms[0].args[0] if is_system else atoms
    inner = next((a.text[7:-1] for a in atoms if a.text.startswith("<begin ")), environment)
    layout = _Layout("gather" if is_system else inner.replace("multlined", "multline"))
    for row in rows_of(atoms):
        layout.add(row)
    for chain in layout.chains:
        if is_system:
            chain.doubt("it is one of a system of equations")
    return layout.chains
