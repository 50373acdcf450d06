"""What each claim rests on: the defs that it uses, and the claims and premises behind those."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from gatheory.derive.document import Claim, Document, Given, Step, bearing_on
from gatheory.derive.results import Result, StepResult
from gatheory.derive.syntax import Node


def sides_of(claim: Claim) -> Iterator[Node]:
    return (side for s in claim.steps if isinstance(s, Step) for side in (s.left, s.right))


class Dependencies:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.derived_in = {
            part.text: claim.label
            for claim in document.claims
            for side in sides_of(claim)
            for part in side.walk()
            if part.op == "hole"
        }

    def definitions_in(self, nodes: Iterable[Node]) -> list[str]:
        """The defs that these use, directly or not, the derived ones included."""
        found: dict[str, None] = {}
        pending = list(nodes)
        while pending:
            node = pending.pop()
            for key in sorted(node.free | {part.text for part in node.walk() if part.op == "call"}):
                if key not in found and key in self.derived_in:
                    found[key] = None
                elif key not in found and key in self.document.definitions:
                    found[key] = None
                    pending.append(self.document.definitions[key].body)
        return list(found)

    def missing(self, nodes: Iterable[Node]) -> list[str]:
        """The defs among those that a `?` has not derived."""
        return [key for key in self.definitions_in(nodes) if key not in self.document.definitions]

    def _origin(self, key: str) -> str:
        return self.derived_in.get(key) or self.document.definitions[key].origin

    def needed_for(self, labels: Collection[str]) -> set[str]:
        """These labels, and those of the claims that must be checked before them."""
        needed = set(labels)
        for claim in reversed(self.document.claims):
            if claim.label in (labels if claim.kind == "erratum" else needed):
                keys = self.definitions_in([*sides_of(claim), *(g.condition for g in claim.givens)])
                needed |= {*claim.uses, *map(self._origin, keys)}
        return needed

    def rests_on(
        self,
        claim: Claim,
        givens: Iterable[Given],
        steps: Sequence[StepResult],
        earlier: Mapping[str, Result],
    ) -> tuple[str, ...]:
        sides = list(sides_of(claim))
        bearing = bearing_on(frozenset().union(*(side.free for side in sides)), claim.givens)
        keys = self.definitions_in([*sides, *(given.condition for given in bearing)])
        labels = [*claim.uses, *(given.premise for given in givens), *map(self._origin, keys)]
        found: list[str] = []
        for label in dict.fromkeys(labels):
            if label and label != claim.label:
                found += earlier[label].rests_on if label in earlier else ()
                found.append(self.document.id_of(label))
        found += [f"def {key}" for key in keys if not self._origin(key)]
        for checked in steps:
            if isinstance(checked.step, Step) and (regime := checked.step.regime):
                found.append(f"approximation {regime}")
            elif checked.verdict == "assumed" and claim.kind == "claim":
                found.append(f"the step on line {checked.line}")
        return tuple(dict.fromkeys(found))
