"""The papers' results, as forms.deriv presents them, and the module that is made from them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files

from gatheory.derive.codegen import fits
from gatheory.derive.codegen.formulas import formulas_of
from gatheory.derive.codegen.function import Function, build
from gatheory.derive.codegen.targets import numpy
from gatheory.derive.document import Definition, Document, expand
from gatheory.derive.parser import parse_expression
from gatheory.derive.reader import read_deriv
from gatheory.derive.results import Report

UPDATE = "python -m gatheory.derive.codegen numeric/generated.py"


def functions_of(report: Report) -> Iterator[Function]:
    """The functions for the results in the report."""
    paper, labels = report.document, {result.claim.label for result in report.results}
    chosen = {key for key, definition in paper.definitions.items() if definition.origin in labels}
    if paper.name == "miller-goldberg" and "1" in labels:
        largest = parse_expression("order_density(x, n, n)", {"order_density": 3})
        yield from fits.moments_of_maximum(expand(largest, paper.definitions))
    yield from (build(f) for f in formulas_of(paper) if not f.parameters and f.name in chosen)
    forms = _forms_for(paper)
    for formula in formulas_of(forms):
        calls = {part.text for part in forms.definitions[formula.name].body.walk()}
        if any(f"derived_{key}" in calls for key in chosen):
            yield build(formula)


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


def numeric_module(reports: Sequence[Report]) -> str:
    """The text of gatheory.numeric.generated."""
    functions = [function for report in reports for function in functions_of(report)]
    origin = f"Generated from the derivations by `{UPDATE}`. Do not edit."
    return "# ruff: noqa: E501\n# fmt: off\n" + numpy.render(functions, origin)
