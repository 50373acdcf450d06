"""What one round of tournaments does to a finite population with a given law of fitness."""

import math
from typing import NamedTuple

import numpy as np

from gatheory.numeric.frequencies import Array

_CELLS = 256
_CELLS_PER_SD = 14
_OFFSETS = np.arange(_CELLS) - _CELLS // 2
_ANGLES = 2 * np.pi * np.arange(_CELLS // 2 + 1) / _CELLS
_COSINES = np.cos(_ANGLES) - 1
_MOST_RANKS = 20_000  # sums over ranks have converged by then


class Winners(NamedTuple):
    """Moments of the mating pool. Below, n counts an individual's wins and u is its fitness less
    the winners' mean."""

    gain: float  # the winners' mean fitness less the population's
    variance: float
    third_cumulant: float
    wins_variance: float  # E[n²] − 1
    wins_fitness: float  # E[n² u]
    wins_fitness2: float  # E[n² u²]
    lopsidedness: float  # from −1 to 1: how much more one point up gains than one down loses


class Tournaments:
    """Tournaments of one size, in a population of one size, under one level of noise."""

    def __init__(self, size: int, population: int, noise_sd: float, replacement: bool) -> None:
        self.noise_variance = noise_sd**2
        # With replacement, a tournament may have fewer than `size` distinct entrants.
        self.entrants = _distinct_draws(size, population if replacement else math.inf)
        k = np.arange(1, size + 1)
        self.slope = k * self.entrants[1:]
        # E[n²] = w + repeat·w² for an individual that expects w wins.
        mean_square = self.slope @ (1 / (k[:, None] + k - 1)) @ self.slope
        self.repeat = float(_wins_variance(size, population, replacement) / mean_square)

    def winners(self, variance: float, third_cumulant: float) -> Winners:
        """Select from a fitness law with these cumulants.

        The law is the difference of two Poisson counts. It is bell-shaped while many bits vary,
        and has the right ties at the end of a run, when few do.
        """
        # A variance this small would drown in rounding. Its effects are linear, so magnify it.
        magnified = max(1e-6 * (self.noise_variance + 1) / variance, 1)
        variance, third_cumulant = variance * magnified, third_cumulant * magnified
        # Neighbouring fitnesses are a step apart: one bit, or one cell if the cells are wider.
        width = max(math.sqrt(variance + self.noise_variance) / _CELLS_PER_SD, 1 / 16)
        cells_per_step = max(1, int(1 / width))
        step = max(width, 1.0)
        width = step / cells_per_step
        angles = _ANGLES * cells_per_step
        excess = third_cumulant / step**3
        shift = _CELLS // 2 / cells_per_step - round(excess)
        phase = excess * np.sin(angles) + shift * angles
        law = np.exp(variance / step**2 * (np.cos(angles) - 1) - 1j * phase)  # as a spectrum
        blur = np.exp(self.noise_variance / width**2 * _COSINES)
        mass, noisy_mass = np.fft.irfft([law, law * blur])

        # Expected wins: the chance that a winner comes from a cell, over the cell's mass.
        powers = np.vander(noisy_mass.cumsum().clip(0, 1), len(self.entrants), increasing=True)
        won = powers @ self.entrants
        won[1:] -= won[:-1].copy()
        wins = powers[:, :-1] @ self.slope
        np.divide(won, noisy_mass, out=wins, where=np.abs(noisy_mass) > 1e-8)
        squares = wins + self.repeat * wins**2
        if self.noise_variance:
            wins, squares = np.fft.irfft(np.fft.rfft([wins, squares]) * blur)

        fitness = _OFFSETS * width - (excess - round(excess)) * step
        gain = float((mass * wins) @ fitness)
        moments = (np.array([wins, squares]) * mass) @ np.vander(fitness - gain, 4, increasing=True)
        (_, _, second, third), (_, square1, square2, _) = (moments / magnified).tolist()
        up = float(mass[:-cells_per_step] @ wins[cells_per_step:]) - 1
        down = 1 - float(mass[cells_per_step:] @ wins[:-cells_per_step])
        lopsidedness = (up - down) / max(up + down, 1e-9) / step
        return Winners(
            gain / magnified,
            second,
            third,
            float(moments[1, 0]) - 1,
            square1,
            square2,
            lopsidedness,
        )


def _distinct_draws(draws: int, population: float) -> Array:
    """The chances that the draws, with replacement, hit 0, 1, 2, ... distinct individuals."""
    repeat = np.arange(draws + 1) / population
    chances = np.zeros(draws + 1)
    chances[0] = 1
    for _ in range(draws):
        chances = chances * repeat + np.roll(chances * (1 - repeat), 1)
    return chances


def _wins_variance(size: int, population: int, replacement: bool) -> float:
    """N times the share of heterozygosity that one round without ties destroys."""
    n = min(population, _MOST_RANKS)
    ranks = np.arange(n + 1.0)
    if replacement:
        return float(n * np.sum(np.diff((ranks / n) ** size) ** 2))
    winner_at_most = np.ones(n + 1)
    for drawn in range(size):
        winner_at_most *= (ranks - drawn) / (n - drawn)
    # Only winners from different shuffles of the population can be the same individual.
    return float(n * np.sum(np.diff(winner_at_most) ** 2) * (n - n / size) / (n - 1))
