"""`gatheory report`: reproduce both papers as a web page."""

from pathlib import Path
from typing import Annotated

import typer

from gatheory.cli.common import Json, print_json, progress


def report(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write into.")
    ],
    json: Json = False,
) -> None:
    """Reproduce both papers' derivations, figures and tables as a page that works offline.

    Example: gatheory report -o report
    """
    try:
        output.mkdir(parents=True, exist_ok=True)  # refuse a bad path before the work starts
    except OSError as error:
        raise OSError(f"cannot use {output} as a folder: {error.strerror}") from error

    from gatheory.derive.sources import check_sources
    from gatheory.report import DOCUMENTS, write_report

    with progress() as bar:
        task = bar.add_task("Deriving", total=len(DOCUMENTS))
        reports = check_sources(DOCUMENTS)
        bar.update(task, description="Checking and drawing")
        written = write_report(
            output, reports, lambda done, total: bar.update(task, completed=done, total=total)
        )
    *others, page = map(str, written.files)
    if json:
        checks = [check.as_json() for check in written.checks]
        print_json({"page": page, "files": others, "summary": written.summary, "checks": checks})
    else:
        print(f"{written.summary}\nWrote {page}, and {len(others)} files of figures and tables.")
