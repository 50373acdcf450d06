"""The functions in the files and the results that the command line names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from gatheory.derive.codegen import catalogue
from gatheory.derive.codegen.formulas import formulas_of
from gatheory.derive.codegen.function import Function, build
from gatheory.derive.codegen.terms import NoClosedFormError
from gatheory.derive.document import Document, InputError, Step
from gatheory.derive.sources import select
from gatheory.derive.verify import verify


def functions_in(sources: Sequence[str] | None, warn: Callable[[str], None]) -> list[Function]:
    functions: dict[str, tuple[Function, str]] = {}
    for document, labels in select(sources):
        found = _built_in(document, labels) if document.built_in else _functions_of(document, warn)
        for function in found:
            if function.name in functions:
                places = f"{functions[function.name][1]} and {document.name}"
                raise InputError(f"{function.name} is defined twice, in {places}")
            functions[function.name] = function, document.name
    if not functions:
        example = "`def f(x) = x^2`, or in LaTeX `f(x) = x^2`"
        raise InputError(f"there is nothing to generate: define a function, as in {example}")
    return [function for function, _ in functions.values()]


def _built_in(paper: Document, labels: set[str] | None) -> list[Function]:
    entries = [entry for entry in catalogue.entries() if entry.paper == paper.name]
    known = dict.fromkeys(entry.label for entry in entries)
    for label in sorted((labels or set()) - known.keys()):
        raise InputError(f"{paper.id_of(label)} gives no function; these do: {', '.join(known)}")
    return [entry.function for entry in entries if labels is None or entry.label in labels]


def _functions_of(document: Document, warn: Callable[[str], None]) -> Iterator[Function]:
    """Only the claims that derive a def need checking."""
    sides = [
        (claim.label, side, step.place)
        for claim in document.claims
        for step in claim.steps
        if isinstance(step, Step)
        for side in (step.left, step.right)
    ]
    derivers = {
        label: (part.text, place)
        for label, side, place in sides
        for part in side.walk()
        if part.op == "hole" and part.text
    }
    # A name that no given or claim has either is more likely a slip than a parameter.
    claimed = frozenset[str]().union(*(side.free for _, side, _ in sides))
    document = verify(document, only=derivers.keys()).document
    for key, place in derivers.values():
        if key not in document.definitions:
            warn(f"{place}: {key} is left out, as it could not be derived")
    faults = []
    for formula in formulas_of(document):
        label = f"{formula.place}: {formula.name}"
        declared = claimed.union(*(given.free for given in formula.givens))
        others = sorted((formula.body.free & declared) - set(formula.parameters))
        try:
            function = build(replace(formula, parameters=(*formula.parameters, *others)))
        except NoClosedFormError as error:
            warn(f"{label} is left out, as {error}")
            continue
        except ValueError as error:
            faults.append(f"{label}: {error}")
            continue
        if others:
            warn(f"{label} also takes {', '.join(others)}, which it uses")
        for form in function.unproved:
            warn(f"{label}: not using {form}, which the kernel could not prove equal")
        if function.shortfall:
            warn(f"{label}: {function.shortfall}")
        yield function
    if faults:
        raise InputError("\n".join(faults))
