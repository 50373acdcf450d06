"""Share runs among threads, within the memory there is, and stop promptly when interrupted."""

import math
import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from gatheory.sim import kernel
from gatheory.sim.results import Simulation
from gatheory.sim.settings import Settings, whole


def simulate(
    *,
    runs: int = 100,
    seed: int | None = None,
    threads: int | None = None,
    on_progress: Callable[[int], None] | None = None,
    **keywords: Any,
) -> Simulation:
    """Run a genetic algorithm many times. The other keywords are those of `Settings`."""
    settings = Settings(**keywords)
    runs = whole("runs", runs, 1)
    seed = secrets.randbits(32) if seed is None else whole("seed", seed, 0, math.inf)
    threads = min(runs, (os.cpu_count() or 1) if threads is None else whole("threads", threads, 1))
    fields = {name: getattr(settings, name) for name in kernel.Rules._fields[:-1]}
    stop_proportion = settings.target if settings.stop == "target" else math.inf
    rules = kernel.Rules(**fields, stop_proportion=stop_proportion)
    key = np.random.SeedSequence(seed).generate_state(1, np.uint64)[0]
    history = np.empty((settings.limit + 1, runs, 4))
    last, fixed = np.zeros(runs, np.int64), np.zeros(runs, np.bool_)
    cancelled = np.zeros(1, np.uint8)

    def work(thread: int) -> None:
        arrays = {name: np.zeros(*spec) for name, spec in kernel.workspace_layout(rules).items()}
        space = kernel.Workspace(**arrays, cancelled=cancelled)
        share = (runs * thread // threads, runs * (thread + 1) // threads)
        kernel.evolve(rules, space, key, share, history, last, fixed)

    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(work, range(threads)))
        finally:
            cancelled[0] = 1
    if settings.stop != "generations":
        history = history[: last.max() + 1]
    kernel.hold_last_values(history, last)
    return Simulation(settings, seed, *history.T, last, fixed)
