"""Definite integrals: improper Riemann integrals, where every end must converge on its own."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise

from sympy import Add, Expr, Mul, S, Symbol, atan, cos, exp, sin

from gatheory.derive.kernel import tables
from gatheory.derive.kernel.certificates import (
    Checker,
    Composition,
    Family,
    Known,
    Primitive,
    Reflection,
    Span,
    Substitution,
    Terms,
)
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import (
    Fact,
    OpenError,
    UndefinedError,
    all_of,
    below,
    between,
    within,
)
from gatheory.derive.kernel.functions import Area, Phi, Size, derivative, regularity
from gatheory.derive.kernel.limits import approach, limit, require_small_tail
from gatheory.derive.kernel.series import T


def inside(span: Span, context: Context, strict: bool = True) -> Context:
    if context.holds(below(span.low, span.high)):
        return context.assuming(within(span.x, span.low, span.high, strict))
    return context.assuming(between(span.x, span.low, span.high, strict))


def integrate(span: Span, context: Context, checker: Checker, needs: Iterable[Fact] = ()) -> Expr:
    """The value of the integral. `needs` are the conditions for its written body to be defined."""
    body, x, low, high = span
    needs = [*needs, *regularity(body, x, "continuous")]
    if context.holds(below(high, low)):
        try:
            return -integrate(Span(body, x, high, low), context, checker, needs)
        except UndefinedError as error:
            raise UndefinedError(str(error), error.infinity and -error.infinity) from None
    if not context.holds(below(low, high)):  # with ends in an unknown order, it must be proper
        if low.is_infinite or high.is_infinite:
            raise OpenError("both ends are the same infinity")
        context.doubts.append(high - low)
        inside(span, context, strict=False).require(needs, "an integrand may be singular")
        return _evaluate(span, context, checker, ordered=False, converges=True)
    points = [low, *checker.advisor.cuts(span, needs, context), high]
    for cut in points[1:-1]:
        tables.require_constant(cut, x, context)
    context.require((below(a, b) for a, b in pairwise(points)), "cuts are out of order")
    pieces = (Span(body, x, a, b) for a, b in pairwise(points))
    return total(partial(_piece, piece, needs, context, checker) for piece in pieces)


def total(parts: Iterable[Callable[[], Expr]]) -> Expr:
    """The sum of the parts. It diverges if any of them does."""
    values, errors = [], []
    for part in parts:
        try:
            values.append(part())
        except OpenError as error:
            errors.append(error)
    for undefined in (error for error in errors if isinstance(error, UndefinedError)):
        agreed = all(getattr(error, "infinity", None) == undefined.infinity for error in errors)
        raise UndefinedError(str(undefined), undefined.infinity if agreed else None)
    if errors:
        raise errors[0]
    return Add(*values)


def _piece(span: Span, needs: list[Fact], context: Context, checker: Checker) -> Expr:
    inside(span, context).require(needs, "an integrand may be undefined or jump inside its range")
    try:
        _require_convergence(span, context)
        converges = True
    except UndefinedError:
        raise
    except OpenError:
        converges = False
    return _evaluate(span, context, checker, ordered=True, converges=converges)


def _is_continuous_to_the_ends(span: Span, context: Context) -> bool:
    bounded = not (span.low.is_infinite or span.high.is_infinite)
    continuous = all_of(*regularity(span.body, span.x, "continuous"))
    return bounded and inside(span, context, strict=False).holds(continuous)


def _require_convergence(span: Span, context: Context) -> None:
    def end(point: Expr, side: int) -> Expr:
        stretch = 1 if point.is_infinite else T**-2
        require_small_tail(span.at(approach(point, side)) * stretch, context)
        return S.Zero

    if not _is_continuous_to_the_ends(span, context):
        total([partial(end, span.low, 1), partial(end, span.high, -1)])


def _evaluate(
    span: Span, context: Context, checker: Checker, ordered: bool, converges: bool
) -> Expr:
    body, x, low, high = span
    interior = inside(span, context)

    def again(other: Expr) -> Expr:
        return integrate(span.of(other), context, checker) if other != 0 else S.Zero

    def check(certificate: object) -> Expr:
        match certificate:
            case Primitive(function, rest):
                interior.require_regular(function, x, "smooth")
                interior.require_regular(rest, x, "defined")
                interior.require_zero(derivative(function, x) + rest - body)
                checker.rules.append("an antiderivative" if rest == 0 else "integration by parts")
                return _difference(span.of(function), context, ordered) + again(rest)
            case Terms(multiples):
                for factor, _ in multiples:
                    tables.require_constant(factor, x, context)
                value = Add(*(factor * again(term) for factor, term in multiples))
                interior.require_zero(Add(*(factor * term for factor, term in multiples)) - body)
                return value
            case Known(name) if ordered:
                checker.rules.append(name)
                return tables.cite(tables.INTEGRALS, certificate, span, context, interior)
            case Substitution(change) if ordered:
                checker.rules.append("a substitution")
                return integrate(_substituted(span, change, context), context, checker)
            case Composition(outer, inner) if ordered:
                if x in outer.body.free_symbols or outer.x in context.symbols:
                    raise OpenError("a new variable is not new")
                checker.rules.append("a substitution")
                value = integrate(outer, context, checker)
                interior.require_zero(_substituted(outer, span.of(inner), context).body - body)
                return value
            case Reflection(centre) if converges:
                tables.require_constant(centre, x, context)
                tables.require_same(2 * centre - low, high, context)
                checker.rules.append("symmetry")
                return again(interior.simplify((body + span.at(2 * centre - x)) / 2))
            case Family() if ordered:
                checker.rules.append("differentiation under the integral sign")
                return _along_family(span, certificate, context, checker)
        raise OpenError("a certificate does not apply")

    value = checker.first_value(checker.advisor.integral(span, context), check)
    if value is None and not converges:
        raise OpenError("no rule evaluates an integral or shows that it converges")
    return Area.of(*span) if value is None else value


def _difference(function: Span, context: Context, ordered: bool) -> Expr:
    body, x, low, high = function
    if _is_continuous_to_the_ends(function, context):
        return function.at(high) - function.at(low)
    if not ordered:
        raise OpenError("the order of an integral's ends is unknown")
    return limit(body, x, high, -1, context) - limit(body, x, low, 1, context)


def _require_fresh(t: Symbol, span: Span, context: Context) -> None:
    others = (span.x, span.body, span.low, span.high)
    if t.is_integer or any(t in e.free_symbols for e in others) or t in context.symbols:
        raise OpenError("a new variable is not new")


def _substituted(span: Span, change: Span, context: Context) -> Span:
    """Check that the change is smooth, monotonic and onto the range, and apply it."""
    g, u, low, high = change
    _require_fresh(u, span, context)
    for end in (low, high):
        if not end.is_infinite:
            tables.require_constant(end, u, context)
    if span.x in Add(g, low, high, evaluate=False).free_symbols or not context.holds(
        below(low, high)
    ):
        raise OpenError("a substitution is malformed")
    interior = inside(change, context)
    interior.require_regular(g, u, "smooth")
    slope = derivative(g, u)
    if not (sign := interior.known_sign(slope)):
        raise OpenError("a substitution is constant")
    for end, side, expected in zip(
        (low, high), (1, -1), (span.low, span.high)[::sign], strict=True
    ):
        try:
            reached = limit(g, u, end, side, context)
        except UndefinedError as error:
            if error.infinity is None:
                raise
            reached = error.infinity
        tables.require_same(reached, expected, context)
    return change.of(interior.simplify(span.at(g) * slope * sign))


def _along_family(span: Span, family: Family, context: Context, checker: Checker) -> Expr:
    """By Fubini's theorem, once the derivative in t has an integrable bound free of t."""
    x, t = span.x, family.t
    _require_fresh(t, span, context)
    region = inside(span, context).assuming(within(t, S.Zero, S.One, strict=False))
    region.require_regular(family.body, t, "smooth")
    region.require_zero(family.body.xreplace({t: S.One}) - span.body)
    rate = derivative(family.body, t)
    bound = _bound(rate, t, region)
    region.require_regular(bound, x, "continuous")
    _require_convergence(span.of(bound), context)
    start = integrate(span.of(family.body.xreplace({t: S.Zero})), context, checker)
    change = integrate(span.of(rate), context.assuming(within(t, S.Zero, S.One)), checker)
    return start + integrate(Span(change, t, S.Zero, S.One), context, checker)


def _bound(e: Expr, t: Symbol, region: Context) -> Expr:
    """At least |e|, for every t from 0 to 1."""
    if t not in e.free_symbols:
        return e if region.holds(Fact(">", e)) else Size(e)
    if isinstance(e, Add | Mul) or (e.is_Pow and e.exp.is_Integer and e.exp > 0):
        return e.func(*(_bound(arg, t, region) for arg in e.args))
    if e == t or isinstance(e, Phi | sin | cos):
        return S.One
    if isinstance(e, atan):
        return S.Pi / 2
    if isinstance(e, exp) and region.holds(Fact("<=", e.args[0])):
        return S.One
    raise OpenError("a derivative under the integral sign has no evident bound")
