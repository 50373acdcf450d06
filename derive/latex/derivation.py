"""The mathematics of one result as aligned lines, with the directives that read it back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gatheory.derive.document import Definition, Step, expand
from gatheory.derive.latex.alignment import Line
from gatheory.derive.latex.boxes import gap, glyphs, look, row
from gatheory.derive.latex.notation import Notation
from gatheory.derive.results import Result, StepResult
from gatheory.derive.syntax import Node

_WARNINGS = {
    "supported": "not proved; holds numerically",
    "undecided": "not proved",
    "unread": "not proved",
    "refuted": "false",
    "assumed": "assumed",
}


def shortened(result: Result) -> list[tuple[StepResult, bool]]:
    """The steps that were read, each with whether its right side was derived by `?`.

    A derived form is left out where the next step proves it equal to one that the author wrote.
    """
    found: list[tuple[StepResult, bool]] = []
    derived = None
    for checked in result.steps:
        step, is_proved = checked.step, checked.verdict == "proved"
        if not isinstance(step, Step):
            continue
        if step.continues and step.left == derived and step.relation == "=" and is_proved:
            first = found[-1][0]
            assert isinstance(first.step, Step)
            reason = first.outcome.reason.split(", ")[0] * (not first.step.regime)
            note = ", ".join(filter(None, [first.step.note or reason, step.note]))
            found[-1] = replace(first, step=replace(first.step, right=step.right, note=note)), True
        else:
            found.append((checked, step.right == checked.outcome.derived))
        derived = checked.outcome.derived if is_proved and found[-1][0] is checked else None
    return found


def _line(checked: StepResult, step: Step, notation: Notation, is_premise: bool) -> Line:
    regime = glyphs(notation.regime(step.regime)) if step.regime else None
    reason = step.note if step.rule != "tentative" else ""
    if checked.verdict == "proved" and not reason and not regime:
        reason = checked.outcome.reason.split(", ")[0]
    directives = ["def"] * (checked.verdict == "assumed") + ([f"as {regime.tex}"] if regime else [])
    warning = "" if is_premise or reason == "definition" else _WARNINGS.get(checked.verdict, "")
    left, right = notation.box(step.left), notation.box(step.right)
    return Line(left, notation.relation(step), right, reason, warning, regime, directives)


def step_lines(result: Result, derived: Iterable[Definition], notation: Notation) -> list[Line]:
    """A chain that derives a def with `?name` also says what its result is called."""
    lines: list[Line] = []
    start, previous = 0, None
    named = {definition.place: definition for definition in derived}
    for checked, is_whole_side in shortened(result):
        step = checked.step
        assert isinstance(step, Step)
        line = _line(checked, step, notation, result.claim.kind == "assume")
        goes_on = step.continues and previous == step.left
        start, previous = start if goes_on else len(lines), step.right
        lines.append(replace(line, left=None) if goes_on else line)
        if checked.outcome.derived is None or step.place not in named:
            continue
        head, body = map(notation.box, notation.equations(named[step.place])[0])
        if not is_whole_side:
            lines.append(Line(head, "=", body, "the solution", directives=["def"]))
            previous = None
        elif (left := lines[start].left) and all(line.sign == "=" for line in lines[start:]):
            if look(left) != look(head):
                lines[start] = replace(lines[start], left=None)
                lines.insert(start, Line(head, "=", left, directives=["def"]))
        else:
            lines[-1] = replace(lines[-1], right=row(line.right, gap(" =: "), head))
    return lines


def solved_for(result: Result, derived: Iterable[Definition]) -> list[Definition]:
    """The defs that were derived as the unknown of an equation, so are used before they stand."""
    places = {
        checked.step.place
        for checked, is_whole_side in shortened(result)
        if checked.outcome.derived is not None and not is_whole_side
    }
    return [definition for definition in derived if definition.place in places]


def definition_lines(definitions: Iterable[Definition], notation: Notation) -> list[Line]:
    return [
        Line(notation.box(left), "=", notation.box(right), "" if index else definition.note)
        for definition in definitions
        for index, (left, right) in enumerate(notation.equations(definition))
    ]


def stated(definitions: Iterable[Definition], notation: Notation) -> list[str]:
    """The directives that define these in full, less any whose spelling would be misread."""
    whole = (replace(d, body=expand(d.body, notation.definitions)) for d in definitions)
    return [
        f"def {notation.expression(head)} = {notation.expression(body)}"
        for head, body in (notation.equations(d)[0] for d in whole if d.body.op != "Recurrence")
        if notation.reads_back(head) and notation.reads_back(body)
    ]


def directives(
    wanted: Sequence[str], nodes: Iterable[Node], defined: Iterable[Definition], notation: Notation
) -> str:
    """The comments before a display. It is skipped if a spelling would read as something else."""
    if not all(map(notation.reads_back, nodes)):
        wanted = [*stated(defined, notation), "skip"]
    return "".join(f"% gatheory: {directive}\n" for directive in wanted)
