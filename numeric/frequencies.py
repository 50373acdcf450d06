"""The distribution of one bit's frequency x in the population, held as weights on a fixed grid.

Both operations get the mean and the variance of x exactly, so the grid adds no drift of its own,
however large the population. The price is that a narrow distribution has some negative weights,
as in any high-order quadrature rule.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

POINTS = 161
# Even in arcsin √x, the scale on which drift is equally fast everywhere.
GRID: Array = np.sin(np.linspace(0, np.pi / 2, POINTS)) ** 2
_VARIANCE = GRID * (1 - GRID)
_CUMULANTS = np.array([GRID, _VARIANCE, _VARIANCE * (1 - 2 * GRID)])

# Cubic interpolation: each run of four nodes, and the denominators of its Lagrange weights.
_STENCILS = np.arange(POINTS - 3) + np.arange(4)[:, None]
_NODES = GRID[_STENCILS]
_DENOMINATORS = (_NODES[:, None] - _NODES[None] + np.eye(4)[:, :, None]).prod(axis=1)
_OTHERS = np.array([[1, 0, 0, 0], [2, 2, 1, 1], [3, 3, 3, 2]])


def sampled(proportion: float, population: int) -> Array:
    """The frequencies in a population that is drawn with this chance of a one."""
    weights = move(np.eye(1, POINTS)[0], np.full(POINTS, proportion))
    return drift(weights, -math.log1p(-1 / population))


def cumulants(weights: Array, length: int) -> list[float]:
    """The mean, variance and third cumulant that this many unlinked bits give to fitness."""
    return [length * float(cumulant) for cumulant in _CUMULANTS @ weights]


def flatness(weights: Array) -> float:
    """How far a bit's fourth cumulant falls short of its variance, as a multiple of that."""
    variance = max(float(_VARIANCE @ weights), 1e-300)
    return min(max(6 * float(_VARIANCE**2 @ weights) / variance, 0), 1.5)


def move(weights: Array, destinations: Array) -> Array:
    """Carry each weight to its destination, sharing it among the four nearest nodes."""
    stencil = GRID[2:-2].searchsorted(destinations)
    gaps = destinations - _NODES.take(stencil, axis=1)
    shares = gaps.take(_OTHERS, axis=0).prod(axis=0) / _DENOMINATORS.take(stencil, axis=1)
    nodes = _STENCILS.take(stencil, axis=1)
    return np.bincount(nodes.ravel(), (shares * weights).ravel(), POINTS).astype(np.float64)


def drift(weights: Array, time: float) -> Array:
    """Let x wander without bias, sticking at 0 and 1, until E[x(1−x)] shrinks by exp(−time)."""
    rates, to_modes, from_modes = _drift_modes()
    change: Array = from_modes @ (np.expm1(rates * time) * (to_modes @ weights[1:-1]))
    return weights + change


@cache
def _drift_modes() -> tuple[Array, Array, Array]:
    """Diagonalise the walk between neighbouring nodes with variance x(1−x) per unit of time."""
    gaps = np.diff(GRID)
    speed = _VARIANCE[1:-1] / (gaps[:-1] + gaps[1:])
    scale = np.sqrt(speed)
    symmetric = np.diag(-speed * (1 / gaps[:-1] + 1 / gaps[1:]))
    symmetric += np.diag(scale[:-1] * scale[1:] / gaps[1:-1], -1)
    rates, modes = np.linalg.eigh(symmetric)
    inner = modes / scale[:, None]
    # What leaves the interior lands on the ends, so that total weight and mean stay the same.
    ends = -np.array([1 - GRID[1:-1], GRID[1:-1]]) @ inner
    return rates, modes.T * scale, np.vstack([ends[0], inner, ends[1]])
