"""The forecast against exact results and against simulation."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatheory import numeric
from gatheory.numeric import frequencies
from gatheory.numeric.forecasting import crossing_time
from gatheory.numeric.recursion import Algorithm, generations_of
from gatheory.numeric.tournaments import Tournaments
from gatheory.sim import simulate


def simulated(settings, runs):
    return simulate(**settings, runs=runs, seed=7, threads=1)


@pytest.mark.parametrize("time", [1e-12, 0.01, 3.0])
def test_drift_keeps_the_mean_and_shrinks_heterozygosity_exactly(time):
    start = frequencies.move(np.eye(frequencies.POINTS)[0], np.full(frequencies.POINTS, 0.3))
    assert frequencies.cumulants(start, 1) == pytest.approx([0.3, 0.21, 0.084], abs=1e-12)
    weights = frequencies.drift(start, time)
    assert weights.sum() == pytest.approx(1, abs=1e-10)
    assert frequencies.cumulants(weights, 1)[:2] == pytest.approx([0.3, 0.21 * math.exp(-time)])


@pytest.mark.parametrize(("size", "noise_sd"), [(2, 0), (5, 0), (3, 40), (8, 1e5)])
def test_winners_of_a_normal_population_follow_the_order_statistics(size, noise_sd):
    winners = Tournaments(size, 10**9, noise_sd, True).winners(900, 0, 0)
    share = 900 / (900 + noise_sd**2)
    assert winners.gain == pytest.approx(numeric.expected_max(size) * 30 * share**0.5, rel=2e-3)
    narrowed = 900 * (1 - share * (1 - numeric.max_variance(size)))
    assert winners.variance == pytest.approx(narrowed, rel=5e-3)
    assert winners.wins_variance == pytest.approx(size**2 / (2 * size - 1), rel=5e-3)


@pytest.mark.parametrize(("replacement", "kept"), [(True, 0.9), (False, 1.0)])
def test_without_selection_variance_decays_as_in_the_wright_fisher_model(replacement, kept):
    ga = Algorithm(length=100, population=10, tournament=1, crossovers=50, replacement=replacement)
    for now in itertools.islice(generations_of(ga), 10):
        assert now.proportion == pytest.approx(0.5)
        assert now.variance == pytest.approx(25 * 0.9 * kept**now.number)


def test_the_first_gain_is_the_expected_maximum_even_in_a_tiny_population():
    settings = {"length": 400, "population": 10, "tournament": 8, "replacement": False}
    start, first = numeric.forecast(**settings, generations=1).mean_fitness
    assert first - start == pytest.approx(10 * numeric.expected_max(8), rel=0.005)


def test_mutation_alone_follows_its_closed_form():
    result = numeric.forecast(
        length=50,
        population=100,
        tournament=1,
        mutation_rate=0.001,
        initial_proportion=0.9,
        generations=900,
    )
    assert result.proportion == pytest.approx(0.5 + 0.4 * 0.998 ** np.arange(901), abs=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {"length": 100, "population": 300, "tournament": 5, "generations": 25},
        {"length": 64, "population": 300, "tournament": 3, "noise_sd": 4, "generations": 45},
        {"length": 55, "population": 200, "tournament": 8, "noise_sd": 2.6, "generations": 25},
        {"length": 300, "population": 300, "replacement": False, "generations": 60},
    ],
)
def test_time_to_converge_is_within_2_percent_where_equation_8_is_not(settings):
    time = crossing_time(simulated(settings, 200).proportion.mean(axis=0), 0.99)
    assert numeric.forecast(**settings).convergence_time == pytest.approx(time, rel=0.02)
    model = {name: settings[name] for name in {"length", "tournament", "noise_sd"} & set(settings)}
    assert numeric.time_to_proportion(0.99, **model) != pytest.approx(time, rel=0.02)


@pytest.mark.parametrize(
    "settings",
    [
        {"length": 100, "population": 20},
        {"length": 100, "population": 20, "replacement": False},
        {"length": 400, "population": 40, "tournament": 4},
        {"length": 120, "population": 40, "tournament": 6, "noise_sd": 8, "crossovers": 2},
        {"length": 100, "population": 30, "noise_sd": 10, "samples": 4, "mutation_rate": 0.01},
    ],
)
def test_quality_and_spread_match_where_the_gamblers_ruin_does_not(settings):
    runs = simulated(settings | {"generations": 120}, 400)
    result, measured = numeric.forecast(**settings, generations=120), runs.proportion.mean(axis=0)
    assert result.proportion == pytest.approx(measured, abs=0.01)
    assert result.fitness_sd[:10] == pytest.approx(
        runs.fitness_variance.mean(axis=0)[:10] ** 0.5, rel=0.05
    )
    noise_sd = result.algorithm.sampled_noise_sd
    p = numeric.decision_probability(settings["length"], noise_sd=noise_sd)
    assert abs(numeric.success_probability(p, settings["population"]) - measured[-1]) > 0.01


@pytest.mark.parametrize("quality", [0.8, 0.9, 1.0])
def test_chance_of_a_solution_is_roughly_right(quality):
    """The model alone is not good to 0.05. Confirmed plans are, and are tested for it."""
    settings = {"length": 100, "population": 100, "noise_sd": 3, "generations": 60}
    found = (simulated(settings, 2000).best_fitness >= 100 * quality).mean(axis=0)
    assert numeric.forecast(**settings).chance_of_solution(quality) == pytest.approx(found, abs=0.1)
    wrong = numeric.forecast(**settings | {"population": 400}).chance_of_solution(quality)
    assert wrong != pytest.approx(found, abs=0.1)


def test_a_huge_population_loses_nothing_to_the_grid():
    assert numeric.forecast(length=10**5, population=10**9).final_quality > 1 - 2e-5


def test_strides_agree_with_single_generations():
    ga = Algorithm(length=100, population=1000, tournament=4, noise_sd=250)
    single, strides = (np.array(list(generations_of(ga, r))) for r in (1e-9, 0.02))
    assert len(strides) < len(single) / 2
    assert strides[:, 1] == pytest.approx(np.interp(strides[:, 0], *single.T[:2]), abs=0.001)


@given(
    length=st.sampled_from([1, 2, 64, 10**4, 10**9]),
    population=st.sampled_from([2, 3, 50, 10**12]),
    tournament=st.sampled_from([1, 2, 8, 1000]),
    noise_sd=st.sampled_from([0, 0.01, 5, 1e5]),
    mutation_rate=st.sampled_from([0, 1e-9, 0.01, 0.5]),
    initial_proportion=st.sampled_from([0, 0.01, 0.5, 1]),
)
def test_extreme_settings_give_possible_numbers(**settings):
    result = numeric.forecast(**settings, generations=60)
    assert result.proportion.shape == result.fitness_sd.shape == (61,)
    assert result.proportion[0] == pytest.approx(settings["initial_proportion"], abs=1e-9)
    assert (result.fitness_variance <= 0.2501 * settings["length"]).all()
    chance = result.chance_of_solution(0.9)
    assert ((chance >= 0) & (chance <= 1)).all()
    if not settings["mutation_rate"]:
        assert np.diff(result.proportion).min() > -1e-6


@pytest.mark.parametrize(
    "wrong",
    [
        {"length": 0},
        {"population": 2.5},
        {"noise_sd": math.nan},
        {"crossovers": 0},
        {"mutation_rate": 0.6},
        {"generations": -1},
        {"replacement": "no"},
        {"tournament": 11, "replacement": False},
    ],
)
def test_a_bad_setting_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        numeric.forecast(**{"length": 10, "population": 10} | wrong)
