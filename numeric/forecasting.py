"""What a genetic algorithm with a finite population will do on OneMax, generation by generation."""

import math
from dataclasses import dataclass, field

import numpy as np

from gatheory.numeric.checks import whole, within
from gatheory.numeric.frequencies import Array
from gatheory.numeric.recursion import MOST_GENERATIONS, Algorithm, Generation, generations_of
from gatheory.numeric.solutions import chance_of_solution

_MOST_OPEN_STEPS = 10_000  # rare mutations can go on changing a small population for ever


@dataclass(frozen=True, eq=False)
class Forecast:
    """Means over runs. Each array has an entry per generation, from 0. Fitness is without noise."""

    algorithm: Algorithm
    generations: int
    target: float
    proportion: Array = field(repr=False)  # of right bits
    fitness_variance: Array = field(repr=False)  # within a population
    _steps: list[Generation] = field(repr=False)

    @property
    def mean_fitness(self) -> Array:
        return self.proportion * self.algorithm.length

    @property
    def fitness_sd(self) -> Array:
        return np.sqrt(self.fitness_variance)

    @property
    def final_quality(self) -> float:
        """The proportion of right bits in the last generation."""
        return float(self.proportion[-1])

    @property
    def convergence_time(self) -> float:
        """When the proportion reaches the target, between generations; inf if it does not."""
        return crossing_time(self.proportion, self.target)

    def chance_of_solution(self, quality: float) -> Array:
        """By generation, the chance that some individual has this share of its bits right."""
        quality = within("quality", quality, 0, 1)
        chances = [chance_of_solution(self.algorithm, step, quality) for step in self._steps]
        return _by_generation(self._steps, chances, self.generations)


def forecast(
    *,
    length: int,
    population: int,
    tournament: int = 2,
    noise_sd: float = 0.0,
    samples: int = 1,
    crossovers: int = 1,
    mutation_rate: float = 0.0,
    replacement: bool = True,
    initial_proportion: float = 0.5,
    target: float = 0.99,
    generations: int | None = None,
) -> Forecast:
    """Predict the mean of `gatheory.sim.simulate`'s runs with the same settings.

    Without `generations`, it goes on until the proportion is within 1e-5 of its limit, or for at
    least 10,000 generations.

    >>> round(forecast(length=100, population=20).final_quality, 2)
    0.84
    """
    ga = Algorithm(
        length=length,
        population=population,
        tournament=tournament,
        noise_sd=noise_sd,
        samples=samples,
        crossovers=crossovers,
        mutation_rate=mutation_rate,
        replacement=replacement,
        initial_proportion=initial_proportion,
    )
    target = within("target", target, 0, 1)
    if generations is not None:
        generations = whole("generations", generations, 0, MOST_GENERATIONS)
    steps = []
    for step in generations_of(ga):
        steps.append(step)
        if len(steps) > _MOST_OPEN_STEPS if generations is None else step.number >= generations:
            break
    if generations is None:
        generations = next(s.number for s in steps if abs(s.proportion - step.proportion) < 1e-5)
    proportion = _by_generation(steps, [step.proportion for step in steps], generations)
    variance = _by_generation(steps, [step.variance for step in steps], generations)
    return Forecast(ga, generations, target, proportion, variance, steps)


def crossing_time(curve: Array, level: float) -> float:
    """When a curve, straight between generations, first reaches the level; inf if it never does."""
    after = int(np.argmax(curve >= level))
    if curve[after] < level:
        return math.inf
    return after and after - float((curve[after] - level) / (curve[after] - curve[after - 1]))


def _by_generation(steps: list[Generation], values: list[float], generations: int) -> Array:
    return np.interp(np.arange(generations + 1), [step.number for step in steps], values)
