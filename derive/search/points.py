"""Exact points that meet the givens: the simple ones first, then the awkward ones."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, pairwise

import sympy
import z3
from flint import arb
from sympy import Expr, Integer, Rational, S, Symbol

from gatheory.derive.kernel.balls import PRECISIONS, enclose, sign_at
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import SIGNS, Fact, OpenError
from gatheory.derive.kernel.functions import Held, RGamma
from gatheory.derive.kernel.solver import Problem

Point = dict[Symbol, Expr]

SIMPLE = [
    Rational(text)
    for text in [
        "1",
        "0",
        "2",
        "-1",
        "1/2",
        "3",
        "-2",
        "-1/2",
        "4",
        "1/4",
        "3/4",
        "3/2",
        "5",
        "1/3",
        "-3",
        "10",
        "1/10",
        "9/10",
    ]
]
_SPECIAL = [S.Pi, S.Pi / 2, -S.Pi, S.Exp1, 1 / S.Exp1, sympy.sqrt(2), sympy.log(2)]


def truth(fact: Fact, point: Point) -> bool | None:
    """Whether the fact holds at the point; None if that cannot be settled."""
    if fact.op in ("and", "or"):
        decisive, answers = fact.op == "or", []
        for part in fact.parts:
            answers.append(truth(part, point))
            if answers[-1] is decisive:
                return decisive
        return None if None in answers else not decisive
    if not fact.symbols <= point.keys():
        return None
    if fact.op in SIGNS and (sign := sign_at(fact.expr, point, PRECISIONS[:2])) is not None:
        return sign in SIGNS[fact.op]
    if fact.op not in SIGNS and not arb(enclose(fact.expr, point, 80)).is_finite():
        return None
    return exactly(fact, point)


def exactly(fact: Fact, point: Point) -> bool | None:
    """Decide by algebra, where a ball cannot tell a value from zero."""
    if not is_tractable(fact.expr, point):
        return None
    there, context = fact.at(point), Context()
    with suppress(OpenError):
        if fact.op in SIGNS and context.is_zero(there.expr):
            return 0 in SIGNS[fact.op]
        return True if context.holds(there) else False if context.holds(there.negated()) else None
    return None


def is_tractable(e: Expr, point: Point) -> bool:
    """Whether putting the point in leaves no huge power or factorial to compute."""
    tall = (height(v) > 200 or abs(enclose(v, {}, 80)) > 2**200 for v in point.values())
    if any(tall) and not e.is_rational_function():
        return False
    exponents = (power.as_base_exp()[1] for power in e.atoms(sympy.Pow, sympy.exp))
    sizes = [*exponents, *(factorial.args[0] for factorial in e.atoms(RGamma))]
    return not any(abs(enclose(u, point, 80)) > 4000 for u in sizes)


@lru_cache(maxsize=4096)
def height(value: Expr) -> float:
    """How far from simple a value is."""
    if value in SIMPLE:
        return SIMPLE.index(value) / 4
    if value.is_Rational:
        return 4 + int(value.p).bit_length() + int(value.q).bit_length()
    return 12 + int(value.count_ops())


@lru_cache(maxsize=4096)
def _zeros(e: Expr, x: Symbol) -> list[Expr]:
    if not e.is_polynomial(x) or e.has(Held) or e.count_ops() > 200:
        return []
    found = []
    for factor in sympy.Mul.make_args(e):
        base = factor.base if factor.is_Pow else factor
        if x not in base.free_symbols or any(
            p.exp > 30 for p in base.atoms(sympy.Pow) if p.exp.is_Integer
        ):
            continue
        polynomial = sympy.Poly(base, x)
        if polynomial.degree() == 1:
            found.append(-polynomial.nth(0) / polynomial.nth(1))
        elif polynomial.degree() > 1 and polynomial.domain in (sympy.ZZ, sympy.QQ):
            roots = polynomial.real_roots()
            found += [Rational(str(r.evalf(30))) if r.has(sympy.CRootOf) else r for r in roots]
    return [root for root in found if sign_at(root, {}, (80,)) is not None]


def rational_near(value: Expr) -> Expr:
    return value if value.is_Rational else Rational(*map(int, _fraction(value)))


def _fraction(value: Expr) -> tuple[int, int]:
    ball = enclose(value, {}, 160)
    exact = ball.mid().fmpq() if hasattr(ball, "mid") else ball
    return exact.p, exact.q


class Sampler:
    """Chooses one variable at a time, among the zeros of the facts and landmarks and near them."""

    def __init__(
        self, context: Context, symbols: set[Symbol], landmarks: Iterable[Expr] = ()
    ) -> None:
        self.facts = context.bearing_on(symbols)
        symbols = symbols.union(*(fact.symbols for fact in self.facts))
        self.order = sorted(
            symbols, key=lambda x: (bool(x.is_Dummy), getattr(x, "dummy_index", 0), x.name)
        )
        edges = [leaf.expr for fact in self.facts for leaf in fact.leaves()]
        self.edges = [e for e in dict.fromkeys([*edges, *landmarks]) if e.free_symbols <= symbols]
        self.random = random.Random(0)

    def admits(self, point: Point) -> bool:
        whole = all(value.is_Integer for x, value in point.items() if x.is_integer)
        settled = (fact for fact in self.facts if fact.symbols <= point.keys())
        return whole and all(truth(fact, point) for fact in settled)

    def _edges(self, x: Symbol, point: Point) -> list[Expr]:
        known = point.keys() | {x}
        ready = (e for e in self.edges if x in e.free_symbols and e.free_symbols <= known)
        modest = all(height(value) < 200 for value in point.values())
        usable = (e for e in ready if e.is_polynomial() or (modest and e.is_polynomial(x)))
        return sorted(
            {root for e in usable for root in _zeros(e.xreplace(point), x)}, key=rational_near
        )

    def plain_values(self, x: Symbol, point: Point) -> list[Expr]:
        edges = self._edges(x, point)
        near = [edge + step for edge in edges for step in (0, 1, -1)]
        values = [*SIMPLE, *near, *((a + b) / 2 for a, b in pairwise(edges))]
        if x.is_integer:
            values = [sympy.floor(rational_near(value)) for value in values]
        return sorted(dict.fromkeys(values), key=height)

    def wild_value(self, x: Symbol, point: Point) -> Expr:
        choose, edges = self.random.choice, [rational_near(e) for e in self._edges(x, point)]
        kind = self.random.random()
        if kind < 0.2:
            return choose(self.plain_values(x, point) + ([] if x.is_integer else _SPECIAL))
        digits = Rational(self.random.randint(1, 999), 100)
        if kind < 0.45 and len(edges) > 1:
            low, high = choose(list(pairwise(edges)))
            value = low + (high - low) * digits / 10
        else:
            scales = (
                (0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 9, 15)
                if x.is_integer
                else (0, 0, 0, 0, 1, 1, -1, -1, 2, -2, -3, 3, 6, -6, 12, -12, 30, -30)
            )
            value = choose([*edges, S.Zero]) + choose((1, -1)) * digits * Integer(10) ** choose(
                scales
            )
        return sympy.floor(value) if x.is_integer else value

    def simple(self) -> Iterator[Point]:
        """Points of plain values, in rising order of how far down their lists the values stand."""
        options: dict[tuple[Expr, ...], list[Expr]] = {}

        def extend(point: Point, rank: int) -> Iterator[Point]:
            if len(point) == len(self.order):
                yield from [point] if rank == 0 else []
                return
            x, key = self.order[len(point)], tuple(point.values())
            if key not in options:
                options[key] = [
                    v for v in self.plain_values(x, point) if self.admits(point | {x: v})
                ]
            for used, value in enumerate(options[key][: rank + 1]):
                if len(options) < 400:
                    yield from extend(point | {x: value}, rank - used)

        for rank in range(60):
            yield from extend({}, rank)

    def whole_edges(self, x: Symbol, point: Point) -> Iterator[Point]:
        """The point, with x moved to each whole zero of a landmark."""
        others = {key: value for key, value in point.items() if key != x}
        return (point | {x: edge} for edge in self._edges(x, others) if edge.is_Integer)

    def wild(self, attempts: int) -> Iterator[Point]:
        for _ in range(attempts if self.order else 0):
            point: Point = {}
            for x in self.order:
                tries = (point | {x: self.wild_value(x, point)} for _ in range(12))
                if (longer := next(filter(self.admits, tries), None)) is None:
                    break
                point = longer
            else:
                yield point

    def solved(self, *goals: Fact) -> Iterator[Point]:
        """Points that z3 suggests for the facts and these goals together."""
        try:
            problem = Problem([*self.facts, *goals])
        except OpenError:
            return
        for whole in (False, True) if problem.whole else (False,):
            solver = problem.solver(closer=not whole, whole=whole)
            if solver.check() == z3.sat:
                found = [
                    solver.model().eval(z3.Real(problem.names.get(x, "_")), True)
                    for x in self.order
                ]
                point = {x: _exact(value) for x, value in zip(self.order, found, strict=True)}
                yield from [point] if self.admits(point) else []

    def take(self, count: int) -> list[Point]:
        return [*islice(self.simple(), count // 2), *self.wild(count // 2)] or list(self.solved())


def _exact(value: z3.ArithRef) -> Expr:
    if z3.is_rational_value(value):
        return Rational(value.numerator_as_long(), value.denominator_as_long())
    near, x = _exact(value.approx(40)), Symbol("x", real=True)
    polynomial = sympy.Add(*(_exact(c) * x**j for j, c in enumerate(value.poly())))
    return min(
        _zeros(polynomial, x), key=lambda root: abs(rational_near(root) - near), default=near
    )
