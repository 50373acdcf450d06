"""The meaning of integrals, sums, products, limits, derivatives and recurrences."""

from dataclasses import replace

from sympy import Dummy, Expr, Mul, S, Symbol, exp, log

from gatheory.derive.kernel import integrals, sums
from gatheory.derive.kernel.certificates import Checker, Span
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import (
    FALSE,
    RELATION_OF_SIGN,
    Fact,
    OpenError,
    UndefinedError,
    all_of,
    below,
)
from gatheory.derive.kernel.functions import Area, Held, Total, derivative, regularity
from gatheory.derive.kernel.limits import approach, eventual_sign, limit
from gatheory.derive.kernel.meaning import Meaning, Names, Need, facts_of
from gatheory.derive.kernel.relations import settle
from gatheory.derive.syntax import BINDERS, SEQUENCE, Node, apply, name

# The sides of a chain recur, so values are remembered with their needs, rules and doubts.
_values: dict[object, tuple[Expr, list[Need], list[str], list[Expr]]] = {}
MAX_REMEMBERED = 2000


def has_binder(node: Node) -> bool:
    return node.has(*BINDERS)


class Calculus(Meaning):
    """A value is right at each point of the context where the needs hold."""

    def __init__(self, names: Names, context: Context, checker: Checker) -> None:
        super().__init__(names)
        self.context, self.checker = context, checker

    def bound(self, node: Node) -> Expr:
        context, checker = self.context.assuming(*self.guards), self.checker
        names = {key: self.names[key] for key in sorted(node.free)}
        key = (node, tuple(names.items()), context.facts, context.eventually)
        if key not in _values and key not in checker.failures:
            inner = Calculus(names, context, checker)
            doubts, rules = len(context.doubts), len(checker.rules)
            try:
                value = getattr(inner, f"_{node.op.lower()}")(node)
                if len(_values) > MAX_REMEMBERED:
                    _values.clear()
                doubted = context.doubts[doubts:] if value.has(Held) else []
                _values[key] = value, inner.needs, checker.rules[rules:], doubted
            except OpenError as error:
                # An infinite value is a value, and stands only if the ends are defined.
                stands = context.holds(all_of(*facts_of(inner.needs)))
                failure = error if stands else OpenError(str(error))
                checker.failures[key] = failure, context.doubts[doubts:]
        if key not in _values:
            failure, doubted = checker.failures[key]
            context.doubts.extend(doubted)
            raise OpenError(str(failure)) if self.guards else failure
        value, needs, used, doubted = _values[key]
        context.doubts.extend(dict.fromkeys(doubted))
        checker.rules += used
        for need in needs:
            self.need(*need)
        return value

    def value(self, node: Node) -> Expr:
        try:
            return super().value(node)
        except UndefinedError as error:
            if node.op in BINDERS:
                raise
            raise UndefinedError(str(error)) from None  # only a binder itself tends to infinity

    def _body(self, node: Node, x: Expr, context: Context) -> tuple[Expr, list[Need]]:
        inner = Calculus({**self.names, node.args[1].text: x}, context, self.checker)
        try:
            return inner.value(node.args[0]), inner.needs
        except UndefinedError as error:  # perhaps only for values of x that do not matter
            raise OpenError(f"an inner part {error}") from None

    def _span(self, node: Node, x: Symbol) -> Span:
        return Span(S.Zero, x, self._end(node.args[2]), self._end(node.args[3]))

    def _end(self, node: Node) -> Expr:
        try:
            return self.end(node)
        except UndefinedError as error:
            raise OpenError(f"an end {error}") from None

    def _integral(self, node: Node) -> Expr:
        span = self._span(node, Dummy("x", real=True))
        if span.low == span.high and not span.low.is_infinite:
            return S.Zero
        # Closed at the ends, since with ends in an unknown order the body is used there too.
        strict = self.context.holds(below(span.low, span.high))
        body, needs = self._body(node, span.x, integrals.inside(span, self.context, strict))
        return integrals.integrate(span.of(body), self.context, self.checker, facts_of(needs))

    def _terms(self, node: Node) -> list[Expr] | tuple[Span, list[Need]]:
        """Each term, if there are only a few; else the general term."""
        span = self._span(node, sums.index())
        count = span.high - span.low + 1
        if count.is_Integer and 0 <= count <= sums.FEW_TERMS:
            sums.require_range(span, self.context)
            terms = [self._body(node, span.low + j, self.context) for j in range(count)]
            self.needs += [need for _, needs in terms for need in needs]
            return [term for term, _ in terms]
        body, needs = self._body(node, span.x, sums.indices(span, self.context))
        for k in (span.low + j for j in range(3) if not span.low.is_infinite):
            first = [need._replace(fact=need.fact.at({span.x: k})) for need in needs]
            if self.context.holds(below(k, span.high, strict=False)) and never_defined(
                first, self.context
            ):
                raise UndefinedError(f"has an undefined term, at {node.args[1]} = {k}")
        return span.of(body), needs

    def _sum(self, node: Node) -> Expr:
        if isinstance(terms := self._terms(node), list):
            return sum(terms, S.Zero)
        return sums.summate(terms[0], self.context, self.checker, facts_of(terms[1]))

    def _product(self, node: Node) -> Expr:
        if isinstance(terms := self._terms(node), list):
            return Mul(*terms)
        span, needs = terms
        positive = sums.indices(span, self.context).holds(Fact(">", span.body))
        if (span.high - span.low).is_Integer and not positive:
            sums.require_range(span, self.context)
            return Mul(*sums.written_out(span, self.context, facts_of(needs)))
        try:
            return exp(
                sums.summate(span.of(log(span.body)), self.context, self.checker, facts_of(needs))
            )
        except UndefinedError as error:
            if error.infinity is S.NegativeInfinity:
                return S.Zero
            # Logarithms that swing may still sum to -oo.
            raise error if error.infinity else OpenError("a product may not converge") from None

    def _subs(self, node: Node) -> Expr:
        value, needs = self._body(node, self.value(node.args[2]), self.context)
        self.needs += needs
        return value

    def _limit(self, node: Node) -> Expr:
        body = node.args[0]
        point = self._end(node.args[2])
        x = Dummy("x", **{"integer" if node.text == SEQUENCE else "real": True})
        sides = [1 if sign == "+" else -1 for sign in node.text]
        results: list[Expr | UndefinedError] = []
        for side in [-1 if point is S.Infinity else 1] if point.is_infinite else sides:
            near = _near(x, point, side, self.context, has_binder(body))
            value, needs = self._body(node, x, near)
            if node.text == "+-" and never_defined(needs, near):
                continue  # a limit is taken over the side on which its body exists
            near.require(facts_of(needs), f"{body} may be undefined near the limit")
            try:
                bounds = _sandwich(_endless(value, x, point, self), x, near, self.checker)
                results.append(_common_limit(bounds, x, point, side, self.context))
            except UndefinedError as error:
                results.append(error)
        self.checker.rules.append("a series expansion")
        return _agreed(results, self.context)

    def _derivative(self, node: Node) -> Expr:
        body, bound, at = node.args
        point, x = self.value(at), Dummy("x", real=True)
        around = _around(x, point, self.context) if has_binder(body) else self.context
        value, needs = self._body(node, x, around)
        # Strict conditions on continuous terms hold on a neighbourhood if they hold at its centre.
        nearby = [fact for need in needs for fact in _opened(need.fact, x)]
        nearby += regularity(value, x, "smooth")
        smooth = all_of(*nearby).at({x: point})
        self.needs += [need._replace(fact=need.fact.at({x: point})) for need in needs]
        kink = any(
            leaf.expr.is_Integer if leaf.op == "fractional" else leaf.expr == 0
            for leaf in smooth.leaves()
            if leaf.op != "whole"
        )
        if node.text == "1" and kink and not value.has(Held) and not self.context.holds(smooth):
            y = name(bound.text + "#")
            rise = apply(
                "add", apply("Subs", body, bound, y), apply("neg", apply("Subs", body, bound, at))
            )
            quotient = apply("div", rise, apply("add", y, apply("neg", at)))
            try:
                return self._limit(Node("Limit", (quotient, y, at), "+-"))
            except UndefinedError:
                raise UndefinedError(
                    "does not exist, since the difference quotient has no finite limit"
                ) from None
        self.need(smooth, node, certain=False)
        for order in range(int(node.text)):
            if order:  # an integral of a kink is smooth only once
                self.need(all_of(*regularity(value, x, "smooth")).at({x: point}), node, False)
            value = derivative(value, x)
        self.checker.rules.append("differentiation")
        return settle(value.xreplace({x: point}), self.context, self.checker)

    def _recurrence(self, node: Node) -> Expr:
        (law, *known), bound = node.args[0].args, node.args[1]
        k, calls = sums.index(), list(dict.fromkeys(n for n in law.walk() if n.op == "call"))
        plain = Meaning({**self.names, bound.text: k})
        offsets = [plain.value(call.args[0]) - k for call in calls]
        if not offsets or not all(offset.is_Integer for offset in offsets):
            raise OpenError(
                f"write each term of the recurrence as {node.text}({bound} + a whole number)"
            )
        lowest = min(offsets)
        unknowns = [Dummy(real=True) for _ in range(max(offsets) - lowest + 1)]
        names = {f"#{i}": unknowns[offset - lowest] for i, offset in enumerate(offsets)}
        equation = Meaning({**self.names, **names, bound.text: k - lowest})
        residual = equation.condition(
            _replaced(law, {c: name(f"#{i}") for i, c in enumerate(calls)})
        ).expr
        weights = [derivative(residual, unknown) for unknown in unknowns]
        rest = residual.xreplace(dict.fromkeys(unknowns, S.Zero))
        linear = [
            *facts_of(equation.needs),
            *(f for u in unknowns for f in regularity(residual, u, "smooth")),
        ]
        if any(weight.has(*unknowns) for weight in weights) or len(weights) < 2:
            raise OpenError("only linear recurrences are solved")
        if any(bound.text in e.free or e.args[0].op != "call" for e in known) or not known:
            raise OpenError(f"write each known value as {node.text}(index) = value")
        ends = [(self.value(e.args[0].args[0]), self.value(e.args[1])) for e in known]
        point = self.value(node.args[2])
        return sums.solve_recurrence(
            weights, rest, k, ends, linear, point, self.context, self.checker
        )


