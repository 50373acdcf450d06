"""Derive what a `?` stands for. These are proposals: the step is then checked like any other."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import sympy
from sympy import Add, Dummy, Expr, Mul, Pow, S, Symbol, asin, atan, exp, log, sqrt

from gatheory.derive.advice.library import roots
from gatheory.derive.advice.shapes import with_powers
from gatheory.derive.document import InputError, Step
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import OpenError, all_of
from gatheory.derive.kernel.functions import Held, Phi, RGamma, regularity
from gatheory.derive.kernel.limits import approach
from gatheory.derive.kernel.proof import Setting, side
from gatheory.derive.kernel.series import Expansion, Monomial, T
from gatheory.derive.symbolic import from_sympy, standard
from gatheory.derive.syntax import Node, name

HOLE = "?"


def proposals(step: Step, setting: Setting, abbreviations: Mapping[str, Node]) -> Iterator[Node]:
    """Values for the hole, the neatest first."""
    known = step.left if step.right == name(HOLE) else step.right
    context = setting.context
    if name(HOLE) not in (step.left, step.right):
        values = _solutions(step, setting)
    elif step.regime:
        values = [_first_terms(known, step, setting)]
    else:
        values = setting.by_cases(lambda case: side(known, setting.reading(case)), context)
    for value in dict.fromkeys(values):
        for form in (
            [value]
            if value.is_infinite
            else _forms(_folded(value, setting, abbreviations), context)
        ):
            with suppress(InputError):
                yield from_sympy(_readable(form))


def _solutions(step: Step, setting: Setting) -> list[Expr]:
    reading, context = setting.reading(setting.context), setting.context
    gap = reading.value(step.left) - reading.value(step.right)
    steps = [term.as_coeff_Mul() for term in Add.make_args(gap)]
    if (
        len(steps) == 2
        and steps[0][0] == -steps[1][0]
        and all(isinstance(f, Phi | exp | log) for _, f in steps)
    ):
        gap = steps[0][1].args[0] - steps[1][1].args[0]
    unknown = setting.variables[HOLE]
    tops = [f for f, times in context.factors(gap)[1] if times > 0 and unknown in f.free_symbols]
    return [root for e in (gap, *tops) for root in roots(e, unknown, context, patient=True)]


def _first_terms(known: Node, step: Step, setting: Setting) -> Expr:
    assert step.regime is not None
    x, reading = setting.variables[step.regime.name], setting.reading(setting.context)
    point, count = (
        reading.end(step.regime.point),
        int(step.rule_arguments[0].text) if step.rule_arguments else 1,
    )
    direction = -1 if step.regime.side == "-" else 1
    along = reading.value(known).xreplace({x: approach(point, direction)})
    series = Expansion(setting.context).precise(
        along, lambda s: len(s.terms) >= count or s.error is None
    )
    total = Add(*(c * _monomial(m) for c, m in series.terms[:count]))
    return total.xreplace(
        {T: sympy.sign(point) * x if point.is_infinite else direction / (x - point)}
    )


def _monomial(monomial: Monomial) -> Expr:
    def scale(depth: int) -> Expr:
        return log(scale(depth - 1)) if depth else T

    return Mul(
        *(scale(k) ** c if isinstance(k, int) else exp(c * _monomial(k)) for k, c in monomial)
    )


def _folded(value: Expr, setting: Setting, abbreviations: Mapping[str, Node]) -> Expr:
    """Write an integral with no closed form by the name that a given has for it."""
    for key, node in abbreviations.items() if value.has(Held) else ():
        meaning = setting.reading(setting.context).value(node)
        if len(held := meaning.atoms(Held)) == 1:
            stand_in = Dummy(real=True)
            equation = meaning.xreplace(dict.fromkeys(held, stand_in)) - Symbol(key, real=True)
            for root in roots(equation, stand_in, setting.context)[:1]:
                value = value.xreplace(dict.fromkeys(held, root))
    return value


def _forms(value: Expr, context: Context) -> list[Expr]:
    """Equal forms of the value, the shortest first."""
    simple = context.simplify(value)

    def as_asin(u: Expr) -> Expr:
        return min(atan(u), asin(context.simplify(u / sqrt(1 + u**2))), key=_length)

    forms = [simple, value]
    with suppress(OpenError):
        forms += [_joined_logs(e.replace(atan, as_asin), context) for e in (simple, value)]
    forms += [sympy.expand_mul(e, deep=False) for e in forms] + [_partial_sums(simple, context)]
    forms += [with_powers(e) for e in forms]
    forms += [e.replace(lambda part: part.is_Mul, _joined_roots) for e in forms]
    ranked = sorted(dict.fromkeys(forms), key=_length)
    defined = (e for e in ranked if context.holds(all_of(*regularity(e, Dummy(), "defined"))))
    return list(dict.fromkeys([next(defined, simple), simple]))


def _length(e: Expr) -> int:
    try:
        return len(str(from_sympy(_readable(e))))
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


def _joined_roots(e: Expr) -> Expr:
    """sqrt(a)*sqrt(b) as sqrt(a*b)."""
    for exponent in (S.Half, -S.Half):
        radicals = [
            f for f in Mul.make_args(e) if f.is_Pow and f.exp == exponent and f.base.free_symbols
        ]
        if len(radicals) > 1:
            e = e / Mul(*radicals) * Pow(Mul(*(f.base for f in radicals)), exponent)
    return e


def _readable(e: Expr) -> Expr:
    """Factorials for gamma at whole numbers, and plain names for bound variables."""
    e = e.replace(
        lambda f: isinstance(f, RGamma) and f.args[0].is_integer,
        lambda f: 1 / sympy.factorial(f.args[0] - 1),
    )
    e, taken = standard(e), {symbol.name for symbol in e.atoms(Symbol)}
    spare = (
        letter + "'" * primes
        for primes in range(9)
        for letter in "zujv"
        if letter + "'" * primes not in taken
    )
    return e.xreplace(
        {
            s: Symbol(next(spare), real=True)
            for s in sorted(e.atoms(Symbol), key=str)
            if s.name.startswith("#")
        }
    )
