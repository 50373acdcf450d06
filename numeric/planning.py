"""What population, what tournament, how many samples, and for how long?"""

import math
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np

from gatheory.numeric import reasons
from gatheory.numeric.checks import whole, within
from gatheory.numeric.frequencies import Array
from gatheory.numeric.problems import Choice, Problem, checked_problem
from gatheory.numeric.recursion import MOST_GENERATIONS, Algorithm
from gatheory.numeric.search import (
    MOST_POPULATION,
    MOST_SAMPLES,
    Goal,
    Search,
    least,
    papers_samples,
)

_PERFECT = 0.9999  # stands in for a mean quality of 1, which no run is sure of


class Papers(NamedTuple):
    """Konfršt's equation 4, Miller and Goldberg's equation 8, and the samples it favours."""

    population: int
    tournament: int
    samples: int
    generations: int
    forecast_quality: float | None  # what they would really reach; None for blocks


class Chance(NamedTuple):
    """About a solution of at least this quality being in the population."""

    quality: float
    confidence: float
    probability: float  # in the plan's last generation
    generation: int | None  # the first where the probability reaches the confidence, if any does
    highest: float  # the probability at best, however long the run
    runs: int = 0  # how many simulated runs these come from; 0 if from the model


class Confirmation(NamedTuple):
    """What came of simulating the plan."""

    status: Literal["confirmed", "corrected", "short", "skipped"]
    note: str
    runs: int = 0
    quality: float | None = None
    margin: float | None = None  # half the width of its 95% interval


