"""The error of the forecast, the papers' models and the planner against simulation.

    python benchmarks/accuracy/forecast.py [SEED]

Settings are drawn at random, so a new seed gives settings that nobody has tuned on. It takes about
two minutes, and exits 1 if a target is missed.
"""

import math
import sys
from typing import Any

import numpy as np

from gatheory import numeric
from gatheory.confirmation import confirmed_plan
from gatheory.numeric.forecasting import crossing_time
from gatheory.sim import Simulation, simulate

Settings = dict[str, Any]


def log_uniform(random: np.random.Generator, low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def draw_problem(random: np.random.Generator) -> Settings:
    length = round(log_uniform(random, 50, 1000))
    return {
        "length": length,
        "noise_sd": math.sqrt(random.choice([0, 0, 0.5, 1, 2, 4]) * length / 4),
        "crossovers": int(random.integers(1, 3)),
        "replacement": bool(random.integers(2)),
    }


def draw_algorithm(random: np.random.Generator, mutation: bool) -> Settings:
    """Populations run from ones that lose 40% of their bits to ones that lose none."""
    problem = draw_problem(random)
    length, noise_sd = problem["length"], problem["noise_sd"]
    return problem | {
        "population": max(
            10, round(math.sqrt(length / 4 + noise_sd**2) * log_uniform(random, 1.5, 60))
        ),
        "tournament": int(random.integers(2, 9)),
        "mutation_rate": log_uniform(random, 0.1, 2) / length if mutation else 0.0,
        "generations": round(4 * math.sqrt(length) + 3 * noise_sd * math.log(length) + 30),
    }


def witness(settings: Settings, seed: int, most: int = 2000) -> Simulation:
    work = settings["population"] * settings["generations"] * (3 + settings["length"] / 100)
    return simulate(**settings, runs=int(np.clip(2e8 / work, 50, most)), seed=seed)


def errors_of(settings: Settings, seed: int) -> dict[str, float]:
    measured = witness(settings, seed).proportion.mean(axis=0)
    forecast = numeric.forecast(**settings).proportion
    length, noise_sd = settings["length"], settings["noise_sd"]

    share = 0.9 if settings["mutation_rate"] else 0.98  # mutation makes the last of it a crawl

    def nearly_done(curve: np.ndarray) -> float:
        return crossing_time(curve, 0.5 + share * (curve[-1] - 0.5))

    errors = {
        "final quality": forecast[-1] - measured[-1],
        f"time to {share:.0%} of the final gain": nearly_done(forecast) / nearly_done(measured) - 1,
        "quality, in the worst generation": np.abs(forecast - measured).max(),
    }
    converges = measured[-1] > 0.997  # well clear of 0.99, so that the time to it is well defined
    if converges:
        time = crossing_time(measured, 0.99)
        errors["time to 0.99"] = crossing_time(forecast, 0.99) / time - 1
    if settings["mutation_rate"]:
        return errors
    p = numeric.decision_probability(length, noise_sd=noise_sd)
    errors["papers: final quality"] = (
        numeric.success_probability(p, settings["population"]) - measured[-1]
    )
    if converges:
        papers = numeric.time_to_proportion(0.99, length, settings["tournament"], noise_sd)
        errors["papers: time to 0.99"] = papers / time - 1
    return errors


def plan_errors(random: np.random.Generator, seed: int) -> dict[str, float]:
    quality = float(random.choice([0.8, 0.9, 0.95, 0.99, 0.995]))
    request = draw_problem(random) | {"quality": quality}
    errors = {}
    for name, planner in (("confirmed", confirmed_plan), ("model alone", numeric.plan)):
        plan = planner(**request)
        errors[f"{name}: quality"] = witness(plan.settings, seed).final_quality.mean - quality
        fewer = plan.settings | {"population": max(round(plan.population * 2 / 3), plan.tournament)}
        errors[f"{name}: met with a third fewer"] = (
            witness(fewer, seed).final_quality.mean >= quality
        )
        plan = planner(**request, confidence=0.9)
        assert plan.chance
        best = simulate(**plan.settings, runs=1000, seed=seed).best_fitness[:, -1]
        found = np.mean(best >= quality * request["length"] - 1e-9)
        errors[f"{name}: chance of a solution"] = plan.chance.probability - found
    return errors


# The mean and the worst error allowed.
TARGETS = {
    ("Without mutation", "time to 0.99"): (0.015, 0.05),
    ("Without mutation", "final quality"): (0.006, 0.02),
    ("Plans", "confirmed: quality"): (0.004, 0.004),
    ("Plans", "confirmed: met with a third fewer"): (0, 0),
    ("Plans", "confirmed: chance of a solution"): (0.05, 0.05),
}


def report(title: str, results: list[dict[str, float]]) -> bool:
    print(f"\n{title:42}{'settings':>9}{'mean':>9}{'worst':>9}")
    passed = True
    for name in sorted({name for result in results for name in result}):
        errors = np.abs([float(result[name]) for result in results if name in result])
        mean, worst = TARGETS.get((title, name), (math.inf, math.inf))
        met = bool(errors.mean() <= mean and errors.max() <= worst)
        print(
            f"  {name:40}{errors.size:9}{errors.mean():9.4f}{errors.max():9.4f}",
            "" if met else "MISSED",
        )
        passed &= met
    return passed


def main(seed: int) -> int:
    random = np.random.default_rng(seed)
    passed = [
        report(title, [errors_of(draw_algorithm(random, mutation), seed + i) for i in range(count)])
        for title, mutation, count in (
            ("Without mutation", False, 120),
            ("With mutation", True, 40),
        )
    ]
    passed.append(report("Plans", [plan_errors(random, seed + i + 1) for i in range(20)]))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 2))
