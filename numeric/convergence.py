"""Miller and Goldberg's equation 8, t(p), and its inverse p(t)."""

import math
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gatheory.numeric import generated as g
from gatheory.numeric.order_statistics import Array, Result, with_tournament

_QUIET = 1e-150  # stands in for no noise, and changes no digit
_NUMBERS = SimpleNamespace(
    **vars(math), arctan=math.atan, arctan2=math.atan2, arcsinh=math.asinh,
    maximum=max, minimum=min, count_nonzero=bool,
)  # fmt: skip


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
    if not (isinstance(initial_proportion, float) and initial_proportion == 0.5):
        between = (p, initial_proportion, length, noise_sd)
        return with_tournament(g.time_between_scalar, g.time_between_block, tournament, *between)
    if isinstance(noise_sd, (int, float)) and noise_sd == 0:
        return with_tournament(
            g.noiseless_time_scalar, g.noiseless_time_block, tournament, p, length
        )
    return with_tournament(
        g.time_to_proportion_scalar, g.time_to_proportion_block, tournament, p, length, noise_sd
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
    given = (t, length, noise_sd, initial_proportion)
    return with_tournament(_proportion_scalar, _proportion_block, tournament, *given)


def _proportion_scalar(t: float, length: float, noise_sd: float, start: float, mu: float) -> float:
    if 1 <= length <= 1e15 and 0 <= noise_sd <= 1e100 and 1e-100 <= start < 1 and t == t:
        return float(_solve(_NUMBERS, t, length, noise_sd, start, mu))
    return math.nan


def _proportion_block(t: Array, length: Array, noise_sd: Array, start: Array, mu: Array) -> Result:
    t = g.checked(t, -math.inf, math.inf, "t", "real")
    length = g.checked(length, 1, 1e15, "length", "in [1, 1e15]")
    noise_sd = g.checked(noise_sd, 0, 1e100, "noise_sd", "in [0, 1e100]")
    start = g.checked(start, 1e-100, math.nextafter(1, 0), "initial_proportion", "in [1e-100, 1)")
    return _solve(np, t, length, noise_sd, start, mu)


def _solve(xp: Any, t: Any, length: Any, noise_sd: Any, start: Any, mu: Any) -> Any:
    """Invert equation 8, for numbers or for arrays as `xp` is math or NumPy.

    Let e = 2σ/√l and h = tanh ψ = σ|2p − 1|/√(σ² + lp(1 − p)). Then equation 8 reads
    π/2 − μ|t|/√l = atan(e/h) − eψ. Call that the gap: it keeps its digits near p = 0 and p = 1.
    """
    root = xp.sqrt(length)
    e = xp.maximum(2 * noise_sd / root, _QUIET)
    u = 2 * start - 1
    side, gap = xp.copysign(1.0, u), math.pi / 2
    if xp.count_nonzero(u):
        w, lead = 4 * start * (1 - start), abs(u)
        psi = xp.arcsinh(lead * e / xp.sqrt(w * (1 + e * e)))
        gap = xp.arctan2(xp.sqrt(e * e + w), lead) - e * psi
    gap = gap - side * t * mu / root
    side = side * xp.copysign(1.0, math.pi / 2 - gap)  # past π/2, p has crossed 1/2
    # At ψ = 350 the tail is below 1e-300, and counts as 0.
    gap = xp.maximum(xp.minimum(gap, math.pi - gap), -350 * e)
    return (1 + side) / 2 - side * _tail(xp, e, gap)


def _tail(xp: Any, e: Any, gap: Any) -> Any:
    """The lesser of p and 1 − p. The unknown is y = exp(2ψ) − 1, which holds both h and 1 − h."""
    e2 = e * e
    wide = 1 + e2
    # The first guess takes 1/(ψ/e + 2/π) for the arctangent, and adds what that lacks far out.
    b, c = gap / e + e * (2 / math.pi), 1 - gap * (2 / math.pi)
    larger = xp.sqrt(b * b + 4 * c) + abs(b)
    psi = xp.maximum(2 * c / larger, -0.5 * xp.copysign(larger, b))
    square = psi * psi
    twice = 2 * (psi + square / ((square + 2) * wide))
    y = xp.maximum(xp.exp(twice) - 1, twice)

    # Each step adds to ψ a Padé approximant of the inverse function, and quadruples the digits.
    scale, half = 1 / (e * wide), 0.5 * e
    for _ in range(2):
        y = abs(y) + 1e-300
        total = 2 + y
        h = y / total
        h2 = h * h
        k = (xp.arctan(e / h) - half * xp.log(1 + y) - gap) * scale
        newton, bend = k * (h2 + e2), k * (1 - h2)
        halley = bend * h
        third = halley * halley + newton * (newton - bend * (1 - 3 * h2))
        step = newton / (1 - halley + third / 3)  # the tanh of what ψ gains
        y = total * (h + step) / (1 - step)

    total = 2 + y
    h = y / total
    norm = h * h + e2
    return (y < 1e302) * (e2 / norm) * (1 + h) / total / (1 + h * xp.sqrt(wide / norm))
