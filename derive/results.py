"""Verdicts, and the records that carry them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from gatheory.derive.document import Claim, Document, Given, Step, Unread
from gatheory.derive.syntax import Node

Verdict = Literal["refuted", "unread", "undecided", "supported", "proved", "assumed"]
WORST_FIRST: tuple[Verdict, ...] = (
    "refuted", "unread", "undecided", "supported", "proved", "assumed",
)  # fmt: skip


@dataclass(frozen=True)
class Outcome:
    """What checking one step found."""

    verdict: Verdict
    reason: str = ""  # the rules that proved it, or what went wrong, in plain words
    counterexample: dict[str, str] | None = None  # name -> exact value
    left_value: str = ""
    right_value: str = ""
    mend: str = ""  # one change that would make the step hold
    derived: Node | None = None  # what `?` stands for


class Typeset:
    """Notebooks show these as mathematics."""

    def _repr_latex_(self) -> str:
        from gatheory.derive.latex import notebook_latex

        assert isinstance(self, Result | Report)
        return notebook_latex(self)


@dataclass(frozen=True)
class StepResult:
    step: Step | Unread  # with each `?` filled in
    outcome: Outcome

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    @property
    def line(self) -> int:
        return self.step.place.line

    @property
    def counterexample(self) -> dict[str, str] | None:
        return self.outcome.counterexample

    @property
    def read_as(self) -> str:
        step = self.step
        if isinstance(step, Unread):
            return step.source
        regime = step.regime and f"  {step.regime}"
        context = step.context and "  given " + ", ".join(str(g.condition) for g in step.context)
        return f"{step.left} {step.relation} {step.right}{regime or ''}{context or ''}"

    def __str__(self) -> str:
        found, place = self.outcome, self.step.place
        lines = [f"{place.file}:{place.line}: {found.verdict}: {self.read_as}", found.reason]
        if found.counterexample:
            point = (f"{key} = {value}" for key, value in found.counterexample.items())
            lines.append("at " + ", ".join(point))
        if found.left_value or found.right_value:
            lines += [f"left:  {found.left_value}", f"right: {found.right_value}"]
        return "\n    ".join(line for line in [*lines, found.mend] if line)

    def as_json(self) -> dict[str, Any]:
        found = self.outcome
        return {
            "file": self.step.place.file,
            "line": self.line,
            "verdict": found.verdict,
            "read_as": self.read_as,
            "reason": found.reason,
            "counterexample": found.counterexample,
            "left": found.left_value or None,
            "right": found.right_value or None,
            "mend": found.mend or None,
        }


@dataclass(frozen=True, repr=False)
class Result(Typeset):
    """A claim or a premise, checked."""

    id: str
    claim: Claim
    steps: tuple[StepResult, ...]
    givens: tuple[Given, ...]  # those that bear on its steps
    rests_on: tuple[str, ...]  # premises, approximations, defs and earlier results
    spellings: dict[str, str] = field(default_factory=dict)

    @property
    def verdict(self) -> Verdict:
        verdicts = (step.verdict for step in self.steps)
        return min(verdicts, key=WORST_FIRST.index, default="assumed")

    @property
    def counterexample(self) -> dict[str, str] | None:
        return next((s.counterexample for s in self.steps if s.verdict == "refuted"), None)

    def __bool__(self) -> bool:
        """True only when proved, so that `assert check(...)` means what it says."""
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return "\n".join(map(str, self.steps)) or f"{self.id}: assumed: {self.claim.title}"

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "title": self.claim.title,
            "verdict": self.verdict,
            "given": [str(given.condition) for given in self.givens],
            "rests_on": list(self.rests_on),
            "steps": [step.as_json() for step in self.steps],
        }


@dataclass(frozen=True)
class Erratum:
    """Printed forms beside the right ones, pair by pair. The cause is the claim's title."""

    id: str
    claim: Claim
    printed: tuple[Node, ...]
    correct: tuple[Node, ...]
    problem: str = ""  # why it is not confirmed

    @property
    def confirmed(self) -> bool:
        return not self.problem

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "printed": ", ".join(map(str, self.printed)),
            "correct": ", ".join(map(str, self.correct)),
            "cause": self.claim.title,
            "confirmed": self.confirmed,
            "problem": self.problem or None,
        }


@dataclass(repr=False)
class Report(Typeset):
    """One document, checked. Its definitions now include those that `?name` derived."""

    document: Document
    results: list[Result] = field(default_factory=list)
    errata: list[Erratum] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        verdicts = [result.verdict for result in self.results]
        verdicts += ["proved" if erratum.confirmed else "refuted" for erratum in self.errata]
        return min(verdicts, key=WORST_FIRST.index, default="assumed")

    def __getitem__(self, label: str) -> Result:
        for result in self.results:
            if label in (result.id, result.claim.label):
                return result
        raise KeyError(label)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.results))
