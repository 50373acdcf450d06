"""The functions in the files and the results that the command line names."""

from collections.abc import Callable, Iterator, Sequence

from gatheory.derive.codegen import built_in
from gatheory.derive.codegen.formulas import formulas_of
from gatheory.derive.codegen.function import Function, build
from gatheory.derive.document import Document, InputError, Step
from gatheory.derive.sources import select
from gatheory.derive.verify import verify


def functions_in(sources: Sequence[str] | None, warn: Callable[[str], None]) -> list[Function]:
    functions: dict[str, Function] = {}
    for document, labels in select(sources):
        if document.built_in:
            found = list(built_in.functions_of(verify(document, only=labels)))
        else:
            found = list(_functions_of(document, warn))
        for function in found:
            if (other := functions.setdefault(function.formula.name, function)) is not function:
                places = f"{other.formula.place} and {function.formula.place}"
                raise InputError(f"{function.formula.name} is defined twice, at {places}")
    if not functions:
        raise InputError(
            "there is nothing to generate: that takes a def with arguments, as in `def f(x) = x^2`"
        )
    return list(functions.values())


def _functions_of(document: Document, warn: Callable[[str], None]) -> Iterator[Function]:
    """Only the claims that derive a def need checking."""
    derivers = {
        claim.label: (part.text, step.place)
        for claim in document.claims
        for step in claim.steps
        if isinstance(step, Step)
        for side in (step.left, step.right)
        for part in side.walk()
        if part.op == "hole" and part.text
    }
    document = verify(document, only=derivers.keys()).document
    for key, place in derivers.values():
        if key not in document.definitions:
            warn(f"{place}: {key} is left out, as it could not be derived")
    faults, formulas = [], formulas_of(document)
    for formula in formulas:
        label = f"{formula.place}: {formula.name}"
        try:
            function = build(formula)
        except ValueError as error:
            faults.append(f"{label}: {error}")
            continue
        for form in function.unproved:
            warn(f"{label}: not using {form}, which the kernel could not prove equal")
        if function.shortfall:
            warn(f"{label}: {function.shortfall}")
        yield function
    if faults:
        raise InputError("\n".join(faults))
