"""Pieces of mathematics with their estimated size, and the breaking of long ones into lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from gatheory.derive.latex.vocabulary import ACCENTS, LETTER_FONTS, LETTERS, WORD_FONTS, commands

SCRIPT = 0.8  # Computer Modern's script letters are this wide, or a little less
INDENT = 2.0  # of a continued line

# Widths in ems, with the space around operators, rounded up.
_WIDTHS = {
    **dict.fromkeys(("+", "-", r"\times"), 1.23), **dict.fromkeys("()[]|!.'ijlt", 0.4),
    **dict.fromkeys(("=", "<", ">", *commands("le ge ne approx sim in to")), 1.4),
    **dict.fromkeys("ABCDEFGHKLNOPQRTUVXYZmw", 0.9), **dict.fromkeys("MW", 1.1),
    **dict.fromkeys((*WORD_FONTS, *LETTER_FONTS, *ACCENTS, "{", "}", "^", "_"), 0.0),
    **dict.fromkeys(commands("lvert rvert lfloor rfloor lceil rceil"), 0.45),
    **{letter: 0.8 if letter[1].isupper() else 0.63 for letter in LETTERS},
    **dict.fromkeys("0123456789,/", 0.5), ":": 0.85, r"\cdot": 0.73, r"\,": 0.17, r"\infty": 1.0,
    r"\int": 1.2, r"\sum": 1.65, r"\prod": 1.5, r"\partial": 0.6, r"\quad": 1.0,
}  # fmt: skip
_SIZES = ("", r"\big", r"\bigg", r"\Bigg")


@dataclass(frozen=True)
class Box:
    tex: str
    width: float
    height: int = 0  # 0: a line of text; 1: has brackets; 2: has a fraction; 3: taller
    parts: tuple["Box", ...] = ()  # the same mathematics, in a form that can be broken
    restart: str | None = None  # marks a place to break, and is what the next line starts with


@lru_cache(maxsize=4096)
def glyphs(tex: str) -> Box:
    """A box for symbols that stand side by side."""
    width, scales, script = 0.0, [1.0], False
    for token in re.findall(r"\\[A-Za-z]+|\\.|\S", tex):
        scale = SCRIPT if script else scales[-1]
        script = token in ("^", "_")
        if token == "{":
            scales.append(scale)
        elif token == "}":
            scales = scales[:-1] or scales
        width += scale * _WIDTHS.get(token, max(0.58, 0.5 * len(token) - 0.3))
    return Box(tex, width)


def look(box: Box) -> str:
    """The same for two boxes that print alike."""
    return re.sub("[{} ]", "", box.tex)


def gap(sign: str, restart: str | None = None) -> Box:
    """An operator before which a line may be broken."""
    return replace(glyphs(sign), restart=sign.lstrip() if restart is None else restart)


def row(*items: Box | str) -> Box:
    parts = tuple(glyphs(item) if isinstance(item, str) else item for item in items)
    tex, width = "".join(part.tex for part in parts), sum(part.width for part in parts)
    return Box(tex, width, max(part.height for part in parts), parts)


def scripts(below: Box | None, above: Box | None) -> Box:
    present = [(mark, box) for mark, box in (("_", below), ("^", above)) if box]
    tex = "".join(f"{mark}{{{box.tex}}}" for mark, box in present)
    return Box(tex, SCRIPT * max(box.width for _, box in present) + 0.05)


def fenced(inside: Box, opening: str = "(", closing: str = ")") -> Box:
    """Brackets of the right size. \\left and \\right cannot span lines, so the parts have none."""
    size, extra = _SIZES[inside.height], 0.17 * inside.height
    left = Box((size and size + "l") + opening, 0.42 + extra)
    right = Box((size and size + "r") + closing, 0.42 + extra)
    box = replace(row(left, inside, right), height=max(inside.height, 1))
    if inside.height < 2:
        return box
    return replace(box, tex=rf"\left{opening}{inside.tex}\right{closing}", width=box.width + 0.3)


def _pieces(box: Box, room: float) -> Iterator[Box]:
    if box.width <= room or not box.parts:
        yield box
        return
    # Short neighbours, such as brackets and a function's name, stay on the line of what they touch.
    for index, part in enumerate(box.parts):
        beside = box.parts[max(index - 1, 0) : index] + box.parts[index + 1 : index + 2]
        glued = sum(other.width for other in beside if other.restart is None and other.width < 6)
        yield from _pieces(part, max(room - glued, room * 0.8, 6))


def broken(box: Box, room: float) -> list[Box]:
    """Lines of at most `room` ems, where that can be done. All but the first are indented."""
    if box.width <= room:
        return [box]
    words: list[list[Box]] = [[]]
    for piece in _pieces(box, room - INDENT - 1.5):
        if piece.restart is not None:
            words.append([])
        words[-1].append(piece)
    lines: list[list[Box]] = [words[0]]
    used = sum(piece.width for piece in words[0])
    for word in words[1:]:
        width = sum(piece.width for piece in word)
        if used + width > room and used > INDENT:
            lines.append([Box(r"\qquad ", INDENT), glyphs(word[0].restart or ""), *word[1:]])
            used = sum(piece.width for piece in lines[-1])
        else:
            lines[-1] += word
            used += width
    return [row(*line) for line in lines]
