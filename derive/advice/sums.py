"""Which certificate to try for a sum: Gosper's algorithm, the tables, and shifted terms."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

import sympy
from sympy import Add, Dummy, Expr, Mul, Poly, Pow, S, Symbol, sqrt
from sympy.concrete.gosper import gosper_normal

from gatheory.derive.advice.library import ask
from gatheory.derive.advice.shapes import coefficients, constant, terms_of, total_of
from gatheory.derive.kernel.certificates import Ends, Known, Primitive, Span, Substitution, Terms
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import OpenError, UndefinedError
from gatheory.derive.kernel.functions import BySign, RGamma, derivative
from gatheory.derive.kernel.limits import require_small_tail
from gatheory.derive.kernel.series import T
from gatheory.derive.kernel.sums import indices
from gatheory.derive.kernel.tables import SERIES

MAX_DEGREE = 30


def propose(span: Span, context: Context) -> Iterator[object]:
    k, each = span.x, indices(span, context)
    body = each.simplify(span.body)
    if body == 0:
        yield Terms(())
    special = [p.exp for p in body.atoms(Pow) if p.base == 0] + [
        c.args[0] for c in body.atoms(BySign)
    ]
    for u in special:  # 0^k and the like differ at one end only
        if u.xreplace({k: span.low}) == 0:
            yield Ends(span.low + 1, span.high)
        elif not span.high.is_infinite and u.xreplace({k: span.high}) == 0:
            yield Ends(span.low, span.high - 1)
    polynomial = Mul(
        *(f for f in Mul.make_args(body) if k in f.free_symbols and f.is_polynomial(k))
    )
    core = body / polynomial
    if (ratio := _ratio(core, k, each)) is not None:
        yield from _gosper(polynomial, core, ratio, k, each, remainder=False)
    yield from _by_tables(span, body, each)
    base = body.as_independent(k, as_Add=False)[1].as_base_exp()[0]
    if (line := coefficients(base, k, 1, each)) and line[0] != 0 and line[1] in (1, -1):
        index = k * (each.sign(base) or 1)
        yield Substitution(span.of(line[1] * (index - line[0])))  # so that equal sums look alike
    if ratio is not None and polynomial != 1:
        yield from _gosper(polynomial, core, ratio, k, each, remainder=True)
    parts = (
        ask(sympy.apart, [body, k], context) if body.is_rational_function(k) else [span.body, body]
    )
    for whole in parts:
        yield from _shifted_terms(terms_of(whole, k, keep_polynomials=True), k, each)
    terms = terms_of(parts[0] if len(parts) == 1 else body, k, keep_polynomials=True)
    if terms != {span.body: 1}:
        yield Terms(tuple((factor, term) for term, factor in terms.items()))
    if span.high.is_infinite and _converges_only_by_its_signs(span.of(body), context):
        mean = each.simplify((span.body + span.at(k + 1)) / 2)  # Euler's transformation
        yield Primitive(-span.body / 2, mean)


def _converges_only_by_its_signs(span: Span, context: Context) -> bool:
    size = span.body.replace(lambda e: e.is_Pow and e.base == -1, lambda _: S.One)
    if not size.is_rational_function(span.x):
        return False
    try:
        require_small_tail(size.xreplace({span.x: T}), context)
    except UndefinedError:
        return bool(context.simplify(span.body / size / (-1) ** span.x) in (1, -1))
    return False


def _ratio(term: Expr, k: Symbol, context: Context) -> Expr | None:
    """The next term over this one, if that is rational in k."""
    with suppress(OpenError):
        ratio = context.simplify(term.xreplace({k: k + 1}) / term)
        if ratio.is_rational_function(k) and not any(
            k in f.free_symbols for f in ratio.atoms(sympy.Function)
        ):
            return ratio
    return None


def _gosper(
    polynomial: Expr, core: Expr, ratio: Expr, k: Symbol, context: Context, remainder: bool
) -> Iterator[Primitive]:
    """Write polynomial*core as a difference, plus perhaps a constant times the core."""
    top, bottom = ratio.as_numer_denom()
    forms = [(top, bottom, S.One)]
    if not remainder and k in top.free_symbols & bottom.free_symbols:
        with suppress(sympy.PolynomialError, NotImplementedError):
            forms.append(gosper_normal(top, bottom, k, polys=False))
    for top, bottom, extra in forms:
        degree = sympy.degree(polynomial * extra, k) + 2
        if degree > MAX_DEGREE:
            continue
        left, *unknowns = (Dummy() for _ in range(degree + 2))
        guess, before = (
            Add(*(c * k**j for j, c in enumerate(unknowns))),
            bottom.xreplace({k: k - 1}),
        )
        gap = (
            top * guess.xreplace({k: k + 1})
            - before * guess
            + left * int(remainder)
            - polynomial * extra
        )
        for solution in sympy.linsolve(Poly(gap, k).coeffs(), [*unknowns, left]):
            values = dict(zip([*unknowns, left], solution, strict=True))
            found = (
                e.xreplace(values).xreplace(dict.fromkeys(values, S.Zero))
                for e in (before * guess, left)
            )
            yield Primitive(*(context.simplify(e * core / extra) for e in found))
            return


def _shifted_terms(terms: dict[Expr, Expr], k: Symbol, context: Context) -> Iterator[Primitive]:
    """Cancel terms that are shifts of one another, such as log(k + 1) and log(k)."""
    function = S.Zero
    for early, late in permutations(list(terms), 2) if len(terms) <= 8 else ():
        for shift in range(1, 5) if early in terms and late in terms else ():
            with suppress(OpenError):
                if scale := constant(late / early.xreplace({k: k + shift}), k, context):
                    factor = terms.pop(late) * scale
                    function += factor * Add(*(early.xreplace({k: k + j}) for j in range(shift)))
                    terms[early] += factor
                    break
    if function != 0:
        yield Primitive(function, context.simplify(total_of(terms)))


def _guesses(
    term: Expr, k: Symbol, finite: bool, context: Context
) -> Iterator[tuple[str, list[Expr | None]]]:
    ratio = _ratio(term, k, context)
    if (
        ratio is not None
        and (line := coefficients(ratio * (k + 1), k, 1, context))
        and line[1] != 0
    ):
        yield "the binomial theorem", [-line[1], context.simplify(-line[0] / line[1])]
        yield from (
            []
            if finite
            else [("the binomial series", [line[1], context.simplify(line[0] / line[1])])]
        )
    if finite:
        return
    for name, entry in SERIES.items():
        if ratio is not None and "zeta" not in name and "binomial" not in name:
            unit = entry(k, S.One).body
            if step := constant(ratio * unit / unit.xreplace({k: k + 1}), k, context):
                yield name, [step]
                yield from (
                    [(name, [context.simplify(sqrt(step))])] if context.sign(step) == 1 else []
                )
    if not term.has(RGamma):
        size = term.replace(lambda e: e.is_Pow and e.base == -1, lambda _: S.One)
        decay = -derivative(size, k) / size
        yield "the zeta series", [constant(decay * (k + 1), k, context)]
        yield "the alternating zeta series", [constant(decay * (k + 1), k, context)]
        yield "the odd zeta series", [constant(decay * (k + S.Half), k, context)]


def _by_tables(span: Span, body: Expr, each: Context) -> Iterator[object]:
    """Rewrite the sum as an entry, one certificate at a time: its term, its index, its ends."""
    k, finite = span.x, not span.high.is_infinite
    if finite and not body.has(RGamma):
        return
    for shift in dict.fromkeys((S.Zero, span.low, S.One, S.NegativeOne, S(2))):
        term = body.xreplace({k: k + shift})
        for name, arguments in _guesses(term, k, finite, each):
            if None in arguments:
                continue
            entry = SERIES[name](k, *arguments)
            moved = entry.body.xreplace({k: k - shift})
            try:
                factor = constant(body / moved, k, each)
            except OpenError:
                continue
            if (
                factor is None
                or entry.high.is_infinite == finite
                or each.holds(entry.condition.negated())
                or not (span.low - shift).is_Integer
                or (finite and not each.simplify(span.high - shift - entry.high).is_Integer)
            ):
                continue
            if (
                shift == 0
                and span.low == 0
                and (not finite or each.is_zero(span.high - entry.high))
            ):
                yield Known(name, tuple(arguments), factor)
            elif span.body != moved:
                yield Terms(((factor, moved),))
            elif shift != 0:
                yield Substitution(span.of(k + shift))
            else:
                yield Ends(entry.low, entry.high)
            return


def solutions(
    weights: list[Expr], rest: Expr, k: Symbol, ends: list[tuple[Expr, Expr]]
) -> list[Expr]:
    question = [k, rest, sympy.Tuple(*weights), sympy.Tuple(*ends)]
    return ask(_solve_recurrence, question, Context(), 3)


def _solve_recurrence(k: Symbol, rest: Expr, weights: sympy.Tuple, ends: sympy.Tuple) -> Expr:
    unknown = sympy.Function("P")
    equation = Add(*(weight * unknown(k + j) for j, weight in enumerate(weights))) + rest
    general = sympy.rsolve(equation, unknown(k))
    constants = sorted(general.free_symbols - equation.free_symbols, key=str)
    return general.subs(sympy.solve([general.subs(k, a) - value for a, value in ends], constants))
