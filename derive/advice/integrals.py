"""Which certificate to try for an integral, the cheap and sure ones first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

import sympy
from sympy import (
    Add,
    Dummy,
    Expr,
    Mul,
    Pow,
    S,
    Symbol,
    asin,
    atan,
    cos,
    exp,
    log,
    oo,
    pi,
    sin,
    sqrt,
)
from sympy.simplify.fu import TR8

from gatheory.derive.advice import antiderivatives, gaussian
from gatheory.derive.advice.cuts import is_odd, needs_half_angles
from gatheory.derive.advice.shapes import coefficients, constant, terms_of
from gatheory.derive.kernel.certificates import (
    Composition,
    Known,
    Primitive,
    Reflection,
    Span,
    Substitution,
    Terms,
)
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import OpenError, UndefinedError, below
from gatheory.derive.kernel.functions import BySign, Floor, Held, Phi, Size, derivative
from gatheory.derive.kernel.integrals import inside
from gatheory.derive.kernel.limits import limit
from gatheory.derive.kernel.tables import INTEGRALS

MAX_WAVES = 5


def propose(span: Span, context: Context) -> Iterator[object]:
    if len(span.body.atoms(sin, cos)) > MAX_WAVES:
        return  # their normal form would be vast
    x, interior = span.x, inside(span, context)
    body = interior.simplify(span.body)
    if body == 0:
        yield Terms(())
    if body.has(Floor):
        yield from _constant_floors(span, interior)
    if gaussian.is_gaussian(body, x, context):
        yield from gaussian.propose(span.of(body), context)
        if body.has(Phi):
            return
    with suppress(OpenError):
        if (function := antiderivatives.over_root(body, x, interior)) is not None:
            yield Primitive(function, S.Zero)
    if context.holds(below(span.low, span.high)):
        for method in (_by_tables, _by_composition):
            with suppress(OpenError):
                yield from method(span, body, context)
    if is_odd(span.of(body), interior):
        yield Reflection(S.Zero)
    if not body.has(Phi, Held):
        # SymPy does better on what was written than on a normal form, unless that has a kink.
        written = body if span.body.has(Size, BySign, sympy.Abs) else span.body
        for function in antiderivatives.from_library(written, x, interior):
            yield Primitive(function, S.Zero)
    terms = terms_of(body, x)
    if terms != {span.body: 1}:
        yield Terms(tuple((factor, term) for term, factor in terms.items()))
    yield from _by_parts(span.of(body), interior)
    if not (span.low.is_infinite ^ span.high.is_infinite):
        centre = S.Zero if span.low.is_infinite else (span.low + span.high) / 2
        if centre.is_Rational and centre.q > 10**6:
            return  # exp(centre) would be a generator of a vast degree
        mean = interior.simplify(body + span.of(body).at(2 * centre - x))
        if mean.count(x) < body.count(x) or mean.count_ops() < body.count_ops():
            yield Reflection(centre)


def _by_parts(span: Span, interior: Context) -> Iterator[object]:
    """Differentiate a logarithm away, or else stretch the range until it is a plain factor."""
    body, x, low, high = span
    for factor in Mul.make_args(body):
        if (
            isinstance(factor, log)
            and factor.args[0] != x
            and (body / factor).is_rational_function(x)
        ):
            for function in antiderivatives.from_library(body / factor, x, interior):
                yield Primitive(
                    function * factor, interior.simplify(-function * derivative(factor, x))
                )
    if (low, high) == (0, oo) and body.has(log(x)):
        u = Dummy("u", real=True)
        yield Substitution(Span(exp(u), u, -oo, oo))


def _constant_floors(span: Span, interior: Context) -> Iterator[object]:
    middle = (span.low + span.high) / 2
    steps = {floor: floor.xreplace({span.x: middle}) for floor in span.body.atoms(Floor)}
    if not middle.is_infinite:
        yield Terms(((S.One, span.body.xreplace(steps)),))


def _reach(inner: Expr, span: Span, context: Context) -> list[Expr]:
    """The values of the function at the two ends, the lesser first."""
    ends = []
    for point, side in ((span.low, 1), (span.high, -1)):
        try:
            ends.append(limit(inner, span.x, point, side, context))
        except UndefinedError as error:
            if error.infinity is None:
                raise
            ends.append(error.infinity)
    return ends if context.holds(below(*ends)) else ends[::-1]


def _by_composition(span: Span, body: Expr, context: Context) -> Iterator[object]:
    x, u, interior = span.x, Dummy("u", real=True), inside(span, context)
    if span.low == 0 and any(e.has(log(x) ** 2) for e in body.atoms(exp)):  # a lognormal law
        yield Substitution(Span(exp(u), u, *_reach(log(x), span, context)))
    bottoms = (p.base for p in body.atoms(Pow) if p.exp.is_negative)
    rates = {e.args[0] for bottom in bottoms for e in bottom.atoms(exp) if x in e.free_symbols}
    for rate in sorted(rates, key=str)[:1]:  # a rational function of an exponential
        if (line := coefficients(rate, x, 1, context)) and line[0] == 0:
            inverse = log(u) / line[1]
            if context.simplify(body.xreplace({x: inverse})).is_rational_function(u):
                yield Substitution(Span(inverse, u, *_reach(exp(rate), span, context)))
    angles = {wave.args[0] for wave in body.atoms(sin, cos) if x in wave.free_symbols}
    if len(angles) == 1 and (angle := angles.pop()) != x and (angle / x).is_Rational:
        unit = Span(body.xreplace({x: u * x / angle}), u, *_reach(angle, span, context))
        if needs_half_angles(unit):
            yield Substitution(unit.of(u * x / angle))
    if needs_half_angles(span.of(body)):
        turn = 2 * pi * Floor(((span.low + span.high) / 2 + pi) / (2 * pi))
        ends = _reach(sin(x / 2) / cos(x / 2), span, context)
        yield Substitution(Span(2 * atan(u) + context.simplify(turn), u, *ends))
    steps = [step for step in body.atoms(Phi) if x in step.free_symbols]
    if len(steps) == 1 and (line := coefficients(steps[0].args[0], x, 1, context)):
        if line != [0, 1]:
            yield Substitution(
                Span((u - line[0]) / line[1], u, *_reach(steps[0].args[0], span, context))
            )
            return
        outer = interior.simplify(body / derivative(steps[0], x)).xreplace({steps[0]: u})
        if x not in outer.free_symbols:
            yield Composition(Span(outer, u, *_reach(steps[0], span, context)), steps[0])


def _by_tables(span: Span, body: Expr, context: Context) -> Iterator[object]:
    if body.has(Phi, Held) or (
        body.is_rational_function(span.x) and not body.free_symbols - {span.x}
    ):
        return
    if known := _look_up(span.of(body), span.body, context):
        yield known
    if span.body.has(sin, cos) and (span.low, span.high) == (0, oo):
        yield from _waves_over_power(span)
    for change in _changes(span.of(body), context):
        if change.body == change.x:
            continue
        with suppress(OpenError):
            interior = inside(change, context)
            slope = derivative(change.body, change.x)
            changed = interior.simplify(
                span.of(body).at(change.body) * slope * interior.known_sign(slope)
            )
            half_line = change.high is oo and span.high is not oo and span.low.is_infinite
            if half_line or _look_up(change.of(changed), changed, context):
                yield Substitution(change)


def _changes(span: Span, context: Context) -> Iterator[Span]:
    """Substitutions that often lead to an entry of the tables."""
    body, x, low, high = span
    u = Dummy("u", real=True)
    powers = [p for p in body.atoms(Pow, exp) if x in p.free_symbols]
    sums = [a.as_independent(x, as_Add=True) for a in body.atoms(Add) if x in a.free_symbols]
    growth = [term for p in powers if isinstance(p, exp) for term in (p.args[0], -p.args[0])]
    ratios = [sign * varying / fixed for fixed, varying in sums if fixed != 0 for sign in (1, -1)]
    interior = inside(span, context)
    if low.is_infinite:
        yield from [] if high.is_infinite else [Span(high - u, u, S.Zero, oo)]
    elif low != 0 and high is oo:
        yield Span(low + u, u, S.Zero, oo)
    elif (low, high) == (0, pi / 2):
        yield Span(asin(sqrt(u)), u, S.Zero, S.One)
        yield Span(pi / 2 - u, u, low, high)
    elif high is not oo:
        yield Span(low + (high - low) * u, u, S.Zero, S.One)
        yield Span(low + (high - low) * exp(-u), u, S.Zero, oo)
    for term in (
        dict.fromkeys([*growth, -_log_slope(body, x).as_independent(x, as_Add=True)[1], *ratios])
        if low == 0
        else ()
    ):
        if term == 0 or not (order := constant(_log_slope(term, x), x, interior)):
            continue
        for scale in {
            interior.simplify(term / x**order),
            interior.simplify(term / x**order / order),
        }:
            if x not in scale.free_symbols and context.sign(scale) == 1:
                yield Span((u / scale) ** (1 / order), u, S.Zero, oo if high is oo else S.One)
                yield from [Span((u / (1 - u) / scale) ** (1 / order), u, S.Zero, S.One)] * (
                    high is oo
                )
    if (low, high) == (0, 1) and body.has(log):
        rate = constant(_log_slope(body.xreplace({log(x): S.NegativeOne}), x) + 1, x, interior)
        yield from [Span(exp(-u / rate), u, S.Zero, oo)] if rate else []


def _log_slope(e: Expr, x: Symbol) -> Expr:
    """x e'/e, which is p for a multiple of x^p."""
    return sympy.expand_mul(Add(*(x * derivative(f, x) / f for f in Mul.make_args(e))))


