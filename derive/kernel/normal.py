"""A normal form: a ratio of polynomials in atoms, reduced by the relations among the atoms.

Every rewrite keeps the value at each point of the context where the original is defined. So a
numerator of zero proves an identity, and any other numerator proves nothing.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from math import gcd, lcm
from typing import TYPE_CHECKING, Any

import sympy
from flint import fmpq, fmpq_mat, fmpq_mpoly_ctx, fmpz, fmpz_poly
from sympy import Abs, Add, Expr, Mul, Pow, Rational, S, asin, atan, cos, exp, log, sin

from gatheory.derive.kernel.balls import PRECISIONS, enclose, floor_of
from gatheory.derive.kernel.facts import RELATION_OF_SIGN, Fact, OpenError, within
from gatheory.derive.kernel.functions import (
    BySign,
    Floor,
    Held,
    Phi,
    RGamma,
    Size,
    Zeta,
    is_real_leaf,
    power,
)

if TYPE_CHECKING:
    from gatheory.derive.kernel.context import Context

MAX_DEGREE = 5000
MAX_SHIFT = 200
Poly = Any
Ratio = tuple[Poly, Poly]
Factors = tuple[
    Expr, tuple[tuple[Expr, int], ...]
]  # a rational, and irreducibles with their powers


class _StartAgainError(Exception):
    """A finer generator is needed, such as x^(1/6) after x^(1/2)."""


def factorize(e: Expr, context: "Context") -> Factors:
    grades: dict[object, Any] = {}
    while True:
        field = _Field(context, grades)
        try:
            return field.factors(field.convert(e))
        except _StartAgainError:
            continue


def product(factors: Factors) -> Expr:
    return Mul(factors[0], *(factor**times for factor, times in factors[1]))


class _Field:
    def __init__(self, context: "Context", grades: dict[object, Any]) -> None:
        self.context, self.grades = context, grades
        self.ring = fmpq_mpoly_ctx.get(("g", grades.setdefault("size", 12)), "lex")
        self.one = self.ring.constant(1)
        self.atoms: dict[Expr, int] = {}  # later atoms are greater in the order, as `%` needs
        self.relations: list[Poly] = []
        self.roots: list[tuple[Poly, int]] = []
        self.bases: dict[str, list[tuple[Expr, Ratio]]] = {"exp": [], "angle": []}
        self.converted: dict[Expr, Ratio] = {}

    # Arithmetic

    def reduced(self, top: Poly, bottom: Poly) -> Ratio:
        for root, order in self.roots:
            while bottom != 0 and bottom % root == 0:  # so the root is not zero
                top, bottom = (
                    top * root ** (order - 1),
                    self._remainder(bottom * root ** (order - 1)),
                )
        top, bottom = self._remainder(top), self._remainder(bottom)
        if bottom == 0:
            raise OpenError("a denominator is zero")
        common = top.gcd(bottom) * bottom.leading_coefficient()
        return top / common, bottom / common

    def _remainder(self, poly: Poly) -> Poly:
        return reduce(lambda rest, relation: rest % relation, reversed(self.relations), poly)

    def add(self, a: Ratio, b: Ratio) -> Ratio:
        if a[1] == b[1] == self.one:
            return a[0] + b[0], self.one
        common = a[1].gcd(b[1])
        return self.reduced(a[0] * (b[1] / common) + b[0] * (a[1] / common), a[1] / common * b[1])

    def multiply(self, a: Ratio, b: Ratio) -> Ratio:
        return self.reduced(a[0] * b[0], a[1] * b[1])

    def raised(self, a: Ratio, times: int) -> Ratio:
        if abs(times) > MAX_DEGREE:
            raise OpenError("a power is too high to expand")
        top, bottom = a if times >= 0 else reversed(a)
        return self.reduced(top ** abs(times), bottom ** abs(times))

    def product(self, ratios: Iterator[Ratio]) -> Ratio:
        return reduce(self.multiply, ratios, (self.one, self.one))

    # Generators

    def atom(self, e: Expr, order: int = 0, value: Callable[[], Ratio] | None = None) -> Ratio:
        """The generator for e; with an order, under the relation e^order = value."""
        if e.is_Rational:
            return self.convert(e)
        if e not in self.atoms:
            known = value() if value else None
            if len(self.atoms) == self.ring.nvars():
                self.regrade("size", 3 * self.ring.nvars())
            self.atoms[e] = self.ring.nvars() - 1 - len(self.atoms)
            if known:
                generator = self.ring.gen(self.atoms[e])
                self.relations.append(generator**order * known[1] - known[0])
                if e.is_Pow and known[1] == self.one and known[0] != 0:
                    self.roots.append((generator, order))
        return self.ring.gen(self.atoms[e]), self.one

    def regrade(self, key: object, grade: object) -> None:
        if self.grades.setdefault(key, grade) != grade:
            self.grades[key] = grade
            raise _StartAgainError

    def unit(self, key: object, *shares: Expr) -> Expr:
        """The greatest share of this generator of which every share met is a whole multiple."""
        self.regrade(key, reduce(_common_part, shares, self.grades.get(key, S.Zero)))
        return self.grades[key]

    def shares(self, kind: str, u: Expr) -> Iterator[tuple[Expr, Expr]]:
        """u as a rational combination of independent terms, reusing those met before."""
        top, bottom = self.convert(u)
        basis = self.bases[kind]
        for exponents, coefficient in top.terms():
            piece = self.reduced(self.ring.term(exp_vec=exponents), bottom)
            weights = _combination([ratio for _, ratio in basis], piece)
            if weights is None:
                number, factors = self.factors(piece)
                basis.append((product((S.One, factors)), (piece[0] / _fmpq(number), piece[1])))
                weights = [fmpq(0)] * (len(basis) - 1) + [_fmpq(number)]
            for (term, _), weight in zip(basis[: len(weights)], weights, strict=True):
                if weight:
                    yield term, _rational(weight * coefficient)

    # From SymPy and back

    def convert(self, e: Expr) -> Ratio:
        if e not in self.converted:
            self.converted[e] = self._convert(e)
        return self.converted[e]

    def _convert(self, e: Expr) -> Ratio:
        context = self.context
        if e.is_Rational:
            return self.ring.constant(_fmpq(e)), self.one
        if e is S.Exp1 or isinstance(e, exp):
            return self._exp(e.as_base_exp()[1])
        if is_real_leaf(e) or isinstance(e, Held):
            return self.atom(e)
        if isinstance(e, Add):
            return reduce(self.add, map(self.convert, e.args))
        if isinstance(e, Mul):
            return self.product(map(self.convert, e.args))
        if isinstance(e, Pow):
            return self._power(*e.args)
        if not e.args:
            raise OpenError("an expression has no real value")
        u = e.args[0]
        if isinstance(e, Abs):
            return self._size(u, S.One)
        if isinstance(e, log):
            return reduce(self.add, self._logs(u), self.convert(S.Zero))
        if isinstance(e, sin | cos):
            return self._turn(u)[isinstance(e, sin)]
        if isinstance(e, BySign):
            cases = zip(RELATION_OF_SIGN.values(), e.args[1:], strict=True)
            open_ = {value for op, value in cases if not context.holds(Fact(op, u).negated())}
            return self.convert(open_.pop()) if len(open_) == 1 else self.atom(e)
        number, factors = context.factors(u)
        u = product((number, factors))
        if isinstance(e, atan | asin | Phi) and number < 0:
            return self.convert(int(isinstance(e, Phi)) - e.func(product((-number, factors))))
        if isinstance(e, asin):
            if isinstance(u, sin) and context.holds(within(u.args[0], -S.Pi / 2, S.Pi / 2, False)):
                return self.convert(u.args[0])
            if context.holds(within(u, S.NegativeOne, S.One)):
                return self.convert(atan(u / sympy.sqrt(1 - u**2)))
        if isinstance(e, RGamma):
            return self._rgamma(sympy.expand_mul(u))
        if isinstance(e, Floor):
            return self._floor(u)
        if not isinstance(e, atan | asin | Phi | Zeta):
            raise OpenError(f"no rule knows {e.func}")
        return self._function(e.func, u)

    def _function(self, function: Callable[[Expr], Expr], u: Expr) -> Ratio:
        value = function(u)  # SymPy may know it, as atan(1), or move a sign out
        return self.convert(value) if value.func is not function else self.atom(value)

    def factors(self, ratio: Ratio) -> Factors:
        atoms = {index: atom for atom, index in self.atoms.items()}
        radicands = {atom.base for atom in self.atoms if atom.is_Pow}
        number, found = S.One, []
        for poly, direction in zip(ratio, (1, -1), strict=True):
            constant, parts = poly.factor()
            number *= _rational(constant) ** direction
            for part, times in parts:
                terms = (
                    Mul(_rational(c), *(atoms[i] ** int(n) for i, n in enumerate(powers) if n))
                    for powers, c in part.terms()
                )
                content, factor = Add(*terms).primitive()
                flip = factor not in radicands and factor.could_extract_minus_sign()
                if flip or -factor in radicands:
                    content, factor = -content, -factor
                number *= content ** (int(times) * direction)
                found.append((factor, int(times) * direction))
        return number, tuple(found)

    # Powers and logarithms

    def _sizes(self, u: Expr) -> Iterator[tuple[Expr, Expr]]:
        """|u| as a product of powers of |f|, with each f a prime or irreducible."""
        number, factors = self.context.factors(u)
        if number == 0:
            yield S.Zero, S.One
        for whole, direction in ((abs(number.p) or 1, 1), (number.q, -1)):
            for prime, times in fmpz(whole).factor_smooth(16):  # a large cofactor stays whole
                yield sympy.Integer(int(prime)), sympy.Integer(times * direction)
        for factor, times in factors:
            if isinstance(factor, Abs):
                yield factor.args[0], sympy.Integer(times)
            elif factor.is_Pow and factor.exp.is_Rational:
                yield from ((f, n * factor.exp * times) for f, n in self._sizes(factor.base))
            else:
                yield factor, sympy.Integer(times)

    def _magnitude(self, f: Expr) -> Expr:
        for signed in (f, -f):
            if self.context.holds(Fact(">=", signed)):
                return signed
        self.context.doubts.append(f)
        return Size(f)

    def _size(self, u: Expr, exponent: Expr) -> Ratio:
        """|u| to a rational power."""
        powers: dict[Expr, Expr] = {}
        for f, times in self._sizes(u):
            powers[f] = powers.get(f, 0) + times * exponent
        return self.product(self._root(f, times) for f, times in powers.items())

    def _root(self, f: Expr, times: Expr) -> Ratio:
        if f is S.Exp1 or isinstance(f, exp):
            return self._exp(f.as_base_exp()[1] * times)
        if times.is_Integer and times % 2 == 0:
            return self.raised(self.convert(f), int(times))
        size = self._magnitude(f)
        if isinstance(size, Size):
            whole = self.atom(size, 2, lambda: self.convert(f**2))
        else:
            whole = self.convert(size)
        if times.is_Integer:
            return self.raised(whole, int(times))
        order = self.unit(("root", size), times, S.One).q
        root = self.atom(size ** Rational(1, order), order, lambda: whole)
        return self.raised(root, int(times * order))

    def _power(self, base: Expr, exponent: Expr) -> Ratio:
        exponent = exponent if exponent.is_Rational else self.context.simplify(exponent)
        if exponent.is_Integer:
            return self.raised(self.convert(base), int(exponent))
        if exponent.is_Rational:
            if base.is_Rational and base < 0:
                raise OpenError("a root of a negative number")
            return self._size(base, exponent)
        sign = self.context.sign(base)
        if sign == 1:
            return self._exp(exponent * log(base))
        if sign == -1 and exponent.is_integer:
            return self.multiply(self._parity(exponent), self._exp(exponent * log(-base)))
        if sign == 0 and self.context.holds(Fact(">", exponent)):
            return self.convert(S.Zero)
        self.context.doubts.append(exponent if sign == 0 else base)
        return self.atom(power(self.context.simplify(base), exponent))

    def _parity(self, n: Expr) -> Ratio:
        """(-1)^n for a whole n."""
        terms = [term.as_coeff_Mul() for term in Add.make_args(sympy.expand_mul(n))]
        if not all(count.is_Integer and term.is_integer for count, term in terms):
            terms = [(1, n)]
        odd = ((-1) ** term for count, term in terms if count % 2)
        return self.product(self.atom(sign, 2, lambda: self.convert(S.One)) for sign in odd)

    def _exp(self, u: Expr) -> Ratio:
        def part(term: Expr, share: Expr) -> Ratio:
            if isinstance(term, log):
                return self._size(term.args[0], share)
            unit = self.unit(("exp", term), share)
            unit = unit if abs(share / unit) <= MAX_DEGREE else abs(share)
            return self.raised(self.atom(exp(unit * term)), int(share / unit))

        return self.product(part(*pair) for pair in list(self.shares("exp", u)))

    def _logs(self, u: Expr) -> Iterator[Ratio]:
        for f, times in self._sizes(u):
            if f == 0:
                raise OpenError("a logarithm of zero")
            if f is S.Exp1 or isinstance(f, exp):
                yield self.convert(times * f.as_base_exp()[1])
            elif not (f.is_Pow and f.base == -1):
                yield self.multiply(self.convert(times), self.atom(log(self._magnitude(f))))

    # Angles, gamma and floor

    def _turn(self, u: Expr) -> tuple[Ratio, Ratio]:
        """cos(u) and sin(u), by the addition formulas."""
        c, s = self.convert(S.One), self.convert(S.Zero)
        for term, share in list(self.shares("angle", u)):
            sign = -1 if term.could_extract_minus_sign() else 1  # as SymPy would move it out
            (dc, ds), count = self._unit_turn(sign * term, sign * share)
            ds = ds if count > 0 else (-ds[0], ds[1])
            for _ in range(abs(count)):
                c, s = (
                    self.add(self.multiply(c, dc), self.multiply((-s[0], s[1]), ds)),
                    self.add(self.multiply(s, dc), self.multiply(c, ds)),
                )
        return c, s

    def _unit_turn(self, term: Expr, share: Expr) -> tuple[tuple[Ratio, Ratio], int]:
        """cos and sin of a unit angle, and how many such units make share*term."""
        if (turns := share * term / S.Pi).is_integer:
            return (self._parity(turns), self.convert(S.Zero)), 1
        if term is S.Pi and not (
            cos(share * term).has(cos, sin) or sin(share * term).has(cos, sin)
        ):
            return (self.convert(cos(share * term)), self.convert(sin(share * term))), 1
        inverse = isinstance(term, atan | asin)  # SymPy knows the cos and sin of these
        unit = self.unit(("angle", term), share, S.One if inverse else share)
        unit = unit if abs(share / unit) <= MAX_SHIFT else abs(share)
        c, s = cos(unit * term), sin(unit * term)
        if not (isinstance(c, cos) and isinstance(s, sin)):
            if c.has(term) or s.has(term):
                raise OpenError("an angle has no normal form")
            return (self.convert(c), self.convert(s)), int(share / unit)
        cosine = self._algebraic_cosine(c, unit) if term is S.Pi else self.atom(c)
        sine = self.atom(s, 2, lambda: (1 - cosine[0] ** 2, self.one))
        return (cosine, sine), int(share / unit)

    def _algebraic_cosine(self, c: Expr, turns: Expr) -> Ratio:
        """c = cos(turns*pi), under its minimal polynomial."""
        known, cosine = c in self.atoms, self.atom(c)
        if not known and turns.q <= MAX_SHIFT:
            minimal = fmpz_poly.cos_minpoly((turns / 2).q).coeffs()  # 2c is its root
            self.relations.append(sum(k * (2 * cosine[0]) ** j for j, k in enumerate(minimal)))
        return cosine

    def _rgamma(self, u: Expr) -> Ratio:
        if u.is_integer and self.context.holds(Fact("<=", u)):
            return self.convert(S.Zero)
        shift = int(sympy.floor(u.as_coeff_Add()[0]))
        stem = u - shift
        self.regrade(("gamma", stem), max(self.grades.get(("gamma", stem), shift), shift))
        highest = self.grades["gamma", stem]
        if highest - shift > MAX_SHIFT:
            return self._function(RGamma, u)
        steps = self.convert(Mul(*(stem + j for j in range(shift, highest))))
        top = stem + highest
        upper = top > S.Half if top.is_Rational else stem.could_extract_minus_sign()
        if upper and self.context.holds(within(top, S.Zero, S.One)):  # Euler's reflection
            mirror = self.raised(self._function(RGamma, 1 - top), -1)
            return self.product(iter([steps, mirror, self.convert(sin(S.Pi * top) / S.Pi)]))
        return self.multiply(steps, self._function(RGamma, top))

    def _floor(self, u: Expr) -> Ratio:
        for bits in PRECISIONS if not u.free_symbols else ():
            if (value := floor_of(enclose(u, {}, bits))) is not None:
                return self.convert(sympy.Integer(value))
        u = sympy.expand_mul(sympy.expand_multinomial(u))
        whole = Add(*(term for term in Add.make_args(u) if term.is_integer))
        return self.add(self.convert(whole), self._function(Floor, u - whole))


def _common_part(a: Expr, b: Expr) -> Expr:
    return Rational(gcd(a.p, b.p), lcm(a.q, b.q))


def _fmpq(number: Expr) -> fmpq:
    return fmpq(number.p, number.q)


def _rational(number: fmpq) -> Expr:
    return Rational(int(number.p), int(number.q))


def _combination(basis: list[Ratio], target: Ratio) -> list[fmpq] | None:
    """Rational weights that make the target out of the basis, if there are any."""
    ratios = [*basis, target]
    common = reduce(lambda a, b: a * b / a.gcd(b), (bottom for _, bottom in ratios))
    columns = [(top * (common / bottom)).to_dict() for top, bottom in ratios]
    rows = {monomial for column in columns for monomial in column}
    matrix, rank = fmpq_mat([[column.get(row, 0) for column in columns] for row in rows]).rref()
    weights = [fmpq(0)] * len(basis)
    for row in range(rank):
        pivot = next(column for column in range(len(ratios)) if matrix[row, column])
        if pivot == len(basis):
            return None
        weights[pivot] = matrix[row, len(basis)]
    return weights
