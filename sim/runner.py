"""`simulate`: check that the job fits, then share its runs among threads."""

import math
import secrets
import threading
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from gatheory.sim import kernel
from gatheory.sim.machine import in_threads, thread_count, usable_memory
from gatheory.sim.results import Simulation
from gatheory.sim.settings import Settings, whole
from gatheory.sim.workspace import rules_for, workspace_for, workspace_layout

LARGEST_POPULATION = 100_000_000  # places are drawn from 32 random bits, and must be near uniform


def simulate(
    *,
    runs: int = 100,
    seed: int | None = None,
    threads: int | None = None,
    on_progress: Callable[[int], None] | None = None,
    **keywords: Any,
) -> Simulation:
    """Run a genetic algorithm many times. The other keywords are those of `Settings`.

    Each run's course depends on the seed and its own number alone. `on_progress` is told how many
    runs have finished, at least ten times a second; if it raises, the simulation stops.

    >>> simulate(length=100, population=400, generations=50, runs=10).proportion.shape
    (10, 51)
    """
    settings = Settings(**keywords)
    runs, seed = whole("runs", runs, 1), choose_seed(seed)
    threads = min(thread_count(threads), runs, threads_that_fit(settings, runs))
    rules = rules_for(settings)
    key = np.random.SeedSequence(seed).generate_state(1, np.uint64)[0]
    cancelled, own = np.zeros(1, np.uint8), threading.local()

    def work(batch: tuple[int, int]) -> None:
        if not hasattr(own, "space"):
            own.space = workspace_for(rules, cancelled)
        kernel.evolve(rules, own.space, key, batch, history, last, fixed)

    def report() -> None:
        if on_progress:
            on_progress(int(np.count_nonzero(last >= 0)))

    try:
        # Generation first, so that those which no run reaches are never given real memory.
        history = np.empty((settings.limit + 1, runs, 4))
        last, fixed = np.full(runs, -1, np.int64), np.zeros(runs, np.bool_)
        list(in_threads(work, _batches(settings, runs, threads), threads, report))
    except MemoryError as error:
        raise ValueError(f"not enough memory for these settings: {error}") from error
    finally:
        cancelled[0] = 1
    if settings.stop != "generations":
        history = history[: last.max() + 1]
    kernel.hold_last_values(history, last)
    proportion, mean, variance, best = history.T
    return Simulation(settings, seed, proportion, mean, variance, best, last, fixed)


def choose_seed(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole("seed", seed, 0, math.inf)


def memory_needed(settings: Settings, runs: int) -> tuple[int, int]:
    """Bytes for the results, and for each thread's population."""
    layout = workspace_layout(rules_for(settings)).values()
    per_thread = sum(math.prod(shape) * np.dtype(kind).itemsize for shape, kind in layout)
    return 4 * 8 * runs * (settings.limit + 1), per_thread


def threads_that_fit(settings: Settings, runs: int) -> int:
    """How many threads there is memory for. It is an error if there is none."""
    results, per_thread = memory_needed(settings, runs)
    spare = min(usable_memory(), 2.0**62) - results
    if spare < per_thread:
        cause = (
            f"{runs:,} runs of up to {settings.limit:,} generations"
            if results > per_thread
            else f"length {settings.length:,}, population {settings.population:,}, "
            f"tournament {settings.tournament:,} and {settings.crossovers} crossovers"
        )
        raise ValueError(
            f"not enough memory: {cause} need {(results + per_thread) / 1e9:,.1f} GB, "
            f"and {usable_memory() / 1e9:,.1f} GB can be used"
        )
    whole("population", settings.population, 1, LARGEST_POPULATION)
    return int(spare // per_thread)


def _batches(settings: Settings, runs: int, threads: int) -> list[tuple[int, int]]:
    """Ranges of runs: several a thread if the job is large, so that a slow core holds up none."""
    large = runs * settings.population * max(settings.length, 100) > 10**7
    count = min(runs, threads * (16 if large and threads > 1 else 1))
    return list(pairwise(runs * i // count for i in range(count + 1)))