def _replaced(node: Node, parts: dict[Node, Node]) -> Node:
    return parts.get(node) or node.with_args(*(_replaced(arg, parts) for arg in node.args))


def _landmarks(x: Symbol, point: Expr, context: Context) -> list[Expr]:
    """Terms whose signs an inner integral or sum may need: x + 1, x, x - 1, and those given."""
    found = [x + 1, x, x - 1]
    if point.is_Symbol:
        leaves = (leaf for fact in context.facts for leaf in fact.leaves())
        found += [leaf.expr.xreplace({point: x}) for leaf in leaves if point in leaf.symbols]
    return [e for e in found if e.is_polynomial(x) and not e.has(Held)]


def _around(x: Symbol, point: Expr, context: Context) -> Context:
    """A context in which x ranges over an open set that holds the point."""
    signs = ((e, context.sign(e.xreplace({x: point}))) for e in _landmarks(x, point, context))
    return context.assuming(*(Fact(RELATION_OF_SIGN[sign], e) for e, sign in signs if sign))


def _near(x: Symbol, point: Expr, side: int, context: Context, landmarks: bool) -> Context:
    """A context of what holds once x is close enough to the point."""
    outer = context.symbols | point.free_symbols | {x}

    def sign(e: Expr) -> int | None:
        # How close is enough must not depend on a variable that is bound further in.
        later = any(isinstance(symbol, Dummy) for symbol in e.free_symbols - outer)
        if later or x not in e.free_symbols:
            return None
        return eventual_sign(e.xreplace({x: approach(point, side)}), context)

    marks = [x] if point.is_infinite else [x - point]
    signs = ((e, sign(e)) for e in marks + (_landmarks(x, point, context) if landmarks else []))
    near = context.assuming(*(Fact(RELATION_OF_SIGN[s], e) for e, s in signs if s))
    return replace(near, eventually=sign)


