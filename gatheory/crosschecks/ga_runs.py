"""The papers' models against real runs of a genetic algorithm."""

import math

import numpy as np

from gatheory import numeric
from gatheory.crosschecks import published
from gatheory.crosschecks.check import Finding
from gatheory.crosschecks.experiments import (
    GRID,
    LENGTH,
    ONEMAX,
    TRAPS,
    noisy_onemax,
    onemax_quality,
    predicted_times,
    seeded_runs,
    trap_quality,
)
from gatheory.numeric.forecasting import crossing_time

TIME_LIMIT = 0.10
COURSE_LIMIT = 0.04  # a tenth of the time, mid-run, is about this much of the proportion
GENERATIONS_LIMIT = 3
QUALITY_LIMIT = 0.08
COST_LIMIT = 0.10

SIZING_GOALS = (0.8, 0.9, 0.95, 0.99)


def time_to_converge() -> Finding:
    early = 1 - np.divide(predicted_times(), [noisy_onemax(s, v).time.mean for s, v in GRID])
    return Finding(
        np.abs(early).max() <= TIME_LIMIT,
        f"the model is {early.min():.1%} to {early.max():.1%} early over {len(GRID)} settings "
        f"(limit {TIME_LIMIT:.0%})",
    )


def course_of_a_run() -> Finding:
    gaps = []
    for s, variance in GRID:
        measured = noisy_onemax(s, variance).mean
        predicted = numeric.proportion_at(np.arange(len(measured)), LENGTH, s, math.sqrt(variance))
        gaps.append(np.abs(predicted - measured).max())
    worst = np.max(gaps)
    return Finding(
        worst <= COURSE_LIMIT,
        f"p(t) is off by at most {worst:.3f} over {len(GRID)} settings (limit {COURSE_LIMIT})",
    )


def published_convergence_times() -> Finding:
    theirs = [row[0] for row in published.CONVERGENCE_TIMES.values()]
    ours = [noisy_onemax(2, variance).generation for variance in published.CONVERGENCE_TIMES]
    listed = [", ".join(f"{time:g}" for time in times) for times in (ours, theirs)]
    return Finding(
        np.abs(np.subtract(ours, theirs)).max() <= GENERATIONS_LIMIT,
        f"{listed[0]} generations against {listed[1]} (limit ±{GENERATIONS_LIMIT})",
    )


def quality_on_onemax() -> Finding:
    sizes = published.POPULATIONS
    gaps = ONEMAX.predicted_quality(sizes) - [onemax_quality(n).mean for n in sizes]
    worst = np.abs(gaps).argmax()
    return Finding(
        abs(gaps[worst]) <= QUALITY_LIMIT,
        f"P_bb is off by at most {gaps[worst]:+.3f}, at n = {sizes[worst]} (limit {QUALITY_LIMIT})",
    )


def quality_on_traps() -> Finding:
    cases = [(traps, traps.population_for(goal)) for traps in TRAPS for goal in SIZING_GOALS]
    gaps = np.array([t.predicted_quality(n) - trap_quality(t, n).mean for t, n in cases])
    return Finding(
        np.abs(gaps).max() <= QUALITY_LIMIT,
        f"off by {gaps.min():+.3f} to {gaps.max():+.3f} for k = {TRAPS[0].block_size} to "
        f"{TRAPS[-1].block_size}, where P_bb ≥ {SIZING_GOALS[0]} (limit {QUALITY_LIMIT})",
    )


def effort_to_reach(quality: float, noise_sd: float, samples: int) -> float:
    """The fewest individuals that a GA must evaluate to reach this mean quality on OneMax."""
    efforts = []
    for population in np.geomspace(10, 160, 13).round():
        runs = seeded_runs(
            100, length=LENGTH, population=population, noise_sd=noise_sd, samples=samples
        )
        efforts.append(population * crossing_time(runs.proportion.mean(axis=0), quality))
    return float(min(efforts))


def cheapest_sampling() -> Finding:
    overhead, sd, noise_sd = 4, math.sqrt(LENGTH) / 2, 20
    advised = max(1, round(float(numeric.optimal_samples(overhead, 1, sd, noise_sd))))
    costs = {
        samples: (overhead + samples) * effort_to_reach(0.9, noise_sd, samples)
        for samples in (1, 2, 4, 8, 16, 32, 64, advised)
    }
    excess = costs[advised] / min(costs.values()) - 1
    return Finding(
        excess <= COST_LIMIT,
        f"{advised} samples cost {excess:.1%} above the best of 1 to 64 (limit {COST_LIMIT:.0%})",
    )
