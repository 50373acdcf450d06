"""The top of every generated NumPy module."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

_BLOCK = 8192  # a block's temporaries stay in the processor's cache
_NUMBER = (float, int)


def blockwise(kernel: Callable[..., Any], *arguments: Any) -> Any:
    """Broadcast the arguments, and hand them to the kernel as floats, one block at a time."""
    arrays = [_numeric(argument) for argument in arguments]
    layout = np.broadcast(*arrays)
    with np.errstate(all="ignore"):
        if layout.size <= _BLOCK:
            result = np.empty(layout.shape)
            if layout.size:
                result[...] = kernel(*[array.astype(float, copy=False) for array in arrays])
            return result[()]
        # Single numbers stay single, so that what depends on them alone costs nothing.
        block: list[Any] = [
            array.astype(float).flat[0] if array.size == 1 else None for array in arrays
        ]
        varying = [index for index, value in enumerate(block) if value is None]
        result = np.empty(layout.shape)
        with np.nditer(
            [result, *(arrays[index] for index in varying)],
            ["external_loop", "buffered"],
            [["writeonly"]] + [["readonly"]] * len(varying),
            [np.dtype(float)] * (1 + len(varying)),
            casting="same_kind",
            buffersize=_BLOCK,
        ) as blocks:
            for out, *parts in blocks:
                for index, part in zip(varying, parts, strict=True):
                    block[index] = part
                out[...] = kernel(*block)
        return result


def _numeric(argument: Any) -> Any:
    array = np.asarray(argument)
    if array.dtype.kind in "fiub":
        return array
    try:
        if array.dtype.kind == "O":  # such as integers past 64 bits
            return np.vectorize(float, otypes="d")(array)
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"expected real numbers that a float can hold, not {argument!r:.60}")


def require(holds: Any, condition: str, /, **values: Any) -> None:
    """Raise an error that shows the first values at which the condition fails."""
    if not holds.all():
        first = np.unravel_index(np.argmin(holds), holds.shape)
        found = (f"{name} = {np.broadcast_to(x, holds.shape)[first]}" for name, x in values.items())
        raise ValueError(f"expected {condition}, but {', '.join(found)}")


def _within(x: Any, low: float, high: float, name: str, condition: str) -> None:
    least, most = (
        (x.min() if low > -math.inf else low, x.max() if high < math.inf else high)
        if x.ndim
        else (x, x)
    )
    if not (low <= least and most <= high):
        require((low <= x) & (x <= high), condition, **{name: x})
