"""Write a derived value as an author would. Nothing here is trusted: the form chosen is proved."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import permutations

import sympy
from sympy import Add, Dummy, Expr, Mul, Pow, S, Symbol, asin, atan, exp, log, sqrt

from gatheory.derive.advice.shapes import with_powers
from gatheory.derive.document import InputError
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import OpenError, all_of
from gatheory.derive.kernel.functions import Held, RGamma, regularity
from gatheory.derive.symbolic import from_sympy, standard
from gatheory.derive.syntax import Node


class phi(sympy.Function):  # type: ignore[misc]
    """The normal density, kept whole."""


def neatest(value: Expr, context: Context) -> list[Expr]:
    """Equal forms of the value, the shortest first."""
    simple = context.simplify(value)

    def as_asin(u: Expr) -> Expr:
        return min(atan(u), asin(context.simplify(u / sqrt(1 + u**2))), key=_length)

    forms = [simple, value, value.replace(log, _without_exponent)]
    with suppress(OpenError):
        forms += [_joined_logs(e.replace(atan, as_asin), context) for e in (simple, value)]
    forms += [sympy.expand_mul(e, deep=False) for e in forms] + [_partial_sums(simple, context)]
    forms += [with_powers(e) for e in dict.fromkeys(forms)]
    forms += [*_joined_powers(simple), *_joined_powers(value)]
    for change in (_joined_roots, _without_minus):
        forms += [e.replace(lambda part: part.is_Mul, change) for e in dict.fromkeys(forms)]
    ranked = sorted(dict.fromkeys(forms), key=_length)
    defined = (e for e in ranked if context.holds(all_of(*regularity(e, Dummy(), "defined"))))
    return list(dict.fromkeys([next(defined, simple), simple]))


@lru_cache(maxsize=1000)
def _length(e: Expr) -> int:
    try:
        return len(str(written(e)))
    except InputError:
        return 10**9


def _partial_sums(e: Expr, context: Context) -> Expr:
    """Group the terms by the symbol that most simplifies them, as in m + (y - m)*w."""
    top, bottom = e.as_numer_denom()
    groups = [
        sympy.collect(sympy.expand_mul(top), x, evaluate=False)
        for x in sorted(top.free_symbols, key=str)
    ]
    sums = (Add(*(context.simplify(c * k / bottom) for k, c in group.items())) for group in groups)
    return min([e, *sums], key=_length)


def _joined_logs(e: Expr, context: Context) -> Expr:
    """a*log(u) - a*log(v) as a*log(u/v)."""
    if not e.has(log):
        return e
    logs: dict[Expr, Expr] = {}
    others = []
    for term in Add.make_args(sympy.expand_mul(e, deep=False)):
        times, rest = term.as_coeff_Mul()
        inner = [f for f in Mul.make_args(rest) if isinstance(f, log)]
        if len(inner) == 1:
            logs[rest / inner[0]] = logs.get(rest / inner[0], S.One) * inner[0].args[0] ** times
        else:
            others.append(term)
    return sympy.factor_terms(
        Add(*others, *(k * log(context.simplify(u)) for k, u in logs.items()))
    )


def _as_ratio(e: Expr) -> Expr:
    """a^x/b^x as (a/b)^x."""
    for a, b in permutations((f for f in e.args if f.is_Pow and f.exp.free_symbols), 2):
        if a.exp == -b.exp and not a.exp.could_extract_minus_sign():
            return e / (a * b) * Pow(a.base / b.base, a.exp, evaluate=False)
    return e


def _joined_powers(e: Expr) -> Iterator[Expr]:
    """With ratios under one exponent, also after dividing above and below by a power."""
    top, bottom = with_powers(e).as_numer_denom()
    yield with_powers(e).replace(lambda part: part.is_Mul, _as_ratio)
    sums = Mul(*(factor for factor in Mul.make_args(bottom) if factor.is_Add))
    below = with_powers(sympy.expand_mul(sums, deep=False))
    for unit in below.args if below.is_Add and len(below.args) < 4 else ():
        if unit.as_base_exp()[1].free_symbols:
            parts = (sympy.expand_mul(u / unit, deep=False) for u in (top * sums / bottom, below))
            above, under = (with_powers(u).replace(lambda p: p.is_Mul, _as_ratio) for u in parts)
            yield above / under


def _joined_roots(e: Expr) -> Expr:
    """sqrt(a)*sqrt(b) as sqrt(a*b)."""
    for exponent in (S.Half, -S.Half):
        radicals = [
            f for f in Mul.make_args(e) if f.is_Pow and f.exp == exponent and f.base.free_symbols
        ]
        if len(radicals) > 1:
            e = e / Mul(*radicals) * Pow(Mul(*(f.base for f in radicals)), exponent)
    return e


def _without_exponent(u: Expr) -> Expr:
    return u.exp * log(u.base) if u.is_Pow else log(u)


def _without_minus(e: Expr) -> Expr:
    """-a/(b - c) as a/(c - b)."""
    for factor in e.args if e.as_coeff_Mul()[0] < 0 else ():
        base, times = factor.as_base_exp()
        if base.is_Add and times.is_odd and any(t.as_coeff_Mul()[0] < 0 for t in base.args):
            return Mul(-e / factor, (-base) ** times)
    return e


def _with_density(e: Expr) -> Expr:
    """exp(-u^2/2) as sqrt(2*pi)*phi(u), for a plain u."""
    for factor in e.args:
        if isinstance(factor, exp) and (square := -2 * factor.args[0]).is_Pow and square.exp == 2:
            return e / factor * sqrt(2 * S.Pi) * phi(square.base)
    return e


def _without_constant(held: Held) -> Expr:
    constant, body = held.args[0].as_independent(held.args[1], as_Add=False)
    return constant * held.func(body, *held.args[1:])


def written(e: Expr) -> Node:
    """Factorials for gamma at whole numbers, and plain names for bound variables."""
    e = e.replace(
        lambda f: isinstance(f, RGamma) and f.args[0].is_integer,
        lambda f: 1 / sympy.factorial(f.args[0] - 1),
    )
    e = e.replace(lambda part: part.is_Mul, _with_density)
    e = e.replace(lambda part: isinstance(part, Held), _without_constant)
    e, taken = standard(e), {symbol.name for symbol in e.atoms(Symbol)}
    letters = (letter + "'" * primes for primes in range(9) for letter in "zujv")
    spare = (Symbol(letter, real=True) for letter in letters if letter not in taken)
    bound = sorted((s for s in e.atoms(Symbol) if s.name.startswith("#")), key=str)
    return from_sympy(e.xreplace(dict(zip(bound, spare, strict=False))))
