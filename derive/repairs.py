"""Switch off the inferences of SymPy's that are wrong, since it applies them as it builds a term.

This changes SymPy for the whole process, so only the worker calls it.
"""

from typing import cast

from sympy import Expr, I, Pow, asin, atan, factor_cache

from gatheory.derive.kernel.balls import PRECISIONS, sign_at

_guess_sign = Expr._eval_is_extended_positive_negative


def _confirmed_sign(e: Expr, positive: bool) -> bool | None:
    """SymPy takes a constant's sign from floating point, even that of a zero in disguise."""
    if not e.is_number or e.has(I):
        return cast("bool | None", _guess_sign(e, positive))
    sign = sign_at(e, {}, PRECISIONS[:2])
    answer = sign == (1 if positive else -1)
    return answer if sign and _guess_sign(e, positive) is answer else None


def repair_sympy() -> None:
    Expr._eval_is_extended_positive_negative = _confirmed_sign
    # For a whole n it holds atan(n) irrational, so never 0, and (-1)^(n/2) imaginary.
    for function, quality in ((atan, "rational"), (asin, "rational"), (Pow, "imaginary")):
        function._prop_handler.pop(quality, None)
    # SymPy 1.14 records composite factors as prime and then raises, as in sqrt(132^2 * 10^26 - 1).
    factor_cache.add = lambda *_: None
