"""Write checked documents as LaTeX that an author can paste into a paper."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from gatheory.derive.document import Definition, Step, Unread
from gatheory.derive.latex import derivation, tables
from gatheory.derive.latex.alignment import Line, align, inline
from gatheory.derive.latex.boxes import glyphs
from gatheory.derive.latex.notation import Notation
from gatheory.derive.latex.prose import escape, prose
from gatheory.derive.results import Erratum, Report, Result, StepResult
from gatheory.derive.syntax import BINDERS, Node

PAGE_WIDTH = 45.0  # ems: A4 at 10 pt, with the margins below
FRAGMENT_WIDTH = 32.5  # the narrowest text block of the standard classes

_PACKAGES = "amsmath,amssymb,array,booktabs,graphicx"
_PREAMBLE = rf"""\documentclass[a4paper]{{article}}
\usepackage[margin=2.5cm]{{geometry}}
\usepackage{{{_PACKAGES}}}
\begin{{document}}"""
_SETUP = r"""\providecommand{\why}[1]{\textnormal{\footnotesize #1}}
% gatheory: ignore \why
\begingroup \allowdisplaybreaks \sloppy"""
_TABLE = re.compile(r"table-?([0-9]+)")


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


def _is_number(label: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,3}[a-z]?", label))


def _title(label: str) -> str:
    """What the label of a table or an equation stands for."""
    if found := _TABLE.fullmatch(label):
        return f"Table {found[1]}"
    return f"Equation {label}" if _is_number(label) else label


class _Writer:
    def __init__(self, report: Report, width: float, labels: set[str]) -> None:
        self.report, self.document, self.width, self.labels = report, report.document, width, labels
        self.notation = Notation.of(self.document)
        self.letters = {tex[0] for tex in self.notation.variables.values()}
        self.numbered: dict[str, str] = {}  # a claim's label -> that of its equation
        self.claims = {
            self.document.id_of(c.label): c for c in self.document.claims if c.kind != "erratum"
        }
        self.printed = {result.id: result for result in report.results}
        self.cited = {key for result in report.results for key in result.rests_on}
        # A printed result states the defs that it assumes or derives. Others wait for a use.
        self.own: dict[str, list[Definition]] = defaultdict(list)
        self.waiting: dict[str, Definition] = {}
        for key, definition in self.document.definitions.items():
            if self.document.id_of(definition.origin) in self.printed:
                self.own[definition.origin].append(definition)
            else:
                self.waiting[key] = definition

    def blocks(self, heading: bool) -> Iterator[str]:
        document, report, notation = self.document, self.report, self.notation
        is_whole = len(report.results) + len(report.errata) == len(document.claims)
        if heading:
            yield rf"\section*{{{escape(document.title or PurePath(document.name).name)}}}"
        yield escape(document.note) * is_whole
        variables = [key for key in notation.variables if key not in document.definitions]
        yield self._declared("let", variables)
        yield from map(self._result, report.results)
        if is_whole and self.waiting:
            yield "\\paragraph{Definitions.} Let\n" + self._definitions(list(self.waiting.values()))
        if report.errata:
            yield r"\subsection*{Errata}"
            yield from map(self._erratum, report.errata)
        yield self._declared("forget", [*variables, *document.definitions])

    def _declared(self, keyword: str, keys: Iterable[str]) -> str:
        names = [
            self.notation.name(key)
            for key in keys
            if self.notation.reads_back(Node("name", text=key))
        ]
        listed = ", ".join(dict.fromkeys(name for name in names if not name.endswith((")", "]"))))
        return f"% gatheory: {keyword} {listed}" * bool(listed)

    # Words

    def _sentence(self, text: str) -> str:
        text = text.strip()
        return prose(text + "." * (text[-1:] not in ".?!:"), self.letters)

    def _reference(self, label: str) -> str:
        if _is_number(label):
            return f"({label})"
        if label in self.numbered:
            return rf"\eqref{{{self.numbered[label]}}}"
        return _title(label) if _TABLE.fullmatch(label) else rf"\emph{{{escape(label)}}}"

    def _rests_on(self, result: Result) -> str:
        """What it rests on, less what a result printed above already lists."""
        above = (self.printed[key] for key in result.rests_on if key in self.printed)
        listed = {key for other in above for key in other.rests_on}
        direct = [
            self.claims[key] for key in result.rests_on if key in self.claims and key not in listed
        ]
        premises = [self._reference(claim.label) for claim in direct if claim.kind == "assume"]
        results = [self._reference(claim.label) for claim in direct if claim.kind != "assume"]
        parts = [f"uses {_listed(results)}"] * bool(results)
        parts += [f"assumes {_listed(premises)}"] * bool(premises)
        return rf"\noindent This {', and '.join(parts)}." if parts else ""

    def _heading(self, result: Result) -> str:
        label, title = result.claim.label, result.claim.title
        if result.claim.kind == "assume":
            return rf"\paragraph{{Assumption {self._reference(label)}.}} {self._sentence(title)}"
        if _TABLE.fullmatch(label):
            return rf"\paragraph{{{_title(label)}.}} {self._sentence(title)}"
        if title:
            is_named = self.document.built_in and result.id in self.cited and not _is_number(label)
            tail = f" ({self._reference(label)})" * is_named
            return rf"\paragraph{{{prose(title.rstrip('.'), self.letters)}{tail}.}}"
        is_anonymous = re.fullmatch(r"line[- ]\d+.*|\w+:.*", label) or _is_number(label)
        return r"\medskip\noindent" if is_anonymous else rf"\paragraph{{{escape(label)}.}}"

    def _erratum_title(self, label: str) -> str:
        title = _title(label)
        return title if title != label else f"In {self._reference(label)}"

    def _failure(self, checked: StepResult) -> str:
        step, point = checked.step, checked.outcome.counterexample
        if isinstance(step, Unread):
            return rf"\textbf{{Not read:}} {escape(step.source)} --- {self._sentence(step.reason)}"
        if checked.verdict == "unread":
            return (
                rf"\textbf{{Not settled:}} {self._sentence(checked.outcome.reason.split('. ')[0])}"
            )
        if checked.verdict != "refuted" or not point:
            return ""
        values = [f"${self.notation.name(key)}$ = {escape(value)}" for key, value in point.items()]
        return f"The step marked false fails at {_listed(values)}."

    # Mathematics

    def _ending(self, result: Result) -> str:
        label, document = result.claim.label, self.document
        if (document.built_in or result.claim.kind == "assume") and not _is_number(label):
            return ""  # so that every number in a paper is its own
        key = re.sub(r"[^A-Za-z0-9:.-]+", "-", f"{PurePath(document.name).stem}:{label}")
        while key in self.labels:
            key += f"-{len(self.labels)}"
        self.labels.add(key)
        self.numbered[label] = key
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
        sides = [side for d in definitions for pair in self.notation.equations(d) for side in pair]
        comments = derivation.directives(["def"], sides, definitions, self.notation)
        return comments + align(derivation.definition_lines(definitions, self.notation), self.width)

    def _steps(self, result: Result, nodes: Sequence[Node], derived: Sequence[Definition]) -> str:
        lines = derivation.step_lines(result, derived, self.notation)
        givens = ", ".join(self.notation.expression(given.condition) for given in result.givens)
        wanted = derivation.stated(derivation.solved_for(result, derived), self.notation)
        wanted += [f"given {givens}"] * bool(givens) + ["claim"]
        heads = [self.notation.equations(definition)[0][0] for definition in derived]
        comments = derivation.directives(wanted, [*nodes, *heads], derived, self.notation)
        # Read back, a name should stand for its result, and not for the calculus that led there.
        is_hard = any(node.has(*BINDERS) for node in nodes)
        is_table = bool(_TABLE.fullmatch(result.claim.label)) and len(lines) > 1
        restated = is_table or (is_hard and not comments.endswith("skip\n"))
        after = derivation.stated(derived, self.notation) if restated else []
        if is_table:
            steps = [checked for checked, _ in derivation.shortened(result)]
            text = tables.values(steps, self.notation, self.width)
        else:  # the number goes beside the form that a paper prints, if a note says which that is
            printed = [index for index, line in enumerate(lines) if "as printed" in line.reason]
            text = comments + align(
                lines, self.width, self._ending(result), max(printed, default=-1)
            )
        return text + "".join(f"\n% gatheory: {directive}" for directive in after)

    def _result(self, result: Result) -> str:
        steps = [checked.step for checked in result.steps if isinstance(checked.step, Step)]
        own, places = self.own[result.claim.label], {step.place for step in steps}
        stated = [definition for definition in own if definition.place not in places]
        derived = [definition for definition in own if definition.place in places]
        conditions = [given.condition for given in result.givens]
        nodes = [*conditions, *(side for step in steps for side in (step.left, step.right))]
        definitions = self._needed([*nodes, *(definition.body for definition in stated)]) + stated
        givens = [
            inline(box, self.width * 0.6) for box in self.notation.condition_boxes(conditions)
        ]
        parts = [self._heading(result), self._sentence(result.claim.note)]
        if definitions:
            parts += ["Let", self._definitions(definitions)]
        if steps:
            parts.append(f"For {_listed(givens)}," if givens else "Then" * bool(definitions))
            parts.append(self._steps(result, nodes, derived))
        parts += [*map(self._failure, result.steps), self._rests_on(result)]
        return "\n".join(filter(None, parts))

    def _erratum(self, erratum: Erratum) -> str:
        claim, box = erratum.claim, self.notation.box
        parts = [
            rf"\paragraph{{{self._erratum_title(claim.label)}.}}",
            *map(self._sentence, (claim.title, claim.note)),
        ]
        if not erratum.confirmed:
            parts.append(rf"\textbf{{Not confirmed:}} {self._sentence(erratum.problem)}")
        if all(node.op == "number" for node in erratum.printed):
            parts.append(tables.numbers(erratum, self.notation, self.width))
        else:
            written = {
                checked.step.left: checked.step.right
                for result in self.report.results
                for before, checked in zip(result.steps, result.steps[1:], strict=False)
                if isinstance(checked.step, Step) and before.outcome.derived == checked.step.left
                if checked.step.relation == "=" and checked.verdict == "proved"
            }
            lines = [
                Line(glyphs(rf"\text{{{word}:}}"), r"\quad", box(node))
                for printed, correct in zip(erratum.printed, erratum.correct, strict=True)
                for word, node in (("printed", printed), ("correct", written.get(correct, correct)))
            ]
            parts += ["% gatheory: skip", align(lines, self.width)]
        return "\n".join(filter(None, parts))