def never_defined(needs: list[Need], context: Context) -> bool:
    failed = next((need for need in needs if not context.holds(need.fact)), None)
    return failed is not None and failed.certain and context.holds(failed.fact.negated())


def _endless(value: Expr, x: Symbol, point: Expr, reading: Calculus) -> Expr:
    """The limit of an integral or a sum in its upper end is the improper one."""
    factor, held = value.as_independent(x, as_Add=False)
    if isinstance(held, Held) and point is S.Infinity and held.args[3] == x:
        body, t, low, _ = held.opened()
        if x not in body.free_symbols | low.free_symbols:
            endless = type(held).of(body, t, low, S.Infinity)
            return factor * settle(endless, reading.context, reading.checker)
    return value


def _sandwich(value: Expr, x: Symbol, context: Context, checker: Checker) -> list[Expr]:
    """Bounds on a value that is linear in one integral or sum of a monotone body."""
    if len(found := value.atoms(Held)) != 1 or x not in (held := found.pop()).free_symbols:
        return [value]
    t, stand_in = Dummy("t", real=True), Dummy(real=True)
    span = Span(*held.opened())
    curve, linear = Span(span.at(t), t, span.low, span.high), value.xreplace({held: stand_in})
    if span.low.is_infinite or span.high.is_infinite or derivative(linear, stand_in).has(stand_in):
        return [value]
    context.require_regular(linear, stand_in, "smooth")
    if isinstance(held, Total):
        context.require([below(span.low, span.high, strict=False)], "a sum may be empty")
    region = integrals.inside(curve, context, strict=False)
    region.require_regular(curve.body, t, "smooth")
    slope = derivative(curve.body, t)
    if not (region.holds(Fact(">=", slope)) or region.holds(Fact("<=", slope))):
        return [value]
    ends = [curve.at(span.low), curve.at(span.high)]
    if isinstance(held, Total):
        bounds = [settle(Area.of(*curve), context, checker) + end for end in ends]
    else:
        bounds = [(span.high - span.low) * end for end in ends]
    checker.rules.append("a sandwich")
    return [linear.xreplace({stand_in: bound}) for bound in bounds]


