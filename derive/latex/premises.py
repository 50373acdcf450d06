"""What a step may rest on, besides its givens: the prose around it and equations assumed above."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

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


@dataclass
class Ranges:
    """The conditions that the prose sets for the rest of the draft, by the names in them."""

    by_names: dict[frozenset[str], list[Premise]] = field(default_factory=dict)

    def update(self, stated: Sequence[Premise]) -> None:
        """A new range may narrow an old one or replace it, so the old one is left in doubt."""
        groups: dict[frozenset[str], list[Premise]] = {}
        for premise in stated:
            if names := _subjects(premise):
                groups.setdefault(names, []).append(premise)
        for names, group in groups.items():
            kept = {premise.condition for premise in group}
            lost = [p for p in self.by_names.get(names, []) if p.condition not in kept]
            self.by_names[names] = group + [_in_doubt(premise, names) for premise in lost[:1]]

    def near(self, names: frozenset[str], scope: Scope) -> "Ranges":
        """Less the bounds on single names that nothing ties to these, which may be many."""
        defined = scope.document.definitions.keys()
        ties = (key for keys in self.by_names if len(keys) > 1 or defined >= keys for key in keys)
        reached = names.union(*({key, *scope.expand(name(key)).free} for key in ties))
        return Ranges({keys: group for keys, group in self.by_names.items() if keys <= reached})

    def beside(self, own: Sequence[Premise], is_general: bool) -> list[Premise]:
        """What they add to a step that has these conditions of its own."""
        ranges = Ranges(dict(self.by_names))
        ranges.update(own)
        found = [(p, names) for names, group in ranges.by_names.items() for p in group]
        return [_in_doubt(p, names) if is_general else p for p, names in found if p not in own]

    def forget(self, key: str) -> None:
        self.by_names = {k: v for k, v in self.by_names.items() if key not in map(written, k)}


def _subjects(premise: Premise) -> frozenset[str]:
    condition = premise.condition
    if not condition or condition.op == "=":
        return frozenset()
    return condition.free or premise.letters


def _in_doubt(premise: Premise, names: frozenset[str]) -> Premise:
    return replace(premise, condition=None, names=names)


def context(step: Node, premises: Sequence[Premise], scope: Scope, place: Place) -> list[Given]:
    """The further givens to try if the step fails without them."""
    wide = scope.expand(step)
    found = [Given(p.condition, p.place, p.label) for p in premises if p.condition]
    domains = [part.args[1] for part in wide.walk() if is_partial(part)]
    found += [Given(c, place) for d in domains if d.free <= wide.free for c in _as_stated(d)]
    expanded = {given: Given(scope.expand(given.condition), given.place) for given in found}
    telling = [given for given in expanded.values() if not _is_trivial(given.condition)]
    relevant = bearing_on(wide.free, telling) + [g for g in telling if not g.condition.free]
    return list({given.condition: given for given in found if expanded[given] in relevant}.values())


def _as_stated(domain: Node) -> list[Node]:
    """The conditions of a definition. As a given, "n is whole" says more than floor(n) = n."""
    if domain.op == "and":
        return [condition for part in domain.args for condition in _as_stated(part)]
    is_whole = domain.op == "=" and domain.args[0] == apply("floor", domain.args[1])
    return [apply("integer", domain.args[1]) if is_whole else domain]


def _is_trivial(condition: Node) -> bool:
    return condition.op == "true" or (condition.op == "=" and len(set(condition.args)) == 1)


def tacit(node: Node, undeclared: frozenset[str]) -> Iterator[Node]:
    """A sum from 1 to n says that n is a whole number from 1 up, if nothing else is said of n."""
    for part in node.walk():
        if part.op in ("Sum", "Product"):
            low, high = part.args[2:]
            is_plain = all(n.op in ("name", "number", "add", "neg", "mul") for n in high.walk())
            if len(high.free) == 1 and high.free <= undeclared and is_plain and not low.free:
                yield from (apply("integer", name(min(high.free))), apply(">=", high, low))
