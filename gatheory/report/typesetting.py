"""A document's mathematics as MathML, which browsers typeset with no script."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup
from math_core import LatexToMathML

from gatheory.derive.document import Document, Given
from gatheory.derive.latex import Notation
from gatheory.derive.latex.alignment import Line
from gatheory.derive.latex.boxes import Box, broken, row
from gatheory.derive.latex.derivation import definition_lines, step_lines
from gatheory.derive.results import Result
from gatheory.derive.syntax import Node

ROOM = 42  # ems: the width of the mathematics, beside the reasons
LEFT_ROOM = 14  # a longer left side takes a row of its own
_CONVERTER = LatexToMathML(fancy_error=False)


def mathml(tex: str) -> Markup:
    """The converter escapes text, and raises on anything that it does not know."""
    tex = re.sub(r"\\big[lr](?![a-z])", "", tex)  # Chromium drops such a bracket under an exponent
    return Markup(_CONVERTER.convert_with_local_state(tex, displaystyle=False))


def _displayed(box: Box, room: float = ROOM) -> list[Markup]:
    return [mathml(rf"\displaystyle {line.tex}") for line in broken(box, room)]


@dataclass(frozen=True)
class Row:
    """A line of a derivation, in two aligned columns."""

    above: list[Markup]  # a left side too long for its column
    left: list[Markup]
    right: list[Markup]
    regime: Markup
    line: Line


def _rows(lines: list[Line]) -> list[Row]:
    lefts = [line.left.width for line in lines if line.left and line.left.width <= LEFT_ROOM]
    room = ROOM - max(lefts, default=0)
    rows = []
    for line in lines:
        left = _displayed(line.left) if line.left else []
        above, left = (left, []) if line.left and line.left.width > LEFT_ROOM else ([], left)
        right = _displayed(row(f"{{}}{line.sign} ", line.right), room)
        rows.append(
            Row(above, left, right, mathml(line.regime.tex) if line.regime else Markup(), line)
        )
    return rows


class Typesetter:
    """Lays out the same lines as the LaTeX export does."""

    def __init__(self, document: Document) -> None:
        self.document, self.notation = document, Notation.of(document)

    def expression(self, node: Node) -> list[Markup]:
        return _displayed(self.notation.box(node))

    def conditions(self, givens: Iterable[Given]) -> list[Markup]:
        return list(map(mathml, self.notation.conditions(given.condition for given in givens)))

    def result(self, result: Result) -> list[Row]:
        """The defs that stand just above it or that it assumes, and then its steps."""
        claim, definitions = result.claim, self.document.definitions.values()
        starts = (other.place.line for other in self.document.claims)
        previous = max((line for line in starts if line < claim.place.line), default=0)
        above = range(previous, claim.place.line)
        stated = [each for each in definitions if not each.origin and each.place.line in above]
        derived = [each for each in definitions if each.origin == claim.label]
        if claim.kind == "assume":
            stated, derived = stated + derived, []
        lines = definition_lines(stated, self.notation)
        return _rows(lines + step_lines(result, derived, self.notation))
