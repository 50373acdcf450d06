"""How fast right building blocks take over a finite population.

Fitness is in units of the signal. The model is a plain cousin of the one in recursion.py: fitness
is normal, and the wrong blocks are ranked as in a deceptive trap.
"""

import math
from collections.abc import Iterator

import numpy as np

from gatheory import numeric
from gatheory.numeric import frequencies
from gatheory.numeric.frequencies import GRID, Array
from gatheory.numeric.recursion import MOST_GENERATIONS, Algorithm, Generation


def takeover(ga: Algorithm, block_size: int, block_sd: float, most: float) -> Iterator[Generation]:
    """A run in which `ga.length` counts blocks, and at `most` this share of them ends up right.

    The generations describe the number of right blocks, as they do that of right bits on OneMax.
    """
    m, n, s, kept = ga.length, ga.population, ga.tournament, 0.5**ga.crossovers
    intensity, narrowing = float(numeric.expected_max(s)), 1 - float(numeric.max_variance(s))
    wins_variance = (s**2 if ga.replacement else s**2 - s) / (2 * s - 1)
    chances, values = _trap(block_size, block_sd)
    # What the kinds of block leave unexplained of block_sd counts as noise.
    noise = ga.sampled_noise_sd**2 + m * max(block_sd**2 - _variance(chances, values), 0)
    weights = frequencies.sampled(float(chances[-1]), n)
    wrong, values = chances[:-1] / chances[:-1].sum(), values[:-1]
    generation, linked = 0, 1.0  # links between blocks leave this share of their variance

    while True:
        share, mixed, skew = frequencies.cumulants(weights, 1)
        alive = min(max(1 - float(weights[0]), share, 1e-300), 1)
        ceiling, done = min(alive, most), min(max(share / alive, 0), 1)
        scale = m * ceiling / alive
        between_runs = scale * (share * (1 - done) - mixed)
        cumulants = scale * mixed * linked, scale * skew
        yield Generation(generation, done * ceiling, *cumulants, 1 - ceiling, between_runs)
        if mixed <= 1e-7 * share or generation >= MOST_GENERATIONS:
            return
        lead = -float(wrong @ values)
        variance = linked * m * (mixed * lead**2 + (1 - share) * _variance(wrong, values))
        heritability = variance / (variance + noise)
        pull = linked * intensity / math.sqrt(variance + noise)
        inherited = (1 - narrowing * heritability) * kept
        hitchhiking = ((1 - inherited) ** -2 - 1) * intensity**2 * heritability
        drift = (wins_variance + hitchhiking) / n
        stride = max(int(0.1 / max(pull * lead, drift)), 1)

        push = stride * pull * lead * GRID * (1 - GRID)
        weights = frequencies.move(weights, np.minimum(GRID + push, 1))
        weights = frequencies.drift(weights, stride * drift)
        wrong = wrong * np.maximum(1 + stride * pull * (values + lead), 0)
        wrong /= wrong.sum()
        generation, linked = generation + stride, 1 - kept + linked * inherited


def trap_sd(block_size: int) -> float:
    """The spread of a random block that is worth k with all k bits set, else k − 1 − its ones."""
    return math.sqrt(_variance(*_trap(block_size)))


def _trap(block_size: int, sd: float | None = None) -> tuple[Array, Array]:
    """By number of ones: a random block's chance, and its value less the right block's.

    Given `sd`, the wrong blocks' values are spaced so as to come nearest to it.
    """
    ones = np.arange(block_size + 1)
    chances = np.array([math.comb(block_size, count) for count in ones]) / 2**block_size
    wrong, spacing = (ones < block_size) * 1.0, 1.0
    if sd is not None and block_size > 1:
        (a, b), (_, c) = np.cov(wrong * ones, wrong, aweights=chances, bias=True)
        spacing = (math.sqrt(b**2 + a * max(sd**2 - c, 0)) - b) / a
    return chances, -wrong * (1 + spacing * ones)


def _variance(chances: Array, values: Array) -> float:
    return float(chances @ (values - chances @ values) ** 2)
