"""Read names, whose subscripts, primes and accents are part of them, and know what they denote."""

import re
from dataclasses import dataclass, field, replace

from gatheory.derive.document import InputError, Place
from gatheory.derive.latex.atoms import (
    GROUP,
    OPENING,
    UPRIGHT_D,
    UPRIGHT_E,
    Atom,
    Atoms,
    letters,
    tex,
)
from gatheory.derive.latex.vocabulary import ACCENTS, LETTER_FONTS, LETTERS, MARKS, WORD_FONTS

_MARK = MARKS | {"*", "+", "-"}
_PLAIN = {
    UPRIGHT_D: "d", UPRIGHT_E: "e", r"\prime": "'", r"\mid": "|", r"\overline": "bar",
    r"\dots": "...", r"\le": "<=", r"\ge": ">=", r"\ne": "!=",
}  # fmt: skip


class Cursor:
    def __init__(self, atoms: Atoms, place: Place) -> None:
        self.atoms, self.position = list(atoms), 0
        self.end = Atom("", atoms[-1].place if atoms else place)

    def peek(self, ahead: int = 0) -> Atom:
        index = self.position + ahead
        return self.atoms[index] if 0 <= index < len(self.atoms) else self.end

    def at(self, *texts: str) -> bool:
        return self.peek().text in texts

    def take(self) -> Atom:
        atom = self.peek()
        self.position = min(self.position + 1, len(self.atoms))
        return atom

    def accept(self, *texts: str) -> Atom | None:
        return self.take() if self.at(*texts) else None

    def fault(self, reason: str, atom: Atom | None = None) -> InputError:
        return InputError(reason, (atom or self.peek()).place)

    def enclosed(self) -> list[Atom]:
        """Take an opening bracket, what it encloses and its partner."""
        opening, start, depth = self.take(), self.position, 1
        while not self.at(""):
            text = self.take().text
            depth += (text == opening.text) - (text == OPENING[opening.text])
            if not depth:
                return self.atoms[start : self.position - 1]
        raise self.fault(f"this {opening.text} is never closed", opening)

    def ahead(self, start: int = 1, count: int = 8) -> list[Atom]:
        return self.atoms[self.position + start : self.position + start + count]

    def preview(self) -> list[Atom]:
        start, inside = self.position, self.enclosed()
        self.position = start
        return inside


@dataclass(frozen=True)
class Name:
    key: str  # the same however it is typed: sigma_N for \sigma_N and \sigma_{\mathrm{N}}
    spelling: str
    mentions: frozenset[str] = frozenset()  # the letters inside it: x_{i+1} may vary with i
    index: Atoms = ()  # its subscript, if nothing else follows its stem

    @property
    def sequence(self) -> str:
        """The key of the sequence that it may be a term of: x_ for x_{n+1}."""
        return self.key.partition("_")[0] + "_" if self.index else ""


@dataclass
class Symbols:
    """What the document has shown so far about its names."""

    declared: set[str] = field(default_factory=set)  # numbers, by a directive or a definition
    bare: set[str] = field(default_factory=set)  # seen with no bracket after them, in this display
    seen: set[str] = field(default_factory=set)  # likewise, in any display
    called: set[str] = field(default_factory=set)  # seen as functions, as in p(t)
    totals: set[str] = field(default_factory=set)  # the x of each d/dx in this display, not ∂/∂x
    functions: set[str] = field(default_factory=set)  # those that are defined
    names: dict[str, Name] = field(default_factory=dict)

    def note(self, found: Name) -> str:
        self.names.setdefault(found.key, found)
        return found.key

    def survey(self, atoms: Atoms) -> None:
        """Look for names that are used as numbers, and for those used as functions."""
        cursor = Cursor(atoms, Place("", 0))
        while not cursor.at(""):
            after_d = cursor.peek(-1).text in ("d", UPRIGHT_D, r"\partial")
            found = read_name(cursor, self)
            if found is None:
                atom = cursor.take()
                for arg in (
                    atom.args if atom.text not in ("_", r"\text", r"\label", r"\tag") else ()
                ):
                    self.survey(arg)
                continue
            ahead = 1 if cursor.at("^") else 0
            if cursor.peek(ahead).text not in ("(", "["):
                is_d = found.key == "d" and (len(atoms) < 3 or is_letter(cursor.peek(ahead)))
                self.bare |= set() if after_d or is_d else {found.key}
            elif cursor.at("(") and at_argument(cursor, self):
                self.called.add(found.key)


def is_letter(atom: Atom) -> bool:
    return atom.text in LETTERS or bool(re.fullmatch("[A-Za-z]", atom.text))


