"""Check a document, claim by claim."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from gatheory.derive import worker
from gatheory.derive.dependencies import Dependencies
from gatheory.derive.document import (
    Claim,
    Definition,
    Document,
    Given,
    InputError,
    Step,
    Unread,
    bearing_on,
)
from gatheory.derive.givens import Givens
from gatheory.derive.results import Erratum, Outcome, Report, Result, StepResult
from gatheory.derive.syntax import Node, apply, name

TIMEOUT = 10.0
_JUDGE = "gatheory.derive.judge:"  # by name, so that this process need not import SymPy


def proves(left: Node, right: Node, givens: Sequence[Node], timeout: float = 2.0) -> bool:
    """Whether the kernel proves the sides defined and equal wherever the givens hold."""
    claim = apply("=", left, right)
    try:
        return bool(worker.run(_JUDGE + "proves", claim, givens, timeout, timeout=2 * timeout))
    except TimeoutError:
        return False


def verify(
    document: Document,
    timeout: float = TIMEOUT,
    only: Collection[str] | None = None,
    on_claim: Callable[[Claim], None] = lambda _: None,
) -> Report:
    """Check every claim, or those with these labels and whatever they need.

    `timeout` is the limit in seconds for each step. `on_claim` is called before each claim.
    """
    if not 0 < timeout <= 86_400:
        raise InputError(f"the time limit must be above 0 and at most a day, not {timeout:g} s")
    report = Report(replace(document, definitions=dict(document.definitions)))
    run = _Run(report.document, timeout)
    needed = run.dependencies.needed_for(only or ())
    for claim in document.claims:
        wanted = only is None or claim.label in only
        if claim.kind == "erratum" and wanted:
            on_claim(claim)
            report.errata.append(run.erratum(claim))
        elif claim.kind != "erratum" and (wanted or claim.label in needed):
            on_claim(claim)
            run.results[claim.label] = run.result(claim)
            report.results += [run.results[claim.label]] * wanted
    run.givens.require_consistent(document.givens)
    return report


def _holes(*nodes: Node) -> list[Node]:
    return [part for node in nodes for part in node.walk() if part.op == "hole"]


def _use_of(hole: Node) -> Node:
    return Node("call", hole.args, hole.text) if hole.args else name(hole.text)


def _filled(node: Node, value: Node) -> Node:
    if node.op == "hole":
        return value
    return node.with_args(*(_filled(arg, value) for arg in node.args))


class _Run:
    def __init__(self, document: Document, timeout: float) -> None:
        self.document, self.timeout = document, timeout
        self.dependencies = Dependencies(document)
        self.givens = Givens(self.dependencies, timeout)
        self.results: dict[str, Result] = {}
        self.neater: dict[Node, Node] = {}  # a derived def -> the author's form, proved equal

    def _judge(
        self, step: Step, givens: Sequence[Given], explain: bool = True
    ) -> tuple[Outcome, list[tuple[Given, Node]]]:
        """The outcome, and the givens that bear on it."""
        if step.rule == "assumption":
            return Outcome("assumed"), []
        conditions = (g.condition for g in bearing_on(step.left.free | step.right.free, givens))
        for key in self.dependencies.missing([step.left, step.right, *conditions]):
            return Outcome("undecided", f"it uses {key}, which was not derived"), []

        def plain(node: Node) -> Node:
            return self.givens.expanded(_filled(node, name("?")), step.place)

        regime = step.regime and replace(step.regime, point=plain(step.regime.point))
        step = replace(step, left=plain(step.left), right=plain(step.right), regime=regime)
        bearing = self.givens.bearing_on(step, givens)
        question = step, [condition for _, condition in bearing], self.timeout, explain
        try:
            return worker.run(_JUDGE + "judge", *question, timeout=self.timeout), bearing
        except TimeoutError as error:
            return Outcome("undecided", str(error)), bearing

    def _judge_draft(self, step: Step, claim: Claim) -> tuple[Step, Outcome, Iterable[Given]]:
        """A draft's step may need what its text says nearby, and may be no claim at all."""
        outcome, bearing = self._judge(step, claim.givens)
        if step.context and outcome.verdict in ("refuted", "undecided"):
            try:
                self.givens.require_consistent(wider := (*claim.givens, *step.context))
            except InputError as error:
                return (
                    step,
                    Outcome("unread", f"with what the text says near it, {error.cause}"),
                    [],
                )
            outcome, bearing = self._judge(step, wider)
        else:
            step = replace(step, context=())
        if step.rule == "tentative" and outcome.verdict == "refuted":
            outcome = replace(outcome, verdict="unread", reason=step.note, mend="")
        elif step.rule == "tentative" and step.relation == "~" and not step.regime:
            outcome = (
                replace(outcome, reason=step.note) if outcome.verdict == "undecided" else outcome
            )
        return step, outcome, (given for given, _ in bearing)

    def result(self, claim: Claim) -> Result:
        self.givens.require_consistent(claim.givens)
        checked: list[StepResult] = []
        used: dict[int, Given] = {}
        derived: Node | None = None
        for step in claim.steps:
            if isinstance(step, Unread):
                checked.append(StepResult(step, Outcome("unread", step.reason)))
                continue
            named = step.left if step.continues and step.left.op == "hole" else None
            if step.continues and _holes(step.left):
                if derived is None:
                    checked.append(StepResult(step, Outcome("undecided", "the ? was not derived")))
                    continue
                step = replace(step, left=_filled(step.left, derived))
            step, outcome, bearing = self._judge_draft(step, claim)
            used |= {id(given): given for given in bearing}
            if named and step.relation == "=" and outcome.verdict == "proved":
                self.neater[_use_of(named)] = step.right
            if (derived := outcome.derived) is not None:
                step = self._record(step, derived, claim)
            checked.append(StepResult(step, outcome))
        givens = tuple(sorted(used.values(), key=lambda given: given.place.line))
        rests_on = self.dependencies.rests_on(claim, givens, checked, self.results)
        key = self.document.id_of(claim.label)
        return Result(key, claim, tuple(checked), givens, rests_on, self.document.spellings)

    def _record(self, step: Step, derived: Node, claim: Claim) -> Step:
        """Define what a named hole derived, and fill the hole."""
        (hole,) = _holes(step.left, step.right)
        if hole.text:
            parameters = tuple(arg.text for arg in hole.args)
            self.document.definitions[hole.text] = Definition(
                hole.text, parameters, derived, step.place, claim.givens, claim.title, claim.label
            )
            if hole not in (step.left, step.right):  # an unknown that was solved for keeps its name
                derived = _use_of(hole)
        return replace(step, left=_filled(step.left, derived), right=_filled(step.right, derived))

    def erratum(self, claim: Claim) -> Erratum:
        """Confirmed if each printed form is refuted, and is proved once the slip is made."""
        self.givens.require_consistent(claim.givens)
        steps = [step for step in claim.steps if isinstance(step, Step)]
        correct, problems = [], []
        for step in steps:
            outcome, bearing = self._judge(step, claim.givens, explain=False)
            if outcome.verdict != "refuted":
                problems.append(f"line {step.place.line} is {outcome.verdict}, not refuted")
            if claim.slip and not self._is_reproduced(step, claim.givens, claim.slip):
                problems.append(f"the slip does not reproduce line {step.place.line}")
            correct.append(self._right_value(step, [condition for _, condition in bearing]))
        key, printed = self.document.id_of(claim.label), tuple(step.right for step in steps)
        return Erratum(key, claim, printed, tuple(correct), "; ".join(problems))

    def _is_reproduced(self, step: Step, givens: Iterable[Given], slip: Given) -> bool:
        subject = slip.condition.args[:1]
        kept = [g for g in givens if g.condition.op != "=" or g.condition.args[:1] != subject]
        return self._judge(step, [*kept, slip], explain=False)[0].verdict == "proved"

    def _right_value(self, step: Step, conditions: list[Node]) -> Node:
        value = self.neater.get(step.left) or self.givens.expanded(step.left, step.place)
        if step.right.op == "number" and not self.dependencies.missing([step.left]):
            digits = max(len(step.right.text.replace(".", "").lstrip("0")), 4)
            with suppress(TimeoutError):
                value = worker.run(
                    _JUDGE + "decimal", value, conditions, digits, timeout=self.timeout
                )
        return value
