"""How far each approximation is from the equation it stands for, ever deeper in its regime."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gatheory.crosschecks.check import Finding
from gatheory.crosschecks.closed_forms import GENERATED_LIMIT, generated_value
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
    description: str
    path: Sequence[dict[str, float]]


def lengths(noise_sd: Callable[[float], float], description: str) -> Regime:
    path = [{"l": l, "sigma": noise_sd(l), "mu": 1.0} for l in (1e2, 1e4, 1e6)]
    return Regime(time_to_last_bit, f"{description}, l = 1e2, 1e4, 1e6", path)


def partitions(noise_sd: float) -> Regime:
    block = {"k": 4, "d": 1, "sigma_bb": 1.1, "sigma": noise_sd, "alpha": 0.01}
    path = [block | {"m": m} for m in (1, 10, 100)]
    return Regime(population_for_risk, f"k = 4, σ = {noise_sd}, m′ = 1, 10, 100", path)


LARGE_NOISE = Regime(
    time_to_last_bit,
    "l = 100, σ = 10, 30, 100",
    [{"l": 100, "sigma": sigma, "mu": 1} for sigma in (10, 30, 100)],
)

REGIMES = {
    "noisy_convergence_time": lengths(lambda l: 5, "σ = 5"),
    "small_noise_time": lengths(lambda l: 1, "σ = 1"),
    "medium_noise_time": lengths(lambda l: l**0.5 / 2, "σ = √l/2"),
    "large_noise_time": LARGE_NOISE,
    "mended_large_noise_time": LARGE_NOISE,
    "ruin_population": partitions(0),
    "noisy_ruin_population": partitions(2),
}


def in_its_regime(theory: Theory, name: str) -> Finding:
    """The error must shrink along the path and end below the limit."""
    regime = REGIMES[name]
    errors, roundings = [], []
    for values in regime.path:
        point = {key: mp.mpf(value) for key, value in values.items()}
        approximate = theory.value(name, point)
        errors.append(float(approximate / regime.exact(theory, point) - 1))
        roundings.append(float(abs(generated_value(theory, name, point) / approximate - 1)))
    shrinks = all(abs(later) < abs(earlier) for earlier, later in pairwise(errors))
    rounding = np.max(roundings)
    percentages = ", ".join(f"{100 * error:+.2g}%" for error in errors)
    return Finding(
        shrinks and abs(errors[-1]) <= DEEPEST_LIMIT and rounding <= GENERATED_LIMIT,
        f"{percentages} at {regime.description} (must fall below {DEEPEST_LIMIT:.0%}); "
        f"generated {rounding:.0e}",
    )
