"""Every closed form, as derived and as `gatheory.numeric` computes it, against its reference."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import Any

import numpy as np

from gatheory import numeric
from gatheory.crosschecks import references
from gatheory.crosschecks.check import Finding
from gatheory.crosschecks.references import Real, mp
from gatheory.crosschecks.theory import Theory

DERIVED_LIMIT = 1e-30
NUMERIC_LIMIT = 1e-13


def relative_error(value: Any, right: Real) -> float:
    return float(abs(mp.mpf(value) / right - 1))


@dataclass(frozen=True)
class Form:
    """A derived definition's reference, its numeric function, and points to compare them at."""

    reference: Callable[..., Real]
    function: Callable[..., Any]  # it names its arguments as the derivation does
    points: Sequence[Sequence[float]]
    intensity: Callable[[Real], Real] = references.expected_max  # mu, from s

    @property
    def arguments(self) -> list[str]:
        return list(signature(self.function).parameters)

    def errors(self, theory: Theory, name: str, values: Sequence[float]) -> tuple[float, float]:
        """The relative errors of the derived form and of the numeric function."""
        point = dict(zip(self.arguments, map(mp.mpf, values), strict=True))
        right = self.reference(**point)
        if "s" in point:
            point["mu"] = self.intensity(point["s"])
        derived = theory.value(name, point)
        return relative_error(derived, right), relative_error(self.function(*values), right)


def expected_max_form(n: int) -> Form:
    return Form(partial(references.expected_max, n), lambda: numeric.expected_max(n), [()])


def best_two_intensity(s: int, sd: float, sigma: float) -> Any:
    noiseless = numeric.order_statistic_mean([s - 1, s], s).mean()
    return numeric.best_of_intensity(noiseless, sd, sigma)


# References with noise are double integrals, cached by sigma/sd: these points share two ratios.
NOISE = [(3, 4), (6, 4.5)]
BLOCKS = [(1, 99, 0.5), (0.75, 19, 1.1)]

