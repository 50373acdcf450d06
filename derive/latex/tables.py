"""Tables in booktabs: a claim that lists values, and an erratum's numbers."""

from collections.abc import Sequence
from string import ascii_letters

from gatheory.derive.document import Step
from gatheory.derive.latex.alignment import inline
from gatheory.derive.latex.boxes import Box, row
from gatheory.derive.latex.notation import Notation
from gatheory.derive.latex.prose import prose
from gatheory.derive.results import WORST_FIRST, Erratum, StepResult

_PADDING = 1.2  # ems between columns
_ROWS = 20  # to one tabular, which cannot run over a page's end

Cell = Box | str  # mathematics, or plain text


def _width(cell: Cell) -> float:
    return cell.width if isinstance(cell, Box) else 0.6 * len(cell)


def _cell(cell: Cell, room: float) -> str:
    if isinstance(cell, str):
        return prose(cell, ascii_letters)
    is_tall = cell.height > 1 and cell.width <= room
    return inline(row(Box(r"\displaystyle ", 0), cell) if is_tall else cell, room)


def table(heads: Sequence[str], rows: Sequence[Sequence[Cell]], width: float) -> str:
    """Columns that are too wide for the page wrap."""
    natural = [max(map(_width, column)) for column in zip(heads, *rows, strict=True)]
    room, share = max(width - _PADDING * len(heads), len(heads)), max(natural)
    while sum(min(own, share) for own in natural) > room:
        share *= 0.95
    wrapped = rf">{{\raggedright\arraybackslash}}p{{{share:.1f}em}}"
    layout = "".join("l" if own <= share else wrapped for own in natural)
    is_tall = any(isinstance(cell, Box) and cell.height > 1 for cells in rows for cell in cells)
    spacing = " \\addlinespace\n" if is_tall or share < max(natural) else "\n"
    head, *body = (
        "  " + " & ".join(_cell(c, share) for c in cells) + r" \\" for cells in (heads, *rows)
    )
    opening = rf"\begin{{center}}\begin{{tabular}}{{@{{}}{layout}@{{}}}}"
    top, bottom = [opening, r"  \toprule", head, r"  \midrule"], r"\end{tabular}\end{center}"
    return "\n".join(
        "\n".join([*top, spacing.join(body[start : start + _ROWS]), r"  \bottomrule", bottom])
        for start in range(0, len(body), _ROWS)
    )


def values(steps: Sequence[StepResult], notation: Notation, width: float) -> str:
    """One row for each chain: a quantity, the forms that it equals, and the verdict."""
    chains: list[list[Cell]] = []
    verdicts: list[str] = []
    for checked in steps:
        if isinstance(step := checked.step, Step):
            if not (step.continues and chains):
                chains.append([notation.box(step.left)])
                verdicts.append(checked.verdict)
            chains[-1].append(row(f"{{}}{notation.relation(step)} ", notation.box(step.right)))
            verdicts[-1] = min(verdicts[-1], checked.verdict, key=WORST_FIRST.index)
    length = max(map(len, chains))
    rows = [
        [chain[0], *[""] * (length - len(chain)), *chain[1:], verdict]
        for chain, verdict in zip(chains, verdicts, strict=True)
    ]
    return table(["Quantity", *["Form"] * (length - 2), "Value", "Verdict"], rows, width)


def numbers(erratum: Erratum, notation: Notation, width: float) -> str:
    """Notes such as "equation 8, σ² = 25" name each number's column and row."""
    steps = [step for step in erratum.claim.steps if isinstance(step, Step)]
    pairs = list(
        zip(map(notation.box, erratum.printed), map(notation.box, erratum.correct), strict=True)
    )
    grid = {tuple(step.note.split(", ")): pair for step, pair in zip(steps, pairs, strict=True)}
    columns = list(dict.fromkeys(key[0] for key in grid))
    if len(grid) < len(steps) or any(len(key) != 2 for key in grid) or len(columns) > 5:
        rows = [
            [s.note or notation.box(s.left), *pair] for s, pair in zip(steps, pairs, strict=True)
        ]
        return table(["Quantity", "Printed", "Correct"], rows, width)
    cells = {key: row(printed, r" \to ", correct) for key, (printed, correct) in grid.items()}
    lines = sorted(dict.fromkeys(key[1] for key in grid), key=_amount)
    rows = [[line, *(cells.get((column, line), "") for column in columns)] for line in lines]
    return table(["Printed → correct", *columns], rows, width)


def _amount(label: str) -> float:
    try:
        return float(label.rpartition("=")[2])
    except ValueError:
        return 0.0
