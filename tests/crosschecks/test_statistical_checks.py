"""Each statistical check accepts the theory, and rejects a plausible wrong model."""

import math

import numpy as np
import pytest

from gatheory import numeric
from gatheory.crosschecks import experiments, ga_runs, published, sampling


def ignoring_noise(right):
    return lambda *args: right(*args[:-1], 0.0)


def variance_for_deviation(right):
    return lambda *args: right(*args[:-1], args[-1] ** 2)


def scaled(factor):
    return lambda right: lambda *args: factor * right(*args)


def with_twice_the_population(right):
    return lambda p, population, k: right(p, 2 * np.asarray(population), k)


WRONG_MODELS = [
    (sampling.noiseless_tournaments, "gain", scaled(0.5462 / 0.5642)),  # Table 2's slip
    (sampling.noiseless_tournaments, "winner_mean", lambda f: lambda m, sd, s: f(m, sd, s + 1)),
    (sampling.noisy_tournaments, "winner_mean", ignoring_noise),
    (sampling.fitness_given_score, "expected_fitness", lambda _: lambda score, *rest: score),
    (sampling.fitness_given_score, "expected_fitness", lambda _: lambda score, mean, *rest: mean),
    # The slip in Konfršt's Table 1.
    (sampling.random_walks, "success_probability", lambda f: lambda p, n, k: f(p, n + 1, k)),
    (sampling.winners_variance, "winner_variance2", ignoring_noise),
    (sampling.winners_variance, "winner_variance3", scaled(1.03)),
    (sampling.truncation, "truncation_intensity", scaled(1.02)),
    (sampling.linear_ranking, "ranking_intensity", ignoring_noise),
    (sampling.probabilistic_tournaments, "probabilistic_intensity", scaled(1.05)),
    (sampling.best_of_several, "best_of_intensity", variance_for_deviation),
    (ga_runs.time_to_converge, "time_to_proportion", scaled(0.95)),
    (ga_runs.time_to_converge, "time_to_proportion", scaled(1.15)),
    (ga_runs.time_to_converge, "time_to_proportion", scaled(math.nan)),
    (ga_runs.course_of_a_run, "proportion_at", lambda f: lambda t, *rest: f(1.1 * t, *rest)),
    (ga_runs.quality_on_onemax, "success_probability", with_twice_the_population),
    (ga_runs.quality_on_traps, "success_probability", with_twice_the_population),
    (ga_runs.quality_on_traps, "success_probability", lambda f: lambda p, n, k: f(p, n, 1)),
    (ga_runs.cheapest_sampling, "optimal_samples", lambda f: lambda *args: f(*args) ** 2),
    (ga_runs.cheapest_sampling, "optimal_samples", lambda f: lambda *args: f(*args) ** 0.5),
]


def named(value):
    return value if isinstance(value, str) else value.__name__


@pytest.mark.parametrize("check", dict.fromkeys(row[0] for row in WRONG_MODELS), ids=named)
def test_the_theory_passes(check):
    finding = check()
    assert finding.passed, finding.figures


@pytest.mark.parametrize(("check", "function", "spoil"), WRONG_MODELS, ids=named)
def test_a_wrong_model_fails(check, function, spoil, monkeypatch):
    monkeypatch.setattr(numeric, function, spoil(getattr(numeric, function)))
    finding = check()
    assert not finding.passed, finding.figures


def test_table_2_matches_its_own_ga_and_not_a_harsher_one(monkeypatch):
    assert ga_runs.published_convergence_times().passed
    monkeypatch.setattr(ga_runs, "noisy_onemax", lambda _, v: experiments.noisy_onemax(3, v))
    assert not ga_runs.published_convergence_times().passed


def test_a_run_that_never_converges_fails_the_check(monkeypatch):
    stuck = experiments.Course(np.full(9, 0.7), np.zeros(9))
    monkeypatch.setattr(ga_runs, "noisy_onemax", lambda *_: stuck)
    assert not ga_runs.time_to_converge().passed
    assert not ga_runs.published_convergence_times().passed


def test_a_seed_follows_the_settings_and_not_their_spelling():
    one = experiments.seeded_runs(2, length=20, population=10, noise_sd=1)
    same = experiments.seeded_runs(2, noise_sd=1.0, population=10, length=20)
    other = experiments.seeded_runs(2, length=20, population=12, noise_sd=1)
    assert one.seed == same.seed != other.seed


def test_konfrsts_rows_are_loosely_reproduced():
    for rates, printed in published.GA_QUALITY.items():
        ours = [experiments.onemax_quality(n, *rates).mean for n in published.POPULATIONS]
        assert ours[2:] == pytest.approx(printed[2:], abs=0.06)
