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
    from gatheory.report import write_report

    with progress() as bar:
        task = bar.add_task("Starting", total=None)

        def show(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total)

        written = write_report(output, show)
    *others, page = map(str, written.files)
    if json:
        checks = [check.as_json() for check in written.checks]
        print_json({"page": page, "files": others, "summary": written.summary, "checks": checks})
    else:
        print(f"{written.summary}\nWrote {page}, and {len(others)} files of figures and tables.")
