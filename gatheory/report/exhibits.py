"""Figures and tables, each of which goes both on the page and into files."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from gatheory.crosschecks.experiments import Course
from gatheory.sim import Estimate

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY = COLOURS = (
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9",
)  # fmt: skip
YELLOW = "#F0E442"

STYLE = {
    "font.size": 9.5,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
    "svg.hashsalt": "gatheory",  # the same report gives the same bytes
}


def house_style() -> Any:
    """A context that also sets aside the user's own Matplotlib settings."""
    return matplotlib.style.context(["default", STYLE])


@dataclass(frozen=True)
class Plot:
    name: str
    title: str
    caption: str
    svg: bytes
    png: bytes

    @classmethod
    def of(cls, figure: Figure, name: str, title: str, caption: str) -> "Plot":
        svg, png = io.BytesIO(), io.BytesIO()
        figure.savefig(png, format="png", dpi=150, metadata={"Software": None})
        figure.set_layout_engine("none")  # laying out is most of the cost, and is done
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
        return cls(name, title, caption, svg.getvalue(), png.getvalue())

    def files(self) -> dict[str, bytes]:
        return {f"figures/{self.name}.svg": self.svg, f"figures/{self.name}.png": self.png}


@dataclass(frozen=True)
class Column:
    group: str  # the heading that it shares with its neighbours
    heading: str
    values: Sequence[float | None]
    digits: int | None = None  # None: as few as it takes

    @property
    def cells(self) -> list[str]:
        shape = "g" if self.digits is None else f".{self.digits}f"
        return ["" if value is None else format(value, shape) for value in self.values]


def simulated(group: str, estimates: Sequence[Estimate], digits: int) -> list[Column]:
    """Means, and the wider side of each 95% interval."""
    margins = [max(high - mean, mean - low) for mean, low, high in estimates]
    return [
        Column(group, "simulated", [estimate.mean for estimate in estimates], digits),
        Column(group, "margin", margins, digits),
    ]


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    caption: str
    columns: Sequence[Column]

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))

    def files(self) -> dict[str, bytes]:
        text = io.StringIO()
        header = [f"{column.group} {column.heading}".strip() for column in self.columns]
        csv.writer(text).writerows([header, *self.rows])
        return {f"tables/{self.name}.csv": text.getvalue().encode()}


Exhibit = Plot | Table


def panels(count: int, height: float = 3.4, **options: Any) -> tuple[Figure, list[Any]]:
    figure = Figure(figsize=(9.6, height), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False, **options)[0])


def draw_course(axes: Axes, course: Course, colour: str, label: str) -> None:
    low, high = course.mean - course.margin, course.mean + course.margin
    _draw_band(axes, np.arange(len(low)), course.mean, low, high, color=colour, label=label)


def draw_estimates(
    axes: Axes, x: ArrayLike, estimates: Sequence[Estimate], colour: str, label: str | None
) -> None:
    _draw_band(axes, x, *np.transpose(estimates), color=colour, label=label)


def _draw_band(axes: Axes, x: Any, *curves: Any, **style: Any) -> None:
    mean, low, high = curves
    axes.fill_between(x, low, high, color=style["color"], alpha=0.3, linewidth=0)
    axes.plot(x, mean, linewidth=1, **style)
