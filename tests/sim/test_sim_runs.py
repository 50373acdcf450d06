"""Stopping, summaries, seeds, bad input and interruption."""

import _thread
import math
import os
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from scipy import stats

from gatheory.sim import simulate

SMALL = {"length": 40, "population": 30, "runs": 50, "seed": 1}


def test_a_seed_fixes_each_run_on_any_number_of_threads():
    settings = {"length": 200, "population": 501, "noise_sd": 2, "generations": 3, "seed": 7}
    one = simulate(**settings, runs=120, threads=1)
    for runs, threads in [(120, 2), (120, 7), (5, 9)]:
        other = simulate(**settings, runs=runs, threads=threads)
        assert np.array_equal(other.fitness_variance, one.fitness_variance[:runs])
    assert len(np.unique(one.fitness_variance, axis=0)) == 120
    assert not np.array_equal(
        simulate(**settings | {"seed": 8}, runs=120).proportion, one.proportion
    )


def test_a_fresh_seed_is_reported():
    first = simulate(length=20, population=10)
    assert np.array_equal(
        simulate(length=20, population=10, seed=first.seed).proportion, first.proportion
    )
    assert simulate(length=20, population=10).seed != first.seed


def test_stopping_cuts_the_same_runs_short():
    full = simulate(**SMALL, generations=200, target=0.8)
    fixed = simulate(**SMALL, target=0.8)
    early = simulate(**SMALL, stop="target", target=0.8)
    assert full.proportion.shape == (50, 201)
    assert fixed.fixed.all()
    assert (fixed.fitness_variance[:, -1] == 0).all()
    assert np.array_equal(fixed.proportion, full.proportion[:, : fixed.last_generation.max() + 1])
    assert np.array_equal(early.last_generation, full.time_to_target)
    assert np.array_equal(
        early.proportion[:, -1], full.proportion[range(50), early.last_generation]
    )


def test_equal_fitness_is_not_fixation():
    r = simulate(length=2, population=2, tournament=1, replacement=False, crossovers=0, seed=1)
    level = r.fitness_variance[:, 0] == 0
    assert (level & ~r.fixed).any()  # 01 beside 10
    assert (r.last_generation[~r.fixed] == r.settings.limit).all()


def test_intervals_are_students():
    r = simulate(**SMALL, target=0.8)
    times = r.time_to_target
    expected = stats.t.interval(0.95, 49, times.mean(), stats.sem(times))
    assert r.convergence_time == pytest.approx((times.mean(), *expected))
    assert simulate(**SMALL | {"runs": 1}).final_quality[1:] == (0, 1)


def test_runs_that_never_converge_are_counted():
    r = simulate(**SMALL, generations=60)
    missed = 50 - r.converged.sum()
    assert 0 < missed < 50
    assert r.convergence_time.mean == pytest.approx(
        (r.time_to_target[r.converged].sum() + 60 * missed) / 50
    )
    assert r.convergence_time.high == math.inf
    assert r.summary()["converged_runs"] == 50 - missed


@pytest.mark.parametrize(("start", "proportion", "fitness"), [(0, 0, 3 * 70), (1, 1, 4 * 70)])
def test_the_two_peaks_of_a_trap(start, proportion, fitness):
    r = simulate(length=280, block_size=4, population=5, initial_proportion=start, runs=1)
    assert (r.proportion.item(), r.best_fitness.item()) == (proportion, fitness)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"length": 0}, "length must be a whole number"),
        ({"population": 2.5}, "population must be a whole number"),
        ({"population": "10"}, "population must be a whole number"),
        ({"tournament": True}, "tournament must be a whole number"),
        ({"generations": math.inf}, "generations must be a whole number"),
        ({"noise_sd": -1}, "noise_sd"),
        ({"mutation_rate": math.nan}, "mutation_rate"),
        ({"replacement": "no"}, "replacement"),
        ({"tournament": 31, "replacement": False}, "cannot exceed population"),
        ({"winners": 3}, "cannot exceed tournament"),
        ({"winners": 2, "win_probability": 0.5}, "single winner"),
        ({"block_size": 3}, "multiple of block_size"),
        ({"stop": "fixation", "mutation_rate": 0.1}, "never stays fixed"),
        ({"stop": "generations"}, "give generations"),
        ({"stop": "soon"}, "stop must be"),
        ({"runs": 0}, "runs"),
        ({"seed": -1}, "seed"),
        ({"threads": 0}, "threads"),
        ({"length": 10**9, "population": 10**7}, "memory: length 1,000,000,000"),
        ({"runs": 10**8, "generations": 10**8}, "memory: 100,000,000 runs"),
    ],
)
def test_impossible_settings(changes, message):
    with pytest.raises(ValueError, match=message):
        simulate(**SMALL | changes)


def test_numpy_numbers_are_numbers():
    given = {"length": np.int8(40), "population": 3e1, "replacement": np.True_, "seed": np.uint8(1)}
    assert simulate(**SMALL | given).summary() == simulate(**SMALL).summary()


@pytest.mark.parametrize(
    "long_job",
    [
        {"population": 1000, "mutation_rate": 0.01, "generations": 10**6},
        {"population": 10**5, "tournament": 10**6},
        {"population": 10**5, "tournament": 10**5, "replacement": False},
    ],
)
def test_an_interrupt_stops_every_thread(long_job):
    simulate(**SMALL)
    before = set(threading.enumerate())
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        simulate(length=1000, runs=2, threads=2, **long_job)
    deadline = time.monotonic() + 5
    while set(threading.enumerate()) - before and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not set(threading.enumerate()) - before


def test_a_plain_cpu_with_nowhere_to_cache_gives_the_same_numbers():
    settings = SMALL | {"noise_sd": 3.0, "mutation_rate": 0.01, "generations": 20}
    script = f"""
import sys, tempfile
def read_only(*args, **keywords):
    raise PermissionError
tempfile.TemporaryFile = read_only  # how Numba tests a folder
from gatheory.sim import kernel, simulate
assert kernel.evolve.stats.cache_path is None
print(simulate(**{settings}).summary())
assert not {{"sympy", "gatheory.numeric", "gatheory.derive"}} & set(sys.modules)
"""
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str(simulate(**settings).summary())
