"""Gather a formula's tokens into atoms: commands with their arguments, less all mere styling."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gatheory.derive.document import InputError, Place
from gatheory.derive.latex.lexer import PROBLEM, Token
from gatheory.derive.latex.vocabulary import ACCENTS, LETTER_FONTS, WORD_FONTS, commands

MAX_NESTING = 40
MAX_TOKENS = 100_000

UPRIGHT_D, UPRIGHT_E, GROUP, WIDE = r"\dd", r"\mathrm{e}", "{}", r"\quad"
OPENING = {"(": ")", "[": "]", r"\{": r"\}", r"\lvert": r"\rvert", r"\left.": r"\right|",
           r"\lfloor": r"\rfloor", r"\lceil": r"\rceil"}  # fmt: skip
CLOSING = frozenset(OPENING.values())

_SAME = {
    **dict.fromkeys(commands("dfrac tfrac cfrac nicefrac sfrac"), r"\frac"),
    **dict.fromkeys(commands("dbinom tbinom"), r"\binom"),
    **dict.fromkeys(commands("leq leqslant leqq"), r"\le"),
    **dict.fromkeys(commands("geq geqslant geqq"), r"\ge"),
    **dict.fromkeys(commands("ldots cdots dotsc dotsb dotsm"), r"\dots"),
    **dict.fromkeys(commands("rightarrow longrightarrow"), r"\to"),
    **dict.fromkeys(commands("coloneqq coloneq triangleq defeq"), ":="),
    **dict.fromkeys(commands("mbox hbox textrm textnormal textup textit emph textbf"), r"\text"),
    **dict.fromkeys(commands("qquad hfill"), WIDE),
    **dict.fromkeys(commands("Rightarrow Longrightarrow Leftrightarrow Longleftrightarrow iff"), r"\implies"),
    r"\therefore": r"\implies", r"\neq": r"\ne", r"\lt": "<", r"\gt": ">", r"\eqqcolon": "=:",
    r"\simeq": r"\approx", r"\vert": "|", r"\lbrack": "[", r"\rbrack": "]", r"\lbrace": r"\{",
    r"\rbrace": r"\}", r"\stackrel": r"\overset", r"\widehat": r"\hat", r"\widetilde": r"\tilde",
    r"\ast": "*", r"\cr": "\\\\", r"\colon": ":",
}  # fmt: skip
_JOINED = {
    (":", "="): ":=", ("=", ":"): "=:", (r"\not", "="): r"\ne", ("<", "="): r"\le",
    (">", "="): r"\ge",
}  # fmt: skip
_IGNORED = commands(
    "displaystyle textstyle scriptstyle limits nolimits nonumber notag ! par allowbreak relax "
    "xspace mathstrut strut qedhere protect footnotesize scriptsize small normalsize tiny large "
    "bfseries itshape / middle IEEEnonumber IEEEyesnumber"
)
_THIN = commands(", ; : > thinspace medspace thickspace enspace") | {"\\ ", "~", "\\", "\\\t"}
_DROPPED = commands(
    "phantom hphantom vphantom color vspace intertext shortintertext noalign footnote"
)
# Command -> how many arguments come before the one that is printed as it stands.
_TRANSPARENT = {
    **dict.fromkeys(commands("boxed ensuremath lefteqn smash mathop mathrel mathbin mathord"), 0),
    **dict.fromkeys(commands("shoveleft shoveright mathclap mathllap mathrlap cancel"), 0),
    r"\textcolor": 1, r"\resizebox": 2,
}  # fmt: skip
_COUNTS = {
    **dict.fromkeys(("^", "_", *ACCENTS, *WORD_FONTS, *LETTER_FONTS, *commands("label tag")), 1),
    **dict.fromkeys(commands("mathbf boldsymbol bm vec eqref ref cite abs"), 1),
    **dict.fromkeys(commands("frac binom overset"), 2),
}
_LAYOUTS = re.compile(r"\\(begin|end)\{(aligned|alignedat|split|gathered|multlined|array)\}")
_SIZE = re.compile(r"\\(left|right|mleft|mright|[Bb]igg?[lrm]?)")


@dataclass(frozen=True)
class Atom:
    text: str
    place: Place
    args: tuple[tuple["Atom", ...], ...] = ()
    spaced: bool = False  # white space stands before it in the source
    gap: bool = False  # a printed space, such as \, stands before it

    def __str__(self) -> str:
        if self.text == r"\cases":
            return rf"\begin{{cases}}{tex(self.args[0])}\end{{cases}}"
        if self.text == r"\sqrt" and len(self.args) == 2:
            return rf"\sqrt[{tex(self.args[1])}]{{{tex(self.args[0])}}}"
        head = "" if self.text == GROUP else self.text
        return head + "".join(f"{{{tex(arg)}}}" for arg in self.args)


Atoms = Sequence[Atom]


def tex(atoms: Atoms) -> str:
    text = ""
    for atom in atoms:
        part = str(atom)
        runs_on = part[:1].isalpha() and re.search(r"\\[A-Za-z]+$", text[-20:])
        text += " " * bool(atom.spaced or atom.gap or runs_on) + part
    return text.strip()


def letters(atoms: Atoms) -> str:
    return "".join(letters(a.args[0]) if a.text in WORD_FONTS else str(a) for a in atoms)


def depths(atoms: Atoms) -> list[int]:
    """How many brackets enclose each atom. One that is never closed encloses nothing."""
    changes, opened = [0] * (len(atoms) + 1), []
    for index, atom in enumerate(atoms):
        if atom.text in OPENING:
            opened.append(index)
        elif atom.text in CLOSING and opened:
            changes[opened.pop() + 1] += 1
            changes[index] -= 1
    for index in range(1, len(atoms)):
        changes[index] += changes[index - 1]
    return changes[:-1]


def split(atoms: Atoms, *separators: str) -> list[list[Atom]]:
    parts: list[list[Atom]] = [[]]
    for atom, depth in zip(atoms, depths(atoms), strict=True):
        if atom.text in separators and not depth:
            parts.append([])
        else:
            parts[-1].append(atom)
    return parts


def gather(tokens: Sequence[Token]) -> tuple[Atom, ...]:
    if len(tokens) > MAX_TOKENS:
        raise InputError(f"a display may hold {MAX_TOKENS:,} symbols", tokens[0].place)
    return _Gatherer(tokens).sequence()


class _Gatherer:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.pending, self.nesting = list(reversed(tokens)), 0

    def _next_is(self, *texts: str) -> bool:
        return bool(self.pending) and self.pending[-1].text in texts

    def sequence(self, opening: Token | None = None, closing: str = "}") -> tuple[Atom, ...]:
        atoms: list[Atom] = []
        sized: list[int] = []  # where each open \left stands
        gap = False
        while not (opening and self._next_is(closing)):
            if not self.pending:
                if opening:
                    raise InputError(f"this {opening.text} is never closed", opening.place)
                break
            token = self.pending.pop()
            gap = gap or token.text in _THIN
            for atom in (
                self._sized(token, atoms, sized)
                if _SIZE.fullmatch(token.text)
                else self._atoms(token)
            ):
                if atoms and (joined := _JOINED.get((atoms[-1].text, atom.text))):
                    atoms[-1] = replace(atoms[-1], text=joined)
                else:
                    atoms.append(replace(atom, gap=True) if gap else atom)
                gap = False
        if opening:
            self.pending.pop()
        return _infix([atom for atom in atoms if atom.text])

    def _sized(self, token: Token, atoms: list[Atom], sized: list[int]) -> Iterator[Atom]:
        """A delimiter after \\left or \\bigl. The size says which way a bar faces."""
        if not self.pending:
            raise InputError(f"{token.text} lacks its bracket", token.place)
        bracket = self.pending.pop()
        text = _SAME.get(bracket.text, bracket.text)
        if token.text.endswith("left"):
            sized.append(len(atoms))
        elif token.text.endswith("right") and sized:
            start = sized.pop()
            if text in ("|", r"\rvert") and not atoms[start].text and self._next_is("_", "^"):
                atoms[start], text = replace(atoms[start], text=r"\left."), r"\right|"
        if text == "|" and token.text.endswith(("left", "l", "right", "r")):
            text = r"\lvert" if token.text.endswith(("left", "l")) else r"\rvert"
        elif text in ("<", ">"):
            text = r"\langle" if text == "<" else r"\rangle"
        yield Atom("" if text == "." else text, bracket.place, spaced=token.spaced)

    def _nested(self, opening: Token, closing: str = "}") -> tuple[Atom, ...]:
        self._descend(opening)
        atoms = self.sequence(opening, closing)
        self.nesting -= 1
        return atoms

    def _descend(self, token: Token) -> None:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise InputError(f"the formula is nested more than {MAX_NESTING} deep", token.place)

    def _argument(self, command: Token) -> tuple[Atom, ...]:
        if not self.pending or self._next_is("}", "&", "\\\\", "^", "_"):
            raise InputError(f"{command.text} lacks an argument", command.place)
        token = self.pending.pop()
        if token.text == "{":
            return self._nested(token)
        self._descend(token)
        atoms = tuple(self._atoms(token))
        self.nesting -= 1
        return atoms

    def _skip_option(self) -> None:
        if self._next_is("*"):
            self.pending.pop()
        if self._next_is("[") and not self.pending[-1].spaced:
            self._nested(self.pending.pop(), "]")

    def _atoms(self, token: Token) -> Iterator[Atom]:
        text = _SAME.get(token.text, token.text)
        atom = Atom(text, token.place, spaced=token.spaced)
        if text == PROBLEM:
            raise InputError(token.note, token.place)
        if text == "}":
            raise InputError("this } closes nothing", token.place)
        if text == "{":
            inside = self._nested(token)
            if letters(inside) == ",":
                yield replace(atom, text="{,}")
            elif self._next_is("^", "_", "'") and not _is_plain(inside):
                yield replace(atom, text=GROUP, args=(inside,))
            else:  # braces print nothing, so they group nothing
                yield from (
                    replace(a, spaced=True) if not i and token.spaced else a
                    for i, a in enumerate(inside)
                )
        elif text in _TRANSPARENT:
            inside = [self._argument(token) for _ in range(_TRANSPARENT[text] + 1)][-1]
            yield from (part for part in inside if part.text != "$")
        elif text in (r"\underbrace", r"\overbrace"):
            yield replace(atom, text=GROUP, args=(self._argument(token),))
            if self._next_is("_" if "under" in text else "^"):
                self._argument(self.pending.pop())
        elif text in _DROPPED or text == r"\hspace":
            self._skip_option()
            self._argument(token)
            yield from [replace(atom, text=WIDE)] * (text == r"\hspace")
        elif text in ("\\\\", r"\displaybreak", r"\MoveEqLeft"):
            self._skip_option()
            yield from [atom] * (text == "\\\\")
        elif layout := _LAYOUTS.fullmatch(text):
            if layout[1] == "begin":
                self._skip_option()
                if layout[2] in ("alignedat", "array"):
                    self._argument(token)
            yield replace(atom, text=f"<{layout[1]} {layout[2]}>")
        elif text in (r"\begin{cases}", r"\begin{dcases}"):
            inside = self._nested(token, text.replace("begin", "end"))
            yield replace(atom, text=r"\cases", args=(inside,))
        elif text == r"\sqrt":
            index = (self._nested(self.pending.pop(), "]"),) if self._next_is("[") else ()
            yield replace(atom, args=(self._argument(token), *index))
        elif text in _COUNTS:
            if text in (r"\operatorname", r"\tag") and self._next_is("*"):
                self.pending.pop()
            ends_spaced = text == r"\text" and self._ends_spaced()
            args = tuple(self._argument(token) for _ in range(_COUNTS[text]))
            if ends_spaced:
                args = ((*args[0], Atom(" ", token.place)),)
            yield from _upright(replace(atom, args=args))
        elif text not in _IGNORED and text not in _THIN:
            yield atom

    def _ends_spaced(self) -> bool:
        """Whether a space ends the short text that follows, as in \\text{for }."""
        closing = (token for token in self.pending[:-30:-1] if token.text == "}")
        return next((token.spaced for token in closing), False)


def _is_plain(atoms: Atoms) -> bool:
    """Whether a script after these braces means the same without them."""
    return len(atoms) == 1 or (len(atoms) == 2 and atoms[1].text == "_")


def _upright(atom: Atom) -> Iterator[Atom]:
    word = letters(atom.args[0]) if atom.text in (r"\mathrm", r"\text", r"\operatorname") else ""
    if word in ("d", "e"):
        yield Atom(UPRIGHT_D if word == "d" else UPRIGHT_E, atom.place, spaced=atom.spaced)
    else:
        yield atom


def _infix(atoms: list[Atom]) -> tuple[Atom, ...]:
    """Plain TeX's `a \\over b`, `n \\choose k` and `\\rm word`, which reach to the group's ends."""
    for index, atom in enumerate(atoms):
        if atom.text in (r"\over", r"\choose"):
            text = r"\frac" if atom.text == r"\over" else r"\binom"
            return (
                replace(atom, text=text, args=(tuple(atoms[:index]), tuple(atoms[index + 1 :]))),
            )
    if atoms and atoms[0].text in (r"\rm", r"\it", r"\cal"):
        font = r"\math" + atoms[0].text[1:]
        return tuple(_upright(replace(atoms[0], text=font, args=(tuple(atoms[1:]),))))
    return tuple(atoms)
