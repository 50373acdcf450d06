"""Between written expressions and SymPy's."""

from typing import Any

import sympy
from sympy import Expr, S

from gatheory.derive.document import InputError
from gatheory.derive.kernel.facts import OpenError
from gatheory.derive.kernel.functions import Area, BySign, Floor, Held, Phi, RGamma, Size, Zeta
from gatheory.derive.kernel.meaning import Meaning
from gatheory.derive.syntax import FUNCTIONS, Node, apply, name, number

__all__ = ["Phi", "assumptions_of", "from_sympy", "standard", "to_sympy"]

_ASSUMPTIONS = {
    "positive": ">",
    "negative": "<",
    "nonnegative": ">=",
    "nonpositive": "<=",
    "nonzero": "!=",
}


def to_sympy(node: Node) -> Expr:
    """An expression with no binder and no def, in real symbols, SymPy's own functions and Phi."""
    try:
        return standard(
            Meaning({key: sympy.Symbol(key, real=True) for key in node.free}).value(node)
        )
    except OpenError as error:
        raise InputError(str(error)) from None


def standard(e: Expr) -> Expr:
    """Replace the kernel's private functions by SymPy's."""
    if not e.args:
        return e
    args = [standard(arg) for arg in e.args]
    if isinstance(e, BySign):
        u, negative, zero, positive = args
        if (negative, zero, positive) == (-1, 0, 1):
            return sympy.sign(u)
        middle = [] if zero in (negative, positive) else [(zero, sympy.Eq(u, 0))]
        return sympy.Piecewise(
            (negative, u <= 0 if zero == negative else u < 0), *middle, (positive, True)
        )
    if isinstance(e, Held):
        return (sympy.Integral if isinstance(e, Area) else sympy.Sum)(args[0], tuple(args[1:]))
    if isinstance(e, RGamma):
        return 1 / sympy.gamma(*args)
    return {Size: sympy.Abs, Floor: sympy.floor, Zeta: sympy.zeta}.get(e.func, e.func)(*args)


def assumptions_of(e: Any) -> list[Node]:
    """What the symbols were declared to be, as givens."""
    found = []
    for symbol in sorted(e.free_symbols, key=str):
        x = from_sympy(symbol)
        if symbol.is_extended_real is False:
            raise InputError(f"{symbol} is not real; every variable must be")
        if symbol.is_integer:
            found.append(apply("integer", x))
        if symbol.is_even or symbol.is_odd:
            found.append(apply("integer", from_sympy((symbol + int(symbol.is_odd)) / 2)))
        ops = (op for word, op in _ASSUMPTIONS.items() if getattr(symbol, f"is_{word}"))
        found += [apply(op, x, number(0)) for op in ops][:1]
    return found


def from_sympy(e: Any) -> Node:
    """An expression, a relation or a condition as it would be written."""
    e = sympy.sympify(e, strict=True)  # numbers only: strict refuses text
    if e.is_Symbol:
        return name(f"{e.name}_{e.dummy_index}" if e.is_Dummy else e.name)
    if e.is_Integer or (e.is_Float and e.is_finite):
        return number(sympy.sstr(e, full_prec=False))
    if e in (S.Pi, S.Infinity, S.true):
        return Node({S.Pi: "pi", S.Infinity: "oo", S.true: "true"}[e])
    if e is S.false:
        return apply("<", number(0), number(0))
    if e is S.NegativeInfinity:
        return apply("neg", Node("oo"))
    if e is S.Exp1:
        return apply("exp", number(1))
    if e is S.GoldenRatio:
        return from_sympy((1 + sympy.sqrt(5)) / 2)
    if e.is_Add:
        terms = e.as_ordered_terms()
        terms.sort(key=lambda term: bool(term.as_coeff_Mul()[0] < 0))
        return apply("add", *map(from_sympy, terms))
    if e.is_Rational or e.is_Mul or _is_reciprocal(e):
        return _quotient(e)
    if e.is_Pow:
        return _power(*e.args)
    if e.is_Relational:
        return apply(e.rel_op.replace("==", "="), *map(from_sympy, e.args))
    if isinstance(e, sympy.And | sympy.Or):
        return apply(type(e).__name__.lower(), *map(from_sympy, e.args))
    if isinstance(e, sympy.Piecewise):
        return apply("Piecewise", *(from_sympy(part) for pair in e.args for part in pair))
    if isinstance(e, sympy.Integral | sympy.Sum | sympy.Product):
        node = from_sympy(e.function)
        for bounds in e.limits:
            if len(bounds) != 3:
                raise InputError(f"{e} needs both ends of its range")
            node = apply(type(e).__name__, node, *map(from_sympy, bounds))
        return node
    if isinstance(e, sympy.Limit):
        return Node("Limit", tuple(map(from_sympy, e.args[:3])), str(e.args[3]))
    if isinstance(e, sympy.Derivative) and all(
        x.is_Symbol and n.is_Integer for x, n in e.variable_count
    ):
        node = from_sympy(e.expr)
        for x, order in e.variable_count:
            node = Node("Derivative", (node, from_sympy(x), from_sympy(x)), str(order))
        return node
    if isinstance(e, sympy.harmonic) and len(e.args) == 1:
        j = sympy.Dummy("j")
        return from_sympy(sympy.Sum(1 / j, (j, 1, e.args[0])))
    least, most = FUNCTIONS.get(type(e).__name__, (1, 0))
    if isinstance(e, sympy.core.function.AppliedUndef) or not least <= len(e.args) <= most:
        raise InputError(f"{e} is not a real expression that gatheory knows")
    return apply(type(e).__name__, *map(from_sympy, e.args))


def _power(base: Expr, exponent: Expr) -> Node:
    if exponent == 1:
        return from_sympy(base)
    if exponent == S.Half:
        return apply("sqrt", from_sympy(base))
    return apply("pow", from_sympy(base), from_sympy(exponent))


def _is_reciprocal(e: Expr) -> bool:
    return bool(e.is_Pow and e.exp.as_coeff_Mul()[0] < 0)


def _quotient(e: Expr) -> Node:
    above: list[Node] = []
    under: list[Node] = []
    negative = False
    factors = e.as_ordered_factors()
    for i, root in enumerate(factors):  # SymPy writes 1/sqrt(2) as sqrt(2)/2
        if (
            root.is_Pow
            and root.base.is_Integer
            and root.exp == S.Half
            and factors[0].is_Rational
            and factors[0].q % root.base == 0
        ):
            factors[0] *= root.base
            factors[i] = sympy.Pow(root.base, -S.Half, evaluate=False)
    for factor in factors:
        if factor.is_Rational:
            negative ^= bool(factor < 0)
            above += [number(abs(factor.p))] * (abs(factor.p) != 1)
            under += [number(factor.q)] * (factor.q != 1)
        elif _is_reciprocal(factor):
            under.append(_power(factor.base, -factor.exp))
        else:
            above.append(from_sympy(factor))
    top, bottom = (
        apply("mul", *part) if part[1:] else (*part, number(1))[0] for part in (above, under)
    )
    node = apply("div", top, bottom) if under else top
    return apply("neg", node) if negative else node
