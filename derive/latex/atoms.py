"""Atoms, the commands of a formula with their arguments, and the brackets among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gatheory.derive.document import Place
from gatheory.derive.latex.vocabulary import (
    WORD_FONTS,
)

MAX_NESTING = 40
TOO_DEEP = f"the formula is nested more than {MAX_NESTING} deep"

UPRIGHT_D, UPRIGHT_E, GROUP, WIDE = r"\dd", r"\mathrm{e}", "{}", r"\quad"
OPENING = {"(": ")", "[": "]", r"\{": r"\}", r"\lvert": r"\rvert", r"\left.": r"\right|",
           r"\lfloor": r"\rfloor", r"\lceil": r"\rceil", r"\langle": r"\rangle"}  # fmt: skip
CLOSING = frozenset(OPENING.values())


@dataclass(frozen=True)
class Atom:
    text: str
    place: Place
    args: tuple[tuple["Atom", ...], ...] = ()
    spaced: bool = False  # white space stands before it in the source
    gap: int = 0  # the width of a printed space before it, such as \,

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


def outside(atoms: Atoms, *texts: str) -> list[int]:
    """Where these stand outside all brackets."""
    return [i for i, depth in enumerate(depths(atoms)) if not depth and atoms[i].text in texts]


def is_bracketed(atoms: Atoms) -> bool:
    """Whether one pair of brackets encloses all the rest."""
    return len(atoms) > 2 and atoms[0].text in OPENING and depths(atoms).count(0) == 2


def split(atoms: Atoms, *separators: str) -> list[list[Atom]]:
    cuts = [-1, *outside(atoms, *separators), len(atoms)]
    return [list(atoms[start + 1 : end]) for start, end in pairwise(cuts)]
