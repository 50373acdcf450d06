"""The chance that a generation holds at least one solution of a given quality."""

import math

import numpy as np

from gatheory.numeric.recursion import Algorithm, Generation

_PACES, _PACE_WEIGHTS = np.polynomial.hermite_e.hermegauss(9)
_MOST_COUNTS = 60


def wrong_allowed(length: int, quality: float) -> int:
    """How many parts may be wrong. The rounding is for the likes of 0.07 × 100 > 7 in floats."""
    return length - math.ceil(round(quality * length, 6))


def chance_of_solution(ga: Algorithm, now: Generation, quality: float) -> float:
    """An individual's wrong bits are those that its run has lost, plus a shifted binomial count.

    Both the number lost and the run's pace vary between runs, and are summed over.
    """
    from scipy.special import bdtr, betainc

    l, n = ga.length, ga.population
    lost_share = min(now.lost, 1 - now.proportion)
    reach = 5 * math.sqrt(l * lost_share) + 3
    low, high = max(l * lost_share - reach, 0), min(l * lost_share + reach, l)
    edges = np.unique(np.linspace(low, high, _MOST_COUNTS).round())
    lost_weights = np.diff(bdtr(edges, l, lost_share), prepend=0)
    lost = (edges + np.append(edges[0], edges[:-1] + 1)) / 2

    mean = max(l * (1 - now.proportion - lost_share), 1e-9)
    variance = max(now.variance * n / (n - 1), 1e-9)
    odds = (1 + now.third_cumulant / variance) / 2
    odds = min(max(min(odds, 1 - variance / mean), 1e-3), 0.99)  # of one trial giving a wrong bit
    spread = min(variance / (1 - odds), mean)  # the part of the mean that the trials explain
    # Drawing N individuals already varies their mean by variance / N.
    behind = _PACES * math.sqrt(max(now.pace_variance - variance / n, 0)) / spread
    trials = spread / odds * np.exp(behind.clip(-5, 5))
    allowed = wrong_allowed(l, quality) - lost[:, None] - (mean - spread)
    one = betainc(np.maximum(trials - allowed, 1e-300), np.maximum(allowed + 1, 1e-300), 1 - odds)
    one = np.where(allowed <= -1, 0, one).clip(0, 1 - 1e-16)
    some = -np.expm1(n * np.log1p(-one))
    return float(lost_weights @ some @ _PACE_WEIGHTS / _PACE_WEIGHTS.sum())
