"""The search for the cheapest settings that reach a goal."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, TypeVar

from gatheory import numeric
from gatheory.numeric.problems import Choice, Problem, Stage, efficiency
from gatheory.numeric.recursion import MOST_GENERATIONS

LEAST_POPULATION = 4
MOST_POPULATION = 10**9
MOST_TOURNAMENT = 100
MOST_SAMPLES = 10**6
_ROUGH, _FINE = 0.1, 0.02  # the forecast's resolution while comparing, and for the answer
# Limits on forecast steps. Counting steps, not seconds, keeps plans repeatable.
STEPS_PER_TRIAL = 2_000
_STEPS_AT_FIRST = 300
_STEPS_PER_SEARCH = 6_000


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

    shortfall: int  # 0 if the goal is met; rounded, so that cost decides between equally good ones
    cost: float
    choice: Choice
    generations: float
    quality: float


_HOPELESS = Trial(10**9, math.inf, Choice(0, 0, 0), 0, 0)
Score = TypeVar("Score", Trial, float)


def least(score: Callable[[int], Score], start: float, low: int, high: int, within: float) -> Score:
    """The least score of a whole number, if scores fall and then rise, found `within` a ratio."""
    best = min(max(round(start), low), high)
    lowest, step = score(best), within
    worse: dict[int, int] = {}  # by direction, the nearest number known to score no less

    def room(direction: int) -> float:
        if direction not in worse:
            return 0 if best == (high if direction > 0 else low) else math.inf
        return 0 if abs(worse[direction] - best) == 1 else abs(math.log(worse[direction] / best))

    while room(direction := max(1, -1, key=room)) > 1.5 * within:
        ratio = math.exp(direction * min(step, room(direction) / 2))
        other = min(max(best + direction * max(round(best * abs(ratio - 1)), 1), low), high)
        if (scored := score(other)) < lowest:
            worse[-direction], best, lowest, step = best, other, scored, min(2 * step, 1)
        else:
            worse[direction] = other
    return lowest


def population_range(goal: Goal, tournament: int, samples: int) -> tuple[int, int]:
    """The least and the greatest population worth trying."""
    low = max(LEAST_POPULATION, tournament * (1 if goal.tournament else 2))
    affordable = (goal.budget or math.inf) / (samples * (goal.generations or 1))
    high = max(low, int(min(affordable, MOST_POPULATION)))
    return goal.population or low, goal.population or high


def papers_samples(problem: Problem, goal: Goal) -> int:
    """The samples that cost least by Miller and Goldberg's model."""
    best = numeric.optimal_samples(
        goal.overhead, goal.sample_cost, problem.fitness_sd, problem.noise_sd
    )
    return goal.samples or min(max(round(float(best)), 1), MOST_SAMPLES)


