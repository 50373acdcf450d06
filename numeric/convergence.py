"""The time that selection takes, its inverse, and the chance of fixing a building block."""

import numpy as np
from numpy.typing import ArrayLike

from gatheory.numeric.order_statistics import Array, expected_max


def _time(p: Array, l: Array, sigma: Array) -> Array:
    with np.errstate(all="ignore"):
        v = p * (1 - p)
        root, b = np.sqrt(sigma**2 + l * v), sigma * abs(2 * p - 1)
        noise = np.where(
            sigma > 0, sigma * np.log1p(2 * b * (root + b) / (v * (l + 4 * sigma**2))), 0
        )
        return np.sqrt(l) * np.arctan2(np.sqrt(l) * (p - 0.5), root) + np.sign(p - 0.5) * noise


def time_to_proportion(p, length, tournament=2, noise_sd=0.0, initial_proportion=0.5):
    p, l, sigma, start = (np.asarray(x, float) for x in (p, length, noise_sd, initial_proportion))
    return (_time(p, l, sigma) - _time(start, l, sigma)) / expected_max(tournament)


def proportion_at(t: ArrayLike, length, tournament=2, noise_sd=0.0, initial_proportion=0.5):
    t, l, sigma, start = (np.asarray(x, float) for x in (t, length, noise_sd, initial_proportion))
    goal = t * expected_max(tournament) + _time(start, l, sigma)
    p = np.full(goal.shape, 0.5)
    for halving in range(2, 56):
        p = p + np.sign(goal - _time(p, l, sigma)) * 0.5**halving
    return p[()]


def success_probability(p, population, block_size=1):
    p, n, k = (np.asarray(x, float) for x in (p, population, block_size))
    with np.errstate(all="ignore"):
        rate, share = np.log1p(abs(2 * p - 1) / np.minimum(p, 1 - p)) * n, 2**-k
        ratio = np.expm1(-rate * share) / np.expm1(-rate)
        return np.where(p == 0.5, share, ratio * np.where(p < 0.5, np.exp(rate * (share - 1)), 1))[
            ()
        ]


def decision_probability(partitions, signal=1.0, block_sd=0.5, noise_sd=0.0):
    from scipy.special import ndtr

    return ndtr(signal / np.sqrt(2 * ((np.asarray(partitions) - 1) * block_sd**2 + noise_sd**2)))


def optimal_samples(overhead, sample_cost, sd, noise_sd):
    return np.sqrt(np.divide(overhead, sample_cost)) * noise_sd / sd
