"""The top of every generated Numba module."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic
from numba.np.ufunc.dufunc import DUFunc

_BLOCK = 16384
with suppress(RuntimeError):  # without glibc's vector library the loops stay scalar
    binding.load_library_permanently("libmvec.so.1")


def _vectorised(name: str) -> Any:
    """C's function of that name, with glibc's vector version made known to LLVM."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def declare(symbol: str, kind: Any) -> Any:
            shape = ir.FunctionType(kind, [kind] * len(args))
            return get_or_insert_function(builder.module, shape, symbol)

        call = builder.call(declare(name, ir.DoubleType()), args)
        features = context.codegen().magic_tuple()[2].split(",")
        variants = []
        for feature, letter, lanes in (("+avx512f", "e", 8), ("+avx2", "d", 4)):
            shape = f"N{lanes}{'v' * len(args)}_{name}"
            symbol = f"_ZGV{letter}{shape}"
            if feature in features and binding.address_of_symbol(symbol):
                function = declare(symbol, ir.VectorType(ir.DoubleType(), lanes))
                # An unused declaration would be dropped before the vectoriser looks for it.
                unique = builder.module.get_unique_name(f"keep{symbol}")
                anchor = ir.GlobalVariable(builder.module, function.type, unique)
                anchor.initializer, anchor.linkage = function, "weak"
                variants.append(f"_ZGV_LLVM_{shape}({symbol})")
        if variants:
            known = f'"vector-function-abi-variant"="{",".join(variants)}"'
            set.update(call.attributes, [known, "readnone", "nounwind", "willreturn"])
        return call

    real = numba.float64
    if name in ("pow", "hypot"):
        return intrinsic(lambda _, x, y: (real(real, real), emit))
    return intrinsic(lambda _, x: (real(real), emit))


class _Ufunc(DUFunc):  # type: ignore[misc]
    """A Numba ufunc that sends large arrays through a vectorised loop, on all cores."""

    loop: Callable[..., None]

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        plain = all(type(x) in (np.ndarray, np.float64, float, int) for x in arguments)
        if plain and not options and len(arguments) == self.nin:
            layout = np.broadcast(*arguments)
            if layout.size >= 512:
                return self._in_blocks(np.empty(layout.shape), arguments)
        with np.errstate(all="ignore"):  # the compiler may start on a branch that is not taken
            return super().__call__(*arguments, **options)

    def _in_blocks(self, result: Any, arguments: Any) -> Any:
        modes: Any = [["writeonly", "contig"]] + [["readonly", "contig", "aligned"]] * self.nin

        def run(span: tuple[int, int]) -> None:
            with np.nditer(
                [result, *arguments],
                ["external_loop", "buffered", "ranged", "delay_bufalloc"],
                modes,
                [np.dtype(float)] * (1 + len(arguments)),
                casting="same_kind",
                buffersize=_BLOCK,
            ) as blocks:
                blocks.iterrange = span  # type: ignore[misc]
                for block in blocks:
                    self.loop(*block)

        threads = min(numba.get_num_threads(), math.ceil(result.size / (8 * _BLOCK)))
        first, *others = pairwise(result.size * part // threads for part in range(threads + 1))
        if not others:
            run(first)
            return result
        with ThreadPoolExecutor(len(others)) as pool:
            pending = pool.map(run, others)
            run(first)
            list(pending)
        return result


def _ufunc(loop: Callable[..., None]) -> Callable[[Callable[..., float]], _Ufunc]:
    def decorate(function: Callable[..., float]) -> _Ufunc:
        ufunc = _Ufunc(function, targetoptions={"nopython": True})
        ufunc.loop = numba.njit(loop, nogil=True, error_model="numpy")
        return ufunc

    return decorate
