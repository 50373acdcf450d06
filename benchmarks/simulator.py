"""The simulator beside genoxide (Rust) and DEAP, per individual per generation on one thread."""

import os
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import genoxide as gx
import numpy as np
from deap import algorithms, base, creator, tools
from scipy import stats

from benchmarks.harness import Row, best_time, command_time
from gatheory.sim import Settings, simulate, sweep

creator.create("Fitness", base.Fitness, weights=(1.0,))
creator.create("Individual", list, fitness=creator.Fitness)

NOISY = {"length": 100, "population": 400, "noise_sd": 5.0, "generations": 50}
LONG = {"length": 1000, "population": 2000, "tournament": 4, "mutation_rate": 0.001}
# Runs without noise end near the usual time of fixation, after which we would do no work at all.
WORK: list[tuple[str, dict[str, Any], str]] = [
    ("l = 100, N = 400, σ² = 25", NOISY, "12×"),
    ("l = 100, N = 10", {"length": 100, "population": 10, "generations": 20}, "12×"),
    ("l = 100, N = 30", {"length": 100, "population": 30, "generations": 30}, "12×"),
    ("l = 100, N = 100", {"length": 100, "population": 100, "generations": 35}, "12×"),
    ("l = 1000, N = 2000, s = 4, mutation 1/l", LONG | {"generations": 50}, "4×"),
]


def run_genoxide(s: Settings, seed: int) -> None:
    """Its own OneMax, in Rust. Noise needs a callback, so that gets the batched kind."""
    rng = np.random.default_rng(seed) if s.noise_sd else None
    algorithm = gx.Ga(
        gx.Binary(s.length),
        population_size=s.population,
        select=gx.Tournament(s.tournament),
        crossover=gx.UniformCrossover(),
        crossover_rate=1.0,
        mutation=gx.BitFlip(rate=s.mutation_rate or 1.0),
        mutation_rate=1.0 if s.mutation_rate else 0.0,
        scheme=gx.Generational(elitism=0),
        seed=seed,
    )
    if rng is None:
        algorithm.run(gx.problems.binary.OneMax(s.length), generations=s.limit)
    else:
        algorithm.run(
            lambda bits: bits.sum(1, dtype=np.uint8) + rng.normal(0, s.noise_sd, len(bits)),
            generations=s.limit,
            batch=True,
        )


def run_deap(s: Settings, seed: int) -> float:
    """The final proportion of ones."""
    random.seed(seed)
    toolbox = base.Toolbox()
    toolbox.register("clone", creator.Individual)  # much quicker than the default deep copy
    toolbox.register("mate", tools.cxUniform, indpb=0.5)
    toolbox.register("mutate", tools.mutFlipBit, indpb=s.mutation_rate)
    people = [creator.Individual(random.choices((0, 1), k=s.length)) for _ in range(s.population)]
    for _ in range(s.limit):
        for one in people:
            one.fitness.values = (sum(one) + random.gauss(0, s.noise_sd),)
        winners = tools.selTournament(people, s.population, s.tournament)
        people = algorithms.varAnd(winners, toolbox, cxpb=1, mutpb=1 if s.mutation_rate else 0)
    return float(np.mean(people))


def ours(settings: dict[str, Any], runs: int, threads: int = 1, repeat: int = 5) -> float:
    """Seconds per individual per generation, counting only the generations really simulated."""
    counts = []

    def run() -> None:
        result = simulate(**settings, runs=runs, seed=1, threads=threads)
        counts.append(int((result.last_generation + 1).sum()) * settings["population"])

    return best_time(run, repeat) / counts[0]


def against_peers(name: str, settings: dict[str, Any], target: str) -> Iterator[Row]:
    s = Settings(**settings)
    runs, few = 4 * 10**7 // (s.length * s.population), max(1, 10_000 // s.population)
    seconds = ours(settings, runs)
    rust = best_time(lambda: [run_genoxide(s, seed) for seed in range(few)])
    feature = f"Simulate {name}, per individual per generation"
    yield Row(
        feature, "Python", seconds, "genoxide", rust / (few * s.population * (s.limit + 1)), target
    )
    short = Settings(**settings | {"generations": 4})
    python = best_time(lambda: run_deap(short, 1), repeat=1)
    yield Row(feature, "Python", seconds, "DEAP", python / (5 * s.population))


def agreement_with_deap() -> Row:
    settings: dict[str, Any] = {"length": 65, "population": 21, "tournament": 3}
    settings |= {"noise_sd": 3.0, "mutation_rate": 0.005, "generations": 15}
    start = time.perf_counter()
    theirs = [run_deap(Settings(**settings), seed) for seed in range(1000)]
    seconds = time.perf_counter() - start
    same, wrong = (
        stats.ks_2samp(theirs, simulate(**model, runs=20_000, seed=1).proportion[:, -1]).pvalue
        for model in (settings, settings | {"replacement": False})
    )
    if not wrong < 0.001 < same:
        raise AssertionError(f"against DEAP, p = {same} for its model and {wrong} for a wrong one")
    return Row(
        f"Simulate 1,000 runs that match DEAP's in law (Kolmogorov–Smirnov p = {same:.2f})",
        "Python",
        best_time(lambda: simulate(**settings, runs=1000, seed=1, threads=1)),
        "DEAP",
        seconds,
    )


def rows() -> Iterator[Row]:
    for work in WORK:
        yield from against_peers(*work)
    yield agreement_with_deap()
    one, two = (ours(NOISY, 5000, threads) for threads in (1, 2))
    yield Row("Simulate on two threads", "Python", two, "one thread", one, "1.7×")

    for length, population in [(10**3, 10**3), (10**5, 10**3), (10**3, 10**5), (10**5, 10**5)]:
        settings = {"length": length, "population": population, "generations": 4}
        seconds = ours(settings, max(1, 10**9 // (length * population)), repeat=1)
        feature = f"Simulate l = {length:,}, N = {population:,}, per 1,000 bits per generation"
        yield Row(feature, "Python", seconds * 1000 / length, target="linear")

    options = [f"--{name.replace('_', '-')}={value}" for name, value in NOISY.items()]
    peer = best_time(lambda: run_genoxide(Settings(**NOISY), 1))
    for runs in (1000, 10_000):
        seconds = command_time("simulate", *options, f"--runs={runs}", "--threads=1")
        feature = f"Simulate {runs:,} runs of {WORK[0][0]}"
        yield Row(feature, "command line", seconds, "genoxide (one run, scaled)", peer * runs)

    grid: dict[str, Any] = {"tournament": [2, 3, 4, 5], "noise_sd": [0, 2.5, 5, 7.5, 10]}
    grid |= {"length": [100], "population": [400]}
    options = [f"--{n.replace('_', '-')}={','.join(map(str, axis))}" for n, axis in grid.items()]
    feature = f"Sweep 20 cells of 200 runs to fixation, on {os.cpu_count()} cores"
    yield Row(feature, "Python", best_time(lambda: sweep(**grid, runs=200, seed=1), repeat=2))
    yield Row(feature, "command line", command_time("sweep", *options, "--runs=200"))
    with tempfile.TemporaryDirectory() as folder:
        options += ["--runs=200", "-o", str(Path(folder, "sweep.csv"))]
        yield Row("Resume that sweep, finished", "command line", command_time("sweep", *options))