def is_lone(atoms: Atoms, symbols: Symbols) -> bool:
    """Whether it is one name or whole number."""
    cursor = Cursor(atoms, Place("", 0))
    if not read_name(cursor, symbols):
        while cursor.peek().text.isdigit():
            cursor.take()
    return cursor.position > 0 and cursor.at("")


def at_argument(cursor: Cursor, symbols: Symbols) -> bool:
    """Whether the bracket here holds what nobody would bracket in a product."""
    atoms = cursor.ahead()
    texts = [atom.text for atom in atoms]
    if OPENING[cursor.peek().text] not in texts:
        return False
    end = texts.index(OPENING[cursor.peek().text])
    guards_mark = texts[end + 1 : end + 2] == ["^"] and bool({"^", "'"} & {*texts[:end]})  # (k*)²
    return is_lone(atoms[:end], symbols) and not guards_mark


def differentiated(key: str) -> tuple[str, int]:
    """The function that f'' or a dotted f would be a derivative of, and the order."""
    dotted = re.fullmatch(r"(d*)dot\{(.+?)\}(_.+)?", key)
    if dotted:
        return dotted[2] + (dotted[3] or ""), 1 + len(dotted[1])
    return key.rstrip("'"), len(key) - len(key.rstrip("'"))


def mentioned(atoms: Atoms) -> frozenset[str]:
    own = frozenset(atom.text.lstrip("\\") for atom in atoms if is_letter(atom))
    inner = (arg for atom in atoms if atom.text not in WORD_FONTS for arg in atom.args)
    return own.union(*map(mentioned, inner))


def plain(atoms: Atoms) -> str:
    """The atoms as part of a key, with no fonts, braces or backslashes."""
    text = ""
    for atom in atoms:
        if atom.text in ("_", "^"):
            inside = plain(atom.args[0])
            text += "'" if inside == "'" else atom.text + _braced(inside)
        elif atom.text in WORD_FONTS or atom.text == GROUP:
            text += plain(atom.args[0])
        else:
            text += _PLAIN.get(atom.text, atom.text.lstrip("\\").strip())
            text += "".join(f"{{{plain(arg)}}}" for arg in atom.args)
    return text


def _braced(text: str) -> str:
    return text if text.isalnum() or len(text) == 1 else f"{{{text}}}"


def spelled(atoms: Atoms) -> str:
    return (
        tex(atoms).replace(UPRIGHT_D + " ", r"\mathrm{d}").replace(UPRIGHT_D + "}", r"\mathrm{d}}")
    )


def _starts_name(atom: Atom) -> bool:
    if atom.text in WORD_FONTS:
        return bool(re.fullmatch(r"[^\W\d][\w -]*", letters(atom.args[0]).replace("\\", "")))
    return is_letter(atom) or atom.text in ACCENTS or atom.text in LETTER_FONTS


def read_name(cursor: Cursor, symbols: Symbols) -> Name | None:
    """Take one name. A power that stands before its subscript, as in σ^2_N, is left to follow."""
    start, change = cursor.position, ""
    if cursor.at(r"\Delta") and "Delta" not in symbols.declared and _starts_name(cursor.peek(1)):
        change = "Δ"
        cursor.take()
    if not _starts_name(cursor.peek()):
        return None
    stem = cursor.take()
    below: list[Atom] = []
    marks: list[Atom] = []
    while True:
        atom = cursor.peek()
        if atom.text == "^" and len(atom.args[0]) > 1 and atom.args[0][0].text == r"\prime":
            power = replace(atom, args=(atom.args[0][1:],))  # as in p^{\prime 2}
            cursor.atoms[cursor.position : cursor.position + 1] = [Atom("'", atom.place), power]
        elif atom.text == "^" and cursor.peek(1).text == "_" and not _is_mark(atom):
            here = slice(cursor.position, cursor.position + 2)
            cursor.atoms[here] = cursor.atoms[here][::-1]
        elif atom.text == "_" and not below:
            below.append(cursor.take())
        elif atom.text == "'" or _is_mark(atom):
            marks.append(cursor.take())
        else:
            break
    key = change + plain([stem, *below]) + plain(marks)
    inside = [*below, *([stem] if stem.text in ACCENTS and len(stem.args[0]) > 1 else [])]
    index = below[0].args[0] if below and not marks else ()
    return Name(key, spelled(cursor.atoms[start : cursor.position]), mentioned(inside), index)


def _is_mark(atom: Atom) -> bool:
    """Whether a superscript is a label, such as a star or a word, and not a power."""
    if atom.text != "^" or not atom.args[0]:
        return False
    inside = atom.args[0]
    is_word = len(inside) == 1 and inside[0].text in WORD_FONTS - {r"\mathit"}
    return is_word or all(part.text in _MARK - {r"\circ"} for part in inside)
