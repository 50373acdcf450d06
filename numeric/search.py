"""The search for the cheapest settings that reach a goal."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, TypeVar

from gatheory.numeric.problems import Choice, Problem, Stage, efficiency
from gatheory.numeric.recursion import MOST_GENERATIONS

LEAST_POPULATION = 4
MOST_POPULATION = 10**9
MOST_TOURNAMENT = 100
MOST_SAMPLES = 10**6
_ROUGH, _FINE = 0.1, 0.02  # the forecast's resolution while comparing, and for the answer
# Forecast steps, of about 0.1 ms each. Counting steps, not seconds, keeps plans repeatable.
STEPS_PER_TRIAL = 2_000
_STEPS_PER_SEARCH = 9_000


@dataclass(frozen=True, kw_only=True)
class Goal:
    """What is wanted, and what is fixed. None leaves a setting to the search."""

    quality: float  # the mean, in the last generation
    solution: float  # a quality that one individual should have,
    confidence: float | None  # and with what chance
    population: int | None
    tournament: int | None
    samples: int | None
    generations: int | None
    budget: int | None
    overhead: float
    sample_cost: float

    def cost(self, choice: Choice, generations: float) -> float:
        return choice.population * generations * (self.overhead + self.sample_cost * choice.samples)


class Trial(NamedTuple):
    """Settings and how they do. The lesser of two trials is the better."""

    shortfall: int  # in units of 1e-5, so that cost decides between equally good ones
    cost: float
    choice: Choice
    generations: float
    quality: float


_HOPELESS = Trial(10**9, math.inf, Choice(0, 0, 0), 0, 0)
Score = TypeVar("Score", Trial, float)


def least(score: Callable[[int], Score], start: float, low: int, high: int, within: float) -> Score:
    """The least score of a whole number, if scores fall and then rise, found `within` a ratio."""
    score = cache(score)
    best, step, direction, bracketed = min(max(round(start), low), high), 5 * within, 1, False
    while True:
        nearby = {d: best + d * max(1, round(best * abs(math.expm1(d * step)))) for d in (1, -1)}
        for d in (direction, -direction):
            other = min(max(nearby[d], low), high)
            if score(other) < score(best):
                best, direction, step = other, d, step if bracketed else min(2 * step, 3)
                break
        else:
            if step <= within or nearby[1] - nearby[-1] == 2:
                return score(best)
            step, bracketed = step / 2.5, True


def population_range(goal: Goal, tournament: int, samples: int) -> tuple[int, int]:
    """The least and the greatest population worth trying."""
    low = max(LEAST_POPULATION, tournament * (1 if goal.tournament else 2))
    affordable = (goal.budget or math.inf) / (samples * (goal.generations or 1))
    high = max(low, int(min(affordable, MOST_POPULATION)))
    return goal.population or low, goal.population or high


class Search:
    """Nested searches over samples, tournament and population, each started from the last one."""

    def __init__(self, problem: Problem, goal: Goal) -> None:
        self.problem, self.goal = problem, goal
        self.steps = 0
        self.best = _HOPELESS
        # The ruin is a model of tournaments of two, so only a deadline is a reason to leave them.
        self.tournament = goal.tournament or (None if problem.is_onemax or goal.generations else 2)
        self.samples = goal.samples or (None if problem.noise_sd else 1)

    def ceiling(self) -> Trial:
        """The best that can be done at any cost."""
        population = self.goal.population or MOST_POPULATION
        samples = self.samples or MOST_SAMPLES

        def trial(tournament: int) -> Trial:
            return self.trial(Choice(population, tournament, samples), _ROUGH)._replace(cost=0)

        return self._over_tournaments(trial, 4)

    def cheapest(self) -> Trial:
        goal, problem = self.goal, self.problem
        samples = self.samples
        if not (goal.overhead or goal.population or goal.generations or problem.mutation_rate):
            samples = samples or 1  # more individuals fight noise as well, and at less cost
        start = math.sqrt(goal.overhead / goal.sample_cost) * problem.noise_sd / problem.fitness_sd

        def over_tournaments(samples: int) -> Trial:
            first = self.best.choice.tournament or 4
            return self._over_tournaments(lambda s: self._over_populations(s, samples), first)

        least(over_tournaments, start, samples or 1, samples or MOST_SAMPLES, 0.1)
        return self._refine(self.best)

    def trial(
        self, choice: Choice, resolution: float = _FINE, most_cost: float = math.inf
    ) -> Trial:
        """Follow the run until it meets the goal, runs out of generations or stops improving."""
        goal = self.goal
        affordable = (goal.budget or math.inf) / (choice.population * choice.samples)
        if affordable < (goal.generations or 1):
            return _HOPELESS
        limit = goal.generations or min(
            affordable, most_cost / goal.cost(choice, 1), MOST_GENERATIONS
        )

        course = self.problem.course(choice, resolution)
        before = now = next(course)
        for _, stage in zip(range(STEPS_PER_TRIAL), course, strict=False):
            before, now = now, stage
            self.steps += 1
            met = now.quality >= goal.quality and not goal.generations and self._margin(now) >= 0
            settled = now.ceiling - now.quality < min(1e-4, (goal.quality - now.ceiling) / 100)
            if met or settled or now.generation >= limit:
                break

        first, last = self._margin(before), self._margin(now)
        share = min((limit - before.generation) / max(now.generation - before.generation, 1), 1)
        if first < 0 <= last and not goal.generations:
            share = min(share, first / (first - last))
        generations = goal.generations or before.generation + share * (
            now.generation - before.generation
        )
        quality = before.quality + share * (now.quality - before.quality)
        missing = -(first + share * (last - first))
        # Where the chance of a solution is still nil, the mean shows the way.
        shortfall = math.ceil(1e5 * (missing + 1 - quality)) if missing > 1e-12 else 0
        return Trial(shortfall, goal.cost(choice, generations), choice, generations, quality)

    def _margin(self, stage: Stage) -> float:
        margin = stage.quality - self.goal.quality
        if self.goal.confidence is None:
            return margin
        return min(margin, stage.chance(self.goal.solution) - self.goal.confidence)

    def _over_tournaments(self, score: Callable[[int], Trial], start: int) -> Trial:
        most = min(MOST_TOURNAMENT, max((self.goal.population or MOST_POPULATION) // 2, 2))
        return least(score, start, self.tournament or 2, self.tournament or most, 0.05)

    def _over_populations(self, tournament: int, samples: int) -> Trial:
        low, high = population_range(self.goal, tournament, samples)

        def trial(population: int) -> Trial:
            if self.steps > _STEPS_PER_SEARCH:
                return _HOPELESS
            # There is no need to follow a run once it is far dearer than one that does the job.
            most_cost = (
                math.inf if self.best.shortfall or population == high else 2 * self.best.cost
            )
            result = self.trial(Choice(population, tournament, samples), _ROUGH, most_cost)
            self.best = min(self.best, result)
            return result

        # Under a deadline or mutation no population may do, which one trial is enough to show.
        doubtful = (self.goal.generations or self.problem.mutation_rate) and not self.goal.budget
        if doubtful and (largest := trial(high)).shortfall:
            return largest
        start = self._usual_population(tournament, samples)
        if 0 < self.best.choice.population < MOST_POPULATION:
            population, *rest = self.best.choice
            start *= population / self._usual_population(*rest)
        return least(trial, start, low, high, 0.04)

    def _usual_population(self, tournament: int, samples: int) -> float:
        """Konfršt's equation 5, roughly, as a place to start."""
        problem = self.problem
        spread = math.hypot(problem.fitness_sd, problem.noise_sd / math.sqrt(samples))
        odds = -math.log1p(-max(self.goal.quality, 0.9)) / problem.initial_quality
        return odds * spread / problem.signal / efficiency(tournament) / 2

    def _refine(self, rough: Trial) -> Trial:
        """Settle on whole generations, and on the least population for those."""
        goal, (population, tournament, samples) = self.goal, rough.choice

        def lasting(generations: int) -> Trial:
            search = Search(self.problem, replace(goal, generations=generations))
            low, high = population_range(search.goal, tournament, samples)

            def trial(population: int) -> Trial:
                return search.trial(Choice(population, tournament, samples))

            return least(trial, population, low, high, 0.01)

        if goal.generations:
            return lasting(goal.generations)
        if goal.population:
            rough = self.trial(rough.choice)
        below, above = max(math.floor(rough.generations), 1), max(math.ceil(rough.generations), 1)
        # One generation less is worth trying only in a short run, or to keep within the budget.
        return min(map(lasting, {below, above} if above < 50 or goal.budget else {above}))
