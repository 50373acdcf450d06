"""Plan a genetic algorithm, simulate the plan, and correct it."""

import math
import time
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gatheory import numeric
from gatheory.measurement import Measurement, measure, miss
from gatheory.numeric.checks import whole, within
from gatheory.numeric.planning import Confirmation, Plan, chance_from, modelled_chance
from gatheory.numeric.problems import Choice
from gatheory.numeric.search import population_range
from gatheory.simulator_process import TOO_SLOW, Simulator, UnavailableError

_ROUNDS = 6
_TOLERANCE = 0.004  # of a plan's quality
_SURPLUS, _OVERSHOOT = 1.05, 0.002  # the most strength, and extra quality, that is not yet waste
_FEWEST_RUNS_FOR_CHANCE = 100  # with fewer, the model knows better
_TO_FINISH = 0.9  # seconds kept back for Python to start and stop


class _Round(NamedTuple):
    choice: Choice
    measured: Measurement
    generations: int | None  # when the goal is met, if it is
    strength: float  # as a multiple of what the goal needs; roughly proportional to the population


def confirmed_plan(*, time_limit: float = 5.0, seed: int = 0, **keywords: Any) -> Plan:
    """`numeric.plan(**keywords)`, checked and corrected by as much simulation as fits the time.

    `plan.confirmation` says what was done.
    """
    time_limit = within("time_limit", time_limit, 0, 1e6)
    seed = whole("seed", seed, 0, 2**64)
    with Simulator(time.monotonic() + time_limit - _TO_FINISH) as simulator:
        return confirm(numeric.plan(**keywords), simulator, seed)


def confirm(plan: Plan, simulator: Simulator, seed: int = 0) -> Plan:
    """Simulate, adjust what the user left free, and repeat. Keep the cheapest that met the goal."""
    rounds: list[_Round] = []
    choice = plan.choice
    try:
        _check_possible(plan, simulator)
        while len(rounds) < _ROUNDS and all(choice != done.choice for done in rounds):
            measured = measure(plan, choice, simulator, seed)
            if measured.margin[plan.generations] > max(_TOLERANCE, miss(plan, measured) / 2):
                raise UnavailableError(TOO_SLOW)
            rounds.append(_judge(plan, choice, measured))
            choice = _next_choice(plan, rounds)
    except UnavailableError as why:
        if not rounds:
            return replace(plan, confirmation=Confirmation("skipped", str(why)))

    met = [r for r in rounds if r.generations]
    met.sort(key=lambda r: plan.goal.cost(r.choice, r.generations or 0))
    for choice, so_far, *_ in met or [max(rounds, key=lambda r: r.strength)]:
        final = _judge(plan, choice, measure(plan, choice, simulator, seed, so_far))
        if final.generations:
            break
    return _adopt(plan, final)


def _check_possible(plan: Plan, simulator: Simulator) -> None:
    if not plan.problem.is_standard:
        raise UnavailableError("the simulator's traps do not have this signal and block deviation")
    # Four runs, on several fast cores. This only saves waiting for the deadline.
    seconds = 4e-9 * plan.population * plan.generations * (1 + plan.problem.length / 300)
    if seconds > simulator.deadline - time.monotonic():
        raise UnavailableError(TOO_SLOW)


def _is_limited(plan: Plan) -> bool:
    """Whether a budget or a fixed population holds the plan to the best that it can do."""
    return plan.quality < plan.goal.quality or bool(plan.goal.population and not plan.reachable)


