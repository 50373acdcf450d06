"""The kernel agrees in distribution with the reference GA and with laws known exactly."""

import numba
import numpy as np
import pytest
import reference_ga
from scipy import stats

from gatheory.sim import Settings, draws, simulate

THRESHOLD = 1e-4  # for the p-value of each comparison
BASE = {"length": 30, "population": 12, "generations": 4}

# Each case has its settings, and a wrong model that the same test must reject.
CASES = {
    "defaults": ({}, {"replacement": False}),
    "length 1": ({"length": 1, "noise_sd": 1}, {"noise_sd": 0}),
    "length 63": ({"length": 63, "mutation_rate": 0.02}, {"length": 64}),
    "length 64": ({"length": 64, "tournament": 3}, {"tournament": 2}),
    "length 65": ({"length": 65, "mutation_rate": 0.3}, {"length": 64}),
    "odd population": ({"population": 3}, {"population": 4}),
    "one individual": ({"population": 1, "mutation_rate": 0.1}, {"population": 2}),
    "dealt unevenly": ({"population": 7, "tournament": 3, "replacement": False}, {"tournament": 2}),
    "samples": ({"noise_sd": 8, "samples": 4, "population": 13}, {"samples": 1}),
    "upsets": ({"win_probability": 0.7}, {"win_probability": 0.8}),
    "upsets of 4": ({"win_probability": 0.5, "tournament": 4}, {"win_probability": 0.6}),
    "dealt upsets": ({"win_probability": 0.8, "replacement": False}, {"win_probability": 0.7}),
    "best 2 of 5": ({"winners": 2, "tournament": 5, "population": 11}, {"winners": 3}),
    "truncation": ({"winners": 5, "tournament": 12, "replacement": False}, {"winners": 6}),
    "no crossover": ({"crossovers": 0}, {"crossovers": 1}),
    "crossovers": ({"crossovers": 3, "swap_rate": 0.05}, {"crossovers": 1}),
    "crossover rate": ({"crossover_rate": 0.3, "tournament": 3}, {"crossover_rate": 0.6}),
    "start": ({"initial_proportion": 0.1}, {"initial_proportion": 0.11}),
    "tiny mutation": ({"initial_proportion": 0, "mutation_rate": 3e-4}, {"mutation_rate": 1e-3}),
    "traps": ({"block_size": 3, "mutation_rate": 0.01}, {"mutation_rate": 0.03}),
    "65 traps": ({"length": 130, "block_size": 2, "crossovers": 2}, {"crossover_rate": 0.1}),
}


def least_p_value(reference, settings):
    """Compare the laws of the four measures at the first and the last generation."""
    r = simulate(**settings, runs=10_000, seed=1, threads=1)
    ours = np.stack([r.proportion, r.mean_fitness, r.fitness_variance, r.best_fitness], axis=2)
    a, b = (x[:, [0, -1]].reshape(len(x), -1).round(9) for x in (reference, ours))
    return stats.ks_2samp(a, b, method="asymp").pvalue.min()


@pytest.mark.parametrize(("changes", "mistake"), CASES.values(), ids=CASES)
def test_agrees_with_the_reference(changes, mistake):
    settings, rng = BASE | changes, np.random.default_rng(2)
    checked = Settings(**settings)
    reference = np.array([reference_ga.run(checked, rng) for _ in range(800)])
    assert least_p_value(reference, settings) > THRESHOLD
    assert least_p_value(reference, settings | mistake) < THRESHOLD


@pytest.mark.parametrize("rate", [1e-6, 1e-3, 0.06, 1 / 16, 0.3, 0.999])
def test_bits_mutate_at_the_rate_given(rate):
    runs = 2000 if rate < 1e-4 else 100
    r = simulate(
        length=1000,
        population=1000,
        initial_proportion=0,
        mutation_rate=rate,
        generations=1,
        runs=runs,
        seed=3,
    )
    flips, bits = round(r.proportion[:, 1].sum() * 10**6), runs * 10**6
    assert abs(stats.norm.ppf(stats.binom.cdf(flips, bits, rate))) < 4
    assert stats.binom.cdf(flips, bits, min(1.2 * rate, 1)) < THRESHOLD
    # Flips are independent, so each individual's count of them is binomial.
    assert r.fitness_variance[:, 1].mean() == pytest.approx(999 * rate * (1 - rate), rel=0.08)


@pytest.mark.parametrize(("rate", "expected"), [(5e-324, 0), (1e-300, 0), (1e-18, 0), (1, 1)])
def test_extreme_mutation_rates(rate, expected):
    r = simulate(
        length=65, population=9, initial_proportion=0, mutation_rate=rate, generations=1, seed=1
    )
    assert (r.proportion[:, 1] == expected).all()


def test_a_neutral_bit_drifts_as_wright_and_fisher_say():
    r = simulate(length=1, population=9, tournament=1, generations=5, runs=100_000, seed=4)
    diversity = r.fitness_variance[:, 5]
    assert stats.ttest_1samp(diversity, 0.25 * (1 - 1 / 9) ** 6).pvalue > THRESHOLD
    assert stats.ttest_1samp(diversity, 0.25 * (1 - 1 / 10) ** 6).pvalue < THRESHOLD


@pytest.mark.parametrize(("population", "size"), [(7, 1), (7, 3), (10, 4), (5, 5)])
def test_without_replacement_a_lone_best_wins_exactly_s_times(population, size):
    r = simulate(
        length=1,
        population=population,
        tournament=size,
        replacement=False,
        initial_proportion=1 / population,
        generations=1,
        runs=2000,
        seed=5,
    )
    before, after = np.rint(r.proportion.T * population)
    assert set(after[before == 1]) == {size}


def test_noise_is_normal_and_independent():
    noise = np.empty(2_000_000)
    numba.njit(lambda out, stream: draws.fill_normal(out, 3.0, stream))(noise, np.ones(1, "u8"))
    assert stats.kstest(noise[::4] / 3, "norm").pvalue > THRESHOLD
    assert stats.kstest(noise[::4] / 3.1, "norm").pvalue < THRESHOLD
    far = int((abs(noise) > 12).sum())
    assert stats.binomtest(far, noise.size, 2 * stats.norm.sf(4)).pvalue > THRESHOLD
    first, second = noise.reshape(2, -1)
    assert stats.pearsonr(first, second).pvalue > THRESHOLD
    assert stats.pearsonr(first**2, second**2).pvalue > THRESHOLD
