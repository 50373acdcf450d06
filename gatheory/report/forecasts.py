"""The forecast and the papers' models, against simulation."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from gatheory import numeric
from gatheory.crosschecks.experiments import (
    GRID,
    LENGTH,
    ONEMAX,
    RUNS,
    Reals,
    course,
    noisy_onemax_settings,
    onemax_quality,
    predicted_times,
)
from gatheory.crosschecks.published import POPULATIONS
from gatheory.report.exhibits import (
    BLUE,
    GREEN,
    VERMILION,
    Column,
    Exhibit,
    Plot,
    Table,
    draw_course,
    draw_estimates,
    panels,
    simulated,
)
from gatheory.sim import Estimate

SMALL_RUN: dict[str, Any] = {"length": LENGTH, "population": 40, "noise_sd": 5, "generations": 90}
CROSSOVERS = {1: "one crossover", 2: "two crossovers"}


class Times(NamedTuple):
    """Generations to 99%, over Miller and Goldberg's grid."""

    measured: list[Estimate]
    papers: list[float]
    forecast: list[float]

    @property
    def errors(self) -> Reals:
        """Of equation 8 and of the forecast, in percent."""
        means = [time.mean for time in self.measured]
        return np.asarray(100 * (np.divide([self.papers, self.forecast], means) - 1))


@cache
def convergence_times(crossovers: int) -> Times:
    settings = [noisy_onemax_settings(s, variance, crossovers) for s, variance in GRID]
    return Times(
        [course(**cell).time for cell in settings],
        predicted_times(),
        [numeric.forecast(**cell).convergence_time for cell in settings],
    )


def draw_small_run(axes: Axes) -> None:
    times, noise_sd = np.arange(SMALL_RUN["generations"] + 1), SMALL_RUN["noise_sd"]
    p = numeric.decision_probability(LENGTH, noise_sd=noise_sd)
    draw_course(axes, course(**SMALL_RUN), "black", "simulation, 95% band")
    axes.plot(numeric.forecast(**SMALL_RUN).proportion, ":", c=VERMILION, lw=2.4, label="forecast")
    model = numeric.proportion_at(times, LENGTH, 2, noise_sd)
    axes.plot(model, "--", color=BLUE, label="Miller and Goldberg")
    ruin = float(numeric.success_probability(p, SMALL_RUN["population"]))
    axes.axhline(ruin, linestyle="-.", color=GREEN, label="gambler's ruin")
    title = rf"(a) Population {SMALL_RUN['population']}, noise $\sigma_N$ = {noise_sd}"
    axes.set(title=title, xlabel="generation", ylabel="proportion of right bits")


def draw_time_errors(axes: Axes) -> None:
    axes.axhline(0, color="black", linewidth=1)
    for times in map(convergence_times, CROSSOVERS):
        mean, low, high = np.transpose(times.measured)
        axes.vlines(mean, 100 * (low / mean - 1), 100 * (high / mean - 1), color="0.7")
        (papers,) = axes.plot(mean, times.errors[0], "s", color=BLUE, fillstyle="none")
        (forecast,) = axes.plot(mean, times.errors[1], "o", color=VERMILION)
    axes.legend([forecast, papers], ["forecast", "equation 8"], loc="lower right")
    axes.set(title=f"(b) Time to 99%, {len(CROSSOVERS) * len(GRID)} settings")
    axes.set(xlabel="simulated generations", ylabel="error (%)")


def draw_final_quality(axes: Axes) -> None:
    sizes = POPULATIONS[1:7]
    axes.plot(sizes, ONEMAX.predicted_quality(sizes), "-.", color=GREEN)
    for replacement, words, place in [(True, "with", (22, 0.83)), (False, "without", (10, 1.0))]:
        measured = [onemax_quality(n, replacement=replacement) for n in sizes]
        draw_estimates(axes, sizes, measured, "black", None)
        forecasts = [
            numeric.forecast(length=LENGTH, population=n, replacement=replacement) for n in sizes
        ]
        axes.plot(sizes, [f.final_quality for f in forecasts], "o", color=VERMILION)
        axes.annotate(f"{words} replacement", place, fontsize="small")
    axes.set(title="(c) Final quality, no noise", xlabel="population")
    axes.set(ylabel="proportion of right bits", ylim=(0.68, 1.02))


def comparison() -> Plot:
    figure, (run, times, quality) = panels(3, height=3.5)
    draw_small_run(run)
    draw_time_errors(times)
    draw_final_quality(quality)
    figure.legend(handles=run.lines, loc="outside lower center", ncols=4)
    caption = (
        f"OneMax with {LENGTH} bits, {RUNS} runs a setting. The papers' models leave out skew, "
        "linkage and the way tournaments are drawn, and Miller and Goldberg's leaves out drift. "
        "The forecast follows them all, with no fitted constant. Panel (b) plots the table below; "
        "its grey bars are the simulation's 95% intervals."
    )
    return Plot.of(figure, "forecast", "The forecast and the papers against simulation", caption)


def times_table() -> Table:
    tournaments, variances = zip(*GRID, strict=True)
    columns = [
        Column("tournament", "size", tournaments),
        Column("noise", "variance", variances),
        Column("equation 8", "predicted", predicted_times(), 2),
    ]
    for crossovers, group in CROSSOVERS.items():
        times = convergence_times(crossovers)
        columns += [
            *simulated(group, times.measured, 2),
            Column(group, "forecast", times.forecast, 2),
        ]
    errors = np.abs(np.hstack([convergence_times(count).errors for count in CROSSOVERS]))
    papers, forecast = (f"{error.mean():.1f}% (at worst {error.max():.1f}%)" for error in errors)
    caption = (
        "Generations until the mean of the runs passes 99%, with 95% margins. "
        f"On average, equation 8 is off by {papers} and the forecast by {forecast}."
    )
    title = "Convergence times on Miller and Goldberg's grid"
    return Table("forecast-times", title, caption, columns)


EXHIBITS: tuple[Callable[[], Exhibit], ...] = (comparison, times_table)
