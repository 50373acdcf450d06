"""`gatheory sweep`: simulate a grid of settings into a CSV file."""

import logging
import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from gatheory.cli import ga_options as ga
from gatheory.cli.common import Json, check_output, console, print_json, progress
from gatheory.cli.simulate import finite, interval, table, waiting_time

Values = list[str] | None
NUMBER = re.compile(r"[+-]?((0|[1-9]\d{0,19})(\.\d{0,40})?|\.\d{1,40})(e[+-]?\d{1,3})?", re.I)
TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def axis(option: object, metavar: str = "VALUES") -> Any:
    """The option that takes several values where `option` takes one."""
    return typer.Option(help=get_args(option)[1].help, metavar=metavar)


def sweep(
    context: typer.Context,
    length: Annotated[list[str], axis(ga.Length)],
    population: Annotated[list[str], axis(ga.Population)],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The CSV file to write, or to resume."),
    ] = None,
    tournament: Annotated[Values, axis(ga.Tournament)] = None,
    replacement: Annotated[Values, axis(ga.Replacement, "true,false")] = None,
    no_replacement: Annotated[
        bool, typer.Option("--no-replacement", help="Short for --replacement false.")
    ] = False,
    winners: Annotated[Values, axis(ga.Winners)] = None,
    win_probability: Annotated[Values, axis(ga.WinProbability)] = None,
    noise_sd: Annotated[Values, axis(ga.NoiseSd)] = None,
    samples: Annotated[Values, axis(ga.Samples)] = None,
    crossovers: Annotated[Values, axis(ga.Crossovers)] = None,
    crossover_rate: Annotated[Values, axis(ga.CrossoverRate)] = None,
    swap_rate: Annotated[Values, axis(ga.SwapRate)] = None,
    mutation_rate: Annotated[Values, axis(ga.MutationRate)] = None,
    initial_proportion: Annotated[Values, axis(ga.InitialProportion)] = None,
    block_size: Annotated[Values, axis(ga.BlockSize)] = None,
    target: Annotated[Values, axis(ga.Target)] = None,
    generations: Annotated[Values, axis(ga.Generations)] = None,
    stop: ga.Stop = None,
    runs: ga.Runs = 100,
    seed: ga.Seed = None,
    threads: ga.Threads = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    json: Json = False,
) -> None:
    """Simulate every combination of some settings. Start it again to resume.

    VALUES are a list, such as 0,2.5,5, or a range FIRST:LAST:STEP, such as 20:80:10.
    Settings left out are as in `gatheory simulate`.

    Example: gatheory sweep --length 100 --population 20:80:10 --noise-sd 0,5 -o sweep.csv
    """
    from gatheory import sim

    check_output(output, "CSV", ".json")
    # Dask logs a traceback when it loses the scheduler; the error that follows says it plainly.
    logging.getLogger("distributed.client").addFilter(lambda record: not record.exc_info)
    given = {name: context.params[name] for name in ga.setting_names() if name != "stop"}
    given["replacement"] = [*(replacement or []), *(["false"] if no_replacement else [])]
    grid: dict[str, Any] = {name: values(name, texts) for name, texts in given.items() if texts}
    with progress() as bar:
        task = bar.add_task("Cells", total=None)
        rows = sim.sweep(
            **grid,
            stop=stop,
            output=output,
            runs=runs,
            seed=seed,
            threads=threads,
            scheduler=scheduler,
            on_progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if json:
        print_json([{name: finite(value) for name, value in row.items()} for row in rows])
    else:
        show(rows, [name for name in grid if len(set(grid[name])) > 1], output)


def values(name: str, texts: list[str]) -> list[object]:
    """The values that an option lists. Ranges are exact, so 0:0.3:0.1 ends at 0.3."""
    from gatheory.sim.sweeps import MOST_CELLS

    option = "--" + name.replace("_", "-")
    found: list[object] = []
    for item in (item.strip() for text in texts for item in text.split(",")):
        if name == "replacement":
            if item.lower() not in TRUTH:
                raise ValueError(f"{option} takes true, false or true,false, not {item!r}")
            found.append(TRUTH[item.lower()])
            continue
        parts = [part.strip() for part in item.split(":")]
        if len(parts) > 3 or not all(map(NUMBER.fullmatch, parts)):
            raise ValueError(
                f"{option}: {item!r} is neither a number nor a range FIRST:LAST:STEP "
                "(commas separate values, never digits)"
            )
        first, *rest = map(Decimal, parts)
        last, step = rest[0] if rest else first, rest[1] if rest[1:] else Decimal(1)
        if step <= 0 or last < first:
            raise ValueError(f"{option}: the range {item} must rise, by a positive step")
        if (last - first) / step + len(found) >= MOST_CELLS:
            raise ValueError(f"{option}: a sweep can have at most {MOST_CELLS:,} cells")
        numbers = (first + i * step for i in range(int((last - first) / step) + 1))
        found += [int(x) if x == x.to_integral() else float(x) for x in numbers]
    return found


def show(rows: list[dict[str, Any]], varied: list[str], output: Path | None) -> None:
    out = console()
    if output is None or len(rows) <= 50:
        cells = table(*varied, "converged", "generations to target", "final quality")
        for row in rows:
            cells.add_row(
                *(str(row[name]).lower() for name in varied),
                f"{row['converged_runs']} of {row['runs']}",
                waiting_time(row),
                interval(row, "final_quality", 4),
            )
        out.print(cells)
    where = f", in {output}" if output else ""
    out.print(f"Cells: {len(rows):,}{where}. Seed {rows[0]['sweep_seed']}; 95% intervals.")
