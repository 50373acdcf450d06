"""Turn a relation sign and its sides into one of the relations that the kernel checks."""

import re
from dataclasses import dataclass, replace

from gatheory.derive.document import InputError, Regime, Step
from gatheory.derive.latex.atoms import Atom, Atoms, letters, outside
from gatheory.derive.latex.calculus import ANTIDERIVATIVE, ARROWS
from gatheory.derive.latex.conditions import COMPARISONS
from gatheory.derive.latex.formula import joined
from gatheory.derive.latex.rows import SIGNS
from gatheory.derive.syntax import Node, apply, name

_RELATIONS = {
    **COMPARISONS, ":=": ":=", "=:": "=:", r"\equiv": "=", r"\approx": "~", r"\sim": "~",
    r"\to": "->",
}  # fmt: skip
NO_REGIME = r"needs its regime: add \text{as } x \to 0, or `% gatheory: as x -> 0`"


@dataclass(frozen=True)
class Sign:
    """A relation sign, with what is written over it."""

    text: str
    regime: Atoms = ()
    reason: Atoms = ()  # a relation that is cited
    doubt: str = ""

    @property
    def is_asymptotic(self) -> bool:
        return _RELATIONS.get(self.text) in ("~", "->")


def read_sign(atom: Atom) -> Sign:
    if atom.text != r"\overset":
        return Sign(atom.text)
    above, text = atom.args[0], letters(atom.args[1])
    words = letters(above)
    if text == "=" and re.fullmatch(r"def\.?|\\Delta|\\triangle", words):
        return Sign(":=")
    if re.fullmatch(r"[dpP]|a\.s\.|iid|\\dd|\\mathcal.*", words):  # about random variables
        return Sign(str(atom))
    if outside(above, *ARROWS):
        return Sign(text, regime=above)
    doubt = "it is marked as required" * (words in ("!", "set"))
    return Sign(text, reason=above if outside(above, *SIGNS) else (), doubt=doubt)


def restated(left: Node, sign: Sign, right: Node, regime: Regime | None) -> tuple[Node, str, Node]:
    """`f → L` is a limit, and `∫ f dx = F` says that F' = f."""
    if sign.text not in _RELATIONS:
        raise InputError(f"the relation {sign.text} is not supported")
    relation = _RELATIONS[sign.text]
    is_law = sign.text == r"\sim" and left.op == "name" and right.op == "call"  # X ~ N(0, 1)
    if sign.text in (r"\to", r"\sim") and not (regime or is_law):
        raise InputError(f"{sign.text} {NO_REGIME}")
    if regime and relation == "->":
        left, relation = Node("Limit", (left, name(regime.name), regime.point), regime.side), "="
    integrals = [n for side in (left, right) for n in side.walk() if n.op == ANTIDERIVATIVE]
    if not integrals:
        return left, relation, right
    if integrals in ([left], [right]) and relation == "=":
        (body, variable), other = integrals[0].args, right if integrals == [left] else left
        if variable.text in other.free:
            return Node("Derivative", (other, variable, variable), "1"), "=", body
    raise InputError("an integral with no limits is read only as one whole side, facing its value")


def to_last_term(step: Step) -> Step:
    """`f ≈ a + b` says that f - a behaves as b. By ratio alone, any small b would pass."""
    *leading, last = step.right.args
    return replace(
        step, left=apply("add", step.left, apply("neg", joined("add", leading))), right=last
    )