def _guesses(
    span: Span, written: Expr, context: Context
) -> Iterator[tuple[str, list[Expr | None]]]:
    body, x, low, high = span
    if (low, high) == (0, 1):
        if line := coefficients((1 - x) * _log_slope(body, x), x, 1, context):
            yield "Euler's beta integral", [line[0] + 1, 1 - line[0] - line[1]]
    elif (low, high) == (0, pi / 2):
        yield "Euler's log-sine integral", []
    elif (low, high) == (0, oo):
        for wave in written.atoms(sin, cos):
            speed, rest = constant(wave.args[0] / x, x, context), written / wave
            yield "Dirichlet's integral", [speed]
            slope = _log_slope(rest, x)
            yield (
                "the Gaussian cosine transform",
                [speed, constant(-slope / (2 * x**2), x, context)],
            )
            if slope != 0:
                yield "Laplace's integral", [speed, constant(-2 * x**2 / slope - x**2, x, context)]
        rates = [constant(-e.args[0] / x, x, context) for e in written.atoms(exp)]
        if len(rates) <= 2:
            yield from (("Frullani's integral", [a, b]) for a, b in permutations(rates, 2))
        weights = {"Euler's gamma": exp(x), "Bose's": exp(x) - 1, "Fermi's": exp(x) + 1}
        for who, weight in weights.items():
            yield f"{who} integral", [constant(_log_slope(body * weight, x) + 1, x, context)]


def _look_up(span: Span, written: Expr, context: Context) -> Known | None:
    interior = inside(span, context)
    for name, arguments in _guesses(span, written, interior):
        with suppress(OpenError):
            if None not in arguments:
                entry = INTEGRALS[name](span.x, *arguments)
                if (factor := constant(span.body / entry.body, span.x, interior)) is not None:
                    return Known(name, tuple(arguments), factor)
    return None


def _waves_over_power(span: Span) -> Iterator[object]:
    """Integrate by parts, until only Dirichlet's integral is left."""
    x, (top, bottom) = span.x, span.body.as_numer_denom()
    scale, order = bottom.as_coeff_exponent(x)
    if x in scale.free_symbols or not (order.is_Integer and 1 <= order <= 12):
        return
    waves, function = top / scale, S.Zero
    for _ in range(order):
        waves = sympy.expand(TR8(waves))
    for n in range(order - 1, 0, -1):
        function, waves = function - waves / (n * x**n), derivative(waves, x) / n
    terms = tuple((factor, term / x) for term, factor in terms_of(waves, x).items())
    if order > 1:
        yield Primitive(function, waves / x)
    elif len(terms) > 1:
        yield Terms(terms)
