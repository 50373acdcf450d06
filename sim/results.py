"""What a simulation measured."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatheory.sim.settings import Settings

Reals = NDArray[np.float64]

ESTIMATES = ("convergence_time", "fixation_time", "final_quality", "final_best_fitness")
SUMMARY = (
    "converged_runs",
    "fixed_runs",
    "median_convergence_time",
    *(name + end for name in ESTIMATES for end in ("", "_low", "_high")),
)


class Estimate(NamedTuple):
    """A mean over runs, with its 95% confidence interval."""

    mean: float
    low: float
    high: float


def margin(values: Reals) -> Reals:
    """Half the width of Student's 95% interval for the mean over runs (the first axis)."""
    from scipy.special import stdtrit

    runs = len(values)
    if runs == 1:
        return np.full(values.shape[1:], np.inf)
    return np.asarray(stdtrit(runs - 1, 0.975) * values.std(axis=0, ddof=1) / math.sqrt(runs))


def estimate(values: Reals, most: float = math.inf) -> Estimate:
    mean, half = float(values.mean()), float(margin(values))
    return Estimate(mean, max(mean - half, 0.0), min(mean + half, most))


@dataclass(frozen=True, eq=False)
class Simulation:
    """Histories have a row per run and a column per generation, from 0.

    A run that ended early keeps its last values. Fitness is true fitness, without the noise.
    """

    settings: Settings
    seed: int
    proportion: Reals = field(repr=False)
    mean_fitness: Reals = field(repr=False)
    fitness_variance: Reals = field(repr=False)
    best_fitness: Reals = field(repr=False)
    last_generation: NDArray[np.int64] = field(repr=False)
    fixed: NDArray[np.bool_] = field(repr=False)

    @property
    def runs(self) -> int:
        return len(self.proportion)

    @cached_property
    def time_to_target(self) -> Reals:
        """By run, the first generation at or above the target proportion; inf if there is none."""
        reached = self.proportion >= self.settings.target
        return np.where(reached.any(axis=1), reached.argmax(axis=1), np.inf)

    @property
    def time_to_fixation(self) -> Reals:
        """By run, the generation from which all individuals are alike; inf if there is none."""
        return np.where(self.fixed, self.last_generation, np.inf)

    @property
    def converged(self) -> NDArray[np.bool_]:
        """By run, whether it reached the target."""
        return np.isfinite(self.time_to_target)

    @property
    def convergence_time(self) -> Estimate:
        """Generations to the target. If any run missed it, this is only a lower bound."""
        return self._waiting_time(self.time_to_target, self.settings.limit)

    @property
    def median_convergence_time(self) -> float:
        """Generations to the target; inf unless more than half of the runs reached it."""
        return float(np.median(self.time_to_target))

    @property
    def fixation_time(self) -> Estimate:
        """Generations to fixation. If any run ended sooner, this is only a lower bound."""
        return self._waiting_time(self.time_to_fixation, self.last_generation)

    @property
    def final_quality(self) -> Estimate:
        """The proportion of right bits (for traps, of right blocks) when the runs ended."""
        return estimate(self.proportion[:, -1], most=1.0)

    @property
    def final_best_fitness(self) -> Estimate:
        """The fitness of the best individual when the runs ended."""
        return estimate(self.best_fitness[:, -1], most=float(self.settings.length))

    def summary(self) -> dict[str, float]:
        """The counts and estimates as one flat row."""
        values = [int(self.converged.sum()), int(self.fixed.sum()), self.median_convergence_time]
        estimates = [value for name in ESTIMATES for value in getattr(self, name)]
        return dict(zip(SUMMARY, values + estimates, strict=True))

    @staticmethod
    def _waiting_time(times: Reals, watched: int | NDArray[np.int64]) -> Estimate:
        # Dropping the runs that never got there would flatter the mean. They count for as long
        # as they were watched, and leave the interval without an upper end.
        bound = estimate(np.minimum(times, watched))
        return bound if np.isfinite(times).all() else bound._replace(high=math.inf)
