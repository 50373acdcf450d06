"""Exact results against plain sampling: tournaments, other selection schemes and random walks."""

import math
from collections.abc import Iterable
from itertools import product
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gatheory import numeric
from gatheory.crosschecks.check import Finding

Reals = NDArray[np.float64]
Comparison = tuple[Reals, ArrayLike]  # independent draws, and the mean predicted for them

SEED = 1995
DRAWS = 100_000
WALKS = 20_000
LIMIT = 4  # standard errors: a 99.99% interval, so that a hundred right means all pass together

MEAN, SD = 50.0, 5.0
NOISE_SDS = (0.0, 3.0, 10.0)


def judge(comparisons: Iterable[Comparison]) -> Finding:
    errors = [
        abs(draws.mean() - np.asarray(predicted)) / draws.std(ddof=1) * math.sqrt(len(draws))
        for draws, predicted in comparisons
    ]
    worst = np.max(errors)
    return Finding(
        worst <= LIMIT, f"{len(errors)} means within {worst:.1f} standard errors (limit {LIMIT})"
    )


def ranked(size: int, noise_sd: float, groups: int = DRAWS) -> Reals:
    """True fitness in random groups, one a row, each sorted from worst to best noisy score."""
    random = np.random.default_rng([SEED, size, round(noise_sd)])
    fitness = random.normal(MEAN, SD, (groups, size))
    scores = random.normal(fitness, noise_sd)
    return np.take_along_axis(fitness, scores.argsort(axis=1), axis=1)


def winners(size: int, noise_sd: float = 0.0) -> Reals:
    return ranked(size, noise_sd)[:, -1]


def noiseless_tournaments() -> Finding:
    drawn = {s: winners(s) for s in (2, 3, 4, 5)}
    means = [(draws, numeric.winner_mean(MEAN, SD, s)) for s, draws in drawn.items()]
    return judge(means + [(draws - MEAN, numeric.gain(SD, s)) for s, draws in drawn.items()])


def noisy_tournaments() -> Finding:
    return judge(
        (winners(s, noise_sd), numeric.winner_mean(MEAN, SD, s, noise_sd))
        for s, noise_sd in product((2, 3, 4, 5), NOISE_SDS[1:])
    )


def fitness_given_score() -> Finding:
    """Within any band of scores, true fitness must average what equation 4 expects."""
    random = np.random.default_rng(SEED)
    comparisons: list[Comparison] = []
    for noise_sd in NOISE_SDS[1:]:
        fitness = random.normal(MEAN, SD, DRAWS)
        scores = random.normal(fitness, noise_sd)
        surprise = fitness - numeric.expected_fitness(scores, MEAN, SD, noise_sd)
        comparisons += [(band, 0) for band in np.split(surprise[scores.argsort()], 5)]
    return judge(comparisons)


def reaches_top(start: int, total: int, p: float) -> Reals:
    """For each of many walks, 1 if it reaches `total` before 0."""
    random = np.random.default_rng([SEED, start, total])
    places, successes = np.full(WALKS, start), 0
    while places.size:
        places += np.where(random.random(places.size) < p, 1, -1)
        successes += int(np.count_nonzero(places == total))
        places = places[(places > 0) & (places < total)]
    return (np.arange(WALKS) < successes).astype(float)


def random_walks() -> Finding:
    cases = [(0.55, 10, 1), (0.55, 30, 1), (0.5, 16, 2), (0.45, 20, 1), (0.6, 32, 4), (0.7, 64, 6)]
    return judge(
        (reaches_top(n // 2**k, n, p), numeric.success_probability(p, n, k)) for p, n, k in cases
    )


def winners_variance() -> Finding:
    formulas = {2: numeric.winner_variance2, 3: numeric.winner_variance3}
    drawn = {(s, noise_sd): winners(s, noise_sd) for s in formulas for noise_sd in NOISE_SDS}
    return judge(
        ((draws - draws.mean()) ** 2, formulas[s](SD, noise_sd))
        for (s, noise_sd), draws in drawn.items()
    )


def gains(size: int, noise_sd: float, groups: int = DRAWS) -> Reals:
    """As `ranked`, in standard deviations above the mean."""
    return (ranked(size, noise_sd, groups) - MEAN) / SD


def ranked_populations(noise_sd: float) -> Reals:
    """So large that their finite size biases an intensity by well under a standard error."""
    return gains(10_000, noise_sd, groups=50)


def truncation() -> Finding:
    comparisons: list[Comparison] = []
    for noise_sd in NOISE_SDS:
        populations = ranked_populations(noise_sd)
        for kept in (0.1, 0.3, 0.7):
            best = populations[:, -round(kept * populations.shape[1]) :]
            cut = NormalDist().inv_cdf(1 - kept)
            comparisons += [(best.mean(axis=1), numeric.truncation_intensity(cut, SD, noise_sd))]
    return judge(comparisons)


def linear_ranking() -> Finding:
    comparisons: list[Comparison] = []
    for noise_sd in NOISE_SDS:
        populations = ranked_populations(noise_sd)
        for best in (1.3, 2.0):
            copies = np.linspace(2 - best, best, populations.shape[1])
            chosen = (populations * copies).mean(axis=1)
            comparisons += [(chosen, numeric.ranking_intensity(best, SD, noise_sd))]
    return judge(comparisons)


def probabilistic_tournaments() -> Finding:
    random = np.random.default_rng(SEED)
    comparisons: list[Comparison] = []
    for noise_sd, chance in product(NOISE_SDS, (0.6, 0.9)):
        worse, better = gains(2, noise_sd).T
        chosen = np.where(random.random(DRAWS) < chance, better, worse)
        comparisons += [(chosen, numeric.probabilistic_intensity(chance, SD, noise_sd))]
    return judge(comparisons)


def best_of_several() -> Finding:
    comparisons: list[Comparison] = []
    for noise_sd, (kept, size) in product(NOISE_SDS, [(2, 5), (3, 4)]):
        noiseless = np.mean(numeric.order_statistic_mean(size - np.arange(kept), size))
        chosen = gains(size, noise_sd)[:, -kept:].mean(axis=1)
        comparisons += [(chosen, numeric.best_of_intensity(noiseless, SD, noise_sd))]
    return judge(comparisons)
