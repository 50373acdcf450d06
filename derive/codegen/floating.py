"""What a formula gives in double precision.

Library functions are rounded correctly here, by Arb, so that generated code does not depend on
the processor that made it.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from flint import arb, ctx
from numpy.typing import NDArray
from scipy import special

from gatheory.derive.codegen import exact
from gatheory.derive.codegen.library import SERIES, lowered
from gatheory.derive.codegen.terms import Term

Column = NDArray[Any]

FLOOR = 1e-300  # errors in smaller values are taken relative to this

# IEEE 754 fixes the results of these.
_ARITHMETIC: dict[str, Callable[..., Column]] = {
    **exact.RELATIONS,
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "neg": np.negative,
    "sqrt": np.sqrt, "Abs": np.abs, "sign": np.sign, "floor": np.floor, "ceiling": np.ceil,
    "Min": np.minimum, "Max": np.maximum, "fmod": np.fmod, "if": np.where,
    "integer": lambda x: np.floor(x) == x,
}  # fmt: skip
_LIBRARY: dict[str, Callable[..., Column]] = {
    **{op: getattr(np, op) for op in (*SERIES, "acos", "acosh", "cbrt", "hypot")},
    **{op: getattr(np, op) for op in ("exp2", "expm1", "log", "log2", "log10")},
    **{op: getattr(special, op) for op in ("erf", "erfc", "gamma", "zeta")},
    "^": np.power,
    "loggamma": special.gammaln,
}


class Floats:
    """The values of terms at many points."""

    def __init__(self, points: Mapping[str, Column], count: int, rough: bool = False) -> None:
        """Rough values are far quicker, and their last digits vary with the processor."""
        self.points, self.count, self.rough = points, count, rough
        self.known: dict[Term, Column] = {}

    def __call__(self, term: Term) -> Column:
        with np.errstate(all="ignore"), ctx.workprec(96):
            return self._value(lowered(term))

    def _value(self, term: Term) -> Column:
        if term not in self.known:
            self.known[term] = self._compute(term)
        return self.known[term]

    def _compute(self, term: Term) -> Column:
        if term.op == "name":
            return self.points[term.value]
        if (value := folded(term)) is not None:
            return np.full(self.count, value)
        args = [self._value(arg) for arg in term.args]
        if term.op in _ARITHMETIC:
            return _ARITHMETIC[term.op](*args)
        values = _LIBRARY[term.op](*args)
        if self.rough:
            return values
        plain = np.isfinite([values, *args]).all(axis=0) & (values != 0)
        if term.op == "loggamma":
            plain &= args[0] > 0
        balls = (map(arb, arg[plain].tolist()) for arg in args)
        refined = np.array(list(map(float, map(exact.FUNCTIONS[term.op], *balls))))
        values[plain] = np.where(np.isfinite(refined), refined, values[plain])
        return values


def folded(term: Term) -> float | None:
    """The nearest float to a constant, which is what generated code holds in its place."""
    if term.names or term.op in (*exact.RELATIONS, "integer"):
        return None
    if term.op == "oo":
        return np.inf
    if term.op == "number" and abs(term.value) < 1e308:
        return float(term.value)
    if any(part.op in ("oo", "fmod", "integer") for part in term.parts()):
        return None
    return exact.value_or_nan(term, {})


def relative_error(values: Column, truth: Column) -> Column:
    with np.errstate(all="ignore"):
        error = abs(values - truth) / np.maximum(abs(truth), FLOOR)
    return np.where(values == truth, 0, np.where(np.isnan(error), np.inf, error))
