"""The top of every generated NumPy module."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.introspect import opt_func_info

_BLOCK = 16000  # a block's temporaries stay in the processor's cache, and on malloc's heap
_NUMBER = (float, int, np.integer, np.floating)
_SLOW_LOG1P = "'current': 'baseline" in str(opt_func_info("^log1p$", "float64"))


def evaluate(scalar: Callable[..., float], kernel: Callable[..., Any], *arguments: Any) -> Any:
    """Use plain Python for single numbers, and NumPy for arrays and for whatever Python refuses."""
    for argument in arguments:
        if not isinstance(argument, _NUMBER):
            return blockwise(kernel, *arguments)
    try:
        value = scalar(*map(float, arguments))
    except (ArithmeticError, ValueError):
        value = math.nan
    return value if value == value else float(blockwise(kernel, *arguments))


@np.errstate(all="ignore")
def blockwise(kernel: Callable[..., Any], *arguments: Any) -> Any:
    """Broadcast the arguments, and hand them to the kernel one block at a time."""
    arrays = list(map(_real, arguments))
    result = np.empty(np.broadcast(*arrays).shape)
    if result.size <= _BLOCK:
        if result.size:
            result[...] = kernel(*arrays)
        return result[()]
    # Single numbers stay single, so that what depends on them alone costs nothing.
    varying = [index for index, array in enumerate(arrays) if array.size > 1]
    block = [array.reshape(()) if array.size == 1 else None for array in arrays]
    operands = [result, *(arrays[index] for index in varying)]
    modes: Any = [["writeonly"]] + [["readonly"]] * len(varying)
    with np.nditer(operands, ["external_loop", "buffered"], modes, buffersize=_BLOCK) as blocks:
        for out, *parts in blocks:
            for index, part in zip(varying, parts, strict=True):
                block[index] = part
            out[...] = kernel(*block)
    return result


def _real(argument: Any) -> Any:
    array = np.asarray(argument)
    if array.dtype.kind in "fiub":
        return array
    try:
        if array.dtype.kind == "O":  # such as integers past 64 bits
            return np.vectorize(float, otypes="d")(array)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"expected real numbers that a float can hold, not {argument!r:.60}")


def is_within(x: Any, low: float, high: float) -> Any:
    if x.size < 4000:  # argmin starts sooner than min, but copies a read-only block
        return low <= x.item(x.argmin()) and x.item(x.argmax()) <= high
    return low <= x.min() and x.max() <= high


def checked(x: Any, low: float, high: float, name: str, domain: str, whole: bool = False) -> Any:
    """The block as floats, if it lies in the argument's domain."""
    integers, x = x.dtype.kind != "f", x.astype(float, copy=False)
    if not is_within(x, low, high):
        require((low <= x) & (x <= high), f"{name} {domain}", **{name: x})
    if whole and not integers:
        require(np.floor(x) == x, f"{name} {domain}", **{name: x})
    return x


def require(holds: Any, condition: str, /, **values: Any) -> None:
    """Raise an error that shows the first values at which the condition fails."""
    if np.count_nonzero(holds) < holds.size:
        first = np.unravel_index(np.argmin(holds), holds.shape)
        found = (f"{name} = {np.broadcast_to(x, holds.shape)[first]}" for name, x in values.items())
        raise ValueError(f"expected {condition}, but {', '.join(found)}")


def _log1p(x: Any) -> Any:
    """Where NumPy has no vector log1p, it is quicker to mend the rounding of log(1 + x)."""
    if not _SLOW_LOG1P or np.size(x) < 2000:
        return np.log1p(x)
    u = 1.0 + x
    lost = np.subtract(x, u - 1.0)
    lost /= u
    np.fmax(lost, -1.0, out=lost)  # it is NaN where the logarithm is infinite
    lost += np.log(u, out=u)
    return lost
