"""The simulator in a process of its own, so that a plan can keep to its time limit.

Neither Numba's compiler nor one long run can be hurried, but a process can be left behind. It also
loads the simulator while the planner works. The two sides exchange lines of JSON.
"""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

_MOST_RECORDS = 1_000_000  # runs × generations in one batch


class Job(NamedTuple):
    settings: dict[str, Any]
    seed: int
    solution_fitness: float
    generation: int  # where the mean quality is to be measured,
    margin: float  # and how closely
    least_runs: int
    seconds: float  # no batch is started that would end later


class Measurement(NamedTuple):
    runs: int
    quality: NDArray[np.float64]  # by generation: the mean,
    margin: NDArray[np.float64]  # half the width of its 95% interval,
    chance: NDArray[np.float64]  # and the share of runs that hold a solution


class UnavailableError(Exception):
    """Says why there is no measurement."""


class Simulator:
    """Use in a `with` block. The deadline is on the clock of `time.monotonic`."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self._ready = False
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        # A compilation is left its last few seconds. Killed each time, it would never be cached.
        if error or self._ready:
            self._process.kill()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def seconds_left(self) -> float:
        """Wait until the simulator has loaded, and say how long remains."""
        if not self._ready:
            self._reply("the simulator was still being compiled, as on first use; run this again")
            self._ready = True
        return self.deadline - time.monotonic()

    def measure(self, job: Job) -> Measurement:
        assert self._process.stdin
        with suppress(OSError):  # if the process has died, the reply says so
            self._process.stdin.write(json.dumps(job).encode() + b"\n")
            self._process.stdin.flush()
        runs, *curves = self._reply("the runs did not finish in time; allow more with time_limit")
        return Measurement(runs, *map(np.array, curves))

    def _reply(self, if_late: str) -> Any:
        try:
            line = self._replies.get(timeout=max(self.deadline - time.monotonic(), 0))
        except Empty:
            raise UnavailableError(if_late) from None
        reply = json.loads(line) if line else "the simulator's process stopped unexpectedly"
        if isinstance(reply, str):
            raise UnavailableError(reply)
        return reply

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._replies.put(line)
        self._replies.put(b"")
        self._process.wait()


def measure(job: Job) -> Measurement:
    """Simulate in doubling batches, until the mean is known well enough or time is up."""
    from scipy.special import stdtrit

    from gatheory.sim import simulate

    start, runs, batch = time.monotonic(), 0, 4
    totals = np.zeros((3, job.settings["generations"] + 1))
    while True:
        result = simulate(**job.settings, runs=batch, seed=job.seed << 32 | runs)
        found = result.best_fitness >= job.solution_fitness
        totals += [
            values.sum(axis=0) for values in (result.proportion, result.proportion**2, found)
        ]
        runs += batch
        mean, square, chance = totals / runs
        margin = stdtrit(runs - 1, 0.975) * np.sqrt((square - mean**2).clip(0) / (runs - 1))
        spent = time.monotonic() - start
        affordable = int((job.seconds - spent) * runs / spent)
        batch = min(runs, affordable, max(_MOST_RECORDS // mean.size, 4))
        if batch < 2 or (runs >= job.least_runs and margin[job.generation] <= job.margin):
            return Measurement(runs, mean, margin, chance)


def _serve() -> None:
    def answer(job: Job) -> None:
        try:
            runs, *curves = measure(job)
            reply: object = [runs, *(curve.tolist() for curve in curves)]
        except (ValueError, MemoryError) as error:
            reply = str(error)
        print(json.dumps(reply), flush=True)

    measure(Job({"length": 1, "population": 2, "generations": 1}, 0, 1, 0, 1, 0, 0))
    print("null", flush=True)
    for line in sys.stdin:
        threading.Thread(target=answer, args=[Job(*json.loads(line))], daemon=True).start()
    os._exit(0)  # the caller has gone, so do not wait for a run in progress


if __name__ == "__main__":
    _serve()
