"""The cross-checks and the report. No other tool does either, so they have targets and no peer."""

import tempfile
import time
from collections.abc import Iterator

from benchmarks.harness import Row, command_time
from gatheory.crosschecks import checks_for
from gatheory.derive.sources import BUILT_IN, check_sources
from gatheory.sim import simulate


def rows() -> Iterator[Row]:
    reports = check_sources(BUILT_IN)
    simulate(length=2, population=2, runs=1)  # compile
    start = time.perf_counter()  # once only: the experiments are cached
    checks = [run() for run in checks_for(reports)]
    seconds = time.perf_counter() - start
    yield Row(f"all {len(checks)} cross-checks", "Python", seconds, target="< 10 s")
    with tempfile.TemporaryDirectory() as folder:
        seconds = command_time("report", "-o", folder, repeat=1)
    yield Row("report", "command line", seconds, target="< 60 s")
