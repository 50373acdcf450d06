"""`gatheory latex`: export checked derivations."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gatheory.cli.common import Output, Sources, Timeout, emit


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
    from gatheory.derive.latex.reader import files_of
    from gatheory.derive.sources import check_sources

    inputs = [path for path in map(Path, sources or ()) if path.is_file()]
    inputs += [file for path in inputs if path.suffix.lower() == ".tex" for file in files_of(path)]
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise ValueError(f"{output} is one of the inputs: name another file to write")
    reports = check_sources(sources, timeout)
    for report in reports:
        for key in Notation(report.document.spellings).refused:
            cause = "may hold only letters, accents, fonts and scripts"
            print(f"warning: the spelling of {key} was not used: it {cause}", file=sys.stderr)
    emit(to_latex(reports, fragment=fragment), output)
