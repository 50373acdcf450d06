"""The headline functions against mpmath, at their edges and at random."""

import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gatheory import numeric

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True, scope="module")
def precision():
    with mp.workdps(80):
        yield


def powers(low, high):
    return st.floats(low, high).map(lambda exponent: 10.0**exponent)


small = powers(-15, -0.31)
proportions = st.one_of(
    small, small.map(lambda d: 1 - d), small.map(lambda d: 0.5 + d), small.map(lambda d: 0.5 - d)
)
lengths = powers(0, 7)
noises = st.one_of(st.just(0.0), powers(-9, 6))
tournaments = st.sampled_from([2, 3])


def intensity(s):
    return s / (2 * mp.sqrt(mp.pi))  # for s = 2 and 3


def exact_time(p, l, s, sd):
    p, l, sd = map(mp.mpf, (p, l, sd))
    root = mp.sqrt(sd**2 + l * p * (1 - p))
    noise = 2 * sd * mp.atanh(sd * (2 * p - 1) / root)
    return (mp.sqrt(l) * mp.atan(mp.sqrt(l) * (p - 0.5) / root) + noise) / intensity(s)


def exact_rate(p, l, s, sd):
    v = mp.mpf(p) * (1 - mp.mpf(p))
    return intensity(s) * v / mp.sqrt(mp.mpf(sd) ** 2 + l * v)


def assert_close(function, arguments, truth, limit):
    """As numbers, as a small array, and as one that is large enough for the other logarithm."""
    first, *rest = arguments
    for given_as in (first, [first], np.full(2000, first)):
        np.testing.assert_allclose(function(given_as, *rest), float(truth), limit, 1e-300)


@pytest.mark.parametrize(
    ("function", "arguments", "truth"),
    [
        (numeric.time_to_proportion, (1.0, 100), 27.84163998415854),
        (numeric.time_to_proportion, (0.0, 100, 2, np.zeros(1)), -27.84163998415854),
        (numeric.time_to_proportion, (1.0, 100, 2, 5.0), math.inf),
        (numeric.time_to_proportion, (0.0, 100, 2, 5.0), -math.inf),
        (numeric.time_to_proportion, (0.5, 100, 2, 5.0), 0),
        (numeric.time_to_proportion, (1.0, 100, 2, 0.0, 0.25), 27.84163998415854 * 4 / 3),
        (numeric.time_to_proportion, (1.0, 100, 2, 5.0, 0.25), math.inf),
        (numeric.proportion_at, (0.0, 100, 2, 5.0), 0.5),
        (numeric.proportion_at, (28.0, 100), 1),
        (numeric.proportion_at, (-28.0, 100), 0),
        (numeric.proportion_at, (50.0, 50, 2, 1e-200), 1),
        (numeric.proportion_at, (math.inf, 100, 2, 5.0), 1),
        (numeric.proportion_at, (-math.inf, 100, 2, 5.0), 0),
        (numeric.proportion_at, (5.0, 100, 2, 1e100), 0.5),
        (numeric.success_probability, (0.5, 100, 1), 0.5),
        (numeric.success_probability, (0.5, 100, 3), 0.125),
        (numeric.success_probability, (0.0, 100, 1), 0),
        (numeric.success_probability, (1.0, 100, 1), 1),
        (numeric.expected_max, (1,), 0),
        (numeric.winner_mean, (3.0, 0.0), 3),
        (numeric.proportion_rate, (1.0, 100), 0),
    ],
)
def test_edges(function, arguments, truth):
    assert_close(function, arguments, truth, 1e-15)


@settings(max_examples=300)
@given(proportions, lengths, tournaments, noises)
def test_time(p, l, s, sd):
    assert_close(numeric.time_to_proportion, (p, l, s, sd), exact_time(p, l, s, sd), 1e-14)


@settings(max_examples=200)
@given(proportions, proportions, lengths, tournaments, noises)
def test_time_from_any_start(p, start, l, s, sd):
    truth = exact_time(p, l, s, sd) - exact_time(start, l, s, sd)
    assert_close(numeric.time_to_proportion, (p, l, s, sd, start), truth, 1e-14)


