"""Options that describe a genetic algorithm. Each takes its spelling from the parameter's name."""

from typing import Annotated

from typer import Option

Length = Annotated[int, Option(help="Bits in a string.")]
Population = Annotated[int, Option(help="Individuals in a generation.")]
Tournament = Annotated[int, Option(help="Entrants in a tournament.")]
Replacement = Annotated[bool, Option(help="Draw the entrants with replacement.")]
Winners = Annotated[int, Option(help="How many of a tournament's best are selected.")]
WinProbability = Annotated[float, Option(help="Chance that the best entrant wins.")]
NoiseSd = Annotated[float, Option(help="Standard deviation (not variance) of the fitness noise.")]
Samples = Annotated[int, Option(help="Noisy samples averaged in each evaluation.")]
Crossovers = Annotated[int, Option(help="Uniform crossovers in each generation.")]
CrossoverRate = Annotated[float, Option(help="Chance that a pair crosses.")]
SwapRate = Annotated[float, Option(help="Chance that a crossing pair swaps each bit or block.")]
MutationRate = Annotated[float, Option(help="Chance that each bit flips.")]
InitialProportion = Annotated[float, Option(help="Chance that each bit starts as a one.")]
BlockSize = Annotated[int, Option(help="Bits in each deceptive trap; 1 is OneMax.")]
Target = Annotated[float, Option(help="The proportion correct that counts as converged.")]
Generations = Annotated[int | None, Option(help="The last generation. Default: until converged.")]
Stop = Annotated[
    str | None,
    Option(
        metavar="generations|target|fixation",
        help="What ends a run. Default: --generations if given, else fixation, "
        "or the target if there is mutation.",
    ),
]
Runs = Annotated[int, Option(help="Independent runs.")]
Seed = Annotated[int | None, Option(help="Makes the runs repeatable. Default: a fresh one.")]
Threads = Annotated[int | None, Option(help="Default: every core. Results do not depend on it.")]


def setting_names() -> list[str]:
    """The keywords that describe the algorithm, as against how it is run."""
    from dataclasses import fields

    from gatheory.sim import Settings

    return [field.name for field in fields(Settings)]
