"""Finite sums, series, and the solutions of linear recurrences."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from sympy import Add, Dummy, Expr, S, Symbol

from gatheory.derive.kernel import tables
from gatheory.derive.kernel.certificates import (
    Checker,
    Ends,
    Known,
    Primitive,
    Span,
    Substitution,
    Terms,
)
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError, UndefinedError, all_of, below, within
from gatheory.derive.kernel.functions import Total, derivative, regularity
from gatheory.derive.kernel.integrals import total
from gatheory.derive.kernel.limits import limit, require_small_tail
from gatheory.derive.kernel.series import T

FEW_TERMS = 60
MAX_TERMS = 5000


def indices(span: Span, context: Context) -> Context:
    return context.assuming(within(span.x, span.low, span.high, strict=False))


def require_range(span: Span, context: Context) -> None:
    """Conventions differ on a sum that runs backwards, so none is proved."""
    ends = [span.low] if span.high is S.Infinity else [span.low, span.high]
    if any(end.is_infinite for end in ends) or not span.x.is_integer:
        raise OpenError("only the upper end of a sum may be infinite")
    context.require((Fact("whole", end) for end in ends), "declare the ends of a sum as integers")
    ordered = below(span.low - 1, span.high, strict=False)
    context.require([ordered], "a sum may run backwards: give its upper end a lower bound")


def written_out(span: Span, context: Context, needs: Iterable[Fact] = ()) -> list[Expr]:
    """Every term of a sum of known length."""
    count = context.simplify(span.high - span.low + 1)
    if not (count.is_Integer and count <= MAX_TERMS):
        raise OpenError("a sum has too many terms to write out")
    points = [span.low + j for j in range(count)]
    for need in (*needs, *regularity(span.body, span.x, "defined")):
        if not indices(span, context).holds(need):
            context.require((need.at({span.x: k}) for k in points), "a term may be undefined")
    return [span.at(k) for k in points]


def summate(span: Span, context: Context, checker: Checker, needs: Iterable[Fact] = ()) -> Expr:
    """The value of the sum. `needs` are the conditions for its written body to be defined."""
    body, k, low, high = span
    if low is S.NegativeInfinity:
        needs, start = list(needs), S.One if high is S.Infinity else -high
        mirrored = [need.at({k: -k}) for need in needs]
        halves = [
            partial(summate, Span(span.at(-k), k, start, S.Infinity), context, checker, mirrored)
        ]
        if high is S.Infinity:
            halves.append(partial(summate, span._replace(low=S.Zero), context, checker, needs))
        return total(halves)
    require_range(span, context)
    count = S.Infinity if high is S.Infinity else context.simplify(high - low + 1)
    if count.is_Integer and count <= FEW_TERMS:
        return Add(*written_out(span, context, needs))
    each = indices(span, context)
    each.require([*needs, *regularity(body, k, "defined")], "a term of a sum may be undefined")
    converges = high is not S.Infinity or _converges(span, context)

    def again(other: Span) -> Expr:
        return summate(other, context, checker) if other.body != 0 else S.Zero

    def check(certificate: object) -> Expr:
        match certificate:
            case Primitive(function, rest):
                running = span.of(function)
                indices(span._replace(high=high + 1), context).require_regular(
                    function, k, "defined"
                )
                each.require_regular(rest, k, "defined")
                each.require_zero(running.at(k + 1) - function + rest - body)
                checker.rules.append("telescoping")
                last = (
                    limit(function, k, high, -1, context)
                    if high.is_infinite
                    else running.at(high + 1)
                )
                return last - running.at(low) + again(span.of(rest))
            case Terms(multiples):
                for factor, _ in multiples:
                    tables.require_constant(factor, k, context)
                value = Add(*(factor * again(span.of(term)) for factor, term in multiples))
                each.require_zero(Add(*(factor * term for factor, term in multiples)) - body)
                return value
            case Known(name):
                checker.rules.append(name)
                return tables.cite(tables.SERIES, certificate, span, context, each)
            case Substitution(change):
                mirrored = derivative(change.body, k) == -1
                shift = change.body + k if mirrored else change.body - k
                tables.require_constant(shift, k, context)
                context.require([Fact("whole", shift)], "a shift must be whole")
                if mirrored and not high.is_infinite:
                    return again(Span(span.at(shift - k), k, shift - high, shift - low))
                return again(shifted(span, shift))
            case Ends(first, last):
                other = Span(body, k, first, last)
                return end_terms(span, other, context) + again(other)
        raise OpenError("a certificate does not apply")

    value = checker.first_value(checker.advisor.sum(span, context), check)
    if (value is None or value.has(Total)) and count.is_Integer and count <= MAX_TERMS:
        return Add(*written_out(span, context))
    if value is None and not converges:
        raise OpenError("no rule evaluates a series or shows that it converges")
    return Total.of(*span) if value is None else value


def shifted(span: Span, shift: Expr) -> Span:
    return Span(span.at(span.x + shift), span.x, span.low - shift, span.high - shift)


def end_terms(span: Span, other: Span, context: Context) -> Expr:
    """One sum less another of the same body, whose ends are a few terms away."""
    require_range(other, context)
    if (
        span.high.is_infinite != other.high.is_infinite
        or span.x in (other.low + other.high).free_symbols
    ):
        raise OpenError("two ranges differ by more than a few terms")

    def run(first: Expr, after: Expr) -> Expr:
        if context.known_sign(after - first) < 0:
            return -run(after, first)
        return Add(*written_out(span._replace(low=first, high=after - 1), context))

    return run(span.low, other.low) + (
        0 if span.high.is_infinite else run(other.high + 1, span.high + 1)
    )


def _converges(span: Span, context: Context) -> bool:
    try:
        require_small_tail(span.at(T), context)
        return True
    except UndefinedError:
        raise
    except OpenError:
        pass
    try:
        vanishes = not context.holds(Fact("!=", limit(span.body, span.x, S.Infinity, -1, context)))
    except OpenError as error:
        vanishes = not isinstance(error, UndefinedError)
    if not vanishes:
        raise UndefinedError("diverges, since its terms do not tend to zero")
    return False


def solve_recurrence(
    weights: list[Expr],
    rest: Expr,
    k: Symbol,
    ends: list[tuple[Expr, Expr]],
    needs: list[Fact],
    point: Expr,
    context: Context,
    checker: Checker,
) -> Expr:
    """P(point), where sum(weights[j]*P(k + j)) + rest = 0, and P(a) = v for each end (a, v)."""
    order, first, last = len(weights) - 1, ends[0][0], ends[-1][0]
    if len(ends) != order:
        raise OpenError(f"a recurrence of order {order} needs {order} known value(s)")
    context.require([Fact("whole", a) for a in (first, last, point)], "an index must be an integer")
    if all(context.simplify(a - first) == j for j, (a, _) in enumerate(ends)):
        last, unique = S.Infinity, Fact("!=", weights[-1])
    elif order == 2:  # the maximum principle: each value is at most an average of its neighbours
        down, up = -weights[0] / weights[1], -weights[2] / weights[1]
        unique = all_of(
            Fact("!=", weights[1]), Fact(">", down), Fact(">", up), Fact("<=", down + up - 1)
        )
        context.require([below(first, last)], "the barriers may be out of order")
    else:
        raise OpenError("the known values of a recurrence must be consecutive")
    context.require([within(point, first, last, strict=False)], "an index may be out of range")
    each = context.assuming(within(k, first, last - order, strict=False))
    each.require([*needs, unique], "a recurrence may not have just one solution")
    for solution in checker.advisor.solutions(weights, rest, k, ends):
        with suppress(OpenError):
            whole = Span(solution, k, first, last)
            indices(whole, context).require_regular(solution, k, "defined")
            each.require_zero(Add(*(w * whole.at(k + j) for j, w in enumerate(weights))) + rest)
            for index, value in ends:
                context.require_zero(whole.at(index) - value)
            checker.rules.append("a recurrence, its known values and uniqueness")
            return whole.at(point)
    raise OpenError("no closed form solves a recurrence")


def index() -> Symbol:
    return Dummy("k", integer=True)
