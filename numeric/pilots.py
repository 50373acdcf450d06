"""Measure a fitness function's spread and noise from a small sample, to plan with."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatheory.numeric.checks import whole


class Pilot(NamedTuple):
    """Standard deviations for `plan`'s keywords of the same names, and their standard errors."""

    fitness_sd: float  # of true fitness, among random strings
    noise_sd: float  # of one sample
    fitness_sd_error: float
    noise_sd_error: float
    evaluations: int


def pilot(
    fitness: Callable[[NDArray[np.int64]], Any],
    *,
    length: int,
    individuals: int = 200,
    samples: int = 5,
    seed: int | None = None,
) -> Pilot:
    """Call `fitness` on random strings (arrays of 0 and 1), `samples` times each, and split the
    variance between and within strings. It may return a number or, as in DEAP, a tuple of one.

    >>> pilot(sum, length=100, seed=1).noise_sd
    0.0
    """
    length = whole("length", length, 1, 10**9)
    individuals = whole("individuals", individuals, 3, 10**7)
    samples = whole("samples", samples, 2, 10**6)
    random = np.random.default_rng(seed)
    values = np.empty((individuals, samples))
    for row in values:
        bits = random.integers(2, size=length)
        row[:] = [_number(fitness(bits.copy())) for _ in range(samples)]

    noises = (values - values[:, :1]).var(axis=1, ddof=1)  # exactly 0 for an exact function
    means = values.mean(axis=1)
    # Each string's part in the estimate of true variance; their scatter gives its error.
    spreads = (means - means.mean()) ** 2 * individuals / (individuals - 1) - noises / samples
    (spread, spread_error), (noise, noise_error) = _root_of_mean(spreads), _root_of_mean(noises)
    if spread <= 4 * spread_error:  # the variance is within two standard errors of 0
        raise ValueError(
            f"no differences in fitness stand out from the noise (sd {noise:.3g}) among "
            f"{individuals} strings with {samples} samples each: take more of both"
        )
    return Pilot(spread, noise, spread_error, noise_error, values.size)


def _root_of_mean(variances: NDArray[np.float64]) -> tuple[float, float]:
    sd = math.sqrt(max(variances.mean(), 0))
    return sd, sd and float(variances.std(ddof=1)) / math.sqrt(variances.size) / (2 * sd)


def _number(result: Any) -> float:
    array = np.asarray(result)
    if array.size != 1 or array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise ValueError(f"the fitness function must return one finite number, not {result!r}")
    return float(array.item())
