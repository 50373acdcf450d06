"""Where a function's arguments may lie, and points there that tend to break formulas."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from gatheory.derive.codegen.floating import Floats, folded
from gatheory.derive.codegen.terms import Term, variable

LARGEST = 1e300
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass
class Interval:
    """The floats that one argument may take, both ends included."""

    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    conditions: list[Term] = field(default_factory=list)  # each `name relation constant`

    def narrow(self, condition: Term, bound: float) -> None:
        """Take the bound in place of the one on its side, if it is tighter."""
        side = condition.op[0]
        if "=" not in condition.op:
            bound = math.nextafter(bound, math.inf if side == ">" else -math.inf)
        if bound > self.low if side == ">" else bound < self.high:
            self.low, self.high = (bound, self.high) if side == ">" else (self.low, bound)
            kept = [other for other in self.conditions if other.op[0] != side]
            self.conditions = [condition, *kept] if side == ">" else [*kept, condition]


class Domain:
    def __init__(self, parameters: Sequence[str], givens: Iterable[Term]) -> None:
        """Givens about other names are dropped. So is `!=`: there the function takes its limit."""
        self.intervals = {name: Interval() for name in parameters}
        self.joint: list[Term] = []  # the conditions that no interval expresses
        for given in dict.fromkeys(givens):
            if given.names and given.names <= set(parameters) and given.op != "!=":
                self._add(given)
        self.conditions: list[Term] = []
        for name, interval in self.intervals.items():
            self.conditions += interval.conditions + [Term("integer", variable(name))] * interval.whole
        self.conditions += self.joint

    def _add(self, given: Term) -> None:
        if given.op in _MIRRORED and not given.args[0].names:
            given = Term(_MIRRORED[given.op], *reversed(given.args))
        subject, bound = given.args[0], folded(given.args[-1])
        if subject.op == "name" and given.op == "integer":
            self.intervals[subject.value].whole = True
        elif subject.op == "name" and given.op in _MIRRORED and bound is not None:
            self.intervals[subject.value].narrow(given, bound)
        else:
            self.joint.append(given)

    def __str__(self) -> str:
        parts = [self.describe(name) for name in self.intervals]
        return ", ".join([*filter(None, parts), *map(repr, self.joint)]) or "all real numbers"

    def describe(self, name: str) -> str:
        """One argument's interval, as a `let` line would state it."""
        interval = self.intervals[name]
        subject = f"{name} integer" if interval.whole else name
        bounds = interval.conditions
        if len(bounds) == 2:
            low, high = bounds
            opening, closing = "[" if "=" in low.op else "(", "]" if "=" in high.op else ")"
            return f"{subject} in {opening}{low.args[1]}, {high.args[1]}{closing}"
        stated = ", ".join(f"{subject} {bound.op} {bound.args[1]}" for bound in bounds)
        return stated or (subject if interval.whole else "")

    def directions(self, point: dict[str, float]) -> list[dict[str, float]]:
        """Two ways to leave a point without leaving the intervals, neither along a diagonal."""
        found: list[dict[str, float]] = [{}, {}]
        for index, (name, interval) in enumerate(self.intervals.items()):
            sides = (
                -1 if point[name] == interval.high else 1,
                1 if point[name] == interval.low else -1,
            )
            found[0][name], found[1][name] = sides[0] * (1 + index), sides[1] / (1 + index)
        return found


class Sampler:
    """Draws points at every scale, and at and beside the edges and the formula's constants.

    It uses exact arithmetic only, so the points are the same on every machine.
    """

    def __init__(self, domain: Domain, formula: Term) -> None:
        self.domain, self.random = domain, Random(0)
        landmarks = {0.0, 0.5, 1.0}
        for part in formula.parts():
            if (value := folded(part)) and math.isfinite(value) and part.op in ("number", "pi"):
                landmarks |= {abs(value), 1 / abs(value)}
            elif part.op in ("sin", "cos", "tan"):
                landmarks |= {math.pi / 2, math.pi, 2 * math.pi}
        self.landmarks = sorted(landmarks | {-value for value in landmarks})

    def draw(self, count: int, ordinary: bool = False) -> list[dict[str, float]]:
        """About this many distinct points. Ordinary ones have no very large or small values."""
        found: dict[tuple[float, ...], dict[str, float]] = {}
        for _ in range(30 if self.domain.joint else 1):
            points = [self._point(ordinary) for _ in range(count)]
            floats = columns(points)
            inside = np.all([floats(given) for given in self.domain.conditions], axis=0)
            for point, keep in zip(points, np.broadcast_to(inside, count), strict=True):
                if keep and len(found) < count:
                    found[tuple(point.values())] = point
            if len(found) > count / 2:
                break
        return list(found.values())

    def _point(self, ordinary: bool) -> dict[str, float]:
        point: dict[str, float] = {}
        calm = (
            1 if ordinary else self.random.choice((0, 0.3, 0.6)) * (len(self.domain.intervals) > 1)
        )
        for name, interval in self.domain.intervals.items():
            for _ in range(40):
                plain = self.random.random() < calm
                value = self._ordinary(interval) if plain else self._awkward(interval, point)
                value = float(round(value)) if interval.whole and math.isfinite(value) else value
                if interval.low <= value <= interval.high and _is_modest(value, interval):
                    break
            point[name] = value + 0.0
        for given in self.domain.joint:
            if given.op == "=" and given.args[0].op == "name":
                point[given.args[0].value] = float(columns([point])(given.args[1])[0])
        return point

    def _magnitude(self, least: int, most: int) -> float:
        size = math.ldexp(1 + self.random.random(), self.random.randint(least, most))
        return self.random.choice((size, -size))

    def _ordinary(self, interval: Interval) -> float:
        if interval.high - interval.low <= 20:
            return self.random.uniform(interval.low, interval.high)
        nearest = min(max(0, interval.low), interval.high)
        return nearest + self._magnitude(-3, 3) * max(1, abs(nearest))

    def _awkward(self, interval: Interval, others: dict[str, float]) -> float:
        random = self.random
        ends = [end for end in (interval.low, interval.high) if abs(end) < math.inf]
        kind = random.randrange(12)
        if kind < 6:
            return self._magnitude(
                *((-8, 4), (2, 10), (4, 10), (-64, 64), (-64, 64), (-996, 996))[kind]
            )
        if kind == 6:
            return random.uniform(*ends) if len(ends) == 2 else self._magnitude(-996, 996)
        anchors = random.choice([self.landmarks, ends or [0.0]])
        if others and random.random() < 0.35:
            anchors = [z for y in others.values() for z in (y, y, y, -y, 1 - y)]
        anchor = random.choice(anchors)
        anchor = anchor if abs(anchor) > 1e-300 else 0.0
        if kind < 9:  # on the anchor, unless it is an open end
            return (
                anchor
                if anchor or interval.low <= 0 <= interval.high
                else self._magnitude(-996, -900)
            )
        return anchor + self._magnitude(-54, -1) * (abs(anchor) or 1)


def _is_modest(value: float, interval: Interval) -> bool:
    huge = abs(value) > LARGEST and math.isinf(interval.high if value > 0 else interval.low)
    return not huge and not 0 < abs(value) < 1 / LARGEST


def columns(points: Sequence[dict[str, float]]) -> Floats:
    names = points[0] if points else ()
    return Floats(
        {name: np.array([point[name] for point in points]) for name in names}, len(points)
    )
