"""Gather a formula's tokens into atoms: commands with their arguments, less all mere styling."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gatheory.derive.document import InputError
from gatheory.derive.latex.atoms import (
    CLOSING,
    GROUP,
    MAX_NESTING,
    OPENING,
    TOO_DEEP,
    UPRIGHT_D,
    UPRIGHT_E,
    WIDE,
    Atom,
    Atoms,
    depths,
    is_bracketed,
    letters,
)
from gatheory.derive.latex.lexer import PROBLEM, Token
from gatheory.derive.latex.vocabulary import (
    ACCENTS,
    FUNCTION_HEADS,
    LETTER_FONTS,
    WORD_FONTS,
    commands,
)

MAX_TOKENS = 100_000

_DELIMITERS = {*OPENING, *CLOSING, *".|<>/"} | commands("| lVert rVert Vert mid backslash")

_SAME = {
    **dict.fromkeys(commands("dfrac tfrac cfrac nicefrac sfrac"), r"\frac"),
    **dict.fromkeys(commands("dbinom tbinom"), r"\binom"),
    **dict.fromkeys(commands("leq leqslant leqq"), r"\le"),
    **dict.fromkeys(commands("geq geqslant geqq"), r"\ge"),
    **dict.fromkeys(commands("ldots cdots dotsc dotsb dotsm"), r"\dots"),
    **dict.fromkeys(commands("rightarrow longrightarrow"), r"\to"),
    **dict.fromkeys(commands("coloneqq coloneq triangleq defeq"), ":="),
    **dict.fromkeys(commands("mbox hbox textrm textnormal textup textit emph textbf"), r"\text"),
    **dict.fromkeys(commands("qquad hfill eqno leqno"), WIDE),
    **dict.fromkeys(commands("Rightarrow Longrightarrow therefore"), r"\implies"),
    **dict.fromkeys(commands("Leftrightarrow Longleftrightarrow iff"), r"\implies"),
    r"\begin{dcases}": r"\begin{cases}", r"\shortintertext": r"\intertext",
    r"\neq": r"\ne", r"\lt": "<", r"\gt": ">", r"\eqqcolon": "=:",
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
    "bfseries itshape / middle IEEEnonumber IEEEyesnumber negthinspace negmedspace "
    "checkmark square blacksquare Box qed"
)
# Printed spaces, in eighteenths of an em.
_GAPS = {
    **dict.fromkeys(commands(", thinspace"), 3), **dict.fromkeys(commands(": > medspace"), 4),
    **dict.fromkeys(commands("; thickspace"), 5), **dict.fromkeys(("\\ ", "~", "\\", "\\\t"), 6),
    r"\enspace": 9,
}  # fmt: skip
_DROPPED = commands("phantom hphantom vphantom color vspace noalign footnote")
# Command -> how many arguments come before the one that is printed as it stands.
_TRANSPARENT = {
    **dict.fromkeys(commands("boxed ensuremath lefteqn smash mathop mathrel mathbin mathord"), 0),
    **dict.fromkeys(commands("shoveleft shoveright mathclap mathllap mathrlap"), 0),
    **dict.fromkeys(commands("cancel bcancel xcancel"), 0),
    r"\textcolor": 1, r"\resizebox": 2,
}  # fmt: skip
_COUNTS = {
    **dict.fromkeys(("^", "_", *ACCENTS, *WORD_FONTS, *LETTER_FONTS, *commands("label tag")), 1),
    r"\intertext": 1,
    **dict.fromkeys(commands("mathbf boldsymbol bm vec eqref ref cref cite abs"), 1),
    **dict.fromkeys(commands("frac binom overset"), 2),
}
_LAYOUTS = re.compile(r"\\(begin|end)\{(aligned|alignedat|split|gathered|multlined|array)\}")
_FUNCTIONS = {*FUNCTION_HEADS.values(), r"\log", r"\operatorname"} - commands("Phi phi Gamma zeta")
_SIZE = re.compile(r"\\(left|right|mleft|mright|[Bb]igg?[lrm]?)")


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
        gap = 0
        while not (opening and self._next_is(closing)):
            if not self.pending:
                if opening:
                    raise InputError(f"this {opening.text} is never closed", opening.place)
                break
            token = self.pending.pop()
            gap += _GAPS.get(token.text, 0)
            if _SIZE.fullmatch(token.text):
                found = self._sized(token, atoms, sized)
            else:
                found = self._braces(token, atoms) if token.text == "{" else self._atoms(token)
            for atom in found:
                if atoms and (joined := _JOINED.get((atoms[-1].text, atom.text))):
                    atoms[-1] = replace(atoms[-1], text=joined)
                else:
                    atoms.append(replace(atom, gap=gap) if gap else atom)
                gap = 0
        if opening:
            self.pending.pop()
        levels = depths(atoms) if len(atoms) > MAX_NESTING else []
        if MAX_NESTING in levels:
            raise InputError(TOO_DEEP, atoms[levels.index(MAX_NESTING)].place)
        return _infix(_with_cases([atom for atom in atoms if atom.text]))

    def _sized(self, token: Token, atoms: list[Atom], sized: list[int]) -> Iterator[Atom]:
        """A delimiter after \\left or \\bigl. The size says which way a bar faces."""
        bracket = self.pending.pop() if self.pending else token
        text = _SAME.get(bracket.text, bracket.text)
        if text not in _DELIMITERS:
            raise InputError(f"{token.text} lacks its bracket", token.place)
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
            raise InputError(TOO_DEEP, token.place)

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

    def _braces(self, token: Token, before: Atoms) -> Iterator[Atom]:
        """Braces print nothing, so they group nothing, unless the author clearly meant them to."""
        inside, atom = self._nested(token), Atom(GROUP, token.place, spaced=token.spaced)
        heads = [other.text for other in before[-3:] if other.text not in ("^", "_")]
        is_argument = bool(heads) and heads[-1] in _FUNCTIONS and not is_bracketed(inside)
        if letters(inside) == ",":
            yield replace(atom, text="{,}")
        elif (inside and is_argument) or (self._next_is("^", "_", "'") and not _is_plain(inside)):
            yield replace(atom, args=(inside,))
        elif inside:
            yield from (replace(inside[0], spaced=inside[0].spaced or token.spaced), *inside[1:])

    def _derivative(self, atom: Atom, token: Token) -> Atom:
        """The physics package's \\dv[n]{f}{x} and \\dv{x}, as the fraction that it prints."""
        order = self._nested(self.pending.pop(), "]") if self._next_is("[") else ()
        raised = [replace(atom, text="^", args=(order,))] * bool(order)
        function: Atoms = ()
        variable = self._argument(token)
        if self._next_is("{"):
            function, variable = variable, self._argument(token)
        if self._next_is("{"):
            raise InputError(f"{token.text} is read with one variable only", token.place)
        d = replace(atom, text=r"\partial" if atom.text == r"\pdv" else UPRIGHT_D)
        return replace(atom, text=r"\frac", args=((d, *raised, *function), (d, *variable, *raised)))

    def _atoms(self, token: Token) -> Iterator[Atom]:
        text = _SAME.get(token.text, token.text)
        atom = Atom(text, token.place, spaced=token.spaced)
        if text == PROBLEM:
            raise InputError(token.note, token.place)
        if text == "}":
            raise InputError("this } closes nothing", token.place)
        if text in _TRANSPARENT:
            self._skip_option()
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
        elif text.startswith(r"\begin{"):  # such as a matrix, whose rows are no steps
            inside = self._nested(token, token.text.replace("begin", "end", 1))
            yield replace(atom, text=r"\cases", args=(inside,)) if "{cases}" in text else atom
        elif text in (r"\dv", r"\pdv"):
            yield self._derivative(atom, token)
        elif text == r"\underset":
            below, base = self._argument(token), self._argument(token)
            if letters(base) == r"\lim":
                yield from (*base, replace(atom, text="_", args=(below,)))
            else:
                yield replace(atom, text=r"\overset", args=(below, base))
        elif text == r"\xrightarrow":
            arrow = (replace(atom, text=r"\to"),)
            yield replace(atom, text=r"\overset", args=(self._argument(token), arrow))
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
        elif not (text in _IGNORED or text in _GAPS or (text == r"\qty" and self._next_is(*"(["))):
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


def _with_cases(atoms: list[Atom]) -> list[Atom]:
    """An array with a brace on its left alone is what `cases` prints."""
    result: list[Atom] = []
    opened: list[int] = []
    for atom, after in pairwise([*atoms, None]):
        assert atom
        if atom.text.startswith("<begin"):
            opened.append(len(result))
        elif atom.text.startswith("<end") and opened:
            brace = opened.pop() - 1
            if brace >= 0 and result[brace].text == r"\{" and not (after and after.text == r"\}"):
                inside = tuple(result[brace + 2 :])
                result[brace:] = [replace(result[brace], text=r"\cases", args=(inside,))]
                continue
        result.append(atom)
    return result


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
