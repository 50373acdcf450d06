"""Miller and Goldberg's figures and tables, and a map of their approximations."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.patches import Patch

from gatheory import numeric
from gatheory.crosschecks import published, sampling
from gatheory.crosschecks.experiments import (
    CONVERGED,
    LENGTH,
    NOISE_VARIANCES,
    RUNS,
    TOURNAMENTS,
    noisy_onemax,
)
from gatheory.report.exhibits import (
    BLUE,
    COLOURS,
    SKY,
    VERMILION,
    YELLOW,
    Column,
    Exhibit,
    Plot,
    Table,
    draw_course,
    panels,
    simulated,
)
from gatheory.sim.results import estimate

MAP_COLOURS = (SKY, VERMILION, YELLOW, BLUE)
LINES = (
    f"Solid lines are means of {RUNS} runs, inside 95% bands that are hardly wider than the lines. "
    "Dashed lines are equations 6 and 7."
)


APPROXIMATIONS: dict[str, Callable[..., Any]] = {
    "10": numeric.noisy_convergence_time,
    "11": numeric.small_noise_time,
    "12": numeric.medium_noise_time,
    "13": numeric.large_noise_time,
    "13 mended": numeric.mended_large_noise_time,
}


def draw_runs(
    axes: Axes, title: str, cells: Sequence[tuple[int, float]], crossovers: int = 2
) -> None:
    """A curve for each tournament size and noise variance, labelled by the one that varies."""
    same_size = len({s for s, _ in cells}) == 1
    for (s, variance), colour in zip(cells, COLOURS, strict=False):
        course = noisy_onemax(s, variance, crossovers)
        label = rf"$\sigma_N^2$ = {variance}" if same_size else f"$s$ = {s}"
        draw_course(axes, course, colour, label)
        times = np.linspace(0, len(course.mean) - 1, 200)
        model = numeric.proportion_at(times, LENGTH, s, math.sqrt(variance))
        axes.plot(times, model, "--", color=colour)
    axes.set(title=title, xlabel="generation", ylabel="proportion of right bits")
    axes.label_outer()
    axes.plot([], "k--", label="model")
    axes.legend(loc="lower right")


def figure_1() -> Plot:
    figure, (one, two) = panels(2, sharey=True)
    cells = [(s, 25) for s in TOURNAMENTS]
    draw_runs(one, "(a) One crossover", cells, crossovers=1)
    draw_runs(two, "(b) Two crossovers", cells)
    caption = (
        "A second crossover undoes more of the linkage that selection builds, and brings runs "
        f"closer to the model. {LINES} The paper gives the noise variance as both 50 and 25; "
        "here it is 25."
    )
    return Plot.of(figure, "miller-goldberg-figure1", "Figure 1: one crossover or two", caption)


def figure_2() -> Plot:
    figure, (quiet, noisy, binary) = panels(3, sharey=True)
    draw_runs(quiet, "(a) No noise", [(s, 0) for s in TOURNAMENTS])
    draw_runs(noisy, "(b) Noise variance 25", [(s, 25) for s in TOURNAMENTS])
    draw_runs(binary, "(c) Tournaments of two", [(2, variance) for variance in NOISE_VARIANCES])
    caption = (
        f"OneMax with {LENGTH} bits, two crossovers, tournaments with replacement and a "
        f"population of 8(25 + noise variance). {LINES}"
    )
    return Plot.of(
        figure, "miller-goldberg-figure2", "Figure 2: tournament size and noise", caption
    )


def table_1() -> Table:
    sizes, group = list(published.EXPECTED_MAXIMA), "expected maximum"
    columns = [
        Column("", "n", sizes),
        Column(group, "printed", list(published.EXPECTED_MAXIMA.values()), 4),
        Column(group, "recomputed", [float(numeric.expected_max(n)) for n in sizes], 10),
        *simulated(group, [estimate(sampling.gains(n, 0)[:, -1]) for n in sizes], 4),
    ]
    caption = f"The simulated values are means of {sampling.DRAWS:,} samples, with 95% margins."
    title = "Table 1: the expected maximum of n standard normals"
    return Table("miller-goldberg-table1", title, caption, columns)


def table_2() -> Table:
    variances = list(published.CONVERGENCE_TIMES)
    ga, exact, *estimates = zip(*published.CONVERGENCE_TIMES.values(), strict=True)
    sds = np.sqrt(variances)
    times = numeric.time_to_proportion(np.where(sds > 0, CONVERGED, 1), LENGTH, 2, sds)

    def recomputed(equation: str) -> list[float | None]:
        # Without noise, equations 11 and 12 tend to equation 9, and 13 has no limit.
        limit = float(numeric.convergence_time(LENGTH)) if equation in ("11", "12") else None
        formula = APPROXIMATIONS[equation]
        return [float(formula(LENGTH, noise_sd=sd)) if sd else limit for sd in sds]

    columns = [
        Column("noise", "variance", variances),
        Column("GA", "printed", ga),
        *simulated("GA", [noisy_onemax(2, variance).time for variance in variances], 1),
        Column("equation 8", "printed", exact, 1),
        Column("equation 8", "recomputed", list(np.asarray(times)), 2),
    ]
    for equation, printed in zip(("11", "12", "13"), estimates, strict=True):
        columns.append(Column(f"equation {equation}", "printed", printed, 1))
        columns.append(Column(f"equation {equation}", "recomputed", recomputed(equation), 2))
    columns.append(Column("equation 13", "mended", recomputed("13 mended"), 2))
    caption = (
        f"Generations until the mean of the runs passes 99%. Ours are {RUNS} runs, interpolated "
        "between generations, with 95% margins; the paper's are 10 runs, in whole generations. "
        "As in the paper, equation 8 is taken at p = 0.99 with noise and at p = 1 without. "
        "The errata explain why the printed values of the equations are too high."
    )
    return Table("miller-goldberg-table2", "Table 2: convergence times for s = 2", caption, columns)


def approximation_errors(length: Any, noise_sd: Any) -> Any:
    """Each approximation's error against equation 8, in percent, along a new first axis."""
    exact = numeric.time_to_proportion(1 - 1 / length, length, 2, noise_sd)
    times = np.array([f(length, noise_sd=noise_sd) for f in APPROXIMATIONS.values()])
    return 100 * (times / exact - 1)


