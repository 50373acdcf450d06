"""Reach a verdict on one step. This runs in the worker; each outcome yielded replaces the last."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from flint import arb

from gatheory.derive import holes, statement
from gatheory.derive.advice import Heuristics
from gatheory.derive.document import Step
from gatheory.derive.kernel.balls import PRECISIONS, enclose
from gatheory.derive.kernel.calculus import has_binder
from gatheory.derive.kernel.facts import OpenError
from gatheory.derive.kernel.proof import Proof, Setting, prove
from gatheory.derive.kernel.solver import impossible
from gatheory.derive.patience import at_most
from gatheory.derive.repairs import repair_sympy
from gatheory.derive.results import Outcome
from gatheory.derive.search import crossings, descent, hunt, mend, ranges
from gatheory.derive.search.points import Point
from gatheory.derive.search.trial import Finding, Trial
from gatheory.derive.syntax import Node, TooLargeError, number

repair_sympy()

PROOF_SHARE, SEARCH_SHARE = 0.55, 0.85  # of the time limit
_NO_POINT = "no point was found that meets the givens: they may contradict each other"
_BUG = "internal error, please report it"


def contradict(givens: Sequence[Node]) -> bool:
    with suppress(OpenError):
        return impossible(Setting(frozenset(), givens, Heuristics(2)).context.facts)
    return False


def proves(claim: Node, givens: Sequence[Node], seconds: float) -> bool:
    with suppress(OpenError):
        return bool(prove(claim, Setting(claim.free, givens, Heuristics(seconds))))
    return False


def decimal(value: Node, givens: Sequence[Node], digits: int) -> Node:
    """The value to so many significant digits; unchanged if it is no single number."""
    closed = value.substitute(statement.abbreviations_in(givens)[0])
    with suppress(OpenError):
        if not closed.free:
            setting = Setting(frozenset(), (), Heuristics(5))
            ball = arb(enclose(setting.reading(setting.context).value(closed), {}, 400))
            if ball.is_finite():
                return number(ball.str(digits, radius=False))
    return value


def judge(
    step: Step, givens: Sequence[Node], seconds: float, explain: bool = True
) -> Iterator[Outcome]:
    """`explain` asks for the simplest counterexample and a mend."""
    outcome = None
    try:
        for outcome in _Case(step, givens, seconds, explain).outcomes():
            yield outcome
        return
    except (OpenError, TooLargeError) as error:
        reason = str(error)
    except (RecursionError, OverflowError, MemoryError):
        reason = "the expression is too large or intricate"
    except Exception as error:  # the libraries fail in many ways, and one step must not end a run
        reason = f"{_BUG}: {type(error).__name__}: {error}"
    if outcome is None or outcome.verdict != "refuted":
        yield Outcome("undecided", reason)


class _Case:
    def __init__(self, step: Step, givens: Sequence[Node], seconds: float, explain: bool) -> None:
        self.step, self.values, self.givens = statement.abbreviated(step, givens)
        self.started, self.seconds, self.explain = time.monotonic(), seconds, explain
        self.advisor = Heuristics(seconds * PROOF_SHARE)
        self.names = statement.names_in(self.step).union(*(v.free for v in self.values.values()))

    def outcomes(self) -> Iterator[Outcome]:
        setting = Setting(self.names - {holes.HOLE}, self.givens, self.advisor)
        if holes.HOLE not in self.names:
            yield from self._check(self.step, setting)
            return
        if self.step.relation not in "=~" or (self.step.relation == "~") != bool(self.step.regime):
            raise OpenError("a ? needs =, or ~ with a regime")
        outcome = Outcome("undecided", "no closed form was found for the ?")
        for derived in holes.proposals(
            self.step, Setting(self.names, self.givens, self.advisor), self.values
        ):
            filled = statement.with_values(self.step, {holes.HOLE: derived.substitute(self.values)})
            with suppress(OpenError):
                trial = Trial(statement.relation_of(filled, setting), setting)
                yield replace(self._proved(prove(trial.claim, setting), trial), derived=derived)
                return
            outcome = Outcome("undecided", f"the ? may be {derived}, but that was not proved")
        yield outcome

    def _check(self, step: Step, setting: Setting) -> Iterator[Outcome]:
        if step.relation == "~" and not step.regime:
            yield self._digits(step, setting)
            return
        trial = Trial(statement.relation_of(step, setting), setting)
        first = list(islice(trial.sampler(hunt.kinks(trial)).simple(), 12))
        found = self._search(
            trial, first if trial.sides else first[:3], not trial.sides, PRECISIONS[:2]
        )
        if trial.lacks_closed_form and not found:
            suspect = (p for p in first[:2] if trial.roughly(p).kind == "doubtful")
            found = self._search(trial, suspect, thorough=True)
        obstacle = ""
        if not found or found[-1][1].kind != "fails":
            try:
                with at_most(self.seconds * PROOF_SHARE):
                    proof = prove(trial.claim, setting)
                yield self._proved(proof, trial, [point for point, _ in found])
                return
            except OpenError as error:
                obstacle = str(error)
            yield Outcome(
                "undecided", f"{obstacle}; the search for a counterexample ran out of time"
            )
            self.advisor.allow(self._left())
            for findings in self._further_searches(trial):
                found += findings
                if found and found[-1][1].kind == "fails":
                    break
            else:
                yield self._unrefuted(trial, found, obstacle)
                return
        yield (outcome := self._refuted(trial, *found[-1]))
        if self.explain:
            point = found[-1][0] if found[-1][1].roughly else hunt.simplest(trial, found[-1][0])
            if point != found[-1][0]:
                yield (outcome := self._refuted(trial, point, trial.quickly(point)))
            yield replace(outcome, mend=mend.suggest(trial, point, self.advisor, bool(step.regime)))

    def _left(self) -> float:
        return self.started + self.seconds * SEARCH_SHARE - time.monotonic()

    def _further_searches(self, trial: Trial) -> Iterator[list[tuple[Point, Finding]]]:
        """The findings of each way of searching, the cheapest first."""
        if trial.sides:
            yield self._search(trial, hunt.awkward_points(trial), thorough=False)
            yield list(islice(crossings.failures(trial), 1))
        else:
            yield list(islice(ranges.failures(trial), 1))
        sampler = trial.sampler(hunt.kinks(trial))
        points = chain(islice(sampler.simple(), 24), sampler.solved())
        yield self._search(trial, points, thorough=True)
        if not trial.sides and has_binder(trial.claim):
            yield self._search(trial, sampler.wild(12), thorough=True)
        elif trial.lacks_closed_form:
            yield self._search(trial, hunt.long_ranges(trial), thorough=True)

    def _search(
        self,
        trial: Trial,
        points: Iterable[Point],
        thorough: bool,
        bits: tuple[int, ...] = PRECISIONS[:3],
    ) -> list[tuple[Point, Finding]]:
        """Try points until one fails or time is short."""
        found = []
        for point in points:
            finding = trial.thoroughly(point) if thorough else trial.quickly(point, bits)
            if thorough or finding.kind != "unknown":
                found.append((point, finding))
            if finding.kind == "fails" or self._left() < 0:
                break
        return found

    def _proved(self, proof: Proof, trial: Trial, tried: Sequence[Point] = ()) -> Outcome:
        """A proof stands once some point meets the givens, and numbers do not contradict it."""
        sampler = trial.sampler()
        points = list(tried[3:4] or islice(sampler.simple(), 4))  # those tried need no repeat
        points = points or [*sampler.solved(), *sampler.wild(100)][:2]
        if not points:
            return Outcome("undecided", _NO_POINT)
        checks = [trial.quickly(point) for point in points]
        if has_binder(trial.claim):
            checks.append(trial.roughly(points[-1]))
        for point, check in zip([*points, points[-1]], checks, strict=False):
            if check.kind in ("fails", "doubtful"):
                reason = f"{_BUG}: a proof and the numbers disagree {self._at(trial, point)}"
                return Outcome("undecided", reason, None, check.left, check.right)
        return Outcome("proved", "by " + ", ".join(proof.rules or ["algebra"]))

    def _at(self, trial: Trial, point: Point) -> str:
        values = ", ".join(f"{key} = {value}" for key, value in trial.coordinates(point).items())
        return f"at {values}" if values else "here"

    def _refuted(self, trial: Trial, point: Point, finding: Finding) -> Outcome:
        at = trial.coordinates(point)
        used = trial.claim.free.union(*(g.free for g in self.givens if g.free & trial.claim.free))
        if finding.roughly:
            at[finding.roughly] = decimal(at[finding.roughly], (), 10)
        example = {key: str(value) for key, value in at.items() if key in used}
        example |= {key: str(value.substitute(at)) for key, value in self.values.items()}
        if self.step.regime and finding.left:
            return Outcome(
                "refuted", f"the ratio of the sides tends to {finding.left}, not to 1", example
            )
        return Outcome("refuted", finding.reason, example, finding.left, finding.right)

    def _unrefuted(
        self, trial: Trial, found: list[tuple[Point, Finding]], obstacle: str
    ) -> Outcome:
        for point, finding in found:
            if finding.kind == "doubtful":
                reason = f"probably false: estimates of the sides differ {self._at(trial, point)}"
                return Outcome("undecided", reason, None, finding.left, finding.right)
            if descent.touches(trial, point):
                near = ", ".join(f"{x} = {float(value):.10g}" for x, value in point.items())
                return Outcome("undecided", f"probably false: the sides seem to meet near {near}")
        held = {tuple(p.items()): f.digits for p, f in found if f.kind == "holds"}
        blind = any(f.kind == "unknown" and hunt.is_plain(p) for p, f in found)
        if not held or blind or (len(held) < 3 and found[0][0] and self._left() < 0):
            return Outcome("undecided", obstacle)
        digits = min((d for d in held.values() if d is not None), default=None)
        where = (
            f" at {len(held)} points (simple values, ends, kinks, large and small)"
            if len(held) > 1
            else ""
        )
        how = "by exact or interval arithmetic" if digits is None else f"to {digits} digits or more"
        return Outcome("supported", f"held{where} {how}; not proved, as {obstacle}")

    def _digits(self, step: Step, setting: Setting) -> Outcome:
        proofs, bound = statement.to_the_digits(step)
        near = Trial(statement.with_sides(bound, setting), setting)
        if (point := next(near.sampler().simple(), None)) is None:
            raise OpenError(_NO_POINT)
        first = near.quickly(point)
        for claim in proofs if first.kind != "fails" else ():
            with suppress(OpenError):
                trial = Trial(statement.with_sides(claim, setting), setting)
                outcome = self._proved(prove(trial.claim, setting), trial)
                proved = outcome.verdict == "proved"
                return replace(outcome, reason="to the digits shown") if proved else outcome
        sides = (step.left, step.right)
        left, right = (str(e if e.op == "number" else decimal(e, (), 10)) for e in sides)
        if (finding := first if first.kind == "fails" else near.thoroughly(point)).kind == "fails":
            reason = "the digits shown are wrong" if finding.left else finding.reason
            return Outcome("refuted", reason, {}, left, right)
        reason = "the digits shown are neither a rounding nor clearly wrong"
        return Outcome("undecided", reason, None, left, right)
