"""A simulation's course beside what each theory expects of it, as numbers and as a figure."""

import io
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gatheory import numeric
from gatheory.numeric.blocks import trap_sd
from gatheory.sim import Settings, Simulation
from gatheory.sim.results import margin

Reals = NDArray[np.float64]

TITLES = {
    "miller_goldberg": "Miller–Goldberg",
    "gamblers_ruin": "gambler's ruin",
    "forecast": "forecast",
}


@dataclass(frozen=True)
class Prediction:
    """What one theory says. None is a thing that it does not predict."""

    proportion: Reals | None = None
    convergence_time: float | None = None
    final_quality: float | None = None


def predictions(result: Simulation) -> dict[str, Prediction]:
    """Only from the theories whose assumptions these settings meet."""
    s, generations = result.settings, result.proportion.shape[1] - 1
    if s.winners > 1 or s.win_probability < 1 or s.tournament == 1 or s.population == 1:
        return {}
    if not (s.crossovers and s.crossover_rate and 0 < s.swap_rate < 1):
        return {}
    found = {
        "miller_goldberg": _miller_goldberg(s, generations),
        "gamblers_ruin": _gamblers_ruin(s) if result.fixed.all() else None,
        "forecast": _forecast(s, generations),
    }
    return {name: prediction for name, prediction in found.items() if prediction}


def _miller_goldberg(s: Settings, generations: int) -> Prediction | None:
    if s.block_size > 1 or s.mutation_rate or not 0 < s.initial_proportion < 1:
        return None
    model = (s.length, s.tournament, s.sampled_noise_sd, s.initial_proportion)
    proportion = np.asarray(numeric.proportion_at(np.arange(generations + 1), *model))
    time = float(numeric.time_to_proportion(max(s.target, s.initial_proportion), *model))
    return Prediction(proportion, time, None if s.stop == "target" else float(proportion[-1]))


def _gamblers_ruin(s: Settings) -> Prediction | None:
    if s.blocks == 1 or s.initial_proportion != 0.5:
        return None
    p = numeric.decision_probability(s.blocks, 1.0, trap_sd(s.block_size), s.sampled_noise_sd)
    return Prediction(
        final_quality=float(numeric.success_probability(p, s.population, s.block_size))
    )


def _forecast(s: Settings, generations: int) -> Prediction | None:
    if s.block_size > 1 or s.crossover_rate < 1 or s.swap_rate != 0.5:
        return None
    try:
        forecast = numeric.forecast(
            length=s.length,
            population=s.population,
            tournament=s.tournament,
            replacement=s.replacement,
            noise_sd=s.sampled_noise_sd,
            crossovers=s.crossovers,
            mutation_rate=s.mutation_rate,
            initial_proportion=s.initial_proportion,
            target=s.target,
            generations=s.limit,
        )
    except ValueError:  # its limits are narrower than the simulator's
        return None
    quality = None if s.stop == "target" else forecast.final_quality
    return Prediction(forecast.proportion[: generations + 1], forecast.convergence_time, quality)


def by_generation(result: Simulation, theories: dict[str, Prediction]) -> dict[str, list[float]]:
    """Columns: means over the runs, then each theory's proportion."""
    mean, half = result.proportion.mean(axis=0), margin(result.proportion)
    columns = {
        "generation": np.arange(len(mean)),
        "proportion": mean,
        "proportion_low": np.maximum(mean - half, 0),
        "proportion_high": np.minimum(mean + half, 1),
        "mean_fitness": result.mean_fitness.mean(axis=0),
        "fitness_variance": result.fitness_variance.mean(axis=0),
        "best_fitness": result.best_fitness.mean(axis=0),
    }
    columns |= {name: t.proportion for name, t in theories.items() if t.proportion is not None}
    return {name: column.tolist() for name, column in columns.items()}


def figure(columns: dict[str, list[float]], title: str, file_type: str) -> bytes:
    """The columns of `by_generation` as a PNG, SVG or PDF file."""
    from matplotlib.figure import Figure

    page = Figure(figsize=(7, 4.2), layout="constrained")
    axes, generation = page.subplots(), columns["generation"]
    band = (columns["proportion_low"], columns["proportion_high"])
    axes.fill_between(generation, *band, color="0.8", linewidth=0, label="95% interval")
    axes.plot(generation, columns["proportion"], color="black", label="simulated mean")
    for name, colour, dashes in [
        ("miller_goldberg", "#0072B2", "--"),
        ("forecast", "#D55E00", ":"),
    ]:
        if name in columns:
            axes.plot(generation, columns[name], dashes, color=colour, lw=2, label=TITLES[name])
    axes.set(xlabel="generation", ylabel="proportion correct")
    axes.set_title(title, fontsize="medium", wrap=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    content = io.BytesIO()
    page.savefig(content, format=file_type, dpi=150)
    return content.getvalue()
