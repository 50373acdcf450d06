"""The papers, reproduced: one page, with its figures and tables as files."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from gatheory.crosschecks import Check, checks_for
from gatheory.derive.results import Report
from gatheory.derive.sources import BUILT_IN, check_sources, load
from gatheory.files import write_whole
from gatheory.report import forecasts, konfrst, miller_goldberg
from gatheory.report.exhibits import Exhibit, house_style
from gatheory.report.rendering import render, summary

Progress = Callable[[str, int, int], None]  # a stage, and how many of its parts are done, of all

STEP_SECONDS = 60  # the built-in steps are known to end, so a busy machine must not stop one
SECTIONS = {
    "Miller and Goldberg": miller_goldberg.EXHIBITS,
    "Konfršt": konfrst.EXHIBITS,
    "The forecast": forecasts.EXHIBITS,
}


@dataclass(frozen=True)
class Written:
    files: list[Path]  # the page comes last
    summary: str
    checks: list[Check]


def write_report(directory: Path, on_progress: Progress = lambda *_: None) -> Written:
    """Do all the work, and only then write, so that a failure changes no file."""
    _make_folder(directory)  # a bad path is refused before the work starts
    reports, exhibits = _derive_and_draw(on_progress)
    pending = checks_for(reports)
    checks: list[Check] = []
    for run in pending:
        on_progress("Cross-checking", len(checks), len(pending))
        checks.append(run())
    contents: dict[str, bytes] = {}
    for exhibit in chain(*exhibits.values()):
        contents |= exhibit.files()
    contents["index.html"] = render(reports, checks, exhibits).encode()
    for name in contents:
        _make_folder((directory / name).parent)
    for name, content in contents.items():
        write_whole(directory / name, content)
    return Written([directory / name for name in contents], summary(reports, checks), checks)


def _derive_and_draw(on_progress: Progress) -> tuple[list[Report], dict[str, list[Exhibit]]]:
    """Deriving happens in another process, which leaves this one free to draw meanwhile."""
    claims, begun = sum(len(load(name).claims) for name in BUILT_IN), count()
    with house_style(), ThreadPoolExecutor(1) as painter:
        try:
            drawn = {heading: list(map(painter.submit, row)) for heading, row in SECTIONS.items()}
            reports = check_sources(
                BUILT_IN, STEP_SECONDS, lambda _: on_progress("Deriving", next(begun), claims)
            )
            futures = list(chain(*drawn.values()))
            for done, future in enumerate(futures):
                on_progress("Drawing", done, len(futures))
                future.result()
        finally:
            painter.shutdown(cancel_futures=True)
    return reports, {heading: [each.result() for each in row] for heading, row in drawn.items()}


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(f"cannot use {path} as a folder: {error.strerror}") from error
