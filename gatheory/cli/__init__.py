"""The command line. Each command imports its heavy libraries only when it runs."""

import io
import sys
from shutil import get_terminal_size
from typing import Annotated

import typer

from gatheory.cli import codegen, forecast, latex, plan, report, show, simulate, sweep, verify

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"terminal_width": min(get_terminal_size((110, 0)).columns, 110)},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"gatheory {version('gatheory')}")
        raise typer.Exit


@app.callback()
def gatheory(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Verify derivations, export LaTeX, generate numeric code, and size genetic algorithms.

    Example: gatheory verify --claim "sqrt(x^2) = x" --given "x > 0"
    """


app.command()(verify.verify)
app.command()(show.show)
app.command()(latex.latex)
app.command()(codegen.codegen)
app.command()(report.report)
app.command()(simulate.simulate)
app.command()(sweep.sweep)
app.command()(forecast.forecast)
app.command()(plan.plan)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # not every terminal's encoding has σ
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (ValueError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
