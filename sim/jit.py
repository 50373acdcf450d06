"""How the kernel is compiled and cached, and three instructions that Numba does not offer."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath, so every CPU rounds alike. Without the runtime (`_nrt`) nothing can allocate, and
# arrays carry no reference counts. Those, and calls, would dominate in small populations.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
_SOURCES = ("jit.py", "draws.py", "workspace.py", "selection.py", "kernel.py")


def compiled(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    inner = numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)
    return cast(Function, inner(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    # Numba notices edits to this function's own file only, so name the cache after all of them.
    source = b"".join(Path(__file__).with_name(name).read_bytes() for name in _SOURCES)
    function.__qualname__ += f"_{zlib.crc32(source):08x}"
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    try:
        dispatcher.enable_caching()  # beside the package or, failing that, in the user's cache
    except RuntimeError:  # neither can be written, so each process compiles afresh
        return cast(Function, dispatcher)
    return cast(Function, dispatcher)


def _popcount(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, values: builder.ctpop(values[0])


def _is_set(_: Any, flag: Any) -> Any:
    def load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = context.make_array(flag)(context, builder, values[0]).data
        return builder.load_atomic(address, "monotonic", 1)

    return types.uint8(flag), load


def _choose(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    def select(_: Any, builder: Any, __: Any, values: Any) -> Any:
        chosen = builder.select(*values)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return yes(types.boolean, yes, yes), select


# `yes if condition else no` with no jump: who wins a tournament cannot be predicted.
choose: Callable[[Any, Any, Any], Any] = intrinsic(_choose)
popcount: Callable[[Any], int] = intrinsic(_popcount)
# Reads flag[0] afresh each time: the compiler may hoist a plain read out of its loop.
is_set: Callable[[Any], int] = intrinsic(_is_set)