def _common_limit(bounds: list[Expr], x: Symbol, point: Expr, side: int, context: Context) -> Expr:
    if len(bounds) == 1:
        return limit(bounds[0], x, point, side, context)
    try:
        one, other = (limit(bound, x, point, side, context) for bound in bounds)
    except UndefinedError:  # which says nothing of the value between them
        raise OpenError("a bound has no finite limit") from None
    context.require_zero(one - other)
    return one


def _agreed(results: list[Expr | UndefinedError], context: Context) -> Expr:
    """The limit, from its one or two sides."""
    if not results:
        raise OpenError("the body of a limit is undefined near its point")
    first, last = results[0], results[-1]
    if isinstance(first, UndefinedError) or isinstance(last, UndefinedError):
        if getattr(first, "infinity", 0) == getattr(last, "infinity", 0):
            raise first
    elif context.is_zero(first - last):
        return first
    elif not context.known_sign(first - last):
        raise OpenError("the two sides of a limit could not be compared")
    raise UndefinedError("does not exist, since its two sides differ")


def _opened(fact: Fact, x: Symbol) -> list[Fact]:
    """Conditions at a point under which the fact holds for all x near it."""
    if x not in fact.symbols:
        return [fact]
    if fact.op in ("and", "or"):
        return [Fact(fact.op, parts=tuple(all_of(*_opened(part, x)) for part in fact.parts))]
    strict = {">=": ">", "<=": "<"}.get(fact.op, fact.op)
    if strict in ("=", "whole"):
        return [FALSE]
    return [*regularity(fact.expr, x, "smooth"), Fact(strict, fact.expr)]
