"""How far each approximation is from the equation it stands for, ever deeper in its regime."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Any

from gatheory import numeric
from gatheory.crosschecks import references
from gatheory.crosschecks.check import Finding
from gatheory.crosschecks.closed_forms import relative_error, rounding_only
from gatheory.crosschecks.references import Real, mp
from gatheory.crosschecks.theory import Theory

DEEPEST_LIMIT = 0.01

Point = dict[str, Real]


def time_to_last_bit(theory: Theory, point: Point) -> Real:
    """Equation 8 at p = 1 − 1/l. With noise, p = 1 is never reached."""
    return theory.value("time", point | {"p": 1 - 1 / point["l"]})


def population_for_risk(theory: Theory, point: Point) -> Real:
    """Konfršt's equation 4, solved for the n at which a block fails with chance alpha."""
    p = theory.value("noisy_decision_probability", point)

    def miss(n: Real) -> Real:
        failure = 1 - theory.value("success_probability", point | {"p": p, "n": n})
        return mp.log(failure / point["alpha"])

    start = 2 ** point["k"] / (p - 0.5)
    return mp.findroot(miss, (start, 2 * start), tol=1e-20)


@dataclass(frozen=True)
class Regime:
    exact: Callable[[Theory, Point], Real]
    function: Callable[..., Any]  # the approximation in gatheory.numeric, called with a point
    description: str
    path: Sequence[Point]


def times(name: str, description: str, path: Sequence[tuple[float, float]]) -> Regime:
    """Along pairs of length and noise. The tournament size cancels, so it is 2."""
    mu = references.expected_max(2)
    return Regime(
        time_to_last_bit,
        lambda l, sigma, mu: getattr(numeric, name)(l, noise_sd=sigma),
        description,
        [{"l": l, "sigma": sigma, "mu": mu} for l, sigma in path],
    )


def populations(noise_sd: float) -> Regime:
    block = {"k": 4, "d": 1, "sigma_bb": 1.1, "sigma": noise_sd, "alpha": 0.01}
    return Regime(
        population_for_risk,
        lambda alpha, m, k, d, sigma_bb, sigma: numeric.ruin_population(
            alpha, m + 1, k, d, sigma_bb, sigma
        ),
        f"m′ = 1, 10, 100, k = 4, σ = {noise_sd}",
        [block | {"m": m} for m in (1, 10, 100)],
    )


LONGER = (1e2, 1e4, 1e6)
NOISIER = ("σ = 10, 30, 100, l = 100", [(100, 10), (100, 30), (100, 100)])
TIME_PATHS: dict[str, tuple[str, Sequence[tuple[float, float]]]] = {
    "noisy_convergence_time": ("l = 1e2, 1e4, 1e6, σ = 5", [(l, 5) for l in LONGER]),
    "small_noise_time": ("l = 1e2, 1e4, 1e6, σ = 1", [(l, 1) for l in LONGER]),
    "medium_noise_time": ("l = 1e2, 1e4, 1e6, σ = √l/2", [(l, l**0.5 / 2) for l in LONGER]),
    "large_noise_time": NOISIER,
    "mended_large_noise_time": NOISIER,
}
REGIMES = {
    **{name: times(name, *path) for name, path in TIME_PATHS.items()},
    "ruin_population": populations(0),
    "noisy_ruin_population": populations(2),
}


def in_its_regime(theory: Theory, name: str) -> Finding:
    """The error must shrink along the path and end below the limit."""
    regime = REGIMES[name]
    errors, roundings = [], []
    for values in regime.path:
        point = {key: mp.mpf(value) for key, value in values.items()}
        approximate = theory.value(name, point)
        errors.append(float(approximate / regime.exact(theory, point) - 1))
        roundings.append(relative_error(regime.function(**values), approximate))
    shrinks = all(abs(later) < abs(earlier) for earlier, later in pairwise(errors))
    agrees, rounding = rounding_only(roundings)
    percentages = ", ".join(f"{Decimal(f'{error:.1e}'):+%}" for error in errors)
    return Finding(
        shrinks and abs(errors[-1]) <= DEEPEST_LIMIT and agrees,
        f"off by {percentages} at {regime.description} (must fall below {DEEPEST_LIMIT:.0%})"
        + ("" if agrees else f"; {rounding}"),
    )
