"""Small views of an expression that the heuristics share."""

from itertools import product

import sympy
from sympy import Add, Expr, Mul, S, Symbol, exp, log

from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.functions import derivative

MAX_TERMS = 300


def terms_of(e: Expr, x: Symbol, keep_polynomials: bool = False) -> dict[Expr, Expr]:
    """e as a sum of constants times products: product -> constant. Exponentials are merged."""
    found: dict[Expr, Expr] = {}
    for term in _distributed(e, x, keep_polynomials):
        factors = Mul.make_args(term)
        exponent = sympy.expand_mul(Add(*(f.args[0] for f in factors if isinstance(f, exp))))
        fixed, varying = exponent.as_independent(x, as_Add=True)
        constant, body = Mul(*(f for f in factors if not isinstance(f, exp))).as_independent(
            x, as_Add=False
        )
        body *= exp(varying)
        found[body] = found.get(body, 0) + constant * exp(fixed)
    return {body: constant for body, constant in found.items() if constant != 0}


def _distributed(e: Expr, x: Symbol, keep_polynomials: bool) -> list[Expr]:
    if x not in e.free_symbols or (keep_polynomials and e.is_polynomial(x)):
        return [e]
    if e.is_Add:
        return [term for arg in e.args for term in _distributed(arg, x, keep_polynomials)]
    if e.is_Pow and e.base.is_Add and e.exp.is_Integer and 1 < e.exp < 30:
        return _distributed(sympy.expand_multinomial(e, deep=False), x, keep_polynomials)
    if e.is_Mul:
        parts = [_distributed(arg, x, keep_polynomials) for arg in e.args]
        if sympy.prod(map(len, parts)) <= MAX_TERMS:
            return [Mul(*choice) for choice in product(*parts)]
    return [e]


def total_of(terms: dict[Expr, Expr]) -> Expr:
    return Add(*(constant * body for body, constant in terms.items()))


def coefficients(e: Expr, x: Symbol, most: int, context: Context) -> list[Expr] | None:
    """The coefficients of 1, x, ..., x^most, if e is such a polynomial."""
    e = e if e.is_polynomial(x) else context.simplify(e)
    if not e.is_polynomial(x):
        return None
    found = []
    for order in range(most + 1):
        found.append(context.simplify(e.xreplace({x: S.Zero})))
        e = derivative(e, x) / (order + 1)
    return found if context.simplify(e) == 0 else None


def constant(e: Expr, x: Symbol, context: Context) -> Expr | None:
    """e simplified, if that leaves it free of x."""
    e = context.simplify(e)
    return None if x in e.free_symbols else e


def with_powers(e: Expr) -> Expr:
    """Write exp(a*log(b)) as b^a again, and merge like powers."""

    def restore(u: Expr) -> Expr:
        factors = []
        for term in Add.make_args(sympy.expand_mul(u)):
            logs = [f for f in Mul.make_args(term) if isinstance(f, log)]
            factors.append(logs[-1].args[0] ** (term / logs[-1]) if logs else exp(term))
        return Mul(*factors)

    if not e.has(exp) and all(power.exp.is_Rational for power in e.atoms(sympy.Pow)):
        return e
    return sympy.powsimp(e.replace(exp, restore), combine="exp", deep=True)
