"""Simulate a plan, or a variant of it, for as long as it takes to know how it does."""

import math
import time
from typing import NamedTuple

import numpy as np

from gatheory.numeric.frequencies import Array
from gatheory.numeric.planning import Plan
from gatheory.numeric.problems import Choice
from gatheory.numeric.solutions import wrong_allowed
from gatheory.simulator_process import Batch, Simulator, UnavailableError

_RUNS_FOR_CHANCE = 2000  # a standard error of 0.011 at most
_MOST_RECORDS = 1_000_000  # runs × generations in one batch


class Measurement(NamedTuple):
    """The simulator's totals, and what they give for each generation."""

    runs: int
    totals: Array

    @property
    def quality(self) -> Array:
        return self.totals[0, :] / self.runs

    @property
    def margin(self) -> Array:
        """Half the width of the quality's 95% interval."""
        from scipy.special import stdtrit

        variance = np.maximum(self.totals[1] / self.runs - self.quality**2, 0)
        return np.asarray(stdtrit(self.runs - 1, 0.975) * np.sqrt(variance / (self.runs - 1)))

    @property
    def chance(self) -> Array:
        return self.totals[2, :] / self.runs


def measure(
    plan: Plan, choice: Choice, simulator: Simulator, seed: int, so_far: Measurement | None = None
) -> Measurement:
    """Simulate in doubling batches, until enough is known or a share of the time is spent.

    A first look need only show how far off the choice is. A second adds to it, for the answer.
    """
    goal, problem = plan.goal, plan.problem
    horizon = goal.generations or math.ceil(plan.generations * (2 if goal.population else 1.25)) + 2
    if plan.chance:
        sure = plan.chance.generation or problem.papers_time(0.9999, choice)
        horizon = max(horizon, math.ceil(1.25 * sure) + 2)
    settings = {**problem.settings(choice), "generations": horizon}
    # A wrong trap is worth one less than a right one at best.
    fitness = problem.length - wrong_allowed(problem.blocks, goal.solution)
    margin = min(0.001, (1 - min(plan.quality, goal.quality)) / 20)
    # Runs that all end alike show no spread, so make enough to see one lose a block.
    least_runs = max(_RUNS_FOR_CHANCE if plan.chance else 30, 3 / problem.blocks / margin)

    def is_enough(known: Measurement) -> bool:
        if known.runs < least_runs:
            return False
        needed = margin if so_far else max(margin, miss(plan, known) / 10)
        return bool(known.margin[plan.generations] <= needed)

    known = first = so_far or Measurement(0, np.zeros((3, horizon + 1)))
    seconds, start, runs = (0.8 if so_far else 0.3) * simulator.seconds_left(), time.monotonic(), 4
    while runs > 1 and not is_enough(known):
        try:
            totals = simulator.totals(Batch(settings, runs, seed << 32 | known.runs, fitness))
        except UnavailableError:
            if not known.runs:
                raise
            break
        known = Measurement(known.runs + runs, known.totals + totals)
        done, spent = known.runs - first.runs, time.monotonic() - start
        runs = min(done, int((seconds - spent) * done / spent), max(_MOST_RECORDS // horizon, 4))
    return known


def miss(plan: Plan, measured: Measurement) -> float:
    """How far the measured quality is from the promised one, either way."""
    return abs(float(measured.quality[plan.generations]) - min(plan.quality, plan.goal.quality))
