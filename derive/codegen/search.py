"""Find an accurate way to compute a formula: measure, repair where it fails, prove, combine."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse
from random import Random

import numpy as np

from gatheory.derive.codegen import proof
from gatheory.derive.codegen.domain import Domain, Point, Sampler, columns
from gatheory.derive.codegen.exact import (
    UndefinedError,
    is_singular,
    limit,
    true_value,
    value_or_nan,
)
from gatheory.derive.codegen.floating import FLOOR, Column, Floats, relative_error
from gatheory.derive.codegen.regimes import FAIR, GOOD, SERIOUS, Regimes, cost, loss
from gatheory.derive.codegen.repair import Repair
from gatheory.derive.codegen.terms import Term, choose, constant, variable

_ROUNDS = (500, 1000, 1500, 1500)  # each adds so many points, which test the round before
_SCREENED = 30_000
_MOST_REPAIRS = 30
_MOST_FAILURES = 5
_MOST_REJECTED = 8
_MOST_LIMITS = 60  # in a round; they are slow
_LARGEST_REPAIRED = 400  # operations


@dataclass(frozen=True)
class Accuracy:
    """The largest relative error at the points that were tried."""

    error: float
    where: Point
    points: int
    poor_points: int = 0  # those with an error above LARGE
    ill_conditioned: bool = True  # at each of those, rounding the arguments does as much harm
    unsettled_points: int = 0  # others, whose true value could not be found


LARGE = 1e-12


class Search:
    def __init__(self, formula: Term, domain: Domain, supplied: Sequence[Term]) -> None:
        self.formula, self.domain = formula, domain
        self.forms = [formula, *supplied]  # all proved equal
        # A point to repair has an error above this, and at least so many such points exist.
        self.goals = [(LARGE, 1)] if supplied else [(FAIR, 1), (4 * GOOD, 8)]
        self.rejected: set[Term] = set()
        self.sampler, self.random = Sampler(domain, formula), Random(0)
        self.points: list[Point] = []
        self.truth: list[float] = []
        self.unsettled: list[Point] = []  # so much cancels here that Arb gave no value
        self.tried: set[int] = set()
        self.failures = 0
        self.ordinary = self.sampler.ordinary()

    def run(self) -> tuple[Term, Accuracy]:
        best = self.formula
        for count in _ROUNDS:
            known = len(self.points)
            self._add_points(count, self._suspects(best))
            if known and self._loss(best)[known:].max(initial=0) < SERIOUS:
                break
            if self.formula.size <= _LARGEST_REPAIRED:
                self._repair()
            losses = {form: self._loss(form) for form in self.forms}
            best = Regimes(losses, self.floats, self.ordinary).best()
        else:  # the error that is reported must include points that the choice was not fitted to
            self._add_points(_ROUNDS[-1], self._suspects(best))
        error = self._error(best)
        worst = self.points[error.argmax()]
        poor = np.flatnonzero(error > LARGE)
        sensitive = math.isfinite(error.max()) and all(
            min(error[i], 0.01) < 16 * self._sensitivity(best, i) for i in poor.tolist()
        )
        return best, Accuracy(
            float(error.max()), worst, len(error), len(poor), sensitive, len(self.unsettled)
        )

    def _sensitivity(self, form: Term, index: int) -> float:
        """How much the true value changes, relatively, with the last bit of each argument."""
        point, truth = self.points[index], self.truth[index]
        names = (name for name, interval in self.domain.intervals.items() if not interval.whole)
        moved = [value_or_nan(form, point | {n: math.nextafter(point[n], 0)}) for n in names]
        changes = relative_error(np.array(moved), np.array(truth))
        return float(changes[np.isfinite(changes)].sum())

    def _add_points(self, count: int, suspects: list[Point]) -> None:
        seen = {tuple(point.values()) for point in self.points + self.unsettled}
        # The more forms it has taken, the likelier a corner that none of them serves.
        variations = count * min(len(self.forms), 6) // 3
        found = self.sampler.draw(count) + self.sampler.around(variations, self._hard_points())
        fresh = {tuple(point.values()): point for point in suspects + found}
        drawn = [point for values, point in fresh.items() if values not in seen]
        limits = 0
        for point in drawn:
            try:
                self._record(point, true_value(self.formula, point))
            except UndefinedError as error:
                limits += error.singular
                if error.singular and limits <= _MOST_LIMITS:
                    truth = limit(self.formula, point, self.domain.directions(point))
                    if not math.isnan(truth):
                        self._record(point, truth)
        # A form that is proved equal may need less precision than the formula does.
        waiting, self.unsettled = self.unsettled, []
        for point in waiting:
            values = (value_or_nan(form, point) for form in self.forms[:0:-1])
            self._record(point, next(filterfalse(math.isnan, values), math.nan))
        if not self.points:
            if drawn:
                raise ValueError(f"the formula has no value at any point tried ({self.domain})")
            raise ValueError(f"no point was found that meets the givens ({self.domain})")
        self.floats = columns(self.points)
        self.errors: dict[Term, Column] = {}

    def _suspects(self, best: Term) -> list[Point]:
        """Points from a far larger sample, where a gap between branches is likeliest."""
        if best in self.forms:
            return []
        floats = self.sampler.crossed(self.floats, _SCREENED)
        moved = {name: x * (1 + 2**-40) for name, x in floats.points.items()}
        values = floats(best)
        served = np.any([np.isfinite(floats(form)) for form in self.forms], axis=0)
        change = relative_error(Floats(moved, _SCREENED, rough=True)(best), values)
        inside = np.all([served, *map(floats, self.domain.joint)], axis=0)
        kinds = (~np.isfinite(values), np.isfinite(change) & (change > 2**-33))
        indices = (i for kind in kinds for i in np.flatnonzero(kind & inside)[:200])
        return [{name: float(x[i]) for name, x in floats.points.items()} for i in indices]

    def _hard_points(self) -> list[list[Point]]:
        """Points grouped by which forms fail there, so that a rare mix gets as many variations."""
        groups: dict[tuple[bool, ...], list[Point]] = {}
        failing = [self._error(form) > FAIR for form in self.forms if self.points]
        for point, truth, *fails in zip(self.points, self.truth, *failing, strict=True):
            if any(fails):
                groups.setdefault((FLOOR < abs(truth) < math.inf, *fails), []).append(point)
        return list(groups.values())

    def _record(self, point: Point, truth: float) -> None:
        if math.isnan(truth):
            self.unsettled.append(point)
        else:
            self.points.append(point)
            self.truth.append(truth)

    def _error(self, form: Term) -> Column:
        if form not in self.errors:
            self.errors[form] = relative_error(self.floats(form), np.array(self.truth))
        return self.errors[form]

    def _loss(self, form: Term) -> Column:
        return loss(self._error(form))

    def _repair(self) -> None:
        """First try for one form that serves everywhere, then cover the points that are left."""
        self.failures = min(self.failures, _MOST_FAILURES - 2)
        improving = True
        while len(self.tried) < _MOST_REPAIRS and self.failures < _MOST_FAILURES:
            champion = min(self.forms, key=lambda form: (self._loss(form).sum(), cost(form)))
            least = np.min([self._error(form) for form in self.forms], axis=0)
            errors = self._error(champion) if improving else least
            index = self._witness(errors)
            if index is None and not improving:
                return
            added = [] if index is None else self._repair_at(index, champion, errors[index], least)
            self.failures += not added and not improving
            improving &= any(self._loss(f).sum() < self._loss(champion).sum() for f in added)

    def _witness(self, errors: Column) -> int | None:
        """A point to work on. Moderate ones tend to have only one thing wrong."""
        for threshold, fewest in self.goals:
            failing = [
                i for i in np.flatnonzero(errors > threshold).tolist() if i not in self.tried
            ]
            if len(failing) >= fewest:
                index = min(self.random.choices(failing, k=4), key=self._extremeness)
                self.tried.add(index)
                return int(index)
        return None

    def _extremeness(self, index: int) -> int:
        return sum(abs(math.frexp(value)[1]) for value in self.points[index].values())

    def _repair_at(self, index: int, champion: Term, error: float, least: Column) -> list[Term]:
        point = self.points[index]
        if error < FAIR and error < 4 * self._sensitivity(champion, index):
            return []  # small, and no more than rounding an argument would cause
        singular = is_singular(self.formula, point)
        repair = Repair(self.formula, point, self.domain.directions(point)[0] if singular else None)
        added: list[Term] = []
        for start in dict.fromkeys([champion, self.formula, *sorted(self.forms, key=cost)[:3]]):
            found = repair.forms(start, self.truth[index], min(error / 16, FAIR))
            found = [form for form in found if self._holds_nearby(form, point)]
            for form in sorted(found, key=lambda form: (self._loss(form).sum(), cost(form))):
                helps = (self._loss(form) < loss(least)).any()
                leads = self._loss(form).sum() < self._loss(champion).sum() and not added
                if (helps or leads) and form not in self.forms and self._proved(form):
                    added.append(form)
                    self.forms.append(form)
                    least = np.minimum(least, self._error(form))
            if added:
                return added
        return self._patched(champion, point) if singular else []

    def _patched(self, form: Term, point: Point) -> list[Term]:
        """The form with a branch to its limit, where one argument's value makes it singular."""
        for name, interval in self.domain.intervals.items():
            value = point[name]
            if interval.whole or is_singular(self.formula, point | {name: value + 2**-20}):
                continue
            side = "+" * (value < interval.high) + "-" * (value > interval.low)
            at = constant(value)
            if found := proof.limit(self.formula, name, at, side, self.domain.conditions):
                self.forms.append(choose(Term("=", variable(name), at), found, form))
                return self.forms[-1:]
        return []

    def _holds_nearby(self, form: Term, point: Point) -> bool:
        """Whether the form is accurate by more than the luck of one point's roundings."""
        whole = {name for name, interval in self.domain.intervals.items() if interval.whole}
        nearby = [
            {name: x if name in whole else x * (1 - shift / 2**40) for name, x in point.items()}
            for shift in (1, 3, 7)
        ]
        truth = np.array([value_or_nan(form, other) for other in nearby])
        return not (relative_error(columns(nearby)(form), truth)[~np.isnan(truth)] > LARGE).any()

    def _proved(self, form: Term) -> bool:
        if form in self.rejected or len(self.rejected) >= _MOST_REJECTED:
            return False
        if proof.equal(self.formula, form, self.domain.conditions):
            return True
        self.rejected.add(form)
        return False
