"""Lay out steps in an `align`, with a reason beside each, within a given width."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from gatheory.derive.latex.boxes import Box, broken, row
from gatheory.derive.latex.prose import escape

_SIGN, _TAG, _GAP = 1.5, 3.0, 2.5  # ems for a relation sign, an equation's number, a column gap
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
    for text, form in ((line.warning, r"\textbf{%s}"), (line.reason, "%s")):
        for part in textwrap.wrap(text, int(room / _SMALL_LETTER / 1.25), break_on_hyphens=False):
            # Capitals, and the codes that stand for missing letters, are wider than the average.
            shown = re.sub(r"\\[a-z]+|[{}$]", "", escape(part))
            width = _SMALL_LETTER * (len(shown) + sum(not c.islower() for c in shown) * 0.6)
            rows.append(Box(form % escape(part), width * (1.15 if form != "%s" else 1)))
    if line.regime:
        rows.append(Box(f"as ${line.regime.tex}$", line.regime.width + 1.5))
    if rows and sum(part.width + 0.6 for part in rows) <= room:
        rows = [Box(", ".join(part.tex for part in rows), sum(part.width + 0.6 for part in rows))]
    return [Box(rf"\why{{{part.tex}}}", part.width) for part in rows]


def align(lines: Sequence[Line], width: float, ending: str | None = None) -> str:
    """`ending` labels the last row and has it numbered; with None, no row is numbered."""
    width -= 0.5 if ending is None else _TAG
    # A long left side takes a row of its own, so that it does not push every step to the right.
    widest = max(line.right.width for line in lines) + _SIGN
    limit = max(width * 0.25, width - widest - _GAP - max(_beside(line) for line in lines))
    if len(lines) == 1:
        limit = max(limit, width - widest)
    lefts = [line.left.width for line in lines if line.left and line.left.width <= limit]
    room = width - max(lefts, default=0) - _SIGN
    hanging = [line.left.width - _SIGN for line in lines if line.left and line.left.width > limit]
    free = room - max([widest - _SIGN, *hanging]) - _GAP
    in_column = all(_beside(line) <= free for line in lines)
    rows: list[str] = []
    numbered = 0
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        own, start = [], ""
        if line.left and line.left.width <= limit:
            start = line.left.tex.strip() + " "
        elif line.left:
            own = [f"&{fitted(part, room)}" for part in broken(line.left, room)]
        first, *rest = (fitted(part, room) for part in broken(line.right, room))
        comments = "".join(f"% gatheory: {directive}\n  " for directive in line.directives)
        own += [f"{comments}{start}&{line.sign} {first}", *(f"&{part}" for part in rest)]
        own[-1] += "." if following is None else "," if following.left else ""
        remarks = _remarks(line, 1e9 if in_column else room - 2)
        if in_column and remarks:
            own[-1] += f" && {remarks.pop().tex}"
        numbered = len(rows) + len(own) - 1
        rows += own + [rf"&\qquad {fitted(remark, room - 2)}" for remark in remarks]
    if ending is not None:
        rows = [
            f"{text} {ending if i == numbered else chr(92) + 'notag'}"
            for i, text in enumerate(rows)
        ]
    # After \\, a bracket or a star would be taken for an option.
    body = " \\\\\n  ".join(re.sub(r"(^|\n  )(?=[*[])", r"\1{}", text) for text in rows)
    environment = "align*" if ending is None else "align"
    return f"\\begin{{{environment}}}\n  {body}\n\\end{{{environment}}}"


def _beside(line: Line) -> float:
    return sum(remark.width for remark in _remarks(line, 1e9))
