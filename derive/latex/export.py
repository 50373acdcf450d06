"""Write checked documents as LaTeX that an author can paste into a paper."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from gatheory.derive.document import Definition, Given, Step, Unread
from gatheory.derive.latex import tables
from gatheory.derive.latex.alignment import Line, align, inline
from gatheory.derive.latex.boxes import glyphs
from gatheory.derive.latex.notation import Notation
from gatheory.derive.latex.prose import escape
from gatheory.derive.results import Erratum, Report, Result, StepResult
from gatheory.derive.syntax import Node

PAGE_WIDTH = 45.0  # ems: A4 at 10 pt, with the margins below
FRAGMENT_WIDTH = 32.5  # the narrowest text block of the standard classes

_PACKAGES = "amsmath,amssymb,array,booktabs,graphicx,longtable"
_PREAMBLE = rf"""\documentclass[a4paper]{{article}}
\usepackage[margin=2.5cm]{{geometry}}
\usepackage{{{_PACKAGES}}}
\begin{{document}}"""
_SETUP = r"""\providecommand{\why}[1]{\textnormal{\footnotesize #1}}
% gatheory: ignore \why
\begingroup \allowdisplaybreaks \sloppy"""
_TABLE = re.compile(r"table-?([0-9]+)")
_WARNINGS = {
    "supported": "not proved; holds numerically",
    "undecided": "not proved",
    "unread": "not proved",
    "refuted": "false",
    "assumed": "assumed",
}


def to_latex(reports: Sequence[Report], *, fragment: bool = False) -> str:
    """A complete document, or with `fragment` a piece to \\input."""
    labels: set[str] = set()
    parts = [f"% Needs \\usepackage{{{_PACKAGES}}}" if fragment else _PREAMBLE, _SETUP]
    for report in reports:
        writer = _Writer(report, FRAGMENT_WIDTH if fragment else PAGE_WIDTH, labels)
        parts += writer.blocks(heading=len(reports) > 1 or not fragment)
    parts += [r"\par\endgroup", *([] if fragment else [r"\end{document}"])]
    return "\n\n".join(filter(None, parts)) + "\n"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _sentence(text: str) -> str:
    return escape(text + "." * (text[-1] not in ".?!:")) if text.strip() else ""


def _is_number(label: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,3}[a-z]?", label))


class _Writer:
    def __init__(self, report: Report, width: float, labels: set[str]) -> None:
        self.report, self.document, self.width, self.labels = report, report.document, width, labels
        self.notation = Notation.of(self.document)
        self.claims = {c.label: c for c in self.document.claims if c.kind != "erratum"}
        # A result that is printed states the defs that it assumes or derives.
        printed = {result.claim.label for result in report.results}
        self.waiting = {
            k: d for k, d in self.document.definitions.items() if d.origin not in printed
        }

    def blocks(self, heading: bool) -> Iterator[str]:
        document, report = self.document, self.report
        is_whole = len(report.results) + len(report.errata) == len(document.claims)
        if heading:
            yield rf"\section*{{{escape(document.title or PurePath(document.name).name)}}}"
        if is_whole:
            yield escape(document.note)
        variables = [
            self.notation.name(key)
            for key in self.notation.variables
            if key not in document.definitions
        ]
        if variables:
            yield f"% gatheory: let {', '.join(variables)}"
        for result in report.results:
            yield self._result(result)
        if is_whole and self.waiting:
            yield "\\paragraph{Definitions.}\n" + self._definitions(list(self.waiting.values()))
        if report.errata:
            yield r"\subsection*{Errata}"
            yield from map(self._erratum, report.errata)
        if heading and (
            names := variables + [self.notation.name(key) for key in document.definitions]
        ):
            yield f"% gatheory: forget {', '.join(dict.fromkeys(names))}"

    # Words

    def _inline(self, node: Node) -> str:
        return inline(self.notation.box(node), self.width * 0.6)

    def _conditions(self, givens: Iterable[Given]) -> str:
        boxes = self.notation.condition_boxes(given.condition for given in givens)
        return _listed([inline(box, self.width * 0.6) for box in boxes])

    def _reference(self, text: str) -> str:
        label = text.removeprefix(self.document.id_of(""))
        if label not in self.claims:
            return ""
        return f"({label})" if _is_number(label) else rf"\emph{{{escape(label)}}}"

    def _rests_on(self, result: Result) -> str:
        """Every premise behind it, and the results that it uses directly."""
        labels = [text.removeprefix(self.document.id_of("")) for text in result.rests_on]
        known = [self.claims[label] for label in labels if label in self.claims]
        premises = [self._reference(claim.label) for claim in known if claim.kind == "assume"]
        results = [self._reference(claim.label) for claim in known if claim.kind != "assume"]
        parts = [f"uses {_listed(results)}"] * bool(results)
        parts += [f"assumes {_listed(premises)}"] * bool(premises)
        return f"This {', and '.join(parts)}." if parts else ""

    def _heading(self, result: Result) -> str:
        claim = result.claim
        if claim.kind == "assume":
            return rf"\paragraph{{Assumption {self._reference(claim.label)}.}} {_sentence(claim.title)}"
        if found := _TABLE.fullmatch(claim.label):
            return rf"\paragraph{{Table {found[1]}.}} {_sentence(claim.title)}"
        if claim.title:
            tail = "" if _is_number(claim.label) else f" ({self._reference(claim.label)})"
            is_cited = any(result.id in other.rests_on for other in self.report.results)
            return rf"\paragraph{{{escape(claim.title.rstrip('.'))}{tail * is_cited}.}}"
        is_anonymous = re.fullmatch(r"line[- ]\d+.*", claim.label) or _is_number(claim.label)
        return r"\noindent" if is_anonymous else rf"\paragraph{{{escape(claim.label)}.}}"

    def _failure(self, checked: StepResult) -> str:
        step, outcome = checked.step, checked.outcome
        if isinstance(step, Unread):
            return rf"\textbf{{Not read:}} {escape(step.source)} --- {_sentence(step.reason)}"
        if checked.verdict != "refuted" or not outcome.counterexample:
            return ""
        point = [
            f"${self.notation.name(k)}$ = {escape(v)}" for k, v in outcome.counterexample.items()
        ]
        return f"A step marked false fails at {_listed(point)}."

    # Mathematics

    def _ending(self, label: str) -> str | None:
        if self.document.built_in and not _is_number(label):
            return None  # so that every number is the paper's own
        prefix = self.document.name if self.document.built_in else PurePath(self.document.name).stem
        key = base = re.sub(r"[^A-Za-z0-9:.-]+", "-", f"{prefix}:{label}")
        while key in self.labels:
            key = f"{base}-{len(self.labels)}" if key == base else key + "x"
        self.labels.add(key)
        return rf"\tag{{{label}}}" * _is_number(label) + rf"\label{{{key}}}"

    def _needed(self, nodes: Iterable[Node]) -> list[Definition]:
        """The defs behind these that have not been printed yet, in the order of the file."""
        pending, found = list(nodes), []
        while pending:
            for part in pending.pop().walk():
                definition = self.waiting.get(part.text) if part.op in ("name", "call") else None
                if definition and bool(definition.parameters) == bool(part.args):
                    found.append(self.waiting.pop(part.text))
                    pending.append(definition.body)
        return sorted(found, key=lambda definition: definition.place.line)

    def _definitions(self, definitions: Sequence[Definition]) -> str:
        box = self.notation.box
        lines = [
            Line(box(left), "=", box(right), "" if index else definition.note)
            for definition in definitions
            for index, (left, right) in enumerate(self.notation.equations(definition))
        ]
        return f"% gatheory: def\n{align(lines, self.width)}" if lines else ""

    def _line(self, checked: StepResult, step: Step, goes_on: bool, is_premise: bool) -> Line:
        notation = self.notation
        regime = step.regime and glyphs(notation.regime(step.regime))
        reason = step.note if step.rule != "tentative" else ""
        if checked.verdict == "proved" and not reason and not regime:
            reason = checked.outcome.reason.split(", ")[0]
        directives = ["def"] * (checked.verdict == "assumed") + (
            [f"as {regime.tex}"] if regime else []
        )
        is_plain = is_premise or reason == "definition"
        warning = "" if is_plain else _WARNINGS.get(checked.verdict, "")
        left = None if goes_on else notation.box(step.left)
        return Line(
            left,
            notation.relation(step),
            notation.box(step.right),
            reason,
            warning,
            regime,
            directives,
        )

    def _steps(self, result: Result, own: Sequence[Definition]) -> str:
        lines: list[Line] = []
        start, previous = 0, None
        box, derived = self.notation.box, {definition.place: definition for definition in own}
        for checked, asked in zip(result.steps, result.claim.steps, strict=False):
            if not isinstance(step := checked.step, Step):
                continue
            goes_on = step.continues and previous == step.left
            start, previous = start if goes_on else len(lines), step.right
            lines.append(self._line(checked, step, goes_on, result.claim.kind == "assume"))
            if asked == step or step.place not in derived:
                continue
            # The step derived a def with ?name: say what the result is called.
            ((head, body),) = self.notation.equations(derived[step.place])
            first = lines[start]
            if body != step.right:
                lines.append(Line(box(head), "=", box(body), "the solution", directives=["def"]))
                previous = None
            elif first.left and all(line.sign == "=" for line in lines[start:]):
                named = Line(box(head), "=", first.left, directives=["def"])
                lines[start : start + 1] = [named, replace(first, left=None)]
            else:
                lines.append(Line(None, "=:", box(head)))
        if not lines:
            return ""
        givens = ", ".join(self.notation.expression(given.condition) for given in result.givens)
        comments = f"% gatheory: given {givens}\n" * bool(givens) + "% gatheory: claim\n"
        ending = (
            None
            if result.claim.kind == "assume" and not _is_number(result.claim.label)
            else self._ending(result.claim.label)
        )
        return comments + align(lines, self.width, ending)

    def _result(self, result: Result) -> str:
        claim = result.claim
        steps = [checked.step for checked in result.steps if isinstance(checked.step, Step)]
        own = [d for d in self.document.definitions.values() if d.origin == claim.label]
        stated = [d for d in own if all(d.place != step.place for step in steps)]
        sides = [side for step in steps for side in (step.left, step.right)]
        needed = self._needed(
            [*sides, *(g.condition for g in result.givens), *(d.body for d in stated)]
        )
        givens = self._conditions(result.givens)
        parts = [self._heading(result), _sentence(claim.note)]
        if needed or stated:
            parts += ["Let", self._definitions([*needed, *stated])]
        parts += [f"For {givens}," if givens else "Then" if needed and steps else ""]
        is_table = _TABLE.fullmatch(claim.label) and len(steps) == len(result.steps) > 1
        parts += [
            tables.values(result, self.notation, self.width)
            if is_table
            else self._steps(result, own)
        ]
        parts += [*map(self._failure, result.steps), self._rests_on(result)]
        return "\n".join(filter(None, parts))

    def _erratum(self, erratum: Erratum) -> str:
        claim, label = erratum.claim, erratum.claim.label
        numbered = _TABLE.match(label)
        title = (
            f"Equation {label}"
            if _is_number(label)
            else f"Table {numbered[1]}"
            if numbered
            else label
        )
        parts = [rf"\paragraph{{{escape(title)}.}}", _sentence(claim.title), _sentence(claim.note)]
        if not erratum.confirmed:
            parts.append(rf"\textbf{{Not confirmed:}} {_sentence(erratum.problem)}")
        return "\n".join(filter(None, [*parts, tables.erratum(erratum, self.notation, self.width)]))
