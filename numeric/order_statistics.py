"""Moments of the order statistics of a standard normal sample."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gatheory.numeric import generated
from gatheory.numeric.generated import blockwise, checked, evaluate, is_within, require

Array = NDArray[np.float64]
Result = Any  # a float for numbers, and an array for arrays

LARGEST_SAMPLE = 1e15
_INTENSITIES = np.array([np.nan, np.nan, *generated.expected_max(np.arange(2, 1024))])
_COMMON: dict[Any, float] = dict(enumerate(_INTENSITIES[2:].tolist(), 2))
# The logit of Φ(x) has a smooth density with exponential tails, so the trapezoidal rule
# converges geometrically. The nodes are in units of that density's width.
_NODES = np.arange(-200, 201) * 0.22
_ROWS = 32  # order statistics to integrate at once


def _intensities(sizes: Any) -> Any:
    """The selection intensities for one block of tournament sizes."""
    if is_within(sizes, 2, len(_INTENSITIES) - 1):
        index = sizes.astype(np.intp, copy=False)
        if sizes.dtype.kind != "f" or not np.count_nonzero(index != sizes):
            return _INTENSITIES.take(index, mode="wrap")
    sizes = checked(sizes, 2, LARGEST_SAMPLE, "tournament", "integer in [2, 1e15]", whole=True)
    return generated.expected_max_block(sizes)


def with_tournament(
    scalar: Callable[..., float], block: Callable[..., Array], tournament: Any, *others: Any
) -> Result:
    """Call a function whose last argument is the intensity of tournaments of this size."""
    if isinstance(tournament, (int, float, np.integer)) and tournament in _COMMON:
        return evaluate(scalar, block, *others, _COMMON[tournament])
    return blockwise(lambda sizes, *rest: block(*rest, _intensities(sizes)), tournament, *others)


def order_statistic_mean(i: ArrayLike, n: ArrayLike) -> Result:
    """The mean of the ith lowest of n standard normal values."""
    return blockwise(_means, i, n)


def _means(i: Array, n: Array) -> Array:
    i = checked(i, 1, LARGEST_SAMPLE, "i", "integer in [1, n]", whole=True)
    n = checked(n, 1, LARGEST_SAMPLE, "n", "integer in [1, 1e15]", whole=True)
    require(i <= n, "i <= n", i=i, n=n)
    sides = np.broadcast_arrays(i, n + 1 - i)
    below, above = (side.reshape(-1, 1) for side in sides)
    rows = (slice(start, start + _ROWS) for start in range(0, len(below), _ROWS))
    means = [_quadrature(below[row], above[row]) for row in rows]
    return np.concatenate(means).reshape(sides[0].shape)


def _quadrature(below: Array, above: Array) -> Array:
    """The mean of Φ⁻¹(u), where u follows the law Beta(below, above)."""
    from scipy.special import erfinv, expit, ndtri

    share, rest = below / (below + above), above / (below + above)
    offset = _NODES * np.sqrt(1 / below + 1 / above)
    excess = share * np.expm1(rest * offset) + rest * np.expm1(-share * offset)
    weight = np.exp(-(below + above) * np.log1p(excess))
    mode = np.sign(below - above) * np.log1p(abs(below - above) / np.minimum(below, above))
    logit = mode + offset
    x = np.copysign(ndtri(expit(-abs(logit))), logit)
    middle = abs(logit) < 1
    x[middle] = np.sqrt(2) * erfinv(np.tanh(logit[middle] / 2))
    return np.where(below == above, 0, weight * x).sum(axis=1) / weight.sum(axis=1)  # type: ignore[no-any-return]
