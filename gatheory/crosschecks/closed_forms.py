"""Every closed form, as derived and as generated, against its reference."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from gatheory.crosschecks import references
from gatheory.crosschecks.check import Finding
from gatheory.crosschecks.references import Real, mp
from gatheory.crosschecks.theory import Theory

DERIVED_LIMIT = 1e-30
GENERATED_LIMIT = 1e-13


@dataclass(frozen=True)
class Form:
    """A derived definition, its reference, and points at which to compare them."""

    reference: Callable[..., Real]
    arguments: str
    points: Sequence[Sequence[float]]
    intensity: Callable[[Real], Real] = references.expected_max  # mu, from s

    def errors(self, theory: Theory, name: str, values: Sequence[float]) -> tuple[float, float]:
        """The relative errors of the derived form and of the generated function."""
        point = dict(zip(self.arguments.split(), map(mp.mpf, values), strict=True))
        right = self.reference(**point)
        if "s" in point:
            point["mu"] = self.intensity(point["s"])
        return (
            float(abs(theory.value(name, point) / right - 1)),
            float(abs(generated_value(theory, name, point) / right - 1)),
        )


def generated_value(theory: Theory, name: str, point: Mapping[str, Real]) -> float:
    from gatheory.numeric import generated

    return float(getattr(generated, name)(*(float(point[key]) for key in theory.parameters(name))))


# References with noise are double integrals, cached by sigma/sd: these points share two ratios.
NOISE = [(3, 4), (6, 4.5)]
BLOCKS = [(1, 99, 0.5), (0.75, 19, 1.1)]

FORMS = {
    **{f"mu{n}": Form(partial(references.expected_max, n), "", [()]) for n in (2, 3, 4, 5)},
    "order_density": Form(references.order_density, "x i n", [(0.3, 2, 5), (-2, 1, 3), (3, 9, 9)]),
    "winner_mean": Form(references.winner_mean, "m sd s", [(50, 5, 2), (-3, 0.7, 5)]),
    "gain": Form(references.gain, "sd s", [(5, 3), (0.7, 4)]),
    "expected_fitness": Form(
        references.expected_fitness, "y m sd sigma", [(57, 50, 3, 4), (-9, 2, 6, 4.5)]
    ),
    "noisy_winner_mean": Form(
        references.noisy_winner_mean, "m sd sigma s", [(50, 3, 4, 2), (-3, 6, 4.5, 5)]
    ),
    "rate": Form(references.rate, "p l sigma s", [(0.75, 48, 4, 2), (0.25, 192, 4.5, 4)]),
    "noiseless_proportion": Form(
        references.noiseless_proportion, "t l s", [(9, 100, 2), (4, 1000, 5)]
    ),
    "time": Form(
        references.time,
        "p l sigma s",
        [(0.99, 100, 5, 2), (0.1, 30, 0.25, 3), (0.5 + 1e-12, 100, 5, 4), (1 - 1e-12, 1e4, 70, 5)],
    ),
    "noiseless_time": Form(references.time, "p l s", [(0.99, 100, 2), (0.3, 1000, 4)]),
    "convergence_time": Form(partial(references.time, 1), "l s", [(100, 2), (7, 5)]),
    "decision_probability": Form(references.decision_probability, "d m sigma_bb", BLOCKS),
    "noisy_decision_probability": Form(
        references.decision_probability, "d m sigma_bb sigma", [(*b, 3) for b in BLOCKS]
    ),
    "conservative_population": Form(
        references.conservative_population,
        "c m rho k sigma_bb d",
        [(2, 99, 0, 1, 0.5, 1), (5.4, 19, 1.5, 4, 1.1, 0.75)],
    ),
    "onemax_population": Form(references.onemax_population, "sd sigma", NOISE),
    "ruin": Form(references.ruin, "x n p", [(3, 12, 0.6), (7, 9, 0.2)]),
    "success_probability": Form(
        references.success_probability,
        "p n k",
        [(0.5565, 20, 1), (0.6, 100, 6), (0.4, 200, 1), (0.5 + 1e-9, 40, 2)],
    ),
    **{
        f"winner_variance{s}": Form(partial(references.winner_variance, s=s), "sd sigma", NOISE)
        for s in (2, 3)
    },
    "truncation_intensity": Form(
        references.truncation_intensity, "z sd sigma", [(1.3, 3, 4), (-0.5, 6, 4.5)]
    ),
    "ranking_intensity": Form(
        references.ranking_intensity, "eta sd sigma", [(1.3, 3, 4), (2, 6, 4.5)]
    ),
    "probabilistic_intensity": Form(
        references.probabilistic_intensity, "q sd sigma", [(0.6, 3, 4), (0.9, 6, 4.5)]
    ),
    "best_of_intensity": Form(
        references.best_two_intensity,
        "s sd sigma",
        [(5, 3, 4), (3, 6, 4.5)],
        intensity=references.best_two_mean,
    ),
    "optimal_samples": Form(
        references.optimal_samples,
        "overhead sample_cost sd sigma",
        [(4, 1, 5, 20), (30, 0.7, 2, 3)],
    ),
}


def against_references(theory: Theory, *names: str) -> Finding:
    errors = [FORMS[name].errors(theory, name, at) for name in names for at in FORMS[name].points]
    derived, generated = np.max(errors, axis=0)
    return Finding(
        derived <= DERIVED_LIMIT and generated <= GENERATED_LIMIT,
        f"derived {derived:.0e} (limit {DERIVED_LIMIT:.0e}), "
        f"generated {generated:.0e} (limit {GENERATED_LIMIT:.0e})",
    )
