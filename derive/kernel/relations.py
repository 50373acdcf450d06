"""Equalities and inequalities that algebra alone does not settle."""

from contextlib import suppress

from sympy import Add, Dummy, Expr, S, Symbol, log

from gatheory.derive.kernel import integrals, sums
from gatheory.derive.kernel.balls import is_positive_throughout
from gatheory.derive.kernel.certificates import (
    Cases,
    Checker,
    Chord,
    Cover,
    Divide,
    Induction,
    Logarithms,
    MeanValue,
    Powers,
    Remainders,
    Span,
)
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError, UndefinedError, below, within
from gatheory.derive.kernel.functions import Area, Held, Total, derivative
from gatheory.derive.kernel.limits import approach, eventual_sign, limit
from gatheory.derive.kernel.tables import require_constant

_WEAK = {"=": "=", ">=": ">=", ">": ">="}


def establish(goal: Fact, context: Context, checker: Checker, depth: int = 0) -> None:
    """Return only if the goal holds throughout the context, in which its expression is defined."""
    goal = goal.at(context.values)
    if goal.op in ("<", "<="):
        goal = Fact(goal.op.replace("<", ">"), -goal.expr)
    with suppress(OpenError):
        if context.shows(goal):
            return None
    if goal.op == "!=":
        with suppress(OpenError), checker.attempt():
            return establish(Fact(">", goal.expr), context, checker, depth)
        return establish(Fact("<", goal.expr), context, checker, depth)
    if goal.expr.has(Held):
        with suppress(OpenError), checker.attempt():
            return _termwise(goal, context, checker, depth + 1)
    for certificate in checker.advisor.relation(goal, context, depth):
        with suppress(OpenError), checker.attempt():
            return _check(certificate, goal, context, checker, depth + 1)
    raise OpenError("no rule settles the relation")


def _check(certificate: object, goal: Fact, context: Context, checker: Checker, depth: int) -> None:
    op, e, weak = goal.op, goal.expr, _WEAK[goal.op]

    def show(op: str, e: Expr, where: Context = context) -> None:
        establish(Fact(op, e), where, checker, depth)

    match certificate:
        case Divide(factor):
            context.require_regular(factor, Dummy(), "defined")
            if not (sign := context.known_sign(factor)):
                raise OpenError("a factor is zero")
            show(op, context.simplify(sign * e / factor))
        case Logarithms(first):
            context.require_regular(first, Dummy(), "defined")
            second = context.simplify(first - e)
            context.require([Fact(">", first), Fact(">", second)], "a side may not be positive")
            checker.rules.append("logarithms")
            show(op, context.simplify(log(first) - log(second)))
        case Powers(first, order) if order > 1:
            context.require_regular(first, Dummy(), "defined")
            sign = 1 if context.holds(Fact(">=", first)) else -1
            sides = [Fact(">=", sign * first), Fact(">=", sign * (first - e))]
            context.require(sides, "the sides may differ in sign")
            checker.rules.append("raising to a power")
            show(op, sign * ((sign * first) ** order - (sign * (first - e)) ** order))
        case Cases(u) if context.is_open_sign(u):
            for case in context.cases(u):
                show(op, settle(e.xreplace(case.values), case, checker), case)
        case Remainders(x, period) if period > 0:
            part, turns = Dummy("r", real=True), period * sums.index()
            within_period = context.assuming(Fact(">=", part), Fact("<", part - period))
            checker.rules.append("remainders")
            for rest in range(period) if x.is_integer else [part]:
                show(op, e, within_period.fixing(x, turns + rest))
        case Cover(low, high) if op != "=" and len(e.free_symbols) == 1:
            (x,) = e.free_symbols
            context.require([within(x, low, high, strict=False)], "outside the range")
            if not is_positive_throughout(e, x, low, high):
                raise OpenError("balls do not cover the range")
            checker.rules.append("interval arithmetic")
        case MeanValue(x, start):
            checker.rules.append("the mean value theorem")
            _mean_value(goal, x, start, context, checker, depth)
        case Chord(x, low, high) if op != "=":
            t = Dummy("t", real=True)
            for end in (low, high):
                require_constant(end, x, context)
            context.require([within(x, low, high, strict=op == ">")], "outside the chord")
            along = e.xreplace({x: t})
            context.assuming(within(t, low, high, strict=False)).require_regular(along, t, "smooth")
            slope, interior = derivative(along, t), context.assuming(within(t, low, high))
            interior.require_regular(slope, t, "smooth")
            checker.rules.append("concavity")
            show(">=", e.xreplace({x: low}))
            show(">=", e.xreplace({x: high}))
            show(op, -derivative(slope, t), interior)
        case Induction(n, start, ratio) if n.is_integer:
            m = sums.index()
            require_constant(start, n, context)
            context.require([Fact("whole", start), Fact(">=", n - start)], "below the base case")
            at_m, ratio = e.xreplace({n: m}), ratio.xreplace({n: m})
            context.assuming(within(m, start, n, strict=False)).require_regular(at_m, m, "defined")
            step = context.assuming(within(m, start, n - 1, strict=False))
            step.require_regular(ratio, m, "defined")
            step.require([] if op == "=" else [Fact(op, ratio)], "the ratio may be negative")
            checker.rules.append("induction")
            show(op, settle(e.xreplace({n: start}), context, checker))
            show(weak, e.xreplace({n: m + 1}) - ratio * at_m, step)
        case _:
            raise OpenError("a certificate does not apply")


