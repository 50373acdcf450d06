"""Independent witnesses for the built-in results: quadrature, sampling and real GA runs."""

from collections.abc import Callable, Sequence
from functools import partial

from gatheory.crosschecks.check import Check
from gatheory.derive.results import Report

__all__ = ["Check", "checks_for"]


def checks_for(reports: Sequence[Report]) -> list[Callable[[], Check]]:
    """The checks that bear on the built-in results and errata in these reports, ready to run."""
    built_in = [report for report in reports if report.document.built_in]
    if not built_in:
        return []  # a user's own file does not wait for the simulator to load
    from gatheory.crosschecks.catalogue import CATALOGUE
    from gatheory.crosschecks.theory import Theory

    chosen: dict[object, Callable[[], Check]] = {}
    for report in built_in:
        document = report.document
        labels = {found.claim.label for found in report.results}
        labels |= {found.claim.label for found in report.errata}
        for entry in CATALOGUE[document.name]:
            if labels.intersection(entry.labels.split()):
                chosen[entry] = partial(entry.run, document.name, Theory(document.definitions))
    return list(chosen.values())
