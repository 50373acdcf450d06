"""Ask SymPy for a result, briefly, and bring its answer back into the kernel's functions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import sympy
from sympy import Expr, Symbol

from gatheory.derive.document import InputError
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import OpenError
from gatheory.derive.kernel.functions import Held, Phi
from gatheory.derive.kernel.meaning import Meaning
from gatheory.derive.patience import at_most
from gatheory.derive.symbolic import from_sympy, standard

SECONDS = 1.5


@lru_cache(maxsize=2000)
def _answers(function: Callable[..., Any], args: tuple[Expr, ...], seconds: float) -> list[Expr]:
    with suppress(Exception), at_most(seconds):  # SymPy gives up in many ways
        result = function(*args)
        results = result if isinstance(result, list) else [] if result is None else [result]
        return [branch for result in results for branch in _branches(result)]
    return []


def _branches(e: Expr) -> list[Expr]:
    e = sympy.piecewise_fold(e) if e.has(sympy.Piecewise) else e
    return [value for value, _ in e.args] if isinstance(e, sympy.Piecewise) else [e]


def ask(
    function: Callable[..., Any], args: Sequence[Expr], context: Context, seconds: float = SECONDS
) -> list[Expr]:
    """Each answer, and each branch of one, that the kernel can express."""
    if any(arg.has(Held) for arg in args):
        return []
    symbols = dict.fromkeys(s for arg in args for s in sympy.preorder_traversal(arg) if s.is_Symbol)
    renamed = {
        symbol: Symbol(
            f"x{i}",
            **{"integer" if symbol.is_integer else "real": True},
            **{1: {"positive": True}, -1: {"negative": True}}.get(context.sign(symbol) or 0, {}),
        )
        for i, symbol in enumerate(symbols)
    }
    question = tuple(
        standard(arg)
        .xreplace(renamed)
        .replace(Phi, lambda u: (1 + sympy.erf(u / sympy.sqrt(2))) / 2)
        for arg in args
    )
    meaning, found = Meaning({new.name: old for old, new in renamed.items()}), []
    for answer in _answers(function, question, seconds):
        with suppress(InputError, OpenError, KeyError):
            found.append(meaning.value(from_sympy(answer)))
    return found


def roots(e: Expr, x: Symbol, context: Context, patient: bool = False) -> list[Expr]:
    """Real values of x at which e may vanish."""
    if e.is_polynomial(x):
        polynomial = sympy.Poly(e, x)
        if polynomial.degree() == 1:
            return [-polynomial.nth(0) / polynomial.nth(1)]
    if isinstance(e, sympy.exp | Phi) or (e.count_ops() > 40 and not patient):
        return []
    return ask(_solve, [e, x], context, SECONDS if patient else 0.4)


def _solve(e: Expr, x: Symbol) -> Any:
    free = sympy.Dummy(real=True)  # a sign known for x would hide the roots on the border
    return sympy.solve(e.xreplace({x: free}), free, check=False, cubics=False, quartics=False)
