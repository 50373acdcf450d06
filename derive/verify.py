"""Check a document, claim by claim, and work out what each result rests on."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from gatheory.derive import worker
from gatheory.derive.document import (
    Claim,
    Definition,
    Document,
    Given,
    InputError,
    Step,
    Unread,
    bearing_on,
    expand,
)
from gatheory.derive.results import Erratum, Outcome, Report, Result, StepResult
from gatheory.derive.syntax import Node, TooLargeError, apply, name

TIMEOUT = 10.0
_JUDGE = "gatheory.derive.judge:"
_HOLE = name("?")


def proves(left: Node, right: Node, givens: Sequence[Node], timeout: float = 2.0) -> bool:
    """Whether the kernel proves the sides defined and equal wherever the givens hold."""
    try:
        return bool(
            worker.run(
                _JUDGE + "proves", apply("=", left, right), givens, timeout, timeout=2 * timeout
            )
        )
    except TimeoutError:
        return False


def verify(
    document: Document,
    timeout: float = TIMEOUT,
    only: Collection[str] | None = None,
    on_claim: Callable[[Claim], None] | None = None,
) -> Report:
    """Check every claim, or those with these labels and whatever they need.

    `timeout` is the limit in seconds for each step. `on_claim` is called before each claim.
    """
    if not 0 < timeout <= 86_400:
        raise InputError(f"the time limit must be above 0 and at most a day, not {timeout:g} s")
    run = _Run(replace(document, definitions=dict(document.definitions)), timeout)
    needed = run.needed_for(only) if only is not None else None
    for claim in document.claims:
        wanted = only is None or claim.label in only
        if wanted or (claim.kind != "erratum" and needed and claim.label in needed):
            if on_claim:
                on_claim(claim)
            if claim.kind == "erratum":
                run.report.errata.append(run.erratum(claim))
            else:
                run.results[claim.label] = run.result(claim)
                run.report.results += [run.results[claim.label]] * wanted
    run.require_consistent(document.givens)
    return run.report


def _holes(node: Node) -> list[Node]:
    return [part for part in node.walk() if part.op == "hole"]


def _filled(node: Node, value: Node) -> Node:
    return (
        value if node.op == "hole" else node.with_args(*(_filled(arg, value) for arg in node.args))
    )


def _steps(claim: Claim) -> list[Step]:
    return [step for step in claim.steps if isinstance(step, Step)]


class _Run:
    def __init__(self, document: Document, timeout: float) -> None:
        self.document, self.timeout, self.report = document, timeout, Report(document)
        self.results: dict[str, Result] = {}
        self.origins = {
            hole.text: claim.label
            for claim in document.claims
            for step in _steps(claim)
            for hole in _holes(apply("=", step.left, step.right))
        }
        self.consistent: set[int] = set()  # by identity, since hashing a tree takes time
        self.expanded: dict[int, Given] = {}

    # What rests on what

    def _definitions_in(self, nodes: Iterable[Node]) -> list[str]:
        """The defs that these use, directly or not, the derived ones included."""
        found: dict[str, None] = {}
        pending = list(nodes)
        while pending:
            node = pending.pop()
            for key in sorted(node.free | {part.text for part in node.walk() if part.op == "call"}):
                definition = self.document.definitions.get(key)
                if key not in found and (definition or key in self.origins):
                    found[key] = None
                    pending += [definition.body] if definition and key not in self.origins else []
        return list(found)

    def _nodes(self, claim: Claim) -> list[Node]:
        sides = [side for step in _steps(claim) for side in (step.left, step.right)]
        names = frozenset().union(*(side.free for side in sides))
        return sides + [given.condition for given in bearing_on(names, claim.givens)]

    def needed_for(self, labels: Collection[str]) -> set[str]:
        needed = set(labels)
        for claim in reversed(self.document.claims):
            if claim.label in (labels if claim.kind == "erratum" else needed):
                keys = self._definitions_in(
                    self._nodes(claim) + [g.condition for g in claim.givens]
                )
                needed |= {*claim.uses, *(self._origin(key) for key in keys)}
        return needed

    def _origin(self, key: str) -> str:
        return self.origins.get(key) or self.document.definitions[key].origin

    def _rests_on(
        self, claim: Claim, givens: Iterable[Given], steps: Sequence[StepResult]
    ) -> tuple[str, ...]:
        keys = self._definitions_in(self._nodes(claim))
        labels = [*claim.uses, *(given.premise for given in givens), *map(self._origin, keys)]
        found = []
        for label in dict.fromkeys(labels):
            if label and label != claim.label:
                found += self.results[label].rests_on if label in self.results else ()
                found.append(self.document.id_of(label))
        found += [f"def {key}" for key in keys if not self._origin(key)]
        for checked in steps:
            step = checked.step
            if isinstance(step, Step) and step.regime:
                found.append(f"approximation as {step.regime.name} -> {step.regime.point}")
            elif checked.verdict == "assumed" and claim.kind == "claim":
                found.append(f"the step on line {checked.line}")
        return tuple(dict.fromkeys(found))

    # Givens

    def _written_out(self, givens: Iterable[Given]) -> list[Given]:
        found = []
        for given in givens:
            if id(given) not in self.expanded:
                if self._missing([given.condition]):
                    continue  # a step that needs it is left undecided
                self.expanded[id(given)] = replace(
                    given, condition=self._expand(given.condition, given)
                )
            found.append(self.expanded[id(given)])
        return found

    def _expand(self, node: Node, where: Given | Step) -> Node:
        try:
            return expand(node, self.document.definitions)
        except (TooLargeError, RecursionError):
            raise InputError("with its defs written out, this is too large", where.place) from None

    def _missing(self, nodes: Iterable[Node]) -> list[str]:
        return [key for key in self._definitions_in(nodes) if key not in self.document.definitions]

    def require_consistent(self, givens: Iterable[Given]) -> None:
        """Check each group of related givens that has a member not checked before."""
        known = self._written_out(givens)
        fresh = [given for given in known if id(given) not in self.consistent]
        while fresh:
            group = bearing_on(fresh[0].condition.free, known) or fresh[:1]
            if self._contradict(group):
                for given in list(group):
                    if self._contradict(rest := [other for other in group if other is not given]):
                        group = rest
                listed = " and ".join(str(given.condition) for given in group)
                raise InputError(
                    f"the givens contradict each other: nothing meets {listed}", group[-1].place
                )
            members = set(map(id, group))
            self.consistent |= members
            fresh = [given for given in fresh if id(given) not in members]

    def _contradict(self, givens: list[Given]) -> bool:
        try:
            return bool(
                worker.run(
                    _JUDGE + "contradict", [g.condition for g in givens], timeout=self.timeout
                )
            )
        except TimeoutError:
            return False  # no step is proved until a point is found that meets them

    def _bearing_on(self, step: Step, givens: list[Given]) -> list[Given]:
        whole = apply("=", step.left, step.right)
        names = whole.free | {part.args[1].text for part in whole.walk() if part.op == "Limit"}
        if step.regime:
            names |= {step.regime.name} | step.regime.point.free
        return bearing_on(names, givens)

    # Steps

    def _judge(self, step: Step, claim: Claim, explain: bool = True) -> tuple[Outcome, list[Given]]:
        if step.rule == "assumption":
            return Outcome("assumed"), []
        names = step.left.free | step.right.free
        conditions = (given.condition for given in bearing_on(names, claim.givens))
        for key in self._missing([step.left, step.right, *conditions]):
            return Outcome("undecided", f"it uses {key}, which was not derived"), []
        left, right = (self._expand(_filled(side, _HOLE), step) for side in (step.left, step.right))
        regime = step.regime and replace(step.regime, point=self._expand(step.regime.point, step))
        plain = replace(step, left=left, right=right, regime=regime)
        givens = self._bearing_on(plain, self._written_out(claim.givens))
        try:
            conditions_ = [given.condition for given in givens]
            outcome: Outcome = worker.run(
                _JUDGE + "judge", plain, conditions_, self.timeout, explain, timeout=self.timeout
            )
        except TimeoutError as error:
            outcome = Outcome("undecided", str(error))
        if step.rule == "tentative" and outcome.verdict == "refuted":
            outcome = replace(outcome, verdict="unread", reason=step.note, mend="")
        return outcome, givens

    def result(self, claim: Claim) -> Result:
        self.require_consistent(claim.givens)
        checked: list[StepResult] = []
        used: set[int] = set()
        derived: Node | None = None
        for step in claim.steps:
            if isinstance(step, Unread):
                checked.append(StepResult(step, Outcome("unread", step.reason)))
                continue
            if step.continues and _holes(step.left):
                if derived is None:
                    checked.append(
                        StepResult(step, Outcome("undecided", "the ? above was not derived"))
                    )
                    continue
                step = replace(step, left=_filled(step.left, derived))
            outcome, givens = self._judge(step, claim)
            used |= set(map(id, givens))
            if (derived := outcome.derived) is not None:
                step = self._record(step, derived, claim)
            checked.append(StepResult(step, outcome))
        givens_ = tuple(given for given in claim.givens if id(self.expanded.get(id(given))) in used)
        rests_on = self._rests_on(claim, givens_, checked)
        return Result(
            self.document.id_of(claim.label),
            claim,
            tuple(checked),
            givens_,
            rests_on,
            self.document.spellings,
        )

    def _record(self, step: Step, derived: Node, claim: Claim) -> Step:
        """Define what a named hole derived, and fill the hole."""
        (hole,) = _holes(apply("=", step.left, step.right))
        if hole.text:
            parameters = tuple(arg.text for arg in hole.args)
            self.document.definitions[hole.text] = Definition(
                hole.text, parameters, derived, step.place, claim.givens, claim.title, claim.label
            )
            if hole not in (step.left, step.right):  # an unknown that was solved for keeps its name
                derived = Node("call", hole.args, hole.text) if hole.args else name(hole.text)
        return replace(step, left=_filled(step.left, derived), right=_filled(step.right, derived))

    def erratum(self, claim: Claim) -> Erratum:
        """Confirmed if each printed form is refuted, and is proved once the slip is made."""
        self.require_consistent(claim.givens)
        correct, problems = [], []
        for step in _steps(claim):
            outcome, givens = self._judge(step, claim, explain=False)
            if outcome.verdict != "refuted":
                problems.append(f"line {step.place.line} is {outcome.verdict}, not refuted")
            if claim.slip:
                key = claim.slip.condition.args[0]
                kept = (
                    g for g in claim.givens if g.condition.op != "=" or g.condition.args[0] != key
                )
                slipped = replace(claim, givens=(*kept, claim.slip))
                if self._judge(step, slipped, explain=False)[0].verdict != "proved":
                    problems.append(f"the slip does not reproduce line {step.place.line}")
            correct.append(
                self._right_value(step, givens)
                if givens or not self._missing([step.left])
                else step.left
            )
        printed = tuple(step.right for step in _steps(claim))
        return Erratum(
            self.document.id_of(claim.label), claim, printed, tuple(correct), "; ".join(problems)
        )

    def _right_value(self, step: Step, givens: list[Given]) -> Node:
        value = self._expand(step.left, step)
        if step.right.op != "number":
            return value
        digits = max(len(step.right.text.replace(".", "").lstrip("0")), 4)
        try:
            found: Node = worker.run(
                _JUDGE + "decimal",
                value,
                [g.condition for g in givens],
                digits,
                timeout=self.timeout,
            )
        except TimeoutError:
            return value
        return found
