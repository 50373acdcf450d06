"""Miller and Goldberg's equation 8, t(p), and its inverse p(t)."""

import math
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gatheory.numeric import generated
from gatheory.numeric.generated import require
from gatheory.numeric.order_statistics import Array, Result, with_tournament

_STEPS = 3
_QUIET = 1e-150  # stands in for no noise, and changes no digit
_NUMBERS = SimpleNamespace(**vars(math), maximum=max, minimum=min)


def time_to_proportion(
    p: ArrayLike,
    length: ArrayLike,
    tournament: ArrayLike = 2,
    noise_sd: ArrayLike = 0.0,
    initial_proportion: ArrayLike = 0.5,
) -> Result:
    """Generations until the proportion of right bits is p (Miller and Goldberg, equation 8).

    It is negative if p is below the initial proportion. With noise, p = 1 takes for ever.
    """
    g = generated
    if not (isinstance(initial_proportion, float) and initial_proportion == 0.5):
        between = (p, initial_proportion, length, noise_sd)
        return with_tournament(g.time_between, g.time_between_block, tournament, *between)
    if isinstance(noise_sd, (int, float)) and noise_sd == 0:
        return with_tournament(g.noiseless_time, g.noiseless_time_block, tournament, p, length)
    return with_tournament(
        g.time_to_proportion, g.time_to_proportion_block, tournament, p, length, noise_sd
    )


def proportion_at(
    t: ArrayLike,
    length: ArrayLike,
    tournament: ArrayLike = 2,
    noise_sd: ArrayLike = 0.0,
    initial_proportion: ArrayLike = 0.5,
) -> Result:
    """The proportion of right bits after t generations: the inverse of `time_to_proportion`.

    Without noise it is equation 7 until convergence, and 1 from then on.
    """
    return with_tournament(_proportion, _block, tournament, t, length, noise_sd, initial_proportion)


def _is_valid(t: Any, length: Any, noise_sd: Any, start: Any) -> Any:
    in_range = (length >= 1) & (length <= 1e15) & (noise_sd >= 0) & (noise_sd <= 1e100)
    return in_range & (start >= 1e-100) & (start < 1) & (t == t)


def _proportion(t: Any, length: Any, noise_sd: Any, start: Any, intensity: float) -> Result:
    given = (t, length, noise_sd, start)
    if all([isinstance(value, (int, float)) for value in given]) and _is_valid(*given):  # noqa: C419
        return _solve(_NUMBERS, *map(float, given), intensity)
    return generated.blockwise(_block, *given, intensity)


def _block(t: Array, length: Array, noise_sd: Array, start: Array, intensity: Array) -> Array:
    require(
        _is_valid(t, length, noise_sd, start),
        "a number t, length in [1, 1e15], noise_sd in [0, 1e100] and initial_proportion in [1e-100, 1)",
        t=t, length=length, noise_sd=noise_sd, initial_proportion=start,
    )  # fmt: skip
    return _solve(np, t, length, noise_sd, start, intensity)  # type: ignore[no-any-return]


def _solve(xp: Any, t: Any, length: Any, noise_sd: Any, start: Any, intensity: Any) -> Any:
    """Invert equation 8, for numbers or for arrays as `xp` is math or NumPy.

    Let e = 2σ/√l and tanh ψ = σ|2p − 1|/√(σ² + lp(1 − p)). Then equation 8 reads
    π/2 − μ|t|/√l = atan(e/tanh ψ) − eψ. Call that the gap. It keeps its digits near p = 0 and
    p = 1, and it is convex in ψ, so Halley's method converges from a rough guess.
    """
    root = xp.sqrt(length)
    e = xp.maximum(2 * noise_sd / root, _QUIET)
    e2 = e * e
    u, w = 2 * start - 1, 4 * start * (1 - start)
    side = xp.copysign(1.0, u)
    gap = math.pi / 2
    if u.any() if xp is np else u:
        gap = xp.atan2(xp.sqrt(e2 + w), abs(u)) - e * xp.asinh(abs(u) * e / xp.sqrt(w * (1 + e2)))
    gap = gap - side * t * intensity / root
    # A gap past π/2 means that p has crossed 1/2.
    side = side * xp.copysign(1.0, math.pi / 2 - gap)
    gap = xp.maximum(xp.minimum(gap, math.pi - gap), -400 * e)

    # The guess: ψ is at least where tanh ψ = 1 would put it. Near p = 1/2 it is about ex,
    # where 1/(x + 2/π) − e²x = gap.
    b, c = gap + e2 * (2 / math.pi), 1 - gap * (2 / math.pi)
    scale = 1 / e
    b = b * scale
    big = xp.sqrt(b * b + 4 * c) + abs(b)
    psi = xp.maximum(2 * c / big, xp.maximum(-xp.copysign(big, b) / 2, (xp.atan(e) - gap) * scale))
    scale = scale / (1 + e2)
    for _ in range(_STEPS):
        h = xp.tanh(psi)
        h2 = h * h
        k = (xp.atan2(e, h) - e * psi - gap) * scale
        psi = psi + k * (h2 + e2) / (1 - k * h * (1 - h2))

    h = xp.tanh(psi)
    norm = h * h + e2
    tail = e2 / norm * (xp.exp(-psi) * (1 + h)) ** 2 / (2 + 2 * h * xp.sqrt((1 + e2) / norm))
    return (1 + side) / 2 - side * tail
