"""A function to generate: what was asked for, how it is computed, and how accurate that is."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from gatheory.derive.codegen import proof
from gatheory.derive.codegen.domain import Domain
from gatheory.derive.codegen.floating import Floats
from gatheory.derive.codegen.search import LARGE, Accuracy, Search
from gatheory.derive.codegen.terms import Term, choose, from_node
from gatheory.derive.document import Claim, Document, Given, Place, Step
from gatheory.derive.syntax import BINDERS, Node
from gatheory.derive.verify import verify

MAX_PARAMETERS = 30
MAX_SIZE = 5000
_AUTHOR_SECONDS = 20.0


class Chain(NamedTuple):
    """An author's forms of a formula, each claimed to equal the one before under the conditions."""

    forms: tuple[Node, ...]
    conditions: tuple[Node, ...]


@dataclass(frozen=True)
class Formula:
    name: str
    parameters: tuple[str, ...]
    body: Node  # with its defs written out, as in the givens and the forms
    givens: tuple[Node, ...] = ()
    chains: tuple[Chain, ...] = ()
    note: str = ""
    place: str = ""


@dataclass(frozen=True)
class Function:
    formula: Formula
    domain: Domain
    term: Term
    accuracy: Accuracy
    ordinary: Floats  # points of moderate size, which show the branches that are rare
    method: str = ""  # how it is computed, unless as written
    unproved: tuple[Node, ...] = ()  # the author's forms that the kernel could not prove

    @property
    def shortfall(self) -> str:
        """How large the error is and where, if it is large."""
        found = self.accuracy
        if found.error <= LARGE:
            return ""
        size = f"{found.error:.0e}" if found.error < 1 else "100% or more"
        where = ", ".join(f"{name} = {value!r}" for name, value in found.where.items())
        return (
            f"the relative error is above {LARGE:.0e} at {found.poor_points:,} of {found.points:,} "
            f"points tried, and reaches {size}" + (f" at {where}" if where else "")
        )

    def description(self) -> list[str]:
        """Lines for a docstring or a comment."""
        formula, found = self.formula, self.accuracy
        head = f"{formula.name}({', '.join(formula.parameters)})"
        error = f"at most {found.error:.1e} (relative) at {found.points:,} points"
        paragraphs = [
            *([formula.note, ""] if formula.note else []),
            f"{head} = {formula.body}",
            *([f"Domain: {self.domain}"] if formula.parameters else []),
            *([f"Computed as: {self.method}"] if self.method else []),
            f"Warning: {self.shortfall}" if self.shortfall else f"Measured error: {error}",
        ]
        if not formula.parameters:
            paragraphs.pop()
        plain = ("".join(c if c.isprintable() else " " for c in text) for text in paragraphs)
        return [
            line
            for text in plain
            for line in textwrap.wrap(text, 92, subsequent_indent="    ", break_on_hyphens=False)
            or [""]
        ]


def build(formula: Formula) -> Function:
    """Search for the best way to compute the formula."""
    if len(formula.parameters) > MAX_PARAMETERS or formula.body.size > MAX_SIZE:
        raise ValueError(f"the limits are {MAX_PARAMETERS} arguments and {MAX_SIZE:,} parts")
    if missing := sorted(formula.body.free - set(formula.parameters)):
        raise ValueError(f"the formula uses {', '.join(missing)}, which is not among its arguments")
    term = from_node(_closed(formula.body, formula.givens))
    givens = _terms(formula.givens, formula.parameters)
    domain = Domain(formula.parameters, givens)
    forms, unproved = [], []
    for chain, conditions in formula.chains:
        narrower = [c for c in _terms(conditions, formula.parameters) if c not in givens and c.op != "!="]
        for before, node in pairwise((formula.body, *chain)):
            left = term if before is formula.body else from_node(before)
            if not proof.equal(left, from_node(node), domain.conditions + narrower, _AUTHOR_SECONDS):
                unproved.append(node)
                break
            forms.append(reduce(lambda form, test: choose(test, form, term), narrower, from_node(node)))
    search = Search(term, domain, forms)
    best, accuracy = search.run()
    method = "" if best is term else repr(best)
    return Function(formula, domain, best, accuracy, search.ordinary, method, tuple(unproved))


def _closed(node: Node, givens: Sequence[Node]) -> Node:
    """Derive a closed form for each integral, sum, limit or derivative, where one can be proved."""
    if node.op not in BINDERS:
        return node.with_args(*(_closed(arg, givens) for arg in node.args))
    place = Place("formula", 1)
    stated = tuple(Given(given, place) for given in givens)
    claim = Claim("closed", (Step(node, "=", Node("hole"), place),), place, stated)
    outcome = verify(Document("formula", claims=[claim])).results[0].steps[0].outcome
    return outcome.derived if outcome.verdict == "proved" and outcome.derived else node


def _terms(givens: Sequence[Node], parameters: Sequence[str]) -> list[Term]:
    return [from_node(given) for given in givens if given.free <= set(parameters)]