class Search:
    """Nested searches over samples, tournament and population, each started from the last one."""

    def __init__(self, problem: Problem, goal: Goal) -> None:
        self.problem, self.goal = problem, goal
        self.steps, self.patience = 0, STEPS_PER_TRIAL
        self.best = _HOPELESS
        # The ruin is a model of tournaments of two, so only a deadline is a reason to leave them.
        self.tournament = goal.tournament or (None if problem.is_onemax or goal.generations else 2)
        self.samples = goal.samples or (None if problem.noise_sd else 1)
        # Cost is flat around its least, if the population can make up for the other settings.
        self.within, self.resolution = (0.02, _FINE) if goal.population else (0.2, _ROUGH)

    def ceiling(self) -> Trial:
        """The best that can be done at any cost."""
        population = self.goal.population or MOST_POPULATION
        samples = self.samples or MOST_SAMPLES

        def trial(tournament: int) -> Trial:
            choice = Choice(population, tournament, samples)
            return self.trial(choice, self.resolution)._replace(cost=0)

        return self._over_tournaments(trial)

    def cheapest(self) -> Trial:
        goal, problem = self.goal, self.problem
        if not (goal.overhead or goal.population or goal.generations or problem.mutation_rate):
            self.samples = self.samples or 1  # more individuals fight noise as well, for less
        sized = self._over_populations
        # Mutation lets a hopeless run crawl on, so slow runs are waited for only as a last resort.
        first = [_STEPS_AT_FIRST] if problem.mutation_rate and not goal.generations else []
        for patience in [*first, STEPS_PER_TRIAL]:
            self.patience = patience
            if goal.population and not goal.generations:  # each tournament has its best samples
                self._over_tournaments(lambda s: self._over_samples(lambda n: sized(s, n)))
            else:
                self._over_samples(lambda n: self._over_tournaments(lambda s: sized(s, n)))
            if not self.best.shortfall and self.best.generations < patience / 2:
                break
        return self._refine(self.best)

    def trial(
        self, choice: Choice, resolution: float = _FINE, most_cost: float = math.inf
    ) -> Trial:
        """Follow the run until it meets the goal, runs out of generations or stops improving."""
        goal = self.goal
        affordable = (goal.budget or math.inf) / (choice.population * choice.samples)
        if affordable < (goal.generations or 1):
            return _HOPELESS._replace(cost=goal.cost(choice, 1))  # which leads to cheaper ones
        limit = goal.generations or min(
            affordable, most_cost / goal.cost(choice, 1), MOST_GENERATIONS
        )

        course = self.problem.course(choice, resolution)
        before = now = next(course)
        for _, stage in zip(range(self.patience), course, strict=False):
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
        gap = missing + 1 - quality if missing > 1e-12 else 0
        shortfall = math.ceil(1e4 * math.log1p(1e12 * gap))
        result = Trial(shortfall, goal.cost(choice, generations), choice, generations, quality)
        self.best = min(self.best, result)
        return result

    def _margin(self, stage: Stage) -> float:
        margin = stage.quality - self.goal.quality
        if self.goal.confidence is None:
            return margin
        return min(margin, stage.chance(self.goal.solution) - self.goal.confidence)

    def _over_tournaments(self, score: Callable[[int], Trial]) -> Trial:
        largest = population_range(self.goal, 2, self.samples or 1)[1]
        most = min(MOST_TOURNAMENT, max(largest // 2, 2))
        start = self.best.choice.tournament or 4
        return least(score, start, self.tournament or 2, self.tournament or most, self.within)

    def _over_samples(self, score: Callable[[int], Trial]) -> Trial:
        best = self.best
        start = papers_samples(self.problem, self.goal) if best.shortfall else best.choice.samples
        return least(score, start, self.samples or 1, self.samples or MOST_SAMPLES, self.within)

    def _over_populations(self, tournament: int, samples: int) -> Trial:
        goal, problem = self.goal, self.problem
        low, high = population_range(goal, tournament, samples)

        @cache
        def trial(population: int) -> Trial:
            if self.steps > _STEPS_PER_SEARCH:
                return _HOPELESS
            # Once the goal is met, no run is followed past that cost. Those that fall short are
            # then compared by their quality at one cost, which leads towards cheaper ones.
            most_cost = math.inf if self.best.shortfall else self.best.cost
            return self.trial(Choice(population, tournament, samples), self.resolution, most_cost)

        start = self._usual_population(tournament, samples)
        if 0 < self.best.choice.population < MOST_POPULATION:
            population, *rest = self.best.choice
            start *= population / self._usual_population(*rest)

        # One trial, of the most promising population, shows whether a search is worth making.
        best, promising = self.best, start
        if goal.generations and not best.shortfall:
            promising = best.cost // goal.cost(Choice(1, tournament, samples), goal.generations)
        elif goal.generations or (problem.mutation_rate and best.shortfall and not goal.budget):
            promising = high
        first = trial(min(max(round(promising), low), high))
        worse = first.shortfall > best.shortfall and (goal.generations or not self.samples)
        if worse or (first.shortfall and promising == high):
            return first
        return min(first, least(trial, start, low, high, 0.03 if goal.generations else 0.1))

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
                if (
                    search.steps > _STEPS_PER_SEARCH / 2
                    and search.best.shortfall <= rough.shortfall
                ):
                    return _HOPELESS
                return search.trial(Choice(population, tournament, samples))

            return least(trial, population, low, high, 0.01)

        if goal.generations:
            return lasting(goal.generations)
        below, above = max(math.floor(rough.generations), 1), max(math.ceil(rough.generations), 1)
        # One generation less is worth trying only in a short run, or to keep within the budget.
        return min(map(lasting, {below, above} if above < 50 or goal.budget else {above}))
