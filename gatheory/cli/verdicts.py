"""Verdicts, derivations and errata as they appear in a terminal."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_letters

from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gatheory.cli.common import console
from gatheory.crosschecks import Check
from gatheory.derive.document import Definition, Document, Step
from gatheory.derive.results import WORST_FIRST, Erratum, Report, Result, StepResult

_COLOURS = {
    "proved": "green", "passed": "green", "confirmed": "green", "supported": "cyan",
    "assumed": "dim", "undecided": "yellow", "unread": "yellow",
}  # fmt: skip


def _word(verdict: str) -> Text:
    return Text(verdict, _COLOURS.get(verdict, "bold red"))


def plain_table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for position, heading in enumerate(headings):
        table.add_column(heading, overflow="fold", no_wrap=position == 0)
    return table


def _say(text: str | Text, indent: int = 0) -> None:
    console().print(
        Padding(text, (0, 0, 0, indent), expand=False) if indent else text, soft_wrap=not indent
    )


def as_json(reports: Sequence[Report]) -> dict[str, object]:
    return {
        "results": [result.as_json() for report in reports for result in report.results],
        "errata": [erratum.as_json() for report in reports for erratum in report.errata],
    }


def print_verdicts(reports: Sequence[Report], checks: Sequence[Check]) -> None:
    if papers := [report for report in reports if report.document.built_in]:
        console().print(_results_table(papers))
    for report in reports:
        _print_steps(report)
    if checks:
        table = plain_table("Cross-check", "Outcome", "Figures")
        for check in checks:
            table.add_row(check.name, _word("passed" if check.passed else "FAILED"), check.figures)
        table.columns[0].no_wrap = False
        console().print("", table, sep="\n")
    errata = [erratum for report in reports for erratum in report.errata]
    print_errata(errata)
    counts = Counter(s.verdict for report in reports for r in report.results for s in r.steps)
    steps = ", ".join(f"{counts[verdict]} {verdict}" for verdict in WORST_FIRST if counts[verdict])
    totals = [f"Steps: {steps or 'none'}."]
    if checks:
        totals.append(f"Cross-checks: {sum(c.passed for c in checks)} of {len(checks)} passed.")
    if errata:
        totals.append(f"Errata: {sum(e.confirmed for e in errata)} of {len(errata)} confirmed.")
    if counts.total() != 1 or len(totals) > 1:
        _say("\n" + " ".join(totals))


def _results_table(papers: Sequence[Report]) -> Table:
    """Premises are lettered, so that each result can list its own on one line."""
    table = plain_table("Result", "Verdict", "Rests on", "What it is")
    letters: dict[str, str] = {}
    for report in papers:
        results = {result.id: result for result in report.results}
        needed = {key for result in report.results for key in (result.id, *result.rests_on)}
        for claim in report.document.claims:
            key = report.document.id_of(claim.label)
            if claim.kind == "assume" and key in needed:
                letters[key] = ascii_letters[len(letters)]
                table.add_row(key, _word("assumed"), "", f"({letters[key]}) {claim.title}")
            elif claim.kind == "claim" and (result := results.get(key)):
                basis = "".join(
                    letters[premise] for premise in letters if premise in result.rests_on
                )
                regimes = [r.split(" as ")[1] for r in result.rests_on if " as " in r]
                limits = (r.replace(" -> ", "→").replace("oo", "∞") for r in regimes)
                table.add_row(key, _word(result.verdict), " ".join([basis, *limits]), claim.title)
        table.add_section()
    return table


def _print_steps(report: Report) -> None:
    """Every step of a user's document; of a built-in one, only those that went wrong."""
    for result in report.results:
        for step in result.steps:
            if not report.document.built_in or step.verdict not in ("proved", "assumed"):
                _print_step(step)
        if not (report.document.built_in or result.steps):
            claim = result.claim
            place = f"{claim.place.file}:{claim.place.line}: "
            _say(Text.assemble(place, _word("assumed"), f": {claim.title or result.id}"))


def _print_step(step: StepResult) -> None:
    before, verdict, after = str(step).partition(f": {step.verdict}: ")
    brief = step.verdict == "proved" and step.step.place.file != "claim"
    _say(
        Text.assemble(
            before, ": ", _word(verdict.strip(": ")), ": ", step.read_as if brief else after
        )
    )


def print_errata(errata: Sequence[Erratum]) -> None:
    for erratum in errata:
        _say(
            Text.assemble(
                f"\nErratum {erratum.id}: ",
                _word("confirmed" if erratum.confirmed else "NOT CONFIRMED"),
            )
        )
        table = Table.grid(padding=(0, 2))
        table.add_column(no_wrap=True)
        table.add_column(overflow="fold")
        pairs = [(str(a), str(b)) for a, b in zip(erratum.printed, erratum.correct, strict=True)]
        for first in range(0, len(pairs), 9):  # cells stand above one another, nine to a row
            for which, heading in enumerate(("printed", "right")):
                cells = (
                    pair[which].ljust(max(map(len, pair))) for pair in pairs[first : first + 9]
                )
                table.add_row(heading, "  ".join(cells).rstrip())
        table.add_row("cause", erratum.claim.title)
        if erratum.problem:
            table.add_row("problem", erratum.problem)
        console().print(Padding(table, (0, 0, 0, 2), expand=False))


def _definition(definition: Definition) -> str:
    head = definition.name + (
        f"({', '.join(definition.parameters)})" if definition.parameters else ""
    )
    body = definition.body
    return f"{head} where {body.args[0]}" if body.op == "Recurrence" else f"{head} = {body}"


def print_derivation(result: Result, document: Document) -> None:
    claim = result.claim
    _say(
        Text.assemble(
            (result.id, "bold"),
            f"  {claim.title}  " if claim.title else "  ",
            _word(result.verdict),
        )
    )
    if claim.note:
        _say(claim.note, 2)
    if result.givens:
        _say("given " + ", ".join(str(given.condition) for given in result.givens), 2)
    parts = (
        p
        for s in result.steps
        if isinstance(s.step, Step)
        for side in (s.step.left, s.step.right)
        for p in side.walk()
    )
    used = {part.text for part in parts if part.op in ("name", "call")}
    for definition in document.definitions.values():
        if definition.name in used or (definition.origin == claim.label and claim.kind == "assume"):
            origin = (
                f"    [{document.id_of(definition.origin)}]"
                if definition.origin not in ("", claim.label)
                else ""
            )
            _say(f"with {_definition(definition)}{origin}", 2)
    for checked in result.steps:
        step = checked.step
        if not isinstance(step, Step) or checked.verdict not in ("proved", "assumed"):
            _say("")
            _print_step(checked)
            continue
        if not step.continues:
            _say("")
            _say(str(step.left), 4)
        _say(checked.read_as.removeprefix(f"{step.left} "), 2)
        words = f" {checked.outcome.reason}".rstrip() + (f" ({step.note})" if step.note else "")
        _say(Text.assemble(_word(checked.verdict), (words, "dim")), 8)
    if result.rests_on:
        _say("")
        _say("rests on " + ", ".join(result.rests_on), 2)
    _say("")
