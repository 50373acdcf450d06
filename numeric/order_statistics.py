"""Moments of the order statistics of a standard normal sample."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gatheory.numeric import generated
from gatheory.numeric.generated import blockwise, require

Array = NDArray[np.float64]
Result = Any  # a float for numbers, and an array for arrays

LARGEST_SAMPLE = 1e15
_INTENSITIES = np.array([np.nan, np.nan, *generated.expected_max(np.arange(2, 1024))])
_COMMON = dict(enumerate(_INTENSITIES[2:].tolist(), 2))
# The logit of Φ(x) has a smooth density with exponential tails, so the trapezoidal rule
# converges geometrically. The nodes are in units of that density's width.
_NODES = np.arange(-200, 201) * 0.22
_ROWS = 32  # order statistics to integrate at once


def intensity(tournament: Any) -> Result:
    """The selection intensity for one tournament size, or for one block of them."""
    if isinstance(tournament, (int, float)) and tournament in _COMMON:
        return _COMMON[int(tournament)]
    sizes = np.asarray(tournament)
    if sizes.min() >= 2 and sizes.max() < len(_INTENSITIES):
        index = sizes.astype(np.intp, copy=False)
        if index is sizes or (index == sizes).all():
            return _INTENSITIES.take(index, mode="wrap")
    fits = (sizes >= 2) & (sizes <= LARGEST_SAMPLE) & (np.floor(sizes) == sizes)
    require(fits, "tournament integer in [2, 1e15]", tournament=sizes)
    return generated.expected_max_block(sizes)


def with_tournament(
    function: Callable[..., Result],
    block: Callable[..., Array],
    tournament: ArrayLike,
    *others: Any,
) -> Result:
    """Call a function whose last argument is the intensity of tournaments of this size."""
    if isinstance(tournament, (int, float)):
        return function(*others, _COMMON.get(tournament) or float(intensity(tournament)))  # type: ignore[arg-type]
    return blockwise(lambda size, *rest: block(*rest, intensity(size)), tournament, *others)


def order_statistic_mean(i: ArrayLike, n: ArrayLike) -> Result:
    """The mean of the ith lowest of n standard normal values."""
    return blockwise(_means, i, n)


def _means(i: Array, n: Array) -> Array:
    whole = (np.floor(i) == i) & (np.floor(n) == n)
    require(
        whole & (i >= 1) & (i <= n) & (n <= LARGEST_SAMPLE),
        "integers 1 <= i <= n <= 1e15",
        i=i,
        n=n,
    )
    shape, sides = whole.shape, np.broadcast_arrays(i, n + 1 - i)
    below, above = (side.reshape(-1, 1) for side in sides)
    rows = (slice(start, start + _ROWS) for start in range(0, len(below), _ROWS))
    return np.concatenate([_quadrature(below[row], above[row]) for row in rows]).reshape(shape)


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