def _judge(plan: Plan, choice: Choice, measured: Measurement) -> _Round:
    goal, planned, quality = plan.goal, plan.generations, measured.quality
    affordable = (goal.budget or math.inf) / choice.population / choice.samples
    allowed = np.arange(quality.size) <= (goal.generations or affordable)
    allowed[0] = False
    wanted = goal.quality
    if _is_limited(plan):
        best = quality[allowed].max() - (0 if goal.budget or goal.generations else _OVERSHOOT)
        wanted = min(goal.solution, best)

    def log_gain(start: float, end: float) -> float:
        return math.log((1 - start) / max(1 - end, 1e-12))

    start = plan.problem.initial_quality
    strength = math.inf
    if wanted > start:
        strength = log_gain(start, quality[planned]) / log_gain(start, wanted)
    if goal.confidence and plan.reachable and measured.runs >= _FEWEST_RUNS_FOR_CHANCE:
        allowed &= measured.chance >= goal.confidence
        sure = log_gain(0, measured.chance[planned]) / log_gain(0, goal.confidence)
        strength = min(strength, sure)

    tolerance = min(measured.margin[planned], 0.002)
    near, met, ample = (allowed & (quality >= wanted + by) for by in (-tolerance, 0, tolerance))
    generations = None
    if near[planned] and (goal.generations or not ample[:planned].any()):
        generations = planned
    elif near.any() and not goal.generations:
        generations = int(np.argmax(met if met.any() else near))
    return _Round(choice, measured, generations, max(strength, 0.1))


def _next_choice(plan: Plan, rounds: list[_Round]) -> Choice:
    """The same choice again ends the rounds."""
    goal = plan.goal
    choice, measured, met, strength = rounds[-1]
    snug = met and (goal.confidence or measured.quality[met] < goal.quality + _OVERSHOOT)
    if (snug and strength <= _SURPLUS) or _is_limited(plan):
        return choice
    if not goal.population:
        power = 1.0  # of strength in population
        if len(rounds) > 1:
            before = rounds[-2]
            power = math.log(strength / before.strength) / math.log(
                choice.population / before.choice.population
            )
        factor = min(max((1.003 / strength) ** (1 / min(max(power, 0.3), 1.5)), 0.5), 2)
        low, high = population_range(replace(goal, generations=plan.generations), *choice[1:])
        population = max(round(choice.population * factor), low if met else choice.population + 1)
        return choice._replace(population=min(population, high))
    if met or goal.budget:
        return choice
    if plan.problem.noise_sd and not goal.samples:
        return choice._replace(samples=math.ceil(choice.samples / min(strength, 0.99) ** 4))
    if not goal.tournament:  # quicker for a deadline, and otherwise more thorough
        tournament = choice.tournament + (1 if goal.generations else -1)
        return choice._replace(tournament=min(max(tournament, 2), choice.population))
    return choice


def _adopt(plan: Plan, chosen: _Round) -> Plan:
    measured, generations = chosen.measured, chosen.generations or plan.generations
    quality = float(measured.quality[generations])
    settings = {**chosen.choice._asdict(), "generations": generations}
    changes = [
        f"{name} {getattr(plan, name):,}"
        for name in settings
        if settings[name] != getattr(plan, name)
    ]
    note = f"the model alone had said {' and '.join(changes)}" if changes else ""
    confirmation = Confirmation(
        "corrected" if changes else "confirmed",
        note,
        measured.runs,
        quality,
        float(measured.margin[generations]),
    )
    if not chosen.generations:
        note = f"the model had said {plan.quality:.4f}, and no correction tried met the goal"
        confirmation = confirmation._replace(status="short", note=note)
    chance = plan.chance
    if chance and measured.runs >= _FEWEST_RUNS_FOR_CHANCE:
        chance = chance_from(
            measured.chance, generations, chance.quality, chance.confidence, measured.runs
        )
    elif chance and changes:
        chance = modelled_chance(
            plan.problem, chosen.choice, generations, chance.quality, chance.confidence
        )
    reachable = plan.reachable
    if plan.requested_quality and (plan.goal.population or plan.goal.budget):  # nothing more to try
        sure = not chance or chance.probability >= chance.confidence
        surpassed = sure and quality >= plan.requested_quality
        reachable = surpassed or (reachable and bool(chosen.generations))
    return replace(
        plan,
        **settings,
        quality=quality,
        reachable=reachable,
        chance=chance,
        confirmation=confirmation,
    )
