"""LaTeX in both directions: read an author's draft, and write a checked derivation."""

from gatheory.derive.latex.notation import Notation
from gatheory.derive.latex.prose import escape

__all__ = ["Notation", "escape"]
