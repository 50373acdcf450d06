"""`gatheory latex`: export checked derivations."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gatheory.cli.common import Output, Sources, emit


def latex(
    sources: Sources = None,
    output: Output = None,
    fragment: Annotated[
        bool, typer.Option("--fragment", help="Write a piece to \\input, with no preamble.")
    ] = False,
) -> None:
    """Check derivations and write them as LaTeX. A step that is not proved is marked as such.

    Example: gatheory latex miller-goldberg:8 --fragment -o time.tex
    """
    from gatheory.derive.latex import Notation, to_latex
    from gatheory.derive.sources import check_sources

    reports = check_sources(sources)
    for report in reports:
        files = {Path(claim.place.file) for claim in report.document.claims}
        files.add(Path(report.document.name))
        if output and output.exists() and any(f.is_file() and output.samefile(f) for f in files):
            raise ValueError(f"{output} is one of the inputs: name another file to write")
        for key in Notation(report.document.spellings).refused:
            cause = "may hold only letters, accents, fonts and scripts"
            print(f"warning: the spelling of {key} was not used: it {cause}", file=sys.stderr)
    emit(to_latex(reports, fragment=fragment), output)
