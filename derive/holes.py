"""Derive what a `?` stands for. These are proposals: the step is then checked like any other."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import sympy
from sympy import Add, Dummy, Expr, Mul, Symbol, exp, log

from gatheory.derive import tidy
from gatheory.derive.advice.library import roots
from gatheory.derive.document import InputError, Step
from gatheory.derive.kernel.facts import Fact
from gatheory.derive.kernel.functions import Held, Phi
from gatheory.derive.kernel.limits import approach
from gatheory.derive.kernel.proof import Setting, side
from gatheory.derive.kernel.series import Expansion, Monomial, T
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
        folded = _folded(value, setting, abbreviations)
        for form in [value] if value.is_infinite else tidy.neatest(folded, context):
            with suppress(InputError):
                yield tidy.written(form)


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
    found = [root for e in (gap, *tops) for root in roots(e, unknown, context, patient=True)]
    return sorted(found, key=lambda root: not context.holds(Fact(">=", root)))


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
