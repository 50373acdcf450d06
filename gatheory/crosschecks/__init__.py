"""Independent witnesses for the built-in results: quadrature, sampling and real GA runs."""

from collections.abc import Callable, Sequence

from gatheory.crosschecks.check import Check
from gatheory.derive.results import Report

__all__ = ["Check", "checks_for"]


def checks_for(reports: Sequence[Report]) -> list[Callable[[], Check]]:
    return []
