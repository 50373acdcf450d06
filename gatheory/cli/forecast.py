"""`gatheory forecast`: predict a run without making it."""

import math
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from gatheory.cli import ga_options as ga
from gatheory.cli.common import Json, print_json

if TYPE_CHECKING:
    from gatheory.numeric import Forecast


def forecast(
    context: Context,
    length: ga.Length,
    population: ga.Population,
    tournament: ga.Tournament = 2,
    replacement: ga.Replacement = True,
    noise_sd: ga.NoiseSd = 0.0,
    samples: ga.Samples = 1,
    crossovers: ga.Crossovers = 1,
    mutation_rate: ga.MutationRate = 0.0,
    initial_proportion: ga.InitialProportion = 0.5,
    target: ga.Target = 0.99,
    generations: ga.Generations = None,
    every: Annotated[
        int | None, Option(min=1, help="Generations between rows. Default: about twenty rows.")
    ] = None,
    json: Json = False,
) -> None:
    """Predict mean fitness, its spread and the final quality on OneMax, for a finite population.

    Example: gatheory forecast --length 100 --population 60 --noise-sd 5
    """
    from gatheory import numeric

    settings = {k: v for k, v in context.params.items() if k not in ("every", "json")}
    result = numeric.forecast(**settings)
    if not json:
        _show(result, every or math.ceil((result.generations + 1) / 20))
        return
    curves = ("proportion", "mean_fitness", "fitness_sd", "fitness_variance")
    time = result.convergence_time
    print_json(
        {
            "settings": settings | {"generations": result.generations},
            "final_quality": result.final_quality,
            "convergence_time": time if time < math.inf else None,
            **{name: getattr(result, name).tolist() for name in curves},
        }
    )


def _show(result: "Forecast", every: int) -> None:
    last, mean, sd = result.generations, result.mean_fitness, result.fitness_sd
    print(f"{'generation':>10}{'proportion':>12}{'mean fitness':>16}{'fitness sd':>12}")
    for t in [*range(0, last, every), last]:
        print(f"{t:>10}{result.proportion[t]:>12.4f}{mean[t]:>16.2f}{sd[t]:>12.2f}")
    print(f"\nFinal quality: {result.final_quality:.4f}, at generation {last}.")
    if result.convergence_time < math.inf:
        print(
            f"The mean reaches {result.target:g} after {result.convergence_time:.1f} generations."
        )
    else:
        print(f"The mean is still under {result.target:g}; `gatheory plan` finds settings for it.")
    print("These are means over runs on OneMax. The sd is of true fitness within a population.")
