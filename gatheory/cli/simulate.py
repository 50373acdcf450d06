"""`gatheory simulate`: run a genetic algorithm, and print theory beside measurement."""

import math
from dataclasses import fields
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gatheory.cli import ga_options as ga
from gatheory.cli.common import Json, console, file_type, print_json, progress
from gatheory.files import write_whole

if TYPE_CHECKING:
    from rich.table import Table

    from gatheory.sim import Simulation
    from gatheory.trajectories import Prediction


def simulate(
    context: typer.Context,
    length: ga.Length,
    population: ga.Population,
    tournament: ga.Tournament = 2,
    replacement: ga.Replacement = True,
    winners: ga.Winners = 1,
    win_probability: ga.WinProbability = 1.0,
    noise_sd: ga.NoiseSd = 0.0,
    samples: ga.Samples = 1,
    crossovers: ga.Crossovers = 1,
    crossover_rate: ga.CrossoverRate = 1.0,
    swap_rate: ga.SwapRate = 0.5,
    mutation_rate: ga.MutationRate = 0.0,
    initial_proportion: ga.InitialProportion = 0.5,
    block_size: ga.BlockSize = 1,
    target: ga.Target = 0.99,
    generations: ga.Generations = None,
    stop: ga.Stop = None,
    runs: ga.Runs = 100,
    seed: ga.Seed = None,
    threads: ga.Threads = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write a .csv or .json file.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Also draw a .png, .svg or .pdf file.")] = None,
    json: Json = False,
) -> None:
    """Run a genetic algorithm on OneMax or traps, and compare it with the theory.

    Example: gatheory simulate --length 100 --population 400 --noise-sd 5 --plot run.png
    """
    output_type = file_type(output, "csv", "json")
    plot_type = file_type(plot, "png", "svg", "pdf")

    from gatheory import sim, trajectories

    with progress() as bar:
        task = bar.add_task("Runs", total=runs)
        result = sim.simulate(
            **{name: context.params[name] for name in ga.setting_names()},
            runs=runs,
            seed=seed,
            threads=threads,
            on_progress=lambda done: bar.update(task, completed=done),
        )
    theories = trajectories.predictions(result)
    columns = trajectories.by_generation(result, theories)
    if json:
        print_json(as_json(result, theories, columns))
    else:
        show(result, theories, columns)
    if output and output_type == "json":
        write_whole(output, dumps(as_json(result, theories, columns), indent=2) + "\n")
    elif output:
        lines = [columns, *zip(*columns.values(), strict=True)]
        write_whole(output, "".join(",".join(map(str, line)) + "\n" for line in lines))
    if plot:
        write_whole(
            plot, trajectories.figure(columns, describe(result).replace("; ", "\n"), plot_type)
        )


def finite(value: Any) -> Any:
    """JSON has no infinity, so "never" and "no upper end" are null."""
    return None if value == math.inf else value


def as_json(
    result: "Simulation", theories: dict[str, "Prediction"], columns: dict[str, list[float]]
) -> dict[str, object]:
    return {
        "settings": vars(result.settings),
        "runs": result.runs,
        "seed": result.seed,
        **{name: finite(value) for name, value in result.summary().items()},
        "theory": {
            name: {"convergence_time": finite(t.convergence_time), "final_quality": t.final_quality}
            for name, t in theories.items()
        },
        "by_generation": columns,
        "by_run": {
            "time_to_target": list(map(finite, result.time_to_target.tolist())),
            "time_to_fixation": list(map(finite, result.time_to_fixation.tolist())),
            "final_quality": result.proportion[:, -1].tolist(),
        },
    }


def describe(result: "Simulation") -> str:
    """The problem, and each setting that is not the default."""
    s = result.settings
    problem = "OneMax" if s.block_size == 1 else "Traps"
    chosen = [
        f"{field.name.replace('_', ' ')} {str(value).lower()}"
        for field in fields(s)
        if (value := getattr(s, field.name)) != field.default and field.name != "stop"
    ]
    return f"{problem}: {', '.join(chosen)}; runs {result.runs}, seed {result.seed}"


def interval(summary: dict[str, float], name: str, places: int) -> str:
    mean, low, high = (summary[name + end] for end in ("", "_low", "_high"))
    ends = f" ({low:.{places}f} to {high:.{places}f})" if high < math.inf else ""
    return f"{mean:.{places}f}{ends}"


def waiting_time(summary: dict[str, float]) -> str:
    if summary["converged_runs"] == summary["runs"]:
        return interval(summary, "convergence_time", 1)
    if summary["converged_runs"] == 0:
        return "not reached"
    # The bound owes much to the generation limit; the median, where there is one, owes nothing.
    bound, median = summary["convergence_time"], summary["median_convergence_time"]
    return f"at least {bound:.1f}" + (f", median {median:g}" if median < math.inf else "")


def table(*headings: str) -> "Table":
    from rich.table import Column, Table

    return Table(*(Column(name, justify="right", overflow="fold") for name in headings), box=None)


def show(
    result: "Simulation", theories: dict[str, "Prediction"], columns: dict[str, list[float]]
) -> None:
    out = console()
    for part in (describe(result), course(columns), outcome(result, theories)):
        out.print(part)
        out.print()
    s, runs, converged = result.settings, result.runs, result.converged.sum()
    out.print(f"Of {runs} runs, {converged} reached {s.target} and {result.fixed.sum()} are fixed.")
    if 0 < converged < runs:
        out.print(f"Each run that missed {s.target} counts as {s.limit} generations.")
    if result.fixed.all():
        out.print(f"Generations to fixation: {interval(result.summary(), 'fixation_time', 1)}.")
    if not theories:
        out.print("No built-in theory covers these settings.")
    elif converged and any(theory.convergence_time for theory in theories.values()):
        out.print("Runs count whole generations, which adds about 0.5 to a theory's time.")
    out.print("Mean, variance and best are of true fitness. Brackets hold 95% intervals.")


def course(columns: dict[str, list[float]]) -> "Table":
    """A dozen or so generations, at round numbers."""
    from gatheory.trajectories import TITLES

    curves = {"proportion": "proportion"} | {n: TITLES[n] for n in TITLES if n in columns}
    fitness = {"mean_fitness": "mean", "fitness_variance": "variance", "best_fitness": "best"}
    rows = table("generation", *curves.values(), *fitness.values())
    last = len(columns["generation"]) - 1
    step = next(n * 10**e for e in range(20) for n in (1, 2, 5) if last <= 15 * n * 10**e)
    for generation in [*range(0, last, step), last]:
        rows.add_row(
            str(generation),
            *(f"{columns[name][generation]:.4f}" for name in curves),
            *(f"{columns[name][generation]:.2f}" for name in fitness),
        )
    return rows


def outcome(result: "Simulation", theories: dict[str, "Prediction"]) -> "Table":
    from gatheory.trajectories import TITLES

    summary = {"runs": result.runs, **result.summary()}
    rows = table("", f"generations to {result.settings.target}", "final quality")
    rows.add_row("measured", waiting_time(summary), interval(summary, "final_quality", 4))
    for name, theory in theories.items():
        time, quality = theory.convergence_time, theory.final_quality
        rows.add_row(
            TITLES[name],
            "–" if time is None else "not reached" if time == math.inf else f"{time:.1f}",
            "–" if quality is None else f"{quality:.4f}",
        )
    return rows
