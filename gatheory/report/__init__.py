"""The papers, reproduced: one page, with its figures and tables as files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gatheory.crosschecks import Check, checks_for
from gatheory.derive.results import Report
from gatheory.files import write_whole
from gatheory.report import forecasts, konfrst, miller_goldberg
from gatheory.report.exhibits import Exhibit, house_style
from gatheory.report.rendering import render, summary

DOCUMENTS = ("miller-goldberg", "konfrst", "extensions")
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


def write_report(
    directory: Path,
    reports: Sequence[Report],
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Written:
    """Run the checks and experiments, and only then write, so that a failure changes no file."""
    pending = checks_for(reports)
    total = len(pending) + sum(map(len, SECTIONS.values()))
    checks: list[Check] = []
    for run in pending:
        checks.append(run())
        on_progress(len(checks), total)
    exhibits: dict[str, list[Exhibit]] = {heading: [] for heading in SECTIONS}
    contents: dict[str, bytes] = {}
    with house_style():
        for heading, makers in SECTIONS.items():
            for make in makers:
                exhibits[heading].append(exhibit := make())
                contents |= exhibit.files()
                on_progress(len(checks) + sum(map(len, exhibits.values())), total)
    contents["index.html"] = render(reports, checks, exhibits).encode()
    for name, content in contents.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(directory / name, content)
    return Written([directory / name for name in contents], summary(reports, checks), checks)
