"""The cores and the memory of this machine."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TypeVar

import numba

from gatheory.sim.settings import whole

Job = TypeVar("Job")
Result = TypeVar("Result")


def thread_count(threads: int | None) -> int:
    """As asked, or else every core that this process may use."""
    return int(numba.config.NUMBA_NUM_THREADS) if threads is None else whole("threads", threads, 1)


@cache
def usable_memory() -> float:
    """Most of the bytes of the machine or of its container, as far as the system tells."""
    limits = [math.inf]
    with suppress(AttributeError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int(Path("/sys/fs/cgroup", name).read_text()))
    return 0.8 * min(limits)


def in_threads(
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    threads: int,
    while_waiting: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """Yield each job's result as it finishes.

    The calling thread only waits, so it hears Ctrl-C at once. The others are daemons, unlike an
    executor's, so not even a compilation in progress holds up the exit.
    """
    waiting = deque(jobs)
    finished: SimpleQueue[Result | BaseException] = SimpleQueue()
    remaining = len(waiting)

    def serve() -> None:
        while True:
            try:
                job = waiting.popleft()
            except IndexError:
                return
            try:
                finished.put(work(job))
            except BaseException as error:
                finished.put(error)

    try:
        for _ in range(min(threads, remaining)):
            threading.Thread(target=serve, daemon=True).start()
        while remaining:
            while_waiting()
            try:
                result = finished.get(timeout=0.1)
            except Empty:
                continue
            if isinstance(result, BaseException):
                raise result
            remaining -= 1
            yield result
    finally:
        waiting.clear()
