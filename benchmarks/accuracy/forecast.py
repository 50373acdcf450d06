"""The error of the forecast and of the papers' models, against simulation.

    python -m benchmarks.accuracy.forecast [SEED]

It takes a grid, then settings drawn at random: a new seed gives settings that nobody has tuned on.
It needs about three minutes of CPU, and exits 1 if a target is missed.
"""

import itertools
import math
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from gatheory import numeric
from gatheory.numeric.forecasting import crossing_time
from gatheory.sim import Simulation, simulate

Settings = dict[str, Any]
Errors = dict[str, float]
Targets = dict[str, tuple[float, float]]  # the mean and the worst error allowed

TARGETS: Targets = {
    "time to 0.99": (0.015, 0.05),
    "time to 98% of the final gain": (0.015, 0.05),
    "final quality": (0.006, 0.02),
}


def log_uniform(random: np.random.Generator, low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def problem(length: int, noise_share: float, crossovers: int, replacement: bool) -> Settings:
    """The noise has `noise_share` times the variance of random strings' fitness."""
    return {
        "length": length,
        "noise_sd": math.sqrt(noise_share * length / 4),
        "crossovers": crossovers,
        "replacement": replacement,
    }


def draw_problem(random: np.random.Generator) -> Settings:
    length, noise_share = round(log_uniform(random, 50, 1000)), random.choice([0, 0, 0.5, 1, 2, 4])
    return problem(length, noise_share, int(random.integers(1, 3)), bool(random.integers(2)))


def algorithm(problem: Settings, tournament: int, size: float, mutation_rate: float) -> Settings:
    """The population is `size` times the noisy spread: 1.5 loses up to 40% of bits, and 60 none."""
    length, noise_sd = problem["length"], problem["noise_sd"]
    return problem | {
        "population": max(10, round(size * math.sqrt(length / 4 + noise_sd**2))),
        "tournament": tournament,
        "mutation_rate": mutation_rate,
        "generations": round(4 * math.sqrt(length) + 3 * noise_sd * math.log(length) + 30),
    }


def grid() -> Iterator[Settings]:
    axes = ((50, 200, 1000), (0, 4), (1, 2), (True, False), (2, 4, 8), (3, 10, 40))
    for *of_problem, tournament, size in itertools.product(*axes):
        yield algorithm(problem(*of_problem), tournament, size, 0.0)


def draw_algorithm(random: np.random.Generator, mutation: bool) -> Settings:
    drawn = draw_problem(random)
    mutation_rate = log_uniform(random, 0.1, 2) / drawn["length"] if mutation else 0.0
    return algorithm(drawn, int(random.integers(2, 9)), log_uniform(random, 1.5, 60), mutation_rate)


def witness(settings: Settings, seed: int, least: int = 20) -> Simulation:
    work = settings["population"] * settings["generations"] * (3 + settings["length"] / 100)
    return simulate(**settings, runs=int(np.clip(1e8 / work, least, 4000)), seed=seed, threads=1)


def errors_of(settings: Settings, seed: int) -> Errors:
    runs, model = witness(settings, seed), numeric.forecast(**settings)
    measured, forecast = runs.proportion.mean(axis=0), model.proportion
    length, noise_sd = settings["length"], settings["noise_sd"]

    share = 0.9 if settings["mutation_rate"] else 0.98  # mutation makes the last of it a crawl

    def nearly_done(curve: np.ndarray) -> float:
        return crossing_time(curve, 0.5 + share * (curve[-1] - 0.5))

    errors = {
        "final quality": forecast[-1] - measured[-1],
        f"time to {share:.0%} of the final gain": nearly_done(forecast) / nearly_done(measured) - 1,
        "quality, in the worst generation": np.abs(forecast - measured).max(),
    }
    if runs.runs >= 1000:
        fitness = round(length * (0.5 + 0.9 * (measured[-1] - 0.5)))
        found = (runs.best_fitness >= fitness).mean(axis=0)
        chance = model.chance_of_solution(fitness / length)
        errors["chance, in the worst generation"] = np.abs(chance - found).max()
    converges = measured[-1] > 0.997  # well clear of 0.99, so that the time to it is well defined
    if converges:
        time = crossing_time(measured, 0.99)
        errors["time to 0.99"] = crossing_time(forecast, 0.99) / time - 1
    if settings["mutation_rate"]:
        return errors
    p = numeric.decision_probability(length, noise_sd=noise_sd)
    ruin = numeric.success_probability(p, settings["population"])
    errors["papers: final quality"] = ruin - measured[-1]
    if converges:
        papers = numeric.time_to_proportion(0.99, length, settings["tournament"], noise_sd)
        errors["papers: time to 0.99"] = papers / time - 1
    return errors


def report(title: str, results: list[tuple[Settings, Errors]], targets: Targets) -> bool:
    """Print the sizes of the errors, and the worst case of each target that is missed."""
    print(f"\n{title:42}{'settings':>9}{'mean':>9}{'worst':>9}")
    passed = True
    for name in sorted({name for _, errors in results for name in errors}):
        cases = [(abs(errors[name]), settings) for settings, errors in results if name in errors]
        mean, (worst, where) = np.mean([size for size, _ in cases]), max(cases, key=lambda c: c[0])
        print(f"  {name:40}{len(cases):9}{mean:9.4f}{worst:9.4f}", flush=True)
        most_mean, most = targets.get(name, (math.inf, math.inf))
        if mean > most_mean or worst > most:
            print(f"    MISSED by {sum(size > most for size, _ in cases)}; worst at {where}")
            passed = False
    return passed


def main(seed: int) -> int:
    random = np.random.default_rng(seed)
    groups = [
        ("Grid", list(grid()), TARGETS),
        ("Random", [draw_algorithm(random, mutation=False) for _ in range(120)], TARGETS),
        ("Random, with mutation", [draw_algorithm(random, mutation=True) for _ in range(60)], {}),
    ]
    passed = []
    for title, group, targets in groups:
        results = [(settings, errors_of(settings, seed + i)) for i, settings in enumerate(group)]
        passed.append(report(title, results, targets))
        report(f"{title}, population from 20", [r for r in results if r[0]["population"] >= 20], {})
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 6))
