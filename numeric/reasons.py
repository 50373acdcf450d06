"""A plan in plain words."""

import math
import textwrap
from typing import TYPE_CHECKING

from gatheory.numeric.search import MOST_TOURNAMENT, STEPS_PER_TRIAL

if TYPE_CHECKING:
    from gatheory.numeric.planning import Chance, Plan

_SETTINGS = ("population", "tournament", "samples", "generations")


def in_words(plan: "Plan") -> str:
    papers = plan.papers
    rows = [(name, getattr(plan, name), getattr(papers, name)) for name in _SETTINGS]
    rows += [
        ("evaluations", plan.evaluations, papers.population * papers.generations * papers.samples)
    ]
    table = [f"{'':12}{'plan':>16}{'papers':>16}"]
    table += [f"{name:12}{ours:>16,}{theirs:>16,}" for name, ours, theirs in rows]
    why = [textwrap.fill(f"- {reason}", 88, subsequent_indent="  ") for reason in reasons(plan)]
    parts = [
        textwrap.fill(answer(plan), 88),
        "\n".join(table),
        textwrap.fill(_confirmation(plan), 88),
        textwrap.fill(_chance(plan, plan.chance), 88) if plan.chance else "",
        "\n".join(why),
        textwrap.fill(assumptions(plan), 88),
    ]
    return "\n\n".join(filter(None, parts))


def answer(plan: "Plan") -> str:
    goal, reached = plan.goal, f"a mean final quality of {_share(plan.quality)}"
    if plan.requested_quality is None:
        return f"The best within {goal.budget:,} evaluations is {reached}."
    if plan.reachable:
        if goal.quality and plan.confirmation.status != "short":  # the digits past it are noise
            reached = f"a mean final quality of {plan.requested_quality:g}"
        return f"This plan reaches {reached} with {plan.evaluations:,} evaluations."
    limits = [
        f"{name} {value:,}" for name in (*_SETTINGS, "budget") if (value := getattr(goal, name))
    ]
    if plan.problem.mutation_rate:
        horizon = "" if goal.generations else f" (at least in {STEPS_PER_TRIAL:,} generations)"
        limits.append(f"mutation rate {plan.problem.mutation_rate:g}{horizon}")
    why = f"with {' and '.join(limits)}" if limits else "for certain, as any run may lose a part"
    wanted = f"A mean quality of {plan.requested_quality:g}"
    if plan.chance and plan.chance.probability < plan.chance.confidence:
        wanted = f"Quality {plan.requested_quality:g} with {_percent(plan.chance)} confidence"
    return (
        f"{wanted} cannot be reached {why}. The nearest goal that can is {reached}, by this plan."
    )


def reasons(plan: "Plan") -> list[str]:
    goal, problem = plan.goal, plan.problem
    part = "bit" if problem.block_size == 1 else "block"
    spread = math.hypot(problem.fitness_sd, problem.noise_sd / math.sqrt(plan.samples))
    population = (
        f"a right {part} is worth {problem.signal:.3g} against a spread of {spread:.3g} from the "
        f"other {part}s{' and the noise' if problem.noise_sd else ''}. A smaller population loses "
        f"more right {part}s by chance, and a larger one costs more than it gains."
    )
    tournament = (
        "larger tournaments take fewer generations but lose diversity sooner, so they need more "
        "individuals; this is the best balance."
    )
    if goal.generations and goal.population and plan.reachable:
        tournament = "the smallest that is quick enough."
    elif not (problem.is_onemax or goal.generations):
        tournament = (
            "the gambler's ruin, which sizes the population, is a model of pairs competing."
        )
    elif plan.tournament == MOST_TOURNAMENT:
        tournament = "the largest that the planner tries."
    if not problem.noise_sd:
        samples = "fitness is exact, so a second sample adds nothing."
    elif plan.samples == 1:
        samples = (
            "evaluations buy more when spent on individuals and generations than on resampling."
        )
    else:
        samples = (
            f"their mean cuts the noise from {problem.noise_sd:.3g} to "
            f"{problem.noise_sd / math.sqrt(plan.samples):.3g}, beside a spread of "
            f"{problem.fitness_sd:.3g} in true fitness."
        )
    generations = "the run has met the goal by then, and can stop."
    if goal.budget and plan.quality < goal.quality:
        generations = "more would not fit the budget, or would add nothing."
    whys = (population, tournament, samples, generations)
    lines = [
        f"{name.capitalize()} {getattr(plan, name):,}: "
        + ("as you fixed it." if getattr(goal, name) else why)
        for name, why in zip(_SETTINGS, whys, strict=True)
    ]
    if not problem.is_onemax and plan.confirmation.quality is None:
        lines.append(
            "The gambler's ruin is rough. With long blocks, or without replacement, half its "
            "population may do."
        )
    lines.append(
        "The papers' population is the gambler's ruin for tournaments of two (Konfršt, equation "
        "4), which ignores replacement. Their generations are for an endless population (Miller "
        "and Goldberg, equation 8)."
    )
    if (quality := plan.papers.forecast_quality) is not None:
        lines[-1] += f" The forecast for those settings is {_share(quality)}."
    return lines


def assumptions(plan: "Plan") -> str:
    problem = plan.problem
    if problem.is_onemax:
        kind = (
            f"a problem like OneMax: {problem.length:,} bits of equal weight that do not interact"
        )
    else:
        kind = (
            f"{problem.blocks:,} {problem.block_size}-bit building blocks of equal weight "
            "that do not interact and that crossover keeps whole"
        )
    crossover = (
        "one uniform crossover"
        if problem.crossovers == 1
        else f"{problem.crossovers} uniform crossovers"
    )
    mutation = (
        f"mutation rate {problem.mutation_rate:g}" if problem.mutation_rate else "no mutation"
    )
    return (
        f"The model assumes {kind}, and normal noise drawn afresh in each generation. The "
        "algorithm replaces everyone each generation, and uses tournaments "
        f"{'with' if problem.replacement else 'without'} replacement, {crossover} and {mutation}. "
        "Harder problems (unequal weights, parts that interact) need more than this plan."
    )


def _confirmation(plan: "Plan") -> str:
    status, note, runs, quality, margin = plan.confirmation
    if quality is None:
        return f"Not confirmed by simulation: {note}."
    opening = {"confirmed": "Confirmed", "corrected": "Corrected"}.get(status, "Not confirmed")
    measured = f"{runs:,} runs reached {_share(quality)} ± {margin:.4f}"
    return f"{opening} by simulation: {measured}{'; ' if note else ''}{note}."


def _chance(plan: "Plan", chance: "Chance") -> str:
    text = (
        f"The chance that a solution of quality {chance.quality:g} is present at generation "
        f"{plan.generations:,} is {chance.probability:.1%}. "
    )
    sure = f"{_percent(chance)} sure of one"
    if chance.generation is None:
        text += f"These settings never make you {sure}: the chance rises to {chance.highest:.1%}. "
    else:
        text += f"You are {sure} by generation {chance.generation:,}. "
    if chance.runs:
        margin = math.ceil(100 / math.sqrt(chance.runs))
        return text + f"Both answers come from {chance.runs:,} simulated runs (± {margin}%)."
    return text + "Both answers come from the model alone, whose chances are often 0.1 out."


def _share(value: float) -> str:
    """Enough digits to tell it from 1."""
    return f"{value:.{4 if value < 0.9995 else 6}f}"


def _percent(chance: "Chance") -> str:
    return f"{100 * chance.confidence:g}%"
