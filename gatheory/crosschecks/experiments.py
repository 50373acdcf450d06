"""The papers' GA experiments, seeded. The checks judge them and the report draws them."""

import math
import zlib
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gatheory import numeric
from gatheory.numeric.blocks import trap_sd
from gatheory.numeric.forecasting import crossing_time
from gatheory.sim import Estimate, Simulation, simulate
from gatheory.sim.results import estimate, margin

Reals = NDArray[np.float64]

LENGTH = 100
TOURNAMENTS = (2, 3, 4, 5)
NOISE_VARIANCES = (0, 12.5, 25, 50, 100)
GRID = tuple(product(TOURNAMENTS, NOISE_VARIANCES))
CONVERGED = 0.99
RUNS = 200
MUTATED_GENERATIONS = 200  # long enough for mutation and selection to balance


def seeded_runs(runs: int = RUNS, **settings: Any) -> Simulation:
    """The seed comes from the settings, so that different experiments err independently."""
    spelled = repr(sorted((name, float(value)) for name, value in settings.items()))
    return simulate(runs=runs, seed=zlib.crc32(spelled.encode()), **settings)


@dataclass(frozen=True, eq=False)
class Course:
    """The proportion of right bits by generation: the mean over runs, and its 95% margin."""

    mean: Reals
    margin: Reals

    @property
    def time(self) -> Estimate:
        """When the mean passes 99%, and when the edges of its band do."""
        curves = (self.mean, self.mean + self.margin, self.mean - self.margin)
        return Estimate(*(crossing_time(curve, CONVERGED) for curve in curves))

    @property
    def generation(self) -> float:
        """Miller and Goldberg's convergence time: the first generation with a mean over 99%."""
        return float(np.floor(self.time.mean) + 1)


def noisy_onemax_settings(tournament: int, variance: float, crossovers: int) -> dict[str, Any]:
    """Miller and Goldberg's GA, sized by their N = 8(σ_f² + σ_n²)."""
    return {
        "length": LENGTH,
        "population": round(8 * (LENGTH / 4 + variance)),
        "tournament": tournament,
        "noise_sd": math.sqrt(variance),
        "crossovers": crossovers,
        "generations": round((60 + 9 * math.sqrt(variance)) / math.sqrt(tournament)),
    }


@cache
def course(**settings: Any) -> Course:
    history = seeded_runs(**settings).proportion
    return Course(history.mean(axis=0), margin(history))


def noisy_onemax(tournament: int, variance: float, crossovers: int = 2) -> Course:
    return course(**noisy_onemax_settings(tournament, variance, crossovers))


def predicted_times() -> list[float]:
    """Equation 8 over the grid."""
    return [numeric.time_to_proportion(CONVERGED, LENGTH, s, math.sqrt(v)) for s, v in GRID]


@cache
def onemax_quality(
    population: int, swap_rate: float = 0.5, mutation_rate: float = 0.0, replacement: bool = True
) -> Estimate:
    """Konfršt's GA, read as plain binary tournaments and a crossover probability per bit."""
    until = {"generations": MUTATED_GENERATIONS} if mutation_rate else {}
    runs = seeded_runs(
        length=LENGTH,
        population=population,
        swap_rate=swap_rate,
        mutation_rate=mutation_rate,
        replacement=replacement,
        **until,
    )
    if not mutation_rate:
        return runs.final_quality
    # Nothing stays fixed under mutation. He stops when the population is "too similar".
    stopped = runs.fitness_variance == 0
    stopped[:, -1] = True
    return estimate(runs.proportion[np.arange(RUNS), stopped.argmax(axis=1)], most=1)


@dataclass(frozen=True)
class Traps:
    """Concatenated traps. One of k bits with u ones is worth k if u = k, and else k − 1 − u."""

    block_size: int
    blocks: int

    def predicted_quality(self, population: ArrayLike) -> Reals:
        """Konfršt's equations 2 and 4."""
        p = numeric.decision_probability(self.blocks, block_sd=trap_sd(self.block_size))
        return np.asarray(numeric.success_probability(p, population, self.block_size))

    def population_for(self, quality: float) -> int:
        """The least population for which they predict this quality, up to 10,000."""
        sizes = np.arange(2, 10_001)
        return int(sizes[np.searchsorted(self.predicted_quality(sizes[:-1]), quality)])


ONEMAX = Traps(1, LENGTH)
TRAPS = (Traps(2, 50), Traps(3, 30), Traps(4, 20))


@cache
def trap_quality(traps: Traps, population: int) -> Estimate:
    length = traps.block_size * traps.blocks
    runs = seeded_runs(length=length, block_size=traps.block_size, population=population)
    return runs.final_quality
