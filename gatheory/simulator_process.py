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

TOO_SLOW = "the runs need a longer time limit"


class Batch(NamedTuple):
    settings: dict[str, Any]
    runs: int
    seed: int
    solution_fitness: float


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

    def totals(self, batch: Batch) -> NDArray[np.float64]:
        """By generation, sums over the runs of quality, its square, and having a solution."""
        assert self._process.stdin
        with suppress(OSError):  # if the process has died, the reply says so
            self._process.stdin.write(json.dumps(batch).encode() + b"\n")
            self._process.stdin.flush()
        return np.array(self._reply(TOO_SLOW))

    def _reply(self, if_late: str) -> Any:
        try:  # a negative timeout is refused, so a late reply is never taken for the next one
            line = self._replies.get(timeout=self.deadline - time.monotonic())
        except (Empty, ValueError):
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


def _totals(batch: Batch) -> list[list[float]]:
    from gatheory.sim import simulate

    result = simulate(**batch.settings, runs=batch.runs, seed=batch.seed)
    found = result.best_fitness >= batch.solution_fitness
    return [runs.sum(axis=0).tolist() for runs in (result.proportion, result.proportion**2, found)]


def _serve() -> None:
    def answer(batch: Batch) -> None:
        try:
            reply: object = _totals(batch)
        except (ValueError, MemoryError) as error:
            reply = str(error)
        print(json.dumps(reply), flush=True)

    _totals(Batch({"length": 1, "population": 2, "generations": 1}, 1, 0, 1))
    print("null", flush=True)
    for line in sys.stdin:
        threading.Thread(target=answer, args=[Batch(*json.loads(line))], daemon=True).start()
    os._exit(0)  # the caller has gone, so do not wait for a run in progress


if __name__ == "__main__":
    _serve()
