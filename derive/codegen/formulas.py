"""Find in documents the formulas to generate, with their domains and their authors' forms."""

from collections.abc import Iterable, Iterator, Mapping

from gatheory.derive.codegen.function import Chain, Formula
from gatheory.derive.document import Claim, Definition, Document, Given, Step, expand
from gatheory.derive.syntax import BINDERS, Node, name


def formulas_of(document: Document) -> list[Formula]:
    """Each def with arguments, and each constant that a claim derives."""
    derivers = {claim.label for claim in document.claims if claim.kind == "claim"}
    found = []
    for definition in document.definitions.values():
        body = expand(_call(definition), document.definitions)
        if definition.parameters or (definition.origin in derivers and not body.free):
            chains = (c for claim in document.claims for c in _chains(definition, claim, document))
            givens = _conditions(definition.givens, document.definitions)
            found.append(
                Formula(
                    definition.name,
                    definition.parameters,
                    body,
                    givens,
                    tuple(chains),
                    definition.note,
                    str(definition.place),
                )
            )
    return found


def _call(definition: Definition) -> Node:
    arguments = tuple(map(name, definition.parameters))
    return Node("call" if arguments else "name", arguments, definition.name)


def is_closed(node: Node) -> bool:
    return not node.has(*BINDERS, "call", "hole")


def _conditions(givens: Iterable[Given], definitions: Mapping[str, Definition]) -> tuple[Node, ...]:
    return tuple(filter(is_closed, (expand(given.condition, definitions) for given in givens)))


def _chains(definition: Definition, claim: Claim, document: Document) -> Iterator[Chain]:
    """Each run of equalities that starts or ends with the def, called on its own parameters."""
    runs: list[list[Node]] = [[]]
    for step in claim.steps if claim.kind == "claim" and definition.parameters else ():
        if not isinstance(step, Step) or step.relation != "=" or step.rule == "assumption":
            runs.append([])
        elif step.continues and runs[-1]:
            runs[-1].append(step.right)
        else:
            runs.append([step.left, step.right])
    for run in runs:
        for head, *rest in (run, run[::-1]) if run else ():
            if head == _call(definition):
                forms = (expand(node, document.definitions) for node in rest)
                usable = (f for f in forms if is_closed(f) and f.free <= set(definition.parameters))
                yield Chain(tuple(usable), _conditions(claim.givens, document.definitions))
