"""Whether plans keep their promises, judged by fresh simulation.

    python -m benchmarks.accuracy.planner [SEED]

Goals are drawn at random. It needs about four minutes, and exits 1 if a confirmed plan misses a
target. Confirmation depends on the time that it gets, so run this on an idle machine.
"""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.accuracy.forecast import (
    Errors,
    Settings,
    Targets,
    draw_problem,
    log_uniform,
    report,
    witness,
)
from gatheory import numeric
from gatheory.confirmation import confirmed_plan
from gatheory.numeric.solutions import wrong_allowed

TARGETS: Targets = {
    "short of the quality by": (0.004, 0.004),
    "met with a third fewer": (0, 0),
    "chance of a solution": (0.05, 0.05),
}


def draw_goal(random: np.random.Generator, kind: str) -> Settings:
    goal = draw_problem(random) | {"quality": float(random.choice([0.8, 0.9, 0.95, 0.99, 0.995]))}
    length, block_size = goal["length"], int(random.integers(2, 6))
    kinds: dict[str, dict[str, Any]] = {
        "plain": {},
        "confidence": {"confidence": float(random.choice([0.5, 0.8, 0.9, 0.95]))},
        "overhead": {"overhead": log_uniform(random, 1, 100)},
        "deadline": {"generations": round(math.sqrt(length) * random.uniform(1.5, 3))},
        "mutation": {"mutation_rate": log_uniform(random, 0.01, 0.5) / length},
        "traps": {"block_size": block_size, "length": block_size * int(random.integers(10, 41))},
    }
    return goal | kinds[kind]


def errors_of(planner: Callable[..., numeric.Plan], goal: Settings, seed: int) -> Errors:
    plan = planner(**goal)
    runs = witness(plan.settings, seed, least=1000 if plan.chance else 50)
    errors = {
        "short of the quality by": max(goal["quality"] - runs.final_quality.mean, 0),
        "error in the stated quality": plan.quality - runs.final_quality.mean,
    }
    if planner is confirmed_plan:
        errors["not simulated in time"] = plan.confirmation.status == "skipped"
    if plan.chance:
        fitness = goal["length"] - wrong_allowed(goal["length"], goal["quality"])
        found = float(np.mean(runs.best_fitness[:, -1] >= fitness))
        return errors | {"chance of a solution": plan.chance.probability - found}
    fewer = plan.settings | {"population": max(plan.population * 2 // 3, plan.tournament)}
    met = witness(fewer, seed).final_quality.mean >= goal["quality"]
    return errors | {"met with a third fewer": met}


def main(seed: int) -> int:
    random = np.random.default_rng(seed)
    kinds = ("plain", "plain", "confidence", "confidence", "overhead", "deadline", "mutation")
    groups = {
        "OneMax": [draw_goal(random, kind) for kind in kinds * 5],
        "Traps": [draw_goal(random, "traps") for _ in range(10)],
    }
    passed = True
    for name, goals in groups.items():
        for how, planner, targets in (
            ("confirmed", confirmed_plan, TARGETS),
            ("models alone", numeric.plan, {}),
        ):
            results = [(goal, errors_of(planner, goal, seed + i)) for i, goal in enumerate(goals)]
            passed &= report(f"{name}, {how}", results, targets)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 6))
