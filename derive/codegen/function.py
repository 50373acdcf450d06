"""A function to generate: what was asked for, how it is computed, and how accurate that is."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from gatheory.derive.codegen import proof
from gatheory.derive.codegen.domain import LARGEST, MODEST, Domain
from gatheory.derive.codegen.library import meaning
from gatheory.derive.codegen.search import LARGE, Accuracy, Search
from gatheory.derive.codegen.terms import Term, choose, from_node, variable
from gatheory.derive.syntax import Node

MAX_PARAMETERS = 30
MAX_SIZE = 5000
_AUTHOR_SECONDS = 30.0
_OWN = ("tail", "erf_ratio", "erfcx", "stirling")
_U = variable("u")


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
    name: str
    equation: str  # the right side, as it was given
    note: str
    domain: Domain
    term: Term
    accuracy: Accuracy
    method: str = ""  # how it is computed, unless as written
    unproved: tuple[Node, ...] = ()  # the author's forms that the kernel could not prove

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(self.domain.intervals)

    @property
    def verdict(self) -> str:
        """How large the error is, and where if it is large."""
        found = self.accuracy
        if not found.poor_points:
            return f"at most {found.error:.1e} (relative) at {found.points:,} points"
        size = f"{found.error:.0e}" if found.error < 1 else "100% or more"
        where = ", ".join(f"{name} = {value!r}" for name, value in found.where.items())
        return (
            f"above {LARGE:.0e} (relative) at {found.poor_points:,} of {found.points:,} points, "
            f"reaching {size}"
            + f" at {where}" * bool(where)
            + "; at each, an argument's last bit matters about as much" * found.ill_conditioned
        )

    @property
    def shortfall(self) -> str:
        """A warning, if the code loses digits that its arguments hold."""
        return "" if self.accuracy.ill_conditioned else f"the error is {self.verdict}"

    def description(self) -> list[str]:
        """Lines for a docstring or a comment."""
        found = self.accuracy
        paragraphs = [self.note, ""] * bool(self.note)
        paragraphs.append(f"{self.name}({', '.join(self.parameters)}) = {self.equation}")
        if self.parameters:
            paragraphs += [
                f"Domain: {self.domain}",
                *[f"Computed as: {self.method}"] * bool(self.method),
                f"Measured error{' (LARGE)' * bool(self.shortfall)}: {self.verdict}",
            ]
        intervals = self.domain.intervals.items()
        if loose := [name for name, interval in intervals if interval.sizes[1] < LARGEST]:
            sizes = f"from {1 / MODEST:.0e} to {MODEST:.0e}"
            paragraphs.append(f"Unbounded, and tried at sizes {sizes}: {', '.join(loose)}")
        if found.unsettled_points:
            paragraphs.append(f"At {found.unsettled_points:,} more points no true value was found.")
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
        raise ValueError(f"the formula uses {', '.join(missing)}, which it does not take")
    term = from_node(proof.closed(formula.body, formula.givens))
    givens = _terms(formula.givens, formula.parameters)
    domain = Domain(formula.parameters, givens)
    forms: list[Term] = []
    unproved: list[Node] = []
    for chain, conditions in formula.chains:
        stated = _terms(conditions, formula.parameters)
        narrower = [test for test in stated if test not in givens and test.op != "!="]
        before = term
        for node in chain:
            form = from_node(node)
            if not proof.equal(before, form, domain.conditions + narrower, _AUTHOR_SECONDS):
                unproved.append(node)
                break
            forms.append(reduce(lambda inner, test: choose(test, inner, term), narrower, form))
            before = form
    best, accuracy = Search(term, domain, forms).run()
    method = "" if best is term else _method(best)
    equation = str(formula.body)
    return Function(
        formula.name, equation, formula.note, domain, best, accuracy, method, tuple(unproved)
    )


def _method(form: Term) -> str:
    """The form with the meaning of each function that only the generator has, if that is short."""
    own = {part.with_args(_U) for part in form.parts() if part.op in _OWN}
    legend = [f"where {part} = {meaning(part)}" for part in sorted(own, key=lambda part: part.key)]
    text = ", ".join([repr(form), *legend])
    return text if len(text) < 400 else "the longer form below, which the kernel proved equal"


def _terms(givens: Sequence[Node], parameters: Sequence[str]) -> list[Term]:
    return [from_node(given) for given in givens if given.free <= set(parameters)]
