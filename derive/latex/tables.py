"""Tables in booktabs: a claim that lists values, and the errata."""

from collections.abc import Sequence

from gatheory.derive.document import Step
from gatheory.derive.latex.alignment import inline
from gatheory.derive.latex.boxes import Box, row
from gatheory.derive.latex.notation import Notation
from gatheory.derive.results import WORST_FIRST, Erratum, Result, Verdict

_PADDING = 1.2  # ems between columns


def table(heads: Sequence[str], rows: Sequence[Sequence[Box | str]], width: float) -> str:
    """Boxes are mathematics and strings are LaTeX text. Columns too wide for the page wrap."""
    columns = [[head, *cells] for head, cells in zip(heads, zip(*rows, strict=True), strict=True)]
    natural = [
        max(c.width if isinstance(c, Box) else 0.55 * len(c) for c in col) for col in columns
    ]
    room, share = width - _PADDING * len(heads), max(natural)
    while sum(min(own, share) for own in natural) > room:
        share *= 0.95
    wrapped = rf">{{\raggedright\arraybackslash}}p{{{share:.1f}em}}"
    layout = "".join("l" if own <= share else wrapped for own in natural)

    def cell(content: Box | str) -> str:
        if isinstance(content, str):
            return content
        if content.width > share:
            return inline(content, share)
        return inline(
            row(Box(r"\displaystyle ", 0), content) if content.height > 1 else content, share
        )

    is_tall = any(isinstance(c, Box) and c.height > 1 for cells in rows for c in cells)
    spacing = " \\addlinespace\n" if is_tall or share < max(natural) else "\n"
    body = spacing.join("  " + " & ".join(map(cell, cells)) + r" \\" for cells in rows)
    head = "  " + " & ".join(heads) + r" \\"
    return "\n".join([
        rf"\begin{{longtable}}{{@{{}}{layout}@{{}}}}", r"  \toprule", head, r"  \midrule \endhead",
        body, r"  \bottomrule", r"\end{longtable}",
    ])  # fmt: skip


def _verdict(verdicts: Sequence[Verdict]) -> str:
    worst = min(verdicts, key=WORST_FIRST.index)
    return worst if worst == "proved" else rf"\textbf{{{worst}}}"


def values(result: Result, notation: Notation, width: float) -> str:
    """One row for each chain: a quantity, the forms that it equals, and the verdict."""
    chains: list[list[Step]] = []
    verdicts: list[list[Verdict]] = []
    for checked in result.steps:
        if isinstance(checked.step, Step):
            if not (checked.step.continues and chains):
                chains.append([])
                verdicts.append([])
            chains[-1].append(checked.step)
            verdicts[-1].append(checked.verdict)
    length = max(map(len, chains))
    rows: list[list[Box | str]] = []
    for chain, found in zip(chains, verdicts, strict=True):
        cells = [row(f"{{}}{notation.relation(step)} ", notation.box(step.right)) for step in chain]
        rows.append(
            [notation.box(chain[0].left), *[""] * (length - len(chain)), *cells, _verdict(found)]
        )
    return table(["Quantity", *[""] * (length - 1), "Value", "Verdict"], rows, width)


def erratum(found: Erratum, notation: Notation, width: float) -> str:
    quantities = [step.left for step in found.claim.steps if isinstance(step, Step)]
    columns = {"Quantity": quantities, "Printed": found.printed, "Correct": found.correct}
    if (
        any(node.op not in ("name", "call") for node in quantities)
        and tuple(quantities) == found.correct
    ):
        del columns["Quantity"]
    rows = [list(map(notation.box, cells)) for cells in zip(*columns.values(), strict=True)]
    return table(list(columns), rows, width)
