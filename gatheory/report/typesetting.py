"""A document's mathematics as MathML, which browsers typeset with no script."""

from collections.abc import Iterable

from markupsafe import Markup
from math_core import LatexToMathML

from gatheory.derive.document import Definition, Document, Given, Step
from gatheory.derive.latex import Notation
from gatheory.derive.latex.boxes import Box, broken, gap, row
from gatheory.derive.syntax import Node

ROOM = 40  # ems: the width of the column of mathematics
_CONVERTER = LatexToMathML(fancy_error=False)


def mathml(tex: str) -> Markup:
    """The converter escapes text, and raises on anything that it does not know."""
    return Markup(_CONVERTER.convert_with_local_state(tex, displaystyle=False))


def _lines(box: Box) -> list[Markup]:
    return [mathml(rf"\displaystyle {line.tex}") for line in broken(box, ROOM)]


class Typesetter:
    def __init__(self, document: Document) -> None:
        self.notation = Notation.of(document)

    def expression(self, node: Node) -> list[Markup]:
        return _lines(self.notation.box(node))

    def step(self, step: Step) -> list[Markup]:
        notation = self.notation
        sign, right = f" {notation.relation(step)} ", notation.box(step.right)
        if step.continues:
            return _lines(row(rf"\qquad {sign}", right))
        return self._equation(notation.box(step.left), sign, right)

    def definition(self, definition: Definition) -> list[Markup]:
        box = self.notation.box
        pairs = self.notation.equations(definition)
        return [line for a, b in pairs for line in self._equation(box(a), " = ", box(b))]

    def regime(self, step: Step) -> Markup:
        return mathml(self.notation.regime(step.regime)) if step.regime else Markup()

    def conditions(self, givens: Iterable[Given]) -> list[Markup]:
        return list(map(mathml, self.notation.conditions(given.condition for given in givens)))

    @staticmethod
    def _equation(left: Box, sign: str, right: Box) -> list[Markup]:
        """One line if it fits, and otherwise a break at the sign before any other."""
        whole = row(left, gap(sign), right)
        if whole.width <= ROOM:
            return _lines(whole)
        return _lines(left) + _lines(row(rf"\qquad {sign}", right))
