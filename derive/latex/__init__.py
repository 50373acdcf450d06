"""LaTeX in both directions: read an author's draft, and write a checked derivation."""

from gatheory.derive.latex.export import to_latex
from gatheory.derive.latex.notation import Notation
from gatheory.derive.latex.notebook import notebook_latex
from gatheory.derive.latex.prose import escape
from gatheory.derive.latex.reader import read_tex

__all__ = ["Notation", "escape", "notebook_latex", "read_tex", "to_latex"]
