"""The forecast and the papers' models, against simulation."""

import math
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from gatheory import numeric
from gatheory.crosschecks.experiments import (
    CONVERGED,
    LENGTH,
    NOISE_VARIANCES,
    ONEMAX,
    RUNS,
    TOURNAMENTS,
    course,
    noisy_onemax,
    noisy_onemax_settings,
    onemax_quality,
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

SMALL_RUN: dict[str, Any] = {"length": LENGTH, "population": 40, "noise_sd": 5, "generations": 90}
GRID = tuple(product((1, 2), TOURNAMENTS, NOISE_VARIANCES))


def convergence_times() -> tuple[list[float], list[float]]:
    """Over the grid, by equation 8 and by the forecast."""
    papers = [numeric.time_to_proportion(CONVERGED, LENGTH, s, math.sqrt(v)) for _, s, v in GRID]
    forecasts = [numeric.forecast(**noisy_onemax_settings(s, v, c)) for c, s, v in GRID]
    return [float(time) for time in papers], [f.convergence_time for f in forecasts]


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
    mean, low, high = np.transpose([noisy_onemax(s, v, c).time for c, s, v in GRID])
    papers, forecasts = 100 * (np.array(convergence_times()) / mean - 1)
    axes.axhline(0, color="black", linewidth=1)
    axes.vlines(mean, 100 * (low / mean - 1), 100 * (high / mean - 1), color="0.7")
    axes.plot(mean, papers, "s", color=BLUE, fillstyle="none")
    axes.plot(mean, forecasts, "o", color=VERMILION)
    axes.set(title=f"(b) Time to 99%, {len(GRID)} settings")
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
    figure.legend(loc="outside lower center", ncols=4)
    caption = (
        f"OneMax with {LENGTH} bits, {RUNS} runs a setting. The papers' models leave out skew, "
        "linkage and the way tournaments are drawn, and Miller and Goldberg's leaves out drift. "
        "The forecast follows them all, with no fitted constant. Panel (b) plots the table below; "
        "its grey bars are the simulation's 95% intervals."
    )
    return Plot.of(figure, "forecast", "The forecast and the papers against simulation", caption)


def times_table() -> Table:
    measured = [noisy_onemax(s, v, c).time for c, s, v in GRID]
    predicted = convergence_times()
    errors = np.abs(np.divide(predicted, [time.mean for time in measured]) - 1)
    settings = zip(
        ("crossovers", "tournament", "noise variance"), zip(*GRID, strict=True), strict=True
    )
    group = "generations to 99%"
    columns = [
        *(Column("", heading, values) for heading, values in settings),
        *simulated(group, measured, 2),
        Column(group, "equation 8", predicted[0], 2),
        Column(group, "forecast", predicted[1], 2),
    ]
    papers, forecast = (f"{error.mean():.1%} (at worst {error.max():.1%})" for error in errors)
    caption = f"On average, equation 8 is off by {papers} and the forecast by {forecast}."
    return Table(
        "forecast-times", "Convergence times on Miller and Goldberg's grid", caption, columns
    )


EXHIBITS: tuple[Callable[[], Exhibit], ...] = (comparison, times_table)
