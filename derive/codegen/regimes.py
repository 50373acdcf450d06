"""Split the domain among forms, so that each serves where it is accurate."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

import numpy as np

from gatheory.derive.codegen.floating import Column, Floats
from gatheory.derive.codegen.library import lowered
from gatheory.derive.codegen.terms import CONDITIONS, ZERO, Term, absolute, choose

GOOD = 2.0**-47  # 7e-15
FAIR = 2.0**-41  # 5e-13
SERIOUS = 2**16  # the least loss of a point whose error is worse than FAIR

_POWERS = (4, 8, 12, 16, 30, 60, 100, 150, 200, 250, 290)
_SIZES = [
    Fraction(size) for size in ("0.01", "0.1", "0.25", "0.5", 1, 2, 4, 10, 20, 40, 100, 300, 700)
]
_SIZES += [Fraction(10) ** (side * power) for power in _POWERS for side in (1, -1)]
_LADDER = sorted([Fraction(0), *_SIZES, *(-size for size in _SIZES)])
_RUNGS = np.array(_LADDER, dtype=float)
_MOST_RULES = 7

Rules = list[tuple[Term, Term]]  # tests and forms
ALWAYS = Term("=", 0, 0)


def loss(error: Column) -> Column:
    """Whole numbers, so that their sums are exact on every machine."""
    slight: Column = np.frexp(np.clip(error, GOOD / 2, FAIR) / GOOD)[1].astype(np.int64)
    slight += SERIOUS * ((error > FAIR) + 4 * (error > 2 * FAIR) + 2 * (error > 1e-6))
    return slight


@lru_cache(maxsize=5000)
def cost(term: Term) -> int:
    """Roughly the time it takes, in additions."""
    prices = {
        "/": 2,
        "if": 4,
        "sqrt": 4,
        "^": 8,
        "hypot": 25,
        "sin": 20,
        "cos": 20,
        "erf": 16,
        "erfc": 16,
    }
    cheap = ("+", "-", "*", "neg", "Abs", "Min", "Max", *CONDITIONS)
    parts = (part for part in lowered(term).parts() if part.args and part.names)
    return sum(prices.get(part.op, 1 if part.op in cheap else 5) for part in parts)


class Tests:
    """Every comparison of a part of some form with a round number."""

    def __init__(self, forms: list[Term], floats: Floats) -> None:
        parts = [p for p in Term("+", *forms).parts()[:-1] if p.names and p.op not in CONDITIONS]
        parts = sorted(parts, key=lambda part: part.key)[:80]
        self.features = parts + [absolute(part) for part in parts if (floats(part) < 0).any()]
        values = np.array([floats(feature) for feature in self.features])
        # Odd cells hold the values that are on a rung, and the last cell holds NaN.
        self.width = 2 * len(_RUNGS) + 2
        cells = np.searchsorted(_RUNGS, values, "left") + np.searchsorted(_RUNGS, values, "right")
        cells[np.isnan(values)] = self.width - 1
        self.cells = cells + self.width * np.arange(len(values))[:, None]
        self.prices = np.array([feature.size + cost(feature) / 8 for feature in self.features])

    def best(self, gains: Column) -> Term | None:
        """The test whose points gain most: the cheapest such, midway among the rungs that tie."""
        if gains.max() <= 0:
            return None
        moved = np.flatnonzero(gains)
        weights = np.tile(gains[moved], len(self.cells))
        sums = np.bincount(self.cells[:, moved].ravel(), weights, len(self.cells) * self.width)
        sums = sums.reshape(-1, self.width)[:, :-1]
        upto = sums.cumsum(axis=1)
        below, on, above = upto[:, :-1:2], sums[:, 1::2], upto[:, -1:] - upto[:, 1::2]
        table = np.stack([below, above, below + on, above + on, on * (_RUNGS == 0)], axis=1)
        if table.max() <= 0:
            return None
        ties = table >= table.max() - min(len(gains) // 30, table.max() // 8)
        room = ties.sum(axis=2)
        merit = np.where(room > 0, np.minimum(room, 3) * 2 - self.prices[:, None], -np.inf)
        feature, relation = np.unravel_index(merit.argmax(), merit.shape)
        rungs = [_LADDER[index] for index in np.flatnonzero(ties[feature, relation])]
        rung = 0 if 0 in rungs else rungs[len(rungs) // 2]
        return Term(("<", ">", "<=", ">=", "=")[relation], self.features[feature], rung)

    def conditions(self, gains: Column, floats: Floats) -> Iterator[Term]:
        """A test that harms almost no point, and a bolder one narrowed by a second test."""
        cautious = np.where(gains < 0, gains * 30, gains)
        if safe := self.best(cautious):
            yield safe
        if (bold := self.best(gains)) and bold is not safe:
            yield bold
            if narrower := self.best(cautious * floats(bold)):
                yield Term("and", bold, narrower)


class Regimes:
    """Fits a list of rules, of which the first whose test holds supplies the form."""

    def __init__(self, losses: Mapping[Term, Column], floats: Floats, ordinary: Floats) -> None:
        self.losses, self.floats, self.ordinary = losses, floats, ordinary
        self.forms = sorted(losses, key=lambda form: (losses[form].sum(), cost(form)))
        self.tests = Tests(self.forms, floats)

    def best(self) -> Term:
        """The most accurate piecewise formula found, and among those the quickest."""
        defaults = dict.fromkeys([*self.forms[:3], *sorted(self.forms, key=cost)[:2]])
        rules = min((self._grown([(ALWAYS, form)]) for form in defaults), key=self._score)
        return _formula(rules)

    def _loss(self, rules: Rules) -> Column:
        tests, forms = zip(*rules, strict=True)
        return np.select(list(map(self.floats, tests)), [self.losses[form] for form in forms])

    def _score(self, rules: Rules) -> float:
        """One bit lost at every point weighs as much as 30 additions. Rare branches count less."""
        usual = [test for test, _ in rules] + [f for t, f in rules if self.ordinary(t).any()]
        work = cost(Term("+", *usual)) + cost(Term("+", *sum(rules, ()))) / 4 + 4 * len(rules)
        return float(self._loss(rules).sum() + work * self.floats.count / 30)

    def _grown(self, rules: Rules) -> Rules:
        while len(rules) <= _MOST_RULES:
            current = self._loss(rules)
            options = [
                [(test, form), *rules]
                for form in self.forms
                for test in self.tests.conditions(current - self.losses[form], self.floats)
            ]
            # Harm counts double, since a later rule may not be able to undo it.
            grown = min(
                [rules, *options],
                key=lambda new: self._score(new) + (self._loss(new) - current).clip(0).sum(),
            )
            if grown is rules:
                break
            rules = grown
        while (better := min([rules, *self._variants(rules)], key=self._score)) is not rules:
            rules = better
        return rules

    def _variants(self, rules: Rules) -> Iterator[Rules]:
        """The same list with one rule dropped, or with one test or one form chosen afresh."""
        for index, (test, form) in enumerate(rules):
            before, after = rules[:index], rules[index + 1 :]
            yield from ([*before, (test, other), *after] for other in self.forms)
            if after:
                yield before + after
                yield [*before, (ALWAYS, form)]
                gains = self._loss(before + after) - self._loss([*before, (ALWAYS, form)])
                for fresh in self.tests.conditions(gains, self.floats):
                    yield [*before, (fresh, form), *after]


def _formula(rules: Rules) -> Term:
    term = rules[-1][1]
    for test, form in reversed(rules[:-1]):
        term = _either(test, form, term)
    return term


def _either(test: Term, then: Term, otherwise: Term) -> Term:
    """Branch only around the parts that differ, if that is quicker: arrays compute both sides."""
    if then is otherwise:
        return then
    if otherwise.op == "if" and otherwise.args[1] is then:
        return choose(Term("or", test, otherwise.args[0]), *otherwise.args[1:])
    if test.op in ("<", "<=", ">", ">=") and test.args[1] is ZERO:
        u = test.args[0]
        sides = (then, otherwise) if test.op[0] == "<" else (otherwise, then)
        plain = {(-u, u): absolute(u), (u, -u): -absolute(u), (ZERO, u): Term("Max", u, 0)}
        if sides in plain:
            return plain[sides]
    options = [choose(test, then, otherwise)]
    # A side with no sum of its own is a sum with zero.
    if "+" in (then.op, otherwise.op):
        then, otherwise = (side if side.op == "+" else 0 + side for side in (then, otherwise))
    if (
        then.args
        and (then.op, then.value) == (otherwise.op, otherwise.value)
        and then.op not in ("if", *CONDITIONS)
    ):
        pairs = zip(then.args, otherwise.args, strict=True)
        options.insert(0, then.with_args(*(_either(test, a, b) for a, b in pairs)))
    return min(options, key=cost)
