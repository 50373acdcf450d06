"""Where a function's arguments may lie, and points there that tend to break formulas."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from random import Random

import numpy as np

from gatheory.derive.codegen.floating import Floats, folded
from gatheory.derive.codegen.terms import Term, variable

Point = dict[str, float]

LARGEST = 1e300
# Some product of three arguments can always overflow, and branches for that would slow all code.
MODEST = 1e30
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass
class Interval:
    """The floats that one argument may take, both ends included."""

    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    reach: float = LARGEST  # how far to try it, if it is unbounded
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

    def __str__(self) -> str:
        """As a `let` line would state it, after the name."""
        words = ["integer"] * self.whole
        if len(self.conditions) < 2:
            return " ".join(words + [f"{bound.op} {bound.args[1]}" for bound in self.conditions])
        low, high = self.conditions
        opening, closing = "[" if "=" in low.op else "(", "]" if "=" in high.op else ")"
        return " ".join([*words, f"in {opening}{low.args[1]}, {high.args[1]}{closing}"])

    def rounded(self, value: float) -> float:
        return float(round(value)) if self.whole and math.isfinite(value) else value + 0.0

    @cached_property
    def sizes(self) -> tuple[float, float]:
        """The least and the greatest size to try, besides 0."""
        ends = [abs(end) for end in (self.low, self.high) if 1 / LARGEST < abs(end) < math.inf]
        reach = self.reach if math.isinf(self.low) or math.isinf(self.high) else LARGEST
        return min([1 / reach, *ends]), max([reach, *(end * 2**20 for end in ends)])

    def admits(self, value: float) -> bool:
        least, most = self.sizes
        return self.low <= value <= self.high and (not value or least <= abs(value) <= most)


class Domain:
    def __init__(self, parameters: Sequence[str], givens: Iterable[Term]) -> None:
        """Givens about other names are dropped. So is `!=`: there the function takes its limit."""
        reach = MODEST if len(parameters) > 2 else LARGEST
        self.intervals = {name: Interval(reach=reach) for name in parameters}
        self.joint: list[Term] = []  # the conditions that no interval expresses
        for given in dict.fromkeys(givens):
            if given.names and given.names <= set(parameters) and given.op != "!=":
                self._add(given)
        # One group of conditions for each argument that has any, and one for each joint condition.
        own = (
            interval.conditions + [Term("integer", variable(name))] * interval.whole
            for name, interval in self.intervals.items()
        )
        self.groups = [*filter(None, own), *([given] for given in self.joint)]
        self.conditions = [condition for group in self.groups for condition in group]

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
        parts = [f"{name} {interval}" for name, interval in self.intervals.items() if str(interval)]
        return ", ".join([*parts, *map(repr, self.joint)]) or "all real numbers"

    def directions(self, point: Point) -> list[Point]:
        """Two ways to leave a point without leaving the intervals, neither along a diagonal."""
        found: list[Point] = [{}, {}]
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
            elif part.op in ("exp", "expm1", "sinh", "cosh"):
                landmarks |= {356.0, 712.0}  # just past where it, or its square, overflows
        self.landmarks = sorted(landmarks | {-value for value in landmarks})

    def draw(self, count: int) -> list[Point]:
        """About this many distinct points."""
        return self._inside(count, self._point)

    def ordinary(self) -> Floats:
        """Points with no very large or small values, which show the branches that are rare."""
        return columns(self._inside(200, lambda: self._point(ordinary=True)) or self.draw(200))

    def around(self, count: int, groups: Sequence[Sequence[Point]]) -> list[Point]:
        """Variations on known points, about as many from each group."""
        choice = self.random.choice
        return self._inside(count, lambda: self._varied(choice(choice(groups)))) if groups else []

    def crossed(self, known: Floats, count: int) -> Floats:
        """Very many points, each with its arguments from two known ones. Some lie outside."""
        random = np.random.RandomState(self.random.getrandbits(32))
        first, second = random.randint(known.count, size=(2, count))
        mixed = {
            name: values[np.where(random.randint(2, size=count), first, second)]
            for name, values in known.points.items()
        }
        return Floats(mixed, count, rough=True)

    def _inside(self, count: int, make: Callable[[], Point]) -> list[Point]:
        found: dict[tuple[float, ...], Point] = {}
        for _ in range(30 if self.domain.joint else 1):
            points = [self._solved(make()) for _ in range(count)]
            floats = columns(points)
            inside = np.all([floats(given) for given in self.domain.conditions], axis=0)
            for point, keep in zip(points, np.broadcast_to(inside, count), strict=True):
                if keep and len(found) < count:
                    found[tuple(point.values())] = point
            if len(found) > count / 2:
                break
        return list(found.values())

    def _solved(self, point: Point) -> Point:
        for given in self.domain.joint:
            if given.op == "=" and given.args[0].op == "name":
                point[given.args[0].value] = float(columns([point])(given.args[1])[0])
        return point

    def _point(self, ordinary: bool = False) -> Point:
        # Most faults need only one awkward argument, and show only if the others are plain.
        calm = self.random.choice((0, 0.3, 0.6, 0.9)) if len(self.domain.intervals) > 1 else 0.1
        plain = self._ordinary if ordinary or self.random.random() < 0.5 else self._anywhere
        point: Point = {}
        for name, interval in self.domain.intervals.items():
            for _ in range(40):
                is_plain = ordinary or self.random.random() < calm
                value = plain(interval) if is_plain else self._awkward(interval, point)
                point[name] = interval.rounded(value)
                if interval.admits(point[name]):
                    break
        return point

    def _varied(self, point: Point) -> Point:
        fresh, scale = self._point(), self.random.uniform(0.5, 2)
        varied = {}
        for name, interval in self.domain.intervals.items():
            x = point[name]
            options = (x, x, x * scale, x * scale, x * abs(self._magnitude(-8, 8)), fresh[name])
            value = interval.rounded(self.random.choice(options))
            varied[name] = value if interval.admits(value) else x
        return varied

    def _magnitude(self, least: int, most: int) -> float:
        size = math.ldexp(1 + self.random.random(), self.random.randint(least, most))
        return self.random.choice((size, -size))

    def _ordinary(self, interval: Interval) -> float:
        if interval.high - interval.low <= 20:
            return self.random.uniform(interval.low, interval.high)
        nearest = min(max(0, interval.low), interval.high)
        return nearest + self._magnitude(-3, 3) * max(1, abs(nearest))

    def _anywhere(self, interval: Interval) -> float:
        """Uniform over the interval, or over a part of it that starts nearest to 0."""
        nearest = min(max(0, interval.low), interval.high)
        reach = math.ldexp(max(1, abs(nearest)), self.random.choice((5, 10, 12, 20, 40)))
        return self.random.uniform(
            max(interval.low, nearest - reach), min(interval.high, nearest + reach)
        )

    def _awkward(self, interval: Interval, others: Point) -> float:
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
            # A density is often large only along a ridge, such as k = n*p.
            anchors += [w for y, z in permutations(others.values(), 2) if z for w in (y / z, y * z)]
        anchor = random.choice(anchors)
        anchor = anchor if abs(anchor) > 1e-300 else 0.0
        if kind < 9:  # on the anchor, unless it is an open end
            return (
                anchor
                if anchor or interval.low <= 0 <= interval.high
                else self._magnitude(-996, -900)
            )
        return anchor + self._magnitude(-54, -1) * (abs(anchor) or 1)


def columns(points: Sequence[Point]) -> Floats:
    names = points[0] if points else ()
    return Floats(
        {name: np.array([point[name] for point in points]) for name in names}, len(points)
    )
