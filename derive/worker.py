"""One persistent process does the mathematics, so that any step can be stopped.

It is a plain subprocess, not multiprocessing, so it works from threads, from notebooks, and from
scripts with no `__main__` guard. It ends when its parent does.
"""

import atexit
import gc
import importlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import IO, Any

MAX_BYTES = 900 * 2**20
_START = "import sys; sys.path[:] = sys.argv[1:]; from gatheory.derive.worker import serve; serve()"


class OutOfTimeError(TimeoutError):
    """The work passed its limit of time or memory."""


class _Worker:
    def __init__(self) -> None:
        self.parent = os.getpid()
        self.replies: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        kind, value = self.replies.get()
        if kind != "started":
            raise value

    def _listen(self) -> None:
        # Linux ends the child with the thread that started it, so this thread does the starting.
        paths = [path for path in sys.path if path]
        settings = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "SYMPY_CACHE_SIZE": "20000"}
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | settings,
                start_new_session=True,  # Ctrl-C is for the parent to handle
            )
        except OSError as error:
            self.replies.put(("raise", error))
            return
        self.replies.put(("started", None))
        assert self.process.stdout is not None
        with self.process.stdout as replies, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.replies.put(pickle.load(replies))
        self.replies.put(("died", None))

    def stop(self) -> None:
        if self.parent == os.getpid():
            self.process.kill()
            self.process.wait()
            assert self.process.stdin is not None
            with suppress(OSError):
                self.process.stdin.close()


_worker: _Worker | None = None
_lock = threading.Lock()


@atexit.register
def stop() -> None:
    global _worker
    if _worker is not None:
        _worker.stop()
    _worker = None


def run(function: Callable[..., Any] | str, *args: object, timeout: float) -> Any:
    """Call a module-level function, or "module:name", in the worker.

    A generator's result is the last value that it yields in time.
    """
    global _worker
    with _lock:
        if _worker is None or _worker.parent != os.getpid() or _worker.process.poll() is not None:
            _worker = _Worker()
        request, results = pickle.dumps((function, args)), []
        try:
            assert _worker.process.stdin is not None
            _worker.process.stdin.write(request)
            _worker.process.stdin.flush()
            kind, value = _worker.replies.get()  # the clock starts once the imports are done
            deadline = time.monotonic() + timeout
            while kind in ("begun", "yield"):
                results += [value] * (kind == "yield")
                kind, value = _worker.replies.get(timeout=max(deadline - time.monotonic(), 0))
        except queue.Empty:
            kind, value = "late", None
        except BaseException:
            stop()
            raise
        if kind == "raise":
            raise value
        if kind != "done":
            stop()
        if results:
            return results[-1]
        limit = f"time limit of {timeout:g} s" if kind == "late" else "memory limit"
        raise OutOfTimeError(f"stopped at the {limit}")


def _confine() -> None:
    if sys.platform == "linux":
        import ctypes
        import resource
        import signal

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG: die with the parent


def _answer(requests: IO[bytes], reply: Callable[[str, object], None]) -> None:
    function, args = pickle.load(requests)
    if isinstance(function, str):
        module, _, attribute = function.partition(":")
        function = getattr(importlib.import_module(module), attribute)
    reply("begun", None)
    result = function(*args)
    for value in result if isinstance(result, Generator) else [result]:
        reply("yield", value)
    reply("done", None)


def serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        for stream in (1, 2):  # a library's last words must not reach the user, or the pipe
            os.dup2(nowhere.fileno(), stream)
    with suppress(ValueError):  # a stricter limit is already in force
        _confine()
    gc.set_threshold(50_000)  # the work makes many small objects and few cycles
    sys.setrecursionlimit(6000)
    sys.set_int_max_str_digits(0)

    def reply(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    while True:
        try:
            _answer(sys.stdin.buffer, reply)
        except (EOFError, MemoryError):
            os._exit(0)
        except Exception as error:
            reply("raise", error)
