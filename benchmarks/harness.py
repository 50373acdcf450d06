"""One row of the benchmark table, and the timers that fill it."""

import subprocess
import sys
import timeit
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    feature: str
    interface: str  # "Python", "command line", "generated C", ...
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    target: str = ""  # such as "2×" or "< 0.3 s"


def best_time(call: Callable[[], object], repeat: int = 5, number: int = 1) -> float:
    """The least seconds per call, after one call to warm caches."""
    call()
    return min(timeit.repeat(call, repeat=repeat, number=number)) / number


def command_time(*arguments: str, repeat: int = 3) -> float:
    """The least seconds that `gatheory ARGUMENTS` takes, start-up included."""

    def run() -> None:
        done = subprocess.run([sys.executable, "-m", "gatheory", *arguments], capture_output=True)
        if done.returncode == 2 or b"Traceback" in done.stderr:
            raise RuntimeError(done.stderr.decode())

    return best_time(run, repeat)