_UNCONFIRMED = Confirmation("skipped", "no simulation was asked for")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Settings for a genetic algorithm. Print it for the reasons."""

    population: int
    tournament: int
    samples: int
    generations: int
    quality: float  # the mean share of right bits, or blocks, to expect at the end
    requested_quality: float | None
    reachable: bool  # if not, this plan is for the nearest goal that is
    papers: Papers
    chance: Chance | None
    confirmation: Confirmation = _UNCONFIRMED
    problem: Problem
    goal: Goal

    @property
    def choice(self) -> Choice:
        return Choice(self.population, self.tournament, self.samples)

    @property
    def evaluations(self) -> int:
        """Calls of the fitness function."""
        return self.population * self.generations * self.samples

    @property
    def cost(self) -> float:
        return self.goal.cost(self.choice, self.generations)

    @property
    def settings(self) -> dict[str, Any]:
        """Keywords for `gatheory.sim.simulate` and, if block_size is 1, for `forecast`.

        They describe OneMax or traps, with the noise in units of the signal.
        """
        return {**self.problem.settings(self.choice), "generations": self.generations}

    def as_dict(self) -> dict[str, Any]:
        return {
            **self.choice._asdict(),
            "generations": self.generations,
            "evaluations": self.evaluations,
            "cost": self.cost,
            "quality": self.quality,
            "requested_quality": self.requested_quality,
            "reachable": self.reachable,
            "confirmed": self.confirmation.status in ("confirmed", "corrected"),
            "confirmation": self.confirmation._asdict(),
            "chance": self.chance and self.chance._asdict(),
            "papers": self.papers._asdict(),
            "answer": reasons.answer(self),
            "reasons": reasons.reasons(self),
            "assumptions": reasons.assumptions(self),
            "settings": self.settings,
        }

    def __str__(self) -> str:
        return reasons.in_words(self)


def plan(
    *,
    length: int,
    noise_sd: float = 0.0,
    quality: float | None = None,
    confidence: float | None = None,
    budget: int | None = None,
    population: int | None = None,
    tournament: int | None = None,
    samples: int | None = None,
    generations: int | None = None,
    overhead: float = 0.0,
    sample_cost: float = 1.0,
    fitness_sd: float | None = None,
    block_size: int = 1,
    signal: float | None = None,
    block_sd: float | None = None,
    crossovers: int = 1,
    mutation_rate: float = 0.0,
    replacement: bool = True,
) -> Plan:
    """The cheapest settings whose mean final quality reaches `quality`, according to the models.

    Give any of population, tournament, samples and generations to fix it. With a `budget` of
    evaluations and no quality, the best quality within it; with neither, the quality is 0.99. With
    `confidence`, a solution of that quality must also be present with that chance. An individual
    costs `overhead` plus `sample_cost` for each sample. docs/planning.md has the rest, and
    `gatheory.confirmation.confirmed_plan` also checks the plan by simulation.

    >>> plan(length=100, population=200, generations=20).tournament
    3
    """
    problem = checked_problem(
        length,
        noise_sd,
        fitness_sd,
        block_size,
        signal,
        block_sd,
        crossovers=crossovers,
        mutation_rate=mutation_rate,
        replacement=replacement,
    )
    if quality is None and (budget is None or confidence is not None):
        quality = 0.99
    if quality is not None and within("quality", quality, 0, 1) <= problem.initial_quality:
        raise ValueError(
            f"quality must be above {problem.initial_quality:g}, which random strings already have"
        )
    if confidence is not None and not 0 < within("confidence", confidence, 0, 1) < 1:
        raise ValueError(f"confidence must be above 0 and below 1, such as 0.95, not {confidence}")

    def fixed(name: str, value: int | None, low: int, high: int) -> int | None:
        return None if value is None else whole(name, value, low, high)

    aim = _PERFECT if quality is None or quality == 1 else quality
    goal = Goal(
        quality=0 if quality == 1 and confidence else aim,  # one perfect string will do
        solution=quality or aim,
        confidence=confidence,
        population=fixed("population", population, 2, MOST_POPULATION),
        tournament=fixed("tournament", tournament, 2, 1000),
        samples=fixed("samples", samples, 1, MOST_SAMPLES),
        generations=fixed("generations", generations, 1, MOST_GENERATIONS),
        budget=fixed("budget", budget, 1, 10**18),
        overhead=within("overhead", overhead, 0, 1e100),
        sample_cost=within("sample_cost", sample_cost, 1e-100, 1e100),
    )
    _check_together(problem, goal)

    reachable = quality != 1 or confidence is not None
    if budget is None and (ceiling := Search(problem, goal).ceiling()).shortfall:
        goal, reachable = _nearest(problem, replace(goal, quality=aim), ceiling.quality), False
    found = Search(problem, goal).cheapest()
    reachable = reachable and not found.shortfall
    return Plan(
        **found.choice._asdict(),
        generations=int(found.generations),
        quality=found.quality,
        requested_quality=quality,
        reachable=quality is None or reachable,
        papers=_papers(problem, goal, aim if reachable else min(aim, found.quality)),
        chance=modelled_chance(
            problem, found.choice, int(found.generations), goal.solution, confidence
        ),
        problem=problem,
        goal=goal,
    )


def _check_together(problem: Problem, goal: Goal) -> None:
    tournament = goal.tournament or 2
    population = goal.population or max(tournament, 4)
    Algorithm(
        length=1, population=population, tournament=tournament, replacement=problem.replacement
    )
    needed = population * (goal.samples or 1) * (goal.generations or 1)
    if goal.budget is not None and goal.budget < needed:
        raise ValueError(
            f"budget ({goal.budget:,}) is too small: these settings take at least {needed:,} "
            "evaluations"
        )


def _nearest(problem: Problem, goal: Goal, ceiling: float) -> Goal:
    """A goal a little under the ceiling, since the last of the way to it costs without limit."""
    allowance = min(0.002, (1 - ceiling) / 2, (ceiling - problem.initial_quality) / 2)
    digits = 3 if allowance == 0.002 else 5
    nearest = math.floor((ceiling - allowance) * 10**digits) / 10**digits
    return replace(goal, quality=min(goal.quality, nearest), confidence=None)


def _papers(problem: Problem, goal: Goal, quality: float) -> Papers:
    samples = papers_samples(problem, goal)

    def enough(population: int) -> float:
        short = quality - problem.ruin_quality(Choice(population, 2, samples))
        return population if short <= 0 else MOST_POPULATION + 1 / population

    population = int(least(enough, 100, 2, MOST_POPULATION, 1e-9))
    tournament = goal.tournament or 2
    choice = Choice(max(population, tournament), tournament, samples)
    generations = max(math.ceil(problem.papers_time(quality, choice)), 1)
    if not problem.is_onemax:
        return Papers(*choice, generations, None)
    alone = replace(goal, generations=generations, budget=None, confidence=None)
    return Papers(*choice, generations, Search(problem, alone).trial(choice).quality)


def modelled_chance(
    problem: Problem, choice: Choice, generations: int, quality: float, confidence: float | None
) -> Chance | None:
    if confidence is None:
        return None
    stages = list(islice(problem.course(choice), 2000))
    times, chances = (
        [stage.generation for stage in stages],
        [stage.chance(quality) for stage in stages],
    )
    curve = np.interp(np.arange(max(times[-1], generations) + 1), times, chances)
    return chance_from(curve, generations, quality, confidence)


def chance_from(
    curve: Array, generations: int, quality: float, confidence: float, runs: int = 0
) -> Chance:
    """Answer both questions from the chance of a solution in each generation."""
    sure = np.flatnonzero(curve >= confidence)
    first = int(sure[0]) if sure.size else None
    return Chance(quality, confidence, float(curve[generations]), first, float(curve.max()), runs)