def _mean_value(
    goal: Fact, x: Symbol, start: Expr, context: Context, checker: Checker, depth: int
) -> None:
    op, t = goal.op, Dummy("t", real=True)
    along, weak = goal.expr.xreplace({x: t}), _WEAK[op]
    if not start.is_infinite:
        require_constant(start, x, context)
        if not context.holds(Fact("!=", x - start)):
            here = context.assuming(Fact("=", x - start)).fixing(x, start)
            establish(
                Fact(op, settle(goal.at(here.values).expr, here, checker)), here, checker, depth
            )
    for side, ends in ((1, (start, x)), (-1, (x, start))):
        if context.holds(below(*ends).negated()):
            continue
        case = context.assuming(below(*ends))
        path = case.assuming(within(t, *ends))
        path.require_regular(along, t, "smooth")
        reach = below(*(start, t)[::side]), Fact(">=", side * (x - t))
        case.assuming(*reach).require_regular(along, t, "continuous")
        slope = settle(side * derivative(along, t), path, checker)
        establish(Fact(weak, slope), path, checker, depth)
        if along.has(Held) and not start.is_infinite:
            case.assuming(within(t, *ends, strict=False)).require_regular(along, t, "continuous")
            first = settle(along.xreplace({t: start}), case, checker)
        else:
            first = limit(along, t, start, side, case)
        rises = op == ">" and eventual_sign(slope.xreplace({t: approach(start, side)}), case) == 1
        establish(Fact(weak if rises else op, first), case, checker, depth)


def _evaluate(kind: type[Held], span: Span, context: Context, checker: Checker) -> Expr:
    try:
        return (integrals.integrate if kind is Area else sums.summate)(span, context, checker)
    except UndefinedError as error:  # no claim was made that this one exists
        raise OpenError(str(error)) from None


def settle(e: Expr, context: Context, checker: Checker) -> Expr:
    """Evaluate again each integral or sum in e, which a substitution may have made easy."""
    if isinstance(e, Held):
        return _evaluate(type(e), Span(*e.opened()), context, checker)
    return e.func(*(settle(arg, context, checker) for arg in e.args)) if e.has(Held) else e


def _outermost(e: Expr) -> set[Held]:
    return {e} if isinstance(e, Held) else set().union(*map(_outermost, e.args))


def _termwise(goal: Fact, context: Context, checker: Checker, depth: int) -> None:
    """Gather a linear combination of integrals, or of sums, under one sign."""
    rest, parts = context.simplify(goal.expr), []
    for held in sorted(_outermost(rest), key=str):
        stand_in = Dummy(real=True)
        linear = rest.xreplace({held: stand_in})
        factor = context.simplify(derivative(linear, stand_in))
        if factor.has(Held, stand_in):
            raise OpenError("not linear in its integrals and sums")
        context.require_regular(linear, stand_in, "smooth")
        rest = linear.xreplace({stand_in: S.Zero})
        parts.append((type(held), factor, Span(*held.opened())))
    if len({kind for kind, _, _ in parts}) != 1:
        raise OpenError("integrals and sums do not combine")
    kind = parts[0][0]
    common = min((span for _, _, span in parts), key=lambda span: span.high.as_coeff_Add()[0])
    bodies = []
    for _, factor, span in parts:
        if kind is Total and (span.low, span.high) != (common.low, common.high):
            if (span.high - span.low) == (common.high - common.low):
                span = sums.shifted(span, span.low - common.low)
            rest += factor * sums.end_terms(
                span, span._replace(low=common.low, high=common.high), context
            )
        elif (span.low, span.high) != (common.low, common.high):
            raise OpenError("two ranges differ")
        bodies.append(factor * span.at(common.x))
    gathered = common.of(Add(*bodies))
    inner = (
        sums.indices(gathered, context) if kind is Total else integrals.inside(gathered, context)
    )
    if len(parts) > 1:
        value = _evaluate(kind, gathered, context, checker)
        if len(_outermost(value + rest)) < len(parts):
            with suppress(OpenError), checker.attempt():
                return establish(Fact(goal.op, value + rest), context, checker, depth)
    inner.require_regular(gathered.body, common.x, "defined")
    nonempty = context.holds(below(common.low, common.high + int(kind is Total)))
    if goal.op != "=" and kind is Area:
        context.require([below(common.low, common.high, strict=False)], "the ends may be reversed")
    length = common.high - common.low + int(kind is Total)
    apart = context.holds(Fact(">=", rest)) and inner.holds(Fact(">=", gathered.body))
    if goal.op != "=" and nonempty and not (apart or length.is_infinite):
        gathered, rest = common.of(gathered.body + rest / length), S.Zero
    weak = _WEAK[goal.op]
    strict = goal.op == ">" and nonempty and not context.holds(Fact(">", rest))
    checker.rules.append("comparison term by term")
    establish(Fact(weak if strict else goal.op, rest), context, checker, depth)
    return establish(Fact(">" if strict else weak, gathered.body), inner, checker, depth)
