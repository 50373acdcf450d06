"""The functions broadcast like ufuncs, refuse what is outside their domain, and stay light."""

import inspect
import math
import re
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from gatheory import numeric

pytestmark = pytest.mark.filterwarnings("error")

# Two values of each argument, all different, so that no two arguments can be swapped unseen.
VALUES = {
    "p": (0.7, 0.2), "t": (9, 31), "length": (100, 37), "tournament": (3, 2000),
    "noise_sd": (5, 0.75), "initial_proportion": (0.4, 0.5), "sd": (2.5, 4), "mean": (-7, 11),
    "observed": (13, 1.5), "population": (40, 23), "block_size": (2, 4), "partitions": (20, 9),
    "signal": (1.25, 3), "block_sd": (0.6, 1.1), "deviate_squared": (2.7, 3.3), "start": (6, 8),
    "total": (17, 19), "noise_ratio": (0.3, 1.7), "failure_rate": (0.05, 0.01), "cut": (0.8, -1),
    "best_copies": (1.6, 1.9), "win_probability": (0.85, 0.65), "intensity": (1.3, 0.9),
    "overhead": (21, 0.1), "sample_cost": (0.45, 14), "x": (0.35, -2), "i": (4, 1), "n": (7, 12),
}  # fmt: skip
MODULES = ("closed_forms", "convergence", "generated", "order_statistics")
NAMES = [name for name in numeric.__all__ if getattr(numeric, name).__module__.endswith(MODULES)]


def arguments_of(function, which=0):
    return {key: VALUES[key][which] for key in inspect.signature(function).parameters}


@pytest.mark.parametrize("name", NAMES)
def test_each_argument_broadcasts_and_refuses_nan(name):
    function = getattr(numeric, name)
    plain = arguments_of(function)
    assert isinstance(function(**plain), float)
    for key in plain:
        expected = [function(**plain | {key: value}) for value in VALUES[key]]
        np.testing.assert_allclose(function(**plain | {key: VALUES[key]}), expected, rtol=1e-13)
        assert function(**plain | {key: np.empty((0, 3))}).shape == (0, 3)
        if key != "x":
            with pytest.raises(ValueError, match=f"{key} = nan"):
                function(**plain | {key: math.nan})


@pytest.mark.parametrize("name", [name for name in NAMES if hasattr(numeric.generated, name)])
def test_each_wrapper_hands_its_arguments_on_by_name(name):
    wrapper, generated = getattr(numeric, name), getattr(numeric.generated, name)
    given, inner = arguments_of(wrapper), arguments_of(generated)
    given.pop("initial_proportion", None)
    if "tournament" in given:
        inner["intensity"] = numeric.expected_max(given["tournament"])
    assert wrapper(**given) == pytest.approx(generated(**inner), rel=1e-15)


def test_large_strided_and_mixed_arrays():
    p = np.linspace(0, 1, 600, dtype=np.float32)[::-2, None]
    sizes, noise = np.arange(2, 102, dtype=np.uint8), np.ones((1, 1, 1))
    times = numeric.time_to_proportion(p, 100, sizes, noise)
    assert (times.shape, times.dtype) == ((1, 300, 100), np.float64)
    for row, column in [(0, 0), (1, 99), (160, 0), (299, 57)]:
        single = numeric.time_to_proportion(p[row, 0], 100, sizes[column], 1)
        assert times[0, row, column] == pytest.approx(single, rel=1e-15)


def test_integers_never_wrap():
    assert numeric.onemax_population(np.array([100], np.int8), np.array([2**62])) == 2.0**127
    assert numeric.onemax_population([10**30]) == pytest.approx(8e60)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (numeric.time_to_proportion, (1.5, 100), "expected p in [0, 1], but p = 1.5"),
        (numeric.time_to_proportion, (np.r_[np.ones(50_000), -0.1], 100), "but p = -0.1"),
        (numeric.time_to_proportion, (0.7, 0), "length = 0"),
        (numeric.time_to_proportion, (0.7, 100, 1), "tournament = 1"),
        (numeric.time_to_proportion, (0.7, 100, [2, 2.5]), "tournament = 2.5"),
        (numeric.time_to_proportion, (0.7, 100, 2, -1), "noise_sd = -1"),
        (numeric.proportion_at, (1, 100, 2, 0, 1), "initial_proportion = 1"),
        (numeric.success_probability, (0.6, 0), "population = 0"),
        (numeric.success_probability, ("0.6", 10), "expected real numbers"),
        (numeric.success_probability, (0.6, 10**400), "expected real numbers"),
        (numeric.success_probability, ([0.6, 0.7], [1, 2, 3]), "broadcast"),
        (numeric.expected_max, (0,), "n = 0"),
        (numeric.order_statistic_mean, (6, 5), "i <= n"),
        (numeric.ruin_probability, (6, 5, 0.6), "start <= total"),
    ],
)
def test_outside_the_domain_is_an_error_that_names_the_value(function, arguments, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        function(*arguments)


@pytest.mark.parametrize("function", [numeric.time_to_proportion, numeric.proportion_at])
def test_memory_beyond_the_result_is_bounded(function):
    first, sizes = np.linspace(0.1, 0.9, 2000)[:, None], np.arange(2, 1002)
    tracemalloc.start()
    result = function(first, 100, sizes, 5.0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - result.nbytes < 6e6 < result.nbytes / 2


def test_importing_loads_no_heavy_library():
    script = "import sys, gatheory.numeric; print({'sympy', 'numba', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
