"""Generate the papers' results, as the files in forms/ present them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files

from gatheory.derive.codegen import catalogue, fits
from gatheory.derive.codegen.formulas import formulas_of
from gatheory.derive.codegen.function import build
from gatheory.derive.codegen.targets import numpy
from gatheory.derive.document import Definition, Document, expand
from gatheory.derive.parser import parse_expression
from gatheory.derive.reader import read_deriv
from gatheory.derive.results import Report

UPDATE = "python -m gatheory.derive.codegen"


def generated_files(reports: Iterable[Report]) -> dict[str, str]:
    """The text of each committed file, by its path in the checkout."""
    entries = [entry for report in reports for entry in _entries(report)]
    origin = f"Generated from the derivations by `{UPDATE}`. Do not edit."
    module = numpy.render([entry.function for entry in entries], origin)
    return {
        "derive/codegen/forms/catalogue.json": catalogue.dumps(entries),
        "numeric/generated.py": "# ruff: noqa: E501, SIM108\n# fmt: off\n" + module,
    }


def _entries(report: Report) -> Iterator[catalogue.Entry]:
    paper = report.document
    if failed := [r.id for r in report.results if r.verdict not in ("proved", "assumed")]:
        raise ValueError(f"code is made from proved results only, unlike {', '.join(failed)}")
    if paper.name == "miller-goldberg":
        largest = parse_expression("order_density(x, n, n)", {"order_density": 3})
        for function in fits.moments_of_maximum(expand(largest, paper.definitions)):
            yield catalogue.Entry(paper.name, "1", function)
    for formula in formulas_of(paper):
        if not formula.parameters:
            label = paper.definitions[formula.name].origin
            yield catalogue.Entry(paper.name, label, build(formula))
    forms = _forms_for(paper)
    for formula in formulas_of(forms):
        calls = (part.text for part in forms.definitions[formula.name].body.walk())
        if derived := next((call for call in calls if call.startswith("derived_")), None):
            function = build(formula)
            if function.unproved:
                raise ValueError(f"{formula.place}: the form of {formula.name} was not proved")
            yield catalogue.Entry(paper.name, forms.definitions[derived].origin, function)


def _forms_for(paper: Document) -> Document:
    derived: dict[str, Definition] = {
        f"derived_{key}": replace(
            d, name=f"derived_{key}", body=expand(d.body, paper.definitions), givens=()
        )
        for key, d in paper.definitions.items()
        if d.parameters
    }
    text = files(__package__).joinpath("forms", f"{paper.name}.deriv").read_text(encoding="utf-8")
    headings = "".join(f"def {key}({', '.join(d.parameters)}) = 0\n" for key, d in derived.items())
    forms = read_deriv(headings + text, f"forms/{paper.name}.deriv")
    forms.definitions |= derived
    return forms
