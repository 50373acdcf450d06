"""Konfršt's figures and table, and the gambler's ruin on traps."""

from collections.abc import Callable

import numpy as np

from gatheory import numeric
from gatheory.crosschecks import published
from gatheory.crosschecks.experiments import (
    MUTATED_GENERATIONS,
    ONEMAX,
    RUNS,
    TRAPS,
    Traps,
    onemax_quality,
    trap_quality,
)
from gatheory.crosschecks.published import POPULATIONS
from gatheory.report.exhibits import (
    BLUE,
    COLOURS,
    VERMILION,
    Column,
    Exhibit,
    Plot,
    Table,
    draw_estimates,
    panels,
    simulated,
)
from gatheory.sim import Estimate

QUALITY = "final quality $P_{bb}$"
LOOSE = (
    "This is a loose comparison: no reading of the paper's settings matches all its rows. Ours are "
    f"{RUNS} runs with plain binary tournaments with replacement, and the crossover probability "
    "taken per bit; his p_ts is not used. They end at fixation or, with mutation, once all are "
    f"equally fit or after {MUTATED_GENERATIONS} generations. His are 10 runs."
)


def figure_1() -> Plot:
    figure, (blank, flat) = panels(2, height=4, width_ratios=(5, 4))
    blank.remove()
    solid = figure.add_subplot(blank.get_subplotspec(), projection="3d")
    # The stride divides the grid: Matplotlib pads unequal patches with memory it has not set.
    signal, others = np.meshgrid(np.linspace(0.1, 10, 101), np.arange(1, 102))
    p = numeric.decision_probability(others + 1, signal, block_sd=0.5)
    mesh = {"rstride": 4, "cstride": 4, "edgecolor": "white", "linewidth": 0.2}
    solid.plot_surface(signal, others, p, cmap="cividis", vmin=0.5, vmax=1, **mesh)
    solid.set(zlabel="$p$")
    solid.view_init(22, 140)
    solid.set_box_aspect((4, 4, 3), zoom=0.95)
    shades = flat.contourf(signal, others, p, np.linspace(0.5, 1, 11), cmap="cividis")
    figure.colorbar(shades, label="chance $p$ of the right decision")
    for axes in (solid, flat):
        axes.set(xlabel="signal $d$", ylabel="other partitions $m'$")
    caption = (
        "Equation 2, with OneMax's block deviation of 0.5. The better block wins more often when "
        "it leads by more, and when fewer other partitions add noise."
    )
    return Plot.of(figure, "konfrst-figure1", "Figure 1: the chance of deciding well", caption)


def figure_2() -> Plot:
    figure, both = panels(2, sharey=True)
    for axes, block_size, largest in zip(both, (1, 6), (100, 1000), strict=True):
        sizes = np.linspace(2, largest, 200).round()
        for p, colour in zip((0.9, 0.7, 0.6, 0.55, 0.51, 0.501), COLOURS, strict=True):
            quality = numeric.success_probability(p, sizes, block_size)
            axes.plot(sizes, quality, color=colour, label=f"$p$ = {p}")
        axes.set(title=f"$k$ = {block_size}", xlabel="population $n$", ylabel=QUALITY)
        axes.label_outer()
    figure.legend(handles=axes.lines, loc="outside right center")
    caption = (
        "Equation 4. One individual in 64 starts with the right block of 6 bits, so the same "
        "high quality takes about 32 times the population. Note the two scales."
    )
    return Plot.of(figure, "konfrst-figure2", "Figure 2: quality by population size", caption)


def our_row(crossover: float, mutation: float) -> list[Estimate]:
    return [onemax_quality(n, crossover, mutation) for n in POPULATIONS]


def figure_3() -> Plot:
    figure, four = panels(4, height=3.2, sharey=True)
    sizes = np.arange(2, 101)
    for axes, (rates, printed) in zip(four, published.GA_QUALITY.items(), strict=True):
        axes.plot(sizes, ONEMAX.predicted_quality(sizes), "--", color=BLUE, label="equation 4")
        axes.plot(POPULATIONS, printed, "o", color=VERMILION, label="Konfršt's runs")
        draw_estimates(axes, POPULATIONS, our_row(*rates), "black", "our runs, 95% band")
        title = "$p_c$ = {:g}, $p_m$ = {:g}".format(*rates)
        axes.set(title=title, xlabel="population $n$", ylabel=QUALITY)
        axes.label_outer()
    four[0].legend(loc="lower right")
    return Plot.of(figure, "konfrst-figure3", "Figure 3: runs on OneMax with 100 bits", LOOSE)


def table_1() -> Table:
    columns = [
        Column("", "n", POPULATIONS),
        Column("equation 4", "printed", published.THEORY_QUALITY, 4),
        Column("equation 4", "recomputed", list(ONEMAX.predicted_quality(POPULATIONS)), 4),
    ]
    for rates, printed in published.GA_QUALITY.items():
        group = "p_c {:g}, p_m {:g}".format(*rates)
        columns += [Column(group, "printed", printed, 2), *simulated(group, our_row(*rates), 3)]
    caption = (
        "The settings are those of Figure 3, where p_c is the crossover probability and p_m the "
        "mutation rate, and the comparison is as loose. Margins are 95%. The errata explain the "
        "printed values of equation 4."
    )
    return Table("konfrst-table1", "Table 1: final quality on OneMax", caption, columns)


def traps_figure() -> Plot:
    figure, (axes,) = panels(1)
    worst = 0.0
    for traps, colour in zip((*TRAPS, Traps(6, 10)), COLOURS, strict=False):
        sizes = np.geomspace(2**traps.block_size, traps.population_for(0.999), 12).round()
        label = f"{traps.blocks} traps of {traps.block_size} bits"
        measured, model = (
            [trap_quality(traps, int(n)) for n in sizes],
            traps.predicted_quality(sizes),
        )
        draw_estimates(axes, sizes, measured, colour, label)
        axes.plot(sizes, model, "--", color=colour)
        worst = max(worst, *([quality.mean for quality in measured] - model))
    axes.set(xscale="log", xlabel="population $n$", ylabel=QUALITY)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.plot([], "k--", label="model")
    axes.legend(loc="lower right")
    caption = (
        f"Not in the paper. Solid lines are means of {RUNS} runs with 95% bands, crossing whole "
        "blocks; dashed lines are equations 2 and 4. The model pits the right block against its "
        "strongest rival alone. For long blocks in small populations it is too low, here by up to "
        f"{worst:.2f}."
    )
    return Plot.of(figure, "konfrst-traps", "The gambler's ruin on deceptive traps", caption)


EXHIBITS: tuple[Callable[[], Exhibit], ...] = (figure_1, figure_2, figure_3, table_1, traps_figure)