def approximation_table() -> Table:
    variances = (1, *NOISE_VARIANCES[1:], 400)
    errors = zip(APPROXIMATIONS, approximation_errors(LENGTH, np.sqrt(variances)), strict=True)
    columns = [Column("noise", "variance", variances)]
    columns += [Column("error (%) of equation", name, list(error), 2) for name, error in errors]
    caption = (
        f"Against equation 8 at p = 1 − 1/l, the time that they estimate, for l = {LENGTH}. "
        "The tournament size cancels."
    )
    return Table("miller-goldberg-errors", "The errors of equations 10 to 13", caption, columns)


def approximation_map() -> Plot:
    lengths, sds = np.meshgrid(np.geomspace(10, 1e5, 400).round(), np.geomspace(0.1, 1e3, 400))
    errors = np.abs(approximation_errors(lengths, sds)[:4])
    figure, maps = panels(3, height=3.7, sharey=True)
    names = {"cmap": ListedColormap(MAP_COLOURS), "vmin": -0.5, "vmax": 3.5}
    mesh = {"rasterized": True}
    maps[0].pcolormesh(lengths, sds, errors.argmin(axis=0), **names, **mesh)
    maps[1].pcolormesh(lengths, sds, 1 + errors[1:].argmin(axis=0), **names, **mesh)
    levels = BoundaryNorm([0.01, 0.1, 1, 3, 10], 256, extend="both")
    shades = maps[2].pcolormesh(
        lengths, sds, errors.min(axis=0), cmap="Purples", norm=levels, **mesh
    )
    figure.colorbar(shades, label="error (%)", format="%g")
    titles = (
        "(a) Closest of 10 to 13",
        "(b) Closest of 11 to 13",
        "(c) Error of the closest in (a)",
    )
    for axes, title in zip(maps, titles, strict=True):
        (medium,) = axes.plot(lengths[0], np.sqrt(lengths[0]) / 2, "k--", linewidth=1)
        axes.set(xscale="log", yscale="log", title=title)
        axes.set(xlabel="length $l$", ylabel=r"noise deviation $\sigma_N$")
        axes.label_outer()
    medium.set_label(r"$\sigma_N = \sqrt{l}/2$")
    keys = [
        Patch(color=colour, label=f"equation {name}")
        for name, colour in zip(APPROXIMATIONS, MAP_COLOURS, strict=False)
    ]
    figure.legend(handles=[*keys, medium], loc="outside lower center", ncols=6)
    caption = (
        "Errors are as in the table above. On the dashed line, noise is as large as the initial "
        "spread of fitness. Equations 11 to 13 simplify equation 10, so (b) leaves it out. Under "
        "very little noise equation 10 overshoots, and equation 12 wins by being the lowest."
    )
    title = "Which approximation is closest to equation 8?"
    return Plot.of(figure, "miller-goldberg-approximations", title, caption)


EXHIBITS: tuple[Callable[[], Exhibit], ...] = (
    table_1,
    figure_1,
    figure_2,
    table_2,
    approximation_table,
    approximation_map,
)
