"""The cross-checks' ground again, over random parameters."""

import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gatheory import numeric
from gatheory.crosschecks import experiments, ga_runs, sampling
from gatheory.crosschecks.closed_forms import DERIVED_LIMIT, FORMS
from gatheory.crosschecks.theory import Theory

proportions = st.floats(0.001, 0.999)
lengths = st.integers(2, 10_000)
tournaments = st.integers(2, 20)
noise_sds = st.just(0.0) | st.floats(0.01, 100)

# The references' steps are sized for these ranges.
ARGUMENTS = {
    **dict.fromkeys(("sd", "sigma", "sigma_bb", "c", "overhead", "sample_cost"), st.floats(2, 6)),
    **dict.fromkeys(("d", "rho", "t", "z"), st.floats(0.1, 2)),
    **dict.fromkeys(("x", "i", "k"), st.integers(1, 4)),
    "p": st.floats(0.02, 0.98).filter(lambda p: p != 0.5),
    "l": st.integers(20, 200),
    "s": st.integers(3, 5),
    "m": st.integers(1, 9),
    "n": st.integers(16, 24),
    "y": st.floats(3, 12),
    "eta": st.floats(1.01, 2),
    "q": st.floats(0.51, 1),
}


@pytest.mark.parametrize("name", [name for name, form in FORMS.items() if form.arguments])
def test_closed_forms_match_quadrature(name, built_in):
    found = (report.document.definitions for report in built_in.values())
    theory = Theory(next(definitions for definitions in found if name in definitions))

    @settings(max_examples=5)
    @given(st.tuples(*(ARGUMENTS[key] for key in FORMS[name].arguments)))
    def agree(values):
        derived, computed = FORMS[name].errors(theory, name, values)
        assert derived <= DERIVED_LIMIT
        assert computed <= 1e-12

    agree()


@given(proportions, lengths, tournaments, noise_sds)
def test_proportion_and_time_are_inverse(p, length, s, noise_sd):
    assume(p >= 0.5)
    time = numeric.time_to_proportion(p, length, s, noise_sd)
    assert numeric.proportion_at(time, length, s, noise_sd) == pytest.approx(p, rel=1e-13)


@given(st.floats(0.51, 0.99), lengths, tournaments, noise_sds)
def test_time_grows_with_the_goal_length_and_noise_and_falls_with_pressure(p, length, s, noise_sd):
    time = numeric.time_to_proportion(p, length, s, noise_sd)
    assert numeric.time_to_proportion(p + 0.001, length, s, noise_sd) > time
    assert numeric.time_to_proportion(p, length + 1, s, noise_sd) > time
    assert numeric.time_to_proportion(p, length, s, noise_sd + 0.1) > time
    assert numeric.time_to_proportion(p, length, s + 1, noise_sd) < time


@given(st.floats(0.5, 0.6), st.integers(2, 100), st.integers(2, 6))
def test_quality_grows_with_the_odds_and_population_and_falls_with_block_size(p, n, k):
    quality = numeric.success_probability(p, n, k)
    assert numeric.success_probability(p + 0.001, n, k) > quality
    assert numeric.success_probability(p, n + 1, k) >= quality * (1 - 1e-15)
    assert numeric.success_probability(p, n, k + 1) < quality


@given(proportions, lengths, tournaments)
def test_time_at_the_limits_of_noise(p, length, s):
    quiet = numeric.time_to_proportion(p, length, s, [0, 1e-9])
    assert quiet[1] == pytest.approx(quiet[0], rel=1e-9)
    assert numeric.time_to_proportion(1, length, s) == pytest.approx(
        numeric.convergence_time(length, s), rel=1e-14
    )
    assert numeric.time_to_proportion(1, length, s, 1e-9) == math.inf
    logistic = 1e9 * math.log(p / (1 - p)) / numeric.expected_max(s)
    assert numeric.time_to_proportion(p, length, s, 1e9) == pytest.approx(logistic, abs=1e-3)


@given(st.integers(2, 1000), st.integers(1, 8), st.floats(-1e-12, 1e-12))
def test_a_fair_walk_keeps_its_starting_share(n, k, bias):
    assert numeric.success_probability(0.5 + bias, n, k) == pytest.approx(2.0**-k, rel=1e-8)


@settings(max_examples=10)
@given(st.integers(2, 8), st.floats(0, 20))
def test_equation_5_matches_sampled_tournaments(s, noise_sd):
    predicted = numeric.winner_mean(sampling.MEAN, sampling.SD, s, noise_sd)
    assert sampling.judge([(sampling.winners(s, noise_sd), predicted)]).passed


@settings(max_examples=10)
@given(st.floats(0.45, 0.6), st.integers(1, 8), st.integers(1, 2))
def test_the_gamblers_ruin_matches_sampled_walks(p, start, k):
    predicted = numeric.success_probability(p, start * 2**k, k)
    assert sampling.judge([(sampling.reaches_top(start, start * 2**k, p), predicted)]).passed


@settings(max_examples=15)
@given(st.integers(50, 300), st.integers(2, 5), st.floats(0, 2))
def test_equations_6_and_7_match_short_runs(length, s, noise_ratio):
    noise_sd = noise_ratio * math.sqrt(length) / 2
    runs = experiments.seeded_runs(
        20,
        length=length,
        population=1000,
        tournament=s,
        noise_sd=noise_sd,
        crossovers=2,
        generations=6,
    )
    predicted = numeric.proportion_at(np.arange(7), length, s, noise_sd)
    gained = runs.proportion[:, -1].mean() - 0.5
    assert predicted[-1] - 0.5 == pytest.approx(gained, rel=ga_runs.TIME_LIMIT)
