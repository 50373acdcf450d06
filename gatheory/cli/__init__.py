"""The command line. Each command imports its heavy libraries only when it runs."""

import sys

import typer

from gatheory.cli import codegen, forecast, latex, plan, report, show, simulate, sweep, verify

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def gatheory() -> None:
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
    try:
        app()
    except (ValueError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
