"""Give up on one attempt, so that a step keeps time for the next."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from gatheory.derive.kernel.facts import OpenError


class _TimeUp(BaseException):
    """Not an Exception, or SymPy would catch it."""


def _interrupt(*_: object) -> None:
    raise _TimeUp


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Raise OpenError after so much processor time. Without signals, the worker's limit applies."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return
    signal.signal(signal.SIGVTALRM, _interrupt)
    outer, started = signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.05)[0], time.process_time()
    try:
        yield
    except _TimeUp:
        raise OpenError("the search for a proof ran out of time") from None
    finally:
        left = max(outer - (time.process_time() - started), 0.01)
        signal.setitimer(signal.ITIMER_VIRTUAL, left if outer else 0, 0.05)
