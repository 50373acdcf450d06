"""What a step may rest on, besides its givens: the prose around it and equations assumed above."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gatheory.derive.document import Given, Place, bearing_on
from gatheory.derive.latex.scope import Scope, is_partial, written
from gatheory.derive.syntax import Node, apply, name


@dataclass(frozen=True)
class Premise:
    condition: Node | None  # None if it was not read, or cannot be put to the kernel
    place: Place
    label: str = ""
    names: frozenset[str] = frozenset()  # it bears only on a step that has all of these
    letters: frozenset[str] = frozenset()  # and, if any are given, one of these
    display: int = 0
    until: float = math.inf  # the last display that it bears on

    def bears_on(self, names: frozenset[str]) -> bool:
        if not self.names <= names:
            return False
        stems = {re.split("[_'^]", written(key))[0] for key in names}
        return not self.letters or bool(self.letters & stems)


def context(step: Node, premises: Sequence[Premise], scope: Scope, place: Place) -> list[Given]:
    """The further givens to try if the step fails without them."""
    wide = scope.expand(step)
    found = [Given(p.condition, p.place, p.label) for p in premises if p.condition]
    domains = [part.args[1] for part in wide.walk() if is_partial(part)]  # of its definitions
    found += [Given(domain, place) for domain in domains if domain.free <= wide.free]
    expanded = {given: Given(scope.expand(given.condition), given.place) for given in found}
    telling = [given for given in expanded.values() if not _is_trivial(given.condition)]
    relevant = bearing_on(wide.free, telling) + [g for g in telling if not g.condition.free]
    return list({given.condition: given for given in found if expanded[given] in relevant}.values())


def _is_trivial(condition: Node) -> bool:
    return condition.op == "=" and condition.args[0] == condition.args[1]


def tacit(node: Node, undeclared: frozenset[str]) -> Iterator[Node]:
    """A sum from 1 to n says that n is a whole number from 1 up, if nothing else is said of n."""
    for part in node.walk():
        if part.op in ("Sum", "Product"):
            low, high = part.args[2:]
            is_plain = all(n.op in ("name", "number", "add", "neg", "mul") for n in high.walk())
            if len(high.free) == 1 and high.free <= undeclared and is_plain and not low.free:
                yield from (apply("integer", name(min(high.free))), apply(">=", high, low))
