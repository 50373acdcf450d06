"""What one round of tournaments does to a finite population with a given law of fitness."""

import math
from typing import NamedTuple

import numpy as np

from gatheory.numeric.frequencies import Array

_CELLS = 256
_CELLS_PER_SD = 14
_INDICES = np.arange(_CELLS, dtype=float)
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
        chances = _distinct_draws(size, population if replacement else math.inf)
        k = np.flatnonzero(chances > 1e-14)
        self.fewest, self.entrants, self.slope = int(k[0]), chances[k], k * chances[k]
        # E[n²] = w + repeat·w² for an individual that expects w wins.
        mean_square = self.slope @ (1 / (k[:, None] + k - 1)) @ self.slope
        self.repeat = float(_wins_variance(size, population, replacement) / mean_square)

    def winners(self, variance: float, third_cumulant: float, fourth_cumulant: float) -> Winners:
        """Select from a law of fitness with these cumulants."""
        # A tiny variance would drown in rounding. Its effects are linear, so magnify it.
        magnified = max(1e-6 * (self.noise_variance + 1) / variance, 1)
        # Neighbouring fitnesses are a step apart: one bit, or one cell if the cells are wider.
        width = max(math.sqrt(variance + self.noise_variance) / _CELLS_PER_SD, 1 / 16)
        cells, step = max(1, int(1 / width)), max(width, 1.0)
        width = step / cells
        mass = _lattice_law(
            variance * magnified / step**2,
            third_cumulant * magnified / step**3,
            min(variance - fourth_cumulant, 3 * variance**2) / step**4,
            cells,
        )

        blur = np.exp(self.noise_variance / width**2 * _COSINES)
        wins = self._expected_wins(self._blurred(mass, blur))
        wins, squares = self._blurred(np.array([wins, wins + self.repeat * wins**2]), blur)

        fitness = (_INDICES - mass @ _INDICES) * width
        gain = float((mass * wins) @ fitness)
        masses = np.array([mass, mass * wins, mass * squares])
        before, pool, squared = (masses @ np.vander(fitness - gain, 4, increasing=True)).tolist()
        # The law on the lattice misses the cumulants a little, so keep only what selection changes.
        scale = variance / (before[2] - gain**2)
        skew_missed = third_cumulant - scale * (before[3] + 3 * gain * before[2] - 2 * gain**3)
        up = float(mass[:-cells] @ wins[cells:]) - 1
        down = 1 - float(mass[cells:] @ wins[:-cells])
        return Winners(
            gain=scale * gain,
            variance=scale * pool[2],
            third_cumulant=scale * pool[3] + skew_missed * scale * pool[2] / variance,
            wins_variance=squared[0] - 1,
            wins_fitness=scale * squared[1],
            wins_fitness2=scale * squared[2],
            lopsidedness=(up - down) / max(up + down, 1e-9) / step,
        )

    def _blurred(self, values: Array, spectrum: Array) -> Array:
        return np.fft.irfft(np.fft.rfft(values) * spectrum) if self.noise_variance else values

    def _expected_wins(self, mass: Array) -> Array:
        """By cell of noisy fitness: the chance that a winner comes from it, over its mass."""
        below = mass.cumsum()
        powers = np.vander(below, len(self.entrants), increasing=True)
        shared = below ** (self.fewest - 1)
        won = powers @ self.entrants * shared * below
        won[1:] -= won[:-1].copy()
        wins: Array = powers @ self.slope * shared  # the limit for an empty cell
        np.divide(won, mass, out=wins, where=mass > 1e-8)
        return wins


def _lattice_law(variance: float, third_cumulant: float, flatness: float, cells: int) -> Array:
    """The difference of two Poisson counts, with `flatness` taken off its fourth cumulant.

    It is bell-shaped while many bits vary, and has the right ties at the end of a run, when few do.
    Its atoms are `cells` apart, around the middle cell.
    """
    angles = _ANGLES * cells
    bend = np.cos(angles) - 1
    shift = _CELLS // 2 / cells - round(third_cumulant)
    phase = third_cumulant * np.sin(angles) + shift * angles
    mass: Array = np.fft.irfft(np.exp(bend * (variance - flatness / 6 * bend) - 1j * phase))
    mass = np.maximum(mass, 0)  # a law that is cut off after four cumulants dips below zero
    return mass / float(mass.sum())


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
