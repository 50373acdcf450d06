"""Checking from Python: one claim, a derivation built step by step, or a file."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gatheory.derive.document import Claim, Document, Given, InputError, Place, Step
from gatheory.derive.parser import Scope, parse_givens, parser_for
from gatheory.derive.reader import SIGNS, read_chain
from gatheory.derive.results import Report, Result
from gatheory.derive.sources import load
from gatheory.derive.syntax import RELATIONS, Node
from gatheory.derive.verify import TIMEOUT, verify

Mathematics = Any  # text, or a SymPy object


class _Draft:
    """One claim in the making."""

    def __init__(self, given: Mathematics | Iterable[Mathematics]) -> None:
        self.scope, self.givens, self.steps = Scope(), list[Given](), list[Step]()
        items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
        for number, item in enumerate(items, 1):
            place = Place("given", number)
            conditions = (
                parse_givens(item, self.scope, place)
                if isinstance(item, str)
                else [self.convert(item)]
            )
            for condition in conditions:
                if condition.op not in (*RELATIONS, "and", "or", "integer", "true"):
                    raise InputError(f"the given {condition} is no condition", place)
                self.givens.append(Given(condition, place))

    def convert(self, item: Mathematics) -> Node:
        from gatheory.derive.symbolic import assumptions_of, from_sympy

        if isinstance(item, bool) or type(item).__name__ in ("BooleanTrue", "BooleanFalse"):
            advice = "use text, or Eq(a, b, evaluate=False)"
            raise InputError(f"Python or SymPy already reduced this to {item}: {advice}")
        node = from_sympy(item)
        stated = [given.condition for given in self.givens]
        self.givens += [
            Given(c, Place("symbol", 1)) for c in assumptions_of(item) if c not in stated
        ]
        return node

    def document(self) -> Document:
        claim = Claim("claim", tuple(self.steps), Place("claim", 1), tuple(self.givens))
        return Document("claim", spellings=self.scope.spellings, givens=self.givens, claims=[claim])


def claim_document(claim: Mathematics, given: Mathematics | Iterable[Mathematics] = ()) -> Document:
    draft, place = _Draft(given), Place("claim", 1)
    if isinstance(claim, str):
        parser = parser_for(claim, draft.scope, place)
        draft.steps = parser.whole(lambda: read_chain(parser))
    elif (node := draft.convert(claim)).op in RELATIONS:
        draft.steps = [Step(node.args[0], node.op, node.args[1], place)]
    else:
        raise InputError(f"{node} is no claim: it needs a relation, as in Eq(a, b) or a <= b")
    return draft.document()


def check(
    claim: Mathematics, given: Mathematics | Iterable[Mathematics] = (), *, timeout: float = TIMEOUT
) -> Result:
    """Check a claim, or a chain of them, written as text or as a SymPy relation.

    >>> check("sqrt(x^2) = x", given=["x > 0"]).verdict
    'proved'
    >>> check("sqrt(x^2) = x").counterexample
    {'x': '-1'}
    """
    return verify(claim_document(claim, given), timeout).results[0]


class Derivation:
    """A chain built one step at a time. Each step is checked as it is added.

    >>> Derivation("Integral(1/x, (x, 1, a))", given="a > 1").step("=", "?").step("<", "a").verdict
    'proved'
    """

    def __init__(
        self,
        start: Mathematics,
        given: Mathematics | Iterable[Mathematics] = (),
        *,
        timeout: float = TIMEOUT,
    ) -> None:
        self._draft, self._timeout = _Draft(given), timeout
        if isinstance(start, str):
            parser = parser_for(start, self._draft.scope, Place("step", 0))
            self._last = parser.whole(parser.expression)
        else:
            self._last = self._draft.convert(start)
        self.result = verify(self._draft.document(), timeout).results[0]

    def step(self, relation: str, right: Mathematics = "?") -> "Derivation":
        """Add `relation right`. Text may end in a regime or a hint, as in a .deriv file."""
        if relation not in SIGNS:
            raise InputError(f"a step's relation is one of {' '.join(SIGNS)}, not {relation!r}")
        place = Place("step", len(self.result.steps) + 1)
        if isinstance(right, str):
            parser = parser_for(f"0 {relation} {right}", self._draft.scope, place)
            first, *rest = parser.whole(lambda: read_chain(parser))
        else:
            first, rest = Step(self._last, relation, self._draft.convert(right), place), []
        self._draft.steps = [
            replace(first, left=self._last, continues=bool(self.result.steps)),
            *rest,
        ]
        added = verify(self._draft.document(), self._timeout).results[0]
        last = added.steps[-1].step
        assert isinstance(last, Step)
        self._last = last.right
        self.result = replace(
            added,
            steps=self.result.steps + added.steps,
            givens=tuple(dict.fromkeys(self.result.givens + added.givens)),
            rests_on=tuple(dict.fromkeys(self.result.rests_on + added.rests_on)),
        )
        return self

    @property
    def verdict(self) -> str:
        return self.result.verdict

    def __bool__(self) -> bool:
        return bool(self.result)

    def __repr__(self) -> str:
        return repr(self.result)

    def _repr_latex_(self) -> str:
        return self.result._repr_latex_()


def check_file(path: str | Path, *, timeout: float = TIMEOUT) -> Report:
    """Check a .deriv or .tex file, or a built-in document by its name."""
    return verify(load(path), timeout)


def assert_verified(path: str | Path, *, strict: bool = False, timeout: float = TIMEOUT) -> Report:
    """Fail a test unless every step is proved, assumed or, if not strict, supported."""
    __tracebackhide__ = True  # pytest then points at the caller
    report = check_file(path, timeout=timeout)
    allowed = ("proved", "assumed") if strict else ("proved", "assumed", "supported")
    faults = [
        str(step)
        for result in report.results
        for step in result.steps
        if step.verdict not in allowed
    ]
    faults += [
        f"erratum {erratum.id}: {erratum.problem}"
        for erratum in report.errata
        if not erratum.confirmed
    ]
    if faults or not (report.results or report.errata):
        raise AssertionError("\n".join(faults) or f"{path} holds nothing to check")
    return report
