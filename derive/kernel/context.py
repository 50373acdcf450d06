"""What is known at one place in a proof, and what follows from it by algebra alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from math import gcd

from sympy import Add, Expr, Mul, Pow, S, Symbol, asin, atan, exp, log, sin

from gatheory.derive.kernel import normal
from gatheory.derive.kernel.balls import enclose, floor_of, sign_at
from gatheory.derive.kernel.facts import RELATION_OF_SIGN, SIGNS, Fact, OpenError, all_of, within
from gatheory.derive.kernel.functions import BySign, Level, regularity
from gatheory.derive.kernel.solver import impossible

MAX_SPLITS = 4


@dataclass(frozen=True)
class Context:
    facts: tuple[Fact, ...] = ()
    values: dict[Symbol, Expr] = field(default_factory=dict)  # symbols that an equation has fixed
    eventually: Callable[[Expr], int | None] | None = None  # inside a limit: signs near its point
    doubts: list[Expr] = field(default_factory=list)  # unknown signs, worth a split into cases
    _answers: dict[Fact, bool] = field(default_factory=dict, init=False)
    _factors: dict[Expr, tuple[normal.Factors, list[Expr]]] = field(
        default_factory=dict, init=False
    )

    def assuming(self, *facts: Fact) -> "Context":
        return replace(self, facts=(*self.facts, *_conjuncts(all_of(*facts))))

    def fixing(self, symbol: Symbol, value: Expr) -> "Context":
        change = {symbol: value}
        facts = [fact.at(change) for fact in self.facts]
        facts += [Fact("whole", value)] if symbol.is_integer and not value.is_integer else []
        values = {other: known.xreplace(change) for other, known in self.values.items()}
        return replace(self, facts=tuple(facts), values=values | change)

    def with_zero(self, u: Expr) -> "Context":
        """Assume u = 0. Where that fixes a symbol, the caller must apply `values`."""
        for x in sorted(u.free_symbols, key=lambda x: (bool(x.is_integer), x.name)):
            rest, linear = u.as_independent(x, as_Add=True)
            slope = (linear / x).expand()
            if slope.is_Rational and slope != 0:
                return self.fixing(x, -rest / slope)
        return self.assuming(Fact("=", u))

    def cases(self, u: Expr) -> Iterator["Context"]:
        """Contexts that cover this one, each with a known sign of u."""
        for sign in (1, -1, 0):
            fact = Fact(RELATION_OF_SIGN[sign], u)
            if self.holds(fact.negated()):
                continue
            case = self.assuming(fact)
            single = sign == 0 or (u.is_integer and case.holds(Fact("<=", sign * u - 1)))
            yield self.with_zero(u - sign) if single else case

    def factors(self, e: Expr) -> normal.Factors:
        if e not in self._factors:
            before = len(self.doubts)
            self._factors[e] = normal.factorize(e, self), self.doubts[before:]
        factors, doubts = self._factors[e]
        self.doubts.extend(dict.fromkeys(doubts))
        return factors

    def simplify(self, e: Expr) -> Expr:
        return e if e.is_Rational or e.is_Symbol else normal.product(self.factors(e))

    def sign(self, e: Expr) -> int | None:
        signs = (s for s in (1, -1, 0) if self.holds(Fact(RELATION_OF_SIGN[s], e)))
        return next(signs, None)

    def known_sign(self, e: Expr) -> int:
        if (sign := self.sign(e)) is None:
            self.doubts.append(e)
            raise OpenError("a sign is unknown")
        return sign

    def require(self, facts: Iterable[Fact], reason: str) -> None:
        for fact in facts:
            if not self.holds(fact):
                self.doubts.extend(leaf.expr for leaf in fact.leaves() if leaf.op in SIGNS)
                raise OpenError(reason)

    def require_regular(self, e: Expr, x: Symbol, level: Level) -> None:
        self.require(regularity(e, x, level), f"an expression could not be shown to be {level}")

    def require_zero(self, e: Expr) -> None:
        if not self.is_zero(e):
            raise OpenError("a certificate does not check")

    def holds(self, fact: Fact) -> bool:
        """True only if the fact holds at every point of the context."""
        if fact not in self._answers:
            self._answers[fact] = False  # what a question that leads back to itself is told
            try:
                self._answers[fact] = self._decide(fact)
            except OpenError:
                return False
        return self._answers[fact]

    def _decide(self, fact: Fact) -> bool:
        e = fact.expr
        if fact.op == "and":
            return all(map(self.holds, fact.parts))
        if fact.op == "or":
            return any(map(self.holds, fact.parts)) or self._entails(fact)
        if fact.op not in SIGNS:
            return self._is_whole(e) == (fact.op == "whole") or self._entails(fact)
        if (sign := self._evident_sign(e)) is not None:
            return sign in SIGNS[fact.op]
        if self._entails(fact):
            return True
        product = _exponential_of(e)
        if product is not None and self._is_defined(e) and self.holds(Fact(fact.op, product - 1)):
            return True
        if self.eventually and (sign := self.eventually(e)) is not None:
            return sign in SIGNS[fact.op]
        simpler = self.simplify(e)
        return simpler != e and not e.is_polynomial() and self.holds(Fact(fact.op, simpler))

    def _evident_sign(self, e: Expr) -> int | None:
        if not e.free_symbols:
            return sign_at(e, {})
        if isinstance(e, exp) or Fact(">", e) in self.facts:
            return 1
        if isinstance(e, Pow) and self._evident_sign(e.base) == 1:
            return 1
        if isinstance(e, Add | Mul):
            signs = [self._evident_sign(arg) for arg in e.args]
            if all(signs) and (e.is_Mul or len(set(signs)) == 1):
                return (-1) ** signs.count(-1) if e.is_Mul else signs[0]
        return None

    def _is_whole(self, e: Expr) -> bool | None:
        if e.is_integer or e.is_Rational:
            return bool(e.is_integer)
        if not e.free_symbols:
            whole = floor_of(enclose(e, {}, 320))
            if whole is not None and sign_at(e - whole, {}) == 1:
                return False
        parts_whole = all(self.holds(Fact("whole", arg)) for arg in e.args)
        if parts_whole and (e.is_Add or e.is_Mul or (e.is_Pow and self.holds(Fact(">=", e.exp)))):
            return True
        simpler = self.simplify(e)
        return bool(simpler.is_integer) if simpler.is_integer or simpler.is_Rational else None

    def _entails(self, fact: Fact) -> bool:
        return impossible((*self.bearing_on(fact.symbols), fact.negated()))

    @property
    def symbols(self) -> set[Symbol]:
        return set(self.values).union(*(fact.symbols for fact in self.facts))

    def bearing_on(self, symbols: set[Symbol]) -> list[Fact]:
        found = [fact for fact in self.facts if fact.symbols & symbols or not fact.symbols]
        wider = symbols.union(*(fact.symbols for fact in found))
        return found if wider == symbols else self.bearing_on(wider)

    def is_zero(self, e: Expr) -> bool:
        return self.shows(Fact("=", e))

    def shows(self, goal: Fact, splits: int = MAX_SPLITS) -> bool:
        """Like `holds`, but also by sums of logarithms or angles, and by cases."""
        e, before = goal.expr, len(self.doubts)
        if goal.op != "=" and self.holds(goal):
            return True
        number, factors = self.factors(e)
        doubts = [*self.doubts[before:], *(choice.args[0] for choice in e.atoms(BySign))]
        tops = [factor for factor, times in factors if times > 0]
        if 0 in SIGNS[goal.op] and (number == 0 or any(map(self._cancels, tops))):
            return True
        if goal.op == "=" and any(self.holds(Fact("=", factor)) for factor in tops):
            return True
        for u in dict.fromkeys(doubts) if splits else ():
            if u.free_symbols and u.free_symbols <= e.free_symbols and self.is_open_sign(u):
                return all(case.shows(goal.at(case.values), splits - 1) for case in self.cases(u))
        return False

    def is_open_sign(self, u: Expr) -> bool:
        """Whether u has a sign at every point, so that cases cover all, and it is not known."""
        return self._is_defined(u) and self.sign(u) is None

    def _is_defined(self, e: Expr) -> bool:
        return self.holds(all_of(*regularity(e, Symbol("#"), "defined")))

    def _cancels(self, factor: Expr) -> bool:
        """Whether a whole-number combination of logarithms, or of angles, is zero."""
        atoms = {term.as_coeff_Mul()[1] for term in Add.make_args(factor)}
        if len(atoms) < 2:
            return False
        if (exponential := _exponential_of(factor)) is not None:
            return self.shows(Fact("=", exponential - 1), 0)
        if all(isinstance(atom, atan | asin) or atom is S.Pi for atom in atoms):
            counts = (term.as_coeff_Mul() for term in factor.args)
            angle = factor / gcd(*(int(count) for count, atom in counts if atom is not S.Pi))
            small = self.holds(within(angle, -S.Pi, S.Pi))
            return small and self.shows(Fact("=", sin(angle, evaluate=False)), 0)
        return False


def _exponential_of(e: Expr) -> Expr | None:
    """exp(e), if e is a sum of small multiples of logarithms."""
    terms = [term.as_coeff_Mul() for term in Add.make_args(e)]
    if len(terms) > 1 and all(isinstance(f, log) and abs(c) < 1000 for c, f in terms):
        return Mul(*(f.args[0] ** count for count, f in terms))
    return None


def _conjuncts(fact: Fact) -> list[Fact]:
    return [c for part in fact.parts for c in _conjuncts(part)] if fact.op == "and" else [fact]
