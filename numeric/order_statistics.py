"""Moments of the order statistics of a standard normal sample."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

# The logit of Φ(x) has a smooth density with exponential tails, so the trapezoidal rule
# converges geometrically. The nodes are in units of that density's width.
_NODES = np.arange(-44, 44.1, 0.22)


def moments(i: Array, n: Array) -> tuple[Array, Array]:
    """The mean and the variance of the ith lowest of n, by quadrature."""
    from scipy.special import erfinv, expit, ndtri

    below, above = i[:, None], (n + 1 - i)[:, None]
    share, rest = below / (below + above), above / (below + above)
    offset = _NODES * np.sqrt(1 / below + 1 / above)
    excess = share * np.expm1(rest * offset) + rest * np.expm1(-share * offset)
    weight = np.exp(-(below + above) * np.log1p(excess))
    weight /= weight.sum(axis=1, keepdims=True)
    logit = offset + np.sign(below - above) * np.log1p(
        abs(below - above) / np.minimum(below, above)
    )
    tail = -np.sign(logit) * ndtri(expit(-abs(logit)))
    x = np.where(abs(logit) < 1, np.sqrt(2) * erfinv(np.tanh(logit / 2)), tail)
    mean = np.where(below == above, 0, (weight * x).sum(axis=1, keepdims=True))
    return mean[:, 0], (weight * (x - mean) ** 2).sum(axis=1)


def _moment(which: int, i: ArrayLike, n: ArrayLike) -> Array:
    i, n = np.broadcast_arrays(np.asarray(i, float), np.asarray(n, float))
    if not np.all((i >= 1) & (i <= n)):
        raise ValueError("i must be from 1 to n")
    return moments(i.ravel(), n.ravel())[which].reshape(n.shape)[()]


def order_statistic_mean(i: ArrayLike, n: ArrayLike) -> Array:
    return _moment(0, i, n)


def expected_max(n: ArrayLike) -> Array:
    return _moment(0, n, n)


def max_variance(n: ArrayLike) -> Array:
    return _moment(1, n, n)
