"""Lay out steps in an `align`, with a reason beside each, within a given width."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from gatheory.derive.latex.boxes import Box, broken, row
from gatheory.derive.latex.prose import escape

_SIGN, _NUMBER, _GAP = 1.5, 3.0, 2.0  # ems for a relation sign, an equation's number and \qquad
_SMALL_LETTER = 0.48  # ems, on average, for a letter of a reason


@dataclass(frozen=True)
class Line:
    """One step. `left` is None if it goes on from the step before."""

    left: Box | None
    sign: str
    right: Box
    reason: str = ""  # plain text
    warning: str = ""  # plain text, in bold before the reason
    regime: Box | None = None
    directives: Sequence[str] = ()  # for reading it back


def fitted(box: Box, room: float) -> str:
    """What cannot be broken, such as a huge exponent, is scaled down."""
    if box.width <= room:
        return box.tex.strip()
    return rf"\resizebox{{{room:.1f}em}}{{!}}{{$\displaystyle {box.tex.strip()}$}}"


def inline(box: Box, room: float) -> str:
    lines = (line.parts[1:] if index else (line,) for index, line in enumerate(broken(box, room)))
    return " ".join(f"${fitted(row(*parts), room)}$" for parts in lines)


def _remarks(line: Line, room: float) -> list[Box]:
    """The reason, in as many rows as it needs."""
    rows = []
    for text, form, scale in ((line.warning, r"\textbf{%s}", 1.15), (line.reason, "%s", 1.0)):
        for part in textwrap.wrap(text, int(room / _SMALL_LETTER / 1.25), break_on_hyphens=False):
            # Capitals, and the codes that stand for missing letters, are wider than the average.
            shown = re.sub(r"\\[a-z]+|[{}$]", "", escape(part))
            count = len(shown) + 0.6 * sum(not c.islower() and c != " " for c in shown)
            rows.append(Box(form % escape(part), scale * _SMALL_LETTER * count))
    if line.regime:
        rows.append(Box(f"as ${line.regime.tex}$", line.regime.width + 1.5))
    if rows and (width := sum(part.width + 0.6 for part in rows)) <= room:
        rows = [Box(", ".join(part.tex for part in rows), width)]
    return [Box(rf"\why{{{part.tex}}}", part.width) for part in rows]


def align(lines: Sequence[Line], width: float, ending: str = "", numbered: int = -1) -> str:
    """`ending` is the label of the line that is `numbered`. With none, no line has a number."""
    width -= _NUMBER if ending else 0.5
    # A long left side takes a row of its own, so that it does not push every step to the right.
    widest = max(line.right.width for line in lines) + _SIGN
    limit = min(max(width * 0.25, width - widest), width * (0.7 if len(lines) == 1 else 0.5))
    lefts = [line.left.width for line in lines if line.left and line.left.width <= limit]
    room = width - max(lefts, default=0) - _SIGN
    rows: list[str] = []
    for index, (line, following) in enumerate(zip(lines, [*lines[1:], None], strict=True)):
        own, start = [], ""
        if line.left and line.left.width <= limit:
            start = line.left.tex.strip() + " "
        elif line.left:
            own = [f"&{fitted(part, room)}" for part in broken(line.left, room)]
        parts = broken(line.right, room)
        comments = "".join(f"% gatheory: {directive}\n  " for directive in line.directives)
        own.append(f"{comments}{start}&{line.sign} {fitted(parts[0], room)}")
        own += [f"&{fitted(part, room)}" for part in parts[1:]]
        own[-1] += "." if following is None else "," if following.left else ""
        remarks, marks = _remarks(line, room - _GAP), [r" \notag" * bool(ending)] * len(own)
        is_short = len(remarks) == 1 and remarks[0].width <= room - _GAP
        if ending and index == numbered % len(lines):
            fits = is_short and parts[-1].width + _GAP + remarks[0].width <= room
            marks[-1] = (rf" \qquad {remarks.pop().tex} " if fits else " ") + ending
        elif is_short:  # amsmath lowers a tag that has no room beside its row
            marks[-1] = rf" \tag*{{{remarks.pop().tex}}}"
        rows += [text + mark for text, mark in zip(own, marks, strict=True)]
        rows += [rf"&\qquad {fitted(r, room - _GAP)}" + r" \notag" * bool(ending) for r in remarks]
    # After \\, a bracket or a star would be taken for an option.
    body = " \\\\\n  ".join(re.sub(r"(^|\n  )(?=[*[])", r"\1{}", text) for text in rows)
    body = body.replace("\\\\\n  &\\qquad \\why", "\\\\*\n  &\\qquad \\why")  # on the same page
    environment = "align" if ending else "align*"
    return f"\\begin{{{environment}}}\n  {body}\n\\end{{{environment}}}"
