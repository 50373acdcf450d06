"""`gatheory latex`: export checked derivations."""

import sys
from typing import Annotated

import typer

from gatheory.cli.common import Output, Sources, Timeout, check_output, emit, require_apart


def latex(
    sources: Sources = None,
    output: Output = None,
    fragment: Annotated[
        bool, typer.Option("--fragment", help="Write a piece to \\input, with no preamble.")
    ] = False,
    timeout: Timeout = 10.0,
) -> None:
    """Check derivations and write them as LaTeX. A step that is not proved is marked as such.

    Example: gatheory latex miller-goldberg:8 --fragment -o time.tex
    """
    from gatheory.derive.latex import Notation, to_latex
    from gatheory.derive.sources import check_sources

    require_apart(output, sources)
    check_output(output, "LaTeX", ".pdf")
    reports = check_sources(sources, timeout)
    for report in reports:
        for key in Notation(report.document.spellings).refused:
            cause = "may hold only letters, accents, fonts and scripts"
            print(f"warning: the spelling of {key} was not used: it {cause}", file=sys.stderr)
        for step in (step for result in report.results for step in result.steps):
            if step.verdict not in ("proved", "assumed"):
                print(f"warning: {step.step.place}: marked as {step.verdict}", file=sys.stderr)
    emit(to_latex(reports, fragment=fragment), output)
