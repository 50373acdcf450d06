"""Plan a genetic algorithm for a noisy problem, run the plan in DEAP, and check the promise.

Needs DEAP (`pip install deap`). Run it with `python examples/plan_with_deap.py`.
"""

import random
import statistics
import sys
from collections.abc import Iterable

from deap import algorithms, base, creator, tools

from gatheory import numeric
from gatheory.confirmation import confirmed_plan

LENGTH, QUALITY, RUNS = 80, 0.98, 50

random.seed(1)
SECRET = random.choices((0, 1), k=LENGTH)


def matches(bits: Iterable[int]) -> int:
    return sum(bit == secret for bit, secret in zip(bits, SECRET, strict=True))


def fitness(bits: Iterable[int]) -> float:
    """All that the algorithm sees. The planner is told neither the 2.5 nor the 12."""
    return 2.5 * matches(bits) + random.gauss(0, 12)


creator.create("Fitness", base.Fitness, weights=(1.0,))
creator.create("Individual", list, fitness=creator.Fitness)
toolbox = base.Toolbox()
toolbox.register("clone", creator.Individual)
toolbox.register("mate", tools.cxUniform, indpb=0.5)


def run(plan: numeric.Plan) -> float:
    """One run in DEAP. Returns the share of right bits in the last population."""
    people = [creator.Individual(random.choices((0, 1), k=LENGTH)) for _ in range(plan.population)]
    for _ in range(plan.generations):
        for one in people:
            one.fitness.values = (statistics.fmean(fitness(one) for _ in range(plan.samples)),)
        winners = tools.selTournament(people, plan.population, tournsize=plan.tournament)
        people = algorithms.varAnd(winners, toolbox, cxpb=1, mutpb=0)
    return statistics.fmean(map(matches, people)) / LENGTH


def main() -> int:
    pilot = numeric.pilot(fitness, length=LENGTH, individuals=2000, samples=3, seed=1)
    print(f"Pilot: fitness sd {pilot.fitness_sd:.1f}, noise sd {pilot.noise_sd:.1f}\n")
    plan = confirmed_plan(
        length=LENGTH, fitness_sd=pilot.fitness_sd, noise_sd=pilot.noise_sd, quality=QUALITY
    )
    print(plan)

    qualities = [run(plan) for _ in range(RUNS)]
    mean, margin = statistics.fmean(qualities), 2 * statistics.stdev(qualities) / RUNS**0.5
    kept = mean >= QUALITY - 0.004
    print(f"\nDEAP, {RUNS} runs: {mean:.4f} ± {margin:.4f}. Promised: {QUALITY}, within 0.004.")
    print("The promise was kept." if kept else "The promise was NOT kept.")
    return 0 if kept else 1


if __name__ == "__main__":
    sys.exit(main())
