"""The givens of a document: written out, and checked not to contradict each other."""

from collections.abc import Iterable, Sequence

from gatheory.derive import worker
from gatheory.derive.dependencies import Dependencies
from gatheory.derive.document import Given, InputError, Place, Step, bearing_on, expand
from gatheory.derive.syntax import Node, TooLargeError, apply


def contradict(conditions: Sequence[Node], timeout: float) -> bool:
    """True only if the kernel shows that no point meets them all."""
    try:
        return bool(worker.run("gatheory.derive.judge:contradict", conditions, timeout=timeout))
    except TimeoutError:
        return False  # no step is proved until a point is found that meets them


class Givens:
    """Givens are remembered by identity, since hashing a tree takes time."""

    def __init__(self, dependencies: Dependencies, timeout: float) -> None:
        self.dependencies, self.timeout = dependencies, timeout
        self._conditions: dict[int, tuple[Given, Given]] = {}
        self._originals: dict[int, Given] = {}
        self._consistent: set[int] = set()

    def expanded(self, node: Node, place: Place) -> Node:
        try:
            return expand(node, self.dependencies.document.definitions)
        except (TooLargeError, RecursionError):
            raise InputError("with its defs written out, this is too large", place) from None

    def _written_out(self, givens: Iterable[Given]) -> list[Given]:
        """All but those that use an underived def: a step that needs one is left undecided."""
        found = []
        for given in givens:
            if id(given) not in self._conditions:
                if self.dependencies.missing([given.condition]):
                    continue
                plain = Given(self.expanded(given.condition, given.place), given.place)
                self._conditions[id(given)] = given, plain
                self._originals[id(plain)] = given
            found.append(self._conditions[id(given)][1])
        return found

    def bearing_on(self, step: Step, givens: Iterable[Given]) -> list[tuple[Given, Node]]:
        """Each given that bears on a written-out step, with its own condition written out."""
        whole = apply("=", step.left, step.right)
        names = whole.free | {part.args[1].text for part in whole.walk() if part.op == "Limit"}
        if step.regime:
            names |= {step.regime.name} | step.regime.point.free
        found = bearing_on(names, self._written_out(givens))
        return [(self._originals[id(plain)], plain.condition) for plain in found]

    def require_consistent(self, givens: Iterable[Given]) -> None:
        """Check each group of related givens that has a member not checked before."""
        known = self._written_out(givens)
        fresh = [given for given in known if id(given) not in self._consistent]
        while fresh:
            group = bearing_on(fresh[0].condition.free, known) or fresh[:1]
            if self._contradict(group):
                for given in list(group):
                    if self._contradict(rest := [other for other in group if other is not given]):
                        group = rest
                listed = " and ".join(str(given.condition) for given in group)
                cause = f"the givens contradict each other: nothing meets {listed}"
                raise InputError(cause, group[-1].place)
            self._consistent |= (members := set(map(id, group)))
            fresh = [given for given in fresh if id(given) not in members]

    def _contradict(self, givens: list[Given]) -> bool:
        return contradict([given.condition for given in givens], self.timeout)