FORMS = {
    **{f"mu{n}": expected_max_form(n) for n in (2, 3, 4, 5)},
    "order_density": Form(
        references.order_density,
        lambda x, i, n: numeric.order_density(x, i, n),
        [(0.3, 2, 5), (-2, 1, 3), (3, 9, 9), (4, 1, 24)],
    ),
    "winner_mean": Form(
        references.winner_mean,
        lambda m, sd, s: numeric.winner_mean(m, sd, s),
        [(50, 5, 2), (-3, 0.7, 5)],
    ),
    "gain": Form(references.gain, lambda sd, s: numeric.gain(sd, s), [(5, 3), (0.7, 4)]),
    "expected_fitness": Form(
        references.expected_fitness,
        lambda y, m, sd, sigma: numeric.expected_fitness(y, m, sd, sigma),
        [(57, 50, 3, 4), (-9, 2, 6, 4.5)],
    ),
    "noisy_winner_mean": Form(
        references.noisy_winner_mean,
        lambda m, sd, sigma, s: numeric.winner_mean(m, sd, s, sigma),
        [(50, 3, 4, 2), (-3, 6, 4.5, 5)],
    ),
    "rate": Form(
        references.rate,
        lambda p, l, sigma, s: numeric.proportion_rate(p, l, s, sigma),
        [(0.75, 48, 4, 2), (0.25, 192, 4.5, 4)],
    ),
    "noiseless_proportion": Form(
        references.noiseless_proportion,
        lambda t, l, s: numeric.proportion_at(t, l, s),
        [(9, 100, 2), (4, 1000, 5)],
    ),
    "time": Form(
        references.time,
        lambda p, l, sigma, s: numeric.time_to_proportion(p, l, s, sigma),
        [(0.99, 100, 5, 2), (0.1, 30, 0.25, 3), (0.5 + 1e-12, 100, 5, 4), (1 - 1e-12, 1e4, 70, 5)],
    ),
    "noiseless_time": Form(
        references.time,
        lambda p, l, s: numeric.time_to_proportion(p, l, s),
        [(0.99, 100, 2), (0.3, 1000, 4)],
    ),
    "convergence_time": Form(
        partial(references.time, 1), lambda l, s: numeric.convergence_time(l, s), [(100, 2), (7, 5)]
    ),
    "decision_probability": Form(
        references.decision_probability,
        lambda d, m, sigma_bb: numeric.decision_probability(m + 1, d, sigma_bb),
        BLOCKS,
    ),
    "noisy_decision_probability": Form(
        references.decision_probability,
        lambda d, m, sigma_bb, sigma: numeric.decision_probability(m + 1, d, sigma_bb, sigma),
        [(*block, 3) for block in BLOCKS],
    ),
    "conservative_population": Form(
        references.conservative_population,
        lambda c, m, rho, k, sigma_bb, d: numeric.conservative_population(
            c, m + 1, k, d, sigma_bb, rho
        ),
        [(2, 99, 0, 1, 0.5, 1), (5.4, 19, 1.5, 4, 1.1, 0.75)],
    ),
    "onemax_population": Form(
        references.onemax_population, lambda sd, sigma: numeric.onemax_population(sd, sigma), NOISE
    ),
    "ruin": Form(
        references.ruin,
        lambda x, n, p: numeric.ruin_probability(x, n, p),
        [(3, 12, 0.6), (7, 9, 0.2)],
    ),
    "success_probability": Form(
        references.success_probability,
        lambda p, n, k: numeric.success_probability(p, n, k),
        [(0.5565, 20, 1), (0.6, 100, 6), (0.4, 200, 1), (0.5 + 1e-9, 40, 2)],
    ),
    "winner_variance2": Form(
        partial(references.winner_variance, s=2),
        lambda sd, sigma: numeric.winner_variance2(sd, sigma),
        NOISE,
    ),
    "winner_variance3": Form(
        partial(references.winner_variance, s=3),
        lambda sd, sigma: numeric.winner_variance3(sd, sigma),
        NOISE,
    ),
    "truncation_intensity": Form(
        references.truncation_intensity,
        lambda z, sd, sigma: numeric.truncation_intensity(z, sd, sigma),
        [(1.3, 3, 4), (-0.5, 6, 4.5)],
    ),
    "ranking_intensity": Form(
        references.ranking_intensity,
        lambda eta, sd, sigma: numeric.ranking_intensity(eta, sd, sigma),
        [(1.3, 3, 4), (2, 6, 4.5)],
    ),
    "probabilistic_intensity": Form(
        references.probabilistic_intensity,
        lambda q, sd, sigma: numeric.probabilistic_intensity(q, sd, sigma),
        [(0.6, 3, 4), (0.9, 6, 4.5)],
    ),
    "best_of_intensity": Form(
        references.best_two_intensity,
        best_two_intensity,
        [(5, 3, 4), (3, 6, 4.5)],
        intensity=references.best_two_mean,
    ),
    "optimal_samples": Form(
        references.optimal_samples,
        lambda overhead, sample_cost, sd, sigma: numeric.optimal_samples(
            overhead, sample_cost, sd, sigma
        ),
        [(4, 1, 5, 20), (30, 0.7, 2, 3)],
    ),
}


def against_references(theory: Theory, *names: str) -> Finding:
    errors = [FORMS[name].errors(theory, name, at) for name in names for at in FORMS[name].points]
    derived, computed = np.max(errors, axis=0)
    passed, figures = rounding_only([computed])
    return Finding(
        passed and derived <= DERIVED_LIMIT,
        f"derived {derived:.0e} (limit {DERIVED_LIMIT:.0e}), {figures}",
    )


def rounding_only(errors: Iterable[float]) -> Finding:
    worst = np.max(list(errors))
    return Finding(worst <= NUMERIC_LIMIT, f"numeric {worst:.0e} (limit {NUMERIC_LIMIT:.0e})")


def order_statistics() -> Finding:
    """Past n = 5 they have no closed form, so there are only numeric functions to try."""
    pairs = []
    for i, n in [(7, 7), (3, 20), (1000, 1000), (10**6, 10**6)]:
        mean, variance = references.order_moments(i, n)
        pairs.append((numeric.order_statistic_mean(i, n), mean))
        if i == n:
            pairs += [(numeric.expected_max(n), mean), (numeric.max_variance(n), variance)]
    return rounding_only(relative_error(*pair) for pair in pairs)


def noisy_proportion() -> Finding:
    """Nor has p(t) under noise. It must undo the reference for t(p)."""
    form = FORMS["time"]
    errors = []
    for p, l, sigma, s in form.points:
        time = float(form.reference(mp.mpf(p), l, s, sigma))
        errors.append(relative_error(numeric.proportion_at(time, l, s, sigma), mp.mpf(p)))
    return rounding_only(errors)