@settings(max_examples=400)
@given(proportions, st.one_of(st.just(0.5), proportions), lengths, tournaments, noises)
def test_proportion(p, start, l, s, sd):
    exact = exact_time(p, l, s, sd) - exact_time(start, l, s, sd)
    t, rate = float(exact), exact_rate(p, l, s, sd)
    # On the way to p = 0, or from far below, the last bit of a time moves p by more than 1e-14.
    sensitivity = (abs(exact) + abs(exact_time(start, l, s, sd))) * rate / p
    limit = max(1e-14, 1e-15 * float(sensitivity))
    assert_close(numeric.proportion_at, (t, l, s, sd, start), p + (t - exact) * rate, limit)


def test_the_solver_converges_for_every_ratio_of_noise_to_length():
    p = np.r_[np.linspace(0.5, 1, 300)[:-1], 1 - np.geomspace(1e-15, 1e-2, 100)][:, None]
    noise = np.geomspace(1e-6, 1e6, 400)
    back = numeric.proportion_at(numeric.time_to_proportion(p, 100, 4, noise), 100, 4, noise)
    assert abs(back - p).max() < 1e-15


@settings(max_examples=300)
@given(proportions, powers(0, 7), st.integers(1, 8))
def test_success_probability(p, n, k):
    odds = (1 - mp.mpf(p)) / p
    truth = (1 - odds ** (mp.mpf(n) / 2**k)) / (1 - odds**n)
    assert_close(numeric.success_probability, (p, n, k), truth, 1e-12)


def test_success_probability_far_below_one():
    assert_close(numeric.success_probability, (0.4, 2000, 1), 8.1047746565e-177, 1e-10)


def moments(i, n):
    """The mean and the variance of the ith lowest of n, by quadrature."""
    with mp.workdps(32):
        centre = mp.sqrt(2) * mp.erfinv(2 * (i - mp.mpf(0.4)) / (n + mp.mpf(0.2)) - 1)
        width = mp.sqrt(mp.mpf(i) * (n + 1 - i) / n**3) / mp.npdf(centre)
        grid = [centre + width * k / 8 for k in range(-100, 300)]
        if i < n / 2:
            grid = [2 * centre - x for x in grid]
        weights = [mp.ncdf(x) ** (i - 1) * mp.ncdf(-x) ** (n - i) * mp.npdf(x) for x in grid]
        mean = mp.fdot(grid, weights) / sum(weights)
        return mean, mp.fdot([(x - mean) ** 2 for x in grid], weights) / sum(weights)


@settings(max_examples=20)
@given(st.one_of(st.integers(2, 30), powers(1, 9).map(round)))
@example(10**9)
def test_moments_of_the_maximum(n):
    mean, variance = moments(n, n)
    assert_close(numeric.expected_max, (n,), mean, 1e-14)
    assert_close(numeric.max_variance, (n,), variance, 1e-14)


@pytest.mark.parametrize(
    ("i", "n"), [(1, 2), (2, 5), (7, 10), (3, 1000), (501, 1000), (10**8, 10**9), (10**9, 10**9)]
)
def test_order_statistic_mean(i, n):
    assert numeric.order_statistic_mean(i, n) == pytest.approx(float(moments(i, n)[0]), 1e-13, 0)


@given(st.integers(1, 200))
def test_order_statistics_are_symmetric_and_increase(n):
    means = numeric.order_statistic_mean(np.arange(1, n + 1), n)
    np.testing.assert_allclose(means, -means[::-1], rtol=1e-14)
    assert (np.diff(means) > 0).all()


@given(st.floats(0.51, 0.99), powers(1, 7), st.integers(2, 5000), powers(-2, 3))
def test_time_grows_with_p_length_and_noise_and_falls_with_pressure(p, l, s, sd):
    time = numeric.time_to_proportion
    assert time(p, l, s + 1, sd) < time(p, l, s, sd) < time(p + 0.005, l, s, sd)
    assert time(p, l, s) < time(p, l, s, sd) < time(p, 2 * l, s, sd)
    assert time(p, l, s, 1e-12) == pytest.approx(time(p, l, s), rel=1e-14)


def test_the_quick_log1p_is_within_two_units_of_the_last_place(monkeypatch):
    monkeypatch.setattr(numeric.generated, "_SLOW_LOG1P", True)
    sizes = np.r_[np.geomspace(1e-300, 1e300, 1000), np.geomspace(1e-18, 10, 1000)]
    x = np.r_[sizes, -sizes[sizes < 1], sizes[sizes < 1] - 1, math.inf, 0]
    truth = [float(mp.log1p(value)) for value in x]
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(numeric.generated._log1p(x), truth, rtol=2 * 2.0**-52)
        assert np.isnan(numeric.generated._log1p(np.tile([-2, math.nan], 1000))).all()
