"""`sweep`: simulate every combination of some settings, on these cores or on a cluster."""

import hashlib
import itertools
import math
import os
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import fields
from typing import Any, NamedTuple

from gatheory.sim.cluster import on_cluster
from gatheory.sim.machine import in_threads, thread_count
from gatheory.sim.runner import choose_seed, simulate, threads_that_fit
from gatheory.sim.settings import Settings, whole
from gatheory.sim.table import Row, Table, open_table, settings_of

MOST_CELLS = 100_000


class Cell(NamedTuple):
    settings: Settings
    runs: int
    sweep_seed: int

    def keywords(self) -> Row:
        return {**vars(self.settings), "runs": self.runs, "sweep_seed": self.sweep_seed}

    @property
    def seed(self) -> int:
        """Its own, so that cells are independent, and the same in whichever grid it stands."""
        # Defaults are left out, so that adding a setting to the simulator moves no seed.
        given = vars(self.settings)
        chosen = [(f.name, given[f.name]) for f in fields(Settings) if given[f.name] != f.default]
        digest = hashlib.sha256(repr((self.sweep_seed, sorted(chosen))).encode()).digest()
        return int.from_bytes(digest[:4])


def sweep(
    *,
    output: str | os.PathLike[str] | None = None,
    runs: int = 100,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    **grid: Any,
) -> list[Row]:
    """Simulate each combination of the keywords of `Settings`, given as values or lists of values.

    Return a row for each, in the order of the grid. Rows go to the CSV file `output` as they
    finish, and those already there are not computed again. `scheduler` is a Dask address.
    """
    combinations = _combinations(grid)
    runs, threads = whole("runs", runs, 1), thread_count(threads)
    if scheduler is None:  # a cluster's workers check their own memory
        threads = min(threads, *(threads_that_fit(settings, runs) for settings in combinations))
    sweep_seed = choose_seed(seed)

    with open_table(output) as table:
        if seed is None and table.rows:
            sweep_seed = table.rows[0]["sweep_seed"]
        cells = [Cell(settings, runs, sweep_seed) for settings in combinations]
        done = _stored(table, cells)
        pending = [cell for cell in cells if cell not in done]
        on_progress(len(done), len(cells))
        if pending:
            results = (
                _on_these_cores(pending, threads)
                if scheduler is None
                else on_cluster(run_cell, pending, scheduler)
            )
            with closing(results):
                for row in results:
                    table.append(row)
                    done[_cell_of(row)] = row
                    on_progress(len(done), len(cells))
        place = {cell: i for i, cell in enumerate(cells)}
        table.sort(lambda row: place[_cell_of(row)])
        return [done[cell] for cell in cells]


def run_cell(cell: Cell, threads: int = 1, on_progress: Callable[[int], None] | None = None) -> Row:
    result = simulate(
        **vars(cell.settings),
        runs=cell.runs,
        seed=cell.seed,
        threads=threads,
        on_progress=on_progress,
    )
    return {**cell.keywords(), "seed": result.seed, **result.summary()}


def _combinations(grid: dict[str, Any]) -> list[Settings]:
    axes = {}
    for name, given in grid.items():
        many = isinstance(given, Iterable) and not isinstance(given, str)
        axes[name] = list(itertools.islice(given, MOST_CELLS + 1)) if many else [given]
        if not axes[name]:
            raise ValueError(f"{name} has no values")
    if math.prod(map(len, axes.values())) > MOST_CELLS:
        raise ValueError(f"a sweep can have at most {MOST_CELLS:,} cells")
    combinations = (dict(zip(axes, row, strict=True)) for row in itertools.product(*axes.values()))
    return list(dict.fromkeys(Settings(**keywords) for keywords in combinations))


def _cell_of(row: Row) -> Cell:
    return Cell(settings_of(row), row["runs"], row["sweep_seed"])


def _stored(table: Table, cells: list[Cell]) -> dict[Cell, Row]:
    """The rows that an earlier start finished. Each must be a cell of this sweep."""
    stored = {_cell_of(row): row for row in table.rows}
    wanted = set(cells)
    for stranger in (cell.keywords() for cell in stored if cell not in wanted):
        differences = min(
            (
                [
                    f"{name.removeprefix('sweep_')}={value}"
                    for name, value in stranger.items() - cell.keywords().items()
                ]
                for cell in cells
            ),
            key=len,
        )
        raise ValueError(
            f"{table.path} holds results from other settings ({', '.join(sorted(differences))}): "
            "write to another file, or use the settings that made this one"
        )
    return stored


def _on_these_cores(cells: list[Cell], threads: int) -> Generator[Row, None, None]:
    """Threads, not processes: the kernel releases the GIL, and none can outlive the command."""
    abandoned = threading.Event()

    def stop_if_abandoned(_: int) -> None:
        if abandoned.is_set():
            raise InterruptedError

    # A cell with runs to spare takes every core, so that no core idles while the last one ends.
    each = max(1, min(threads, cells[0].runs // 8), threads // len(cells))
    try:
        yield from in_threads(
            lambda cell: run_cell(cell, each, stop_if_abandoned), cells, threads // each
        )
    finally:
        abandoned.set()
