"""What the commands share: options, the console, progress and output files."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write this file instead of printing.")
]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="The time limit for each step.")]
Sources = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE | ID",
        help="Files (.deriv or .tex) or built-in IDs such as konfrst:4. Default: both papers.",
        show_default=False,
    ),
]


def console() -> "Console":
    """Standard output. Markup is off, so that users' text stays text."""
    from rich.console import Console

    width = None if sys.stdout.isatty() else 120
    return Console(markup=False, highlight=False, emoji=False, width=width)


def progress() -> "Progress":
    """A progress bar on standard error, shown only when nothing is piped."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not (sys.stdout.isatty() and sys.stderr.isatty()),
    )


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def check_output(path: Path | None, content: str, *misleading: str) -> None:
    """Refuse a path before the work, so that a slip wastes no time and overwrites no derivation."""
    if path is None:
        return
    if (suffix := path.suffix.lower()) in (".deriv", *misleading):
        raise ValueError(f"cannot write {path}: the output is {content}, not a {suffix} file")
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir():
        raise ValueError(f"cannot write {path}: it is a folder")


def file_type(path: Path | None, *allowed: str) -> str:
    """The suffix of an output file, without its dot."""
    suffix = path.suffix.lower().removeprefix(".") if path else ""
    if path and suffix not in allowed:
        raise ValueError(f"{path} must end in .{' or .'.join(allowed)}")
    check_output(path, suffix)
    return suffix


def require_apart(output: Path | None, sources: list[str] | None) -> None:
    """Refuse to write over a source, or over a file that a draft includes."""
    inputs = [path for path in map(Path, sources or ()) if path.is_file()]
    for draft in [path for path in inputs if path.suffix.lower() == ".tex"]:
        from gatheory.derive.latex.reader import files_of

        inputs += files_of(draft)
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise ValueError(f"{output} is one of the inputs: name another file to write")


def emit(text: str, output: Path | None) -> None:
    """Print the text, or write it to the output file."""
    from gatheory.files import write_whole

    if output is None:
        sys.stdout.write(text)
    else:
        write_whole(output, text)
