"""`gatheory plan`: the cheapest settings that reach a goal."""

from typing import Annotated, Any

from typer import Context, Option

from gatheory.cli import ga_options as ga
from gatheory.cli.common import Json, print_json

_GOAL, _FIXED, _PROBLEM = "Goal", "Fix any of these; the rest are solved for", "Costs and blocks"


def _fixed(help_: str) -> Any:
    return Option(help=help_, rich_help_panel=_FIXED, show_default=False)


def plan(
    context: Context,
    length: ga.Length,
    noise_sd: ga.NoiseSd = 0.0,
    quality: Annotated[
        float | None,
        Option(
            help="Mean share of right bits, or blocks, at the end. "
            "Default: 0.99, or the best within --budget.",
            rich_help_panel=_GOAL,
        ),
    ] = None,
    budget: Annotated[
        float | None,
        Option(help="Most calls of the fitness function, such as 1e6.", rich_help_panel=_GOAL),
    ] = None,
    confidence: Annotated[
        float | None,
        Option(
            help="Also be this sure that a solution of --quality is present. "
            "Reports the chance of one, and the generation by which you are that sure.",
            rich_help_panel=_GOAL,
        ),
    ] = None,
    population: Annotated[int | None, _fixed("Individuals in a generation.")] = None,
    tournament: Annotated[int | None, _fixed("Entrants in a tournament.")] = None,
    samples: Annotated[int | None, _fixed("Noisy samples averaged in each evaluation.")] = None,
    generations: Annotated[int | None, _fixed("The last generation: a deadline.")] = None,
    overhead: Annotated[
        float,
        Option(help="Cost of an individual, apart from its samples.", rich_help_panel=_PROBLEM),
    ] = 0.0,
    sample_cost: Annotated[
        float, Option(help="Cost of one sample.", rich_help_panel=_PROBLEM)
    ] = 1.0,
    fitness_sd: Annotated[
        float | None,
        Option(
            help="Standard deviation of random strings' true fitness, if a bit is not worth 1.",
            rich_help_panel=_PROBLEM,
        ),
    ] = None,
    block_size: Annotated[
        int, Option(help="Bits in a building block.", rich_help_panel=_PROBLEM)
    ] = 1,
    signal: Annotated[
        float | None,
        Option(
            help="Fitness of the best block less the second best's. Default: 1.",
            rich_help_panel=_PROBLEM,
        ),
    ] = None,
    block_sd: Annotated[
        float | None,
        Option(
            help="Standard deviation of a random block's fitness. Default: a deceptive trap's.",
            rich_help_panel=_PROBLEM,
        ),
    ] = None,
    crossovers: ga.Crossovers = 1,
    mutation_rate: ga.MutationRate = 0.0,
    replacement: ga.Replacement = True,
    confirm: Annotated[bool, Option(help="Simulate the plan and correct it.")] = True,
    time_limit: Annotated[
        float, Option(help="Seconds for the whole command; more confirms larger plans.")
    ] = 5.0,
    seed: Annotated[int, Option(help="For the confirming runs.")] = 0,
    json: Json = False,
) -> None:
    """Find the population, tournament, samples and generations that reach a quality at least cost.

    Example: gatheory plan --length 200 --noise-sd 10 --quality 0.99
    """
    from gatheory import numeric
    from gatheory.confirmation import confirmed_plan

    ours = ("confirm", "time_limit", "seed", "json")
    keywords = {name: value for name, value in context.params.items() if name not in ours}
    if confirm:
        result = confirmed_plan(time_limit=time_limit, seed=seed, **keywords)
    else:
        result = numeric.plan(**keywords)
    if json:
        print_json(result.as_dict())
    else:
        print(result)
