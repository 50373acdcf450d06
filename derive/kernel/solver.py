"""Real arithmetic by z3. Each term that is not a polynomial becomes a variable with true lemmas.

Every lemma is conditional on its term being defined, so an undefined term constrains nothing.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

import z3
from flint import arb, fmpz
from sympy import Abs, Add, Expr, Mul, Pow, S, Symbol, cos, exp, sin

from gatheory.derive.kernel.balls import enclose
from gatheory.derive.kernel.facts import Fact, OpenError
from gatheory.derive.kernel.functions import BySign, Floor, Held, is_real_leaf

MAX_DEGREE = 40
EFFORT = 400_000  # z3's own count of work, so that a verdict does not depend on the load
MILLISECONDS = 2000

# v is the function's value at u.
_LEMMAS = {
    "exp": "(and (> {v} 0) (= (> {u} 0) (> {v} 1)) (= (< {u} 0) (< {v} 1)))",
    "log": "(=> (> {u} 0) (and (= (> {u} 1) (> {v} 0)) (= (< {u} 1) (< {v} 0))))",
    "sin": "(and (<= (- 1) {v} 1) (=> (< 0 {u} {pi}) (> {v} 0)) (=> (< (- {pi}) {u} 0) (< {v} 0))"
    " (=> (< {pi} {u} (* 2 {pi})) (< {v} 0))"
    " (=> (or (= {u} 0) (= {u} {pi}) (= {u} (- {pi}))) (= {v} 0)))",
    "cos": "(and (<= (- 1) {v} 1) (=> (< (- {pi}) (* 2 {u}) {pi}) (> {v} 0))"
    " (=> (< {pi} (* 2 {u}) (* 3 {pi})) (< {v} 0)) (=> (< (- {pi}) {u} {pi}) (> {v} (- 1)))"
    " (=> (or (= (* 2 {u}) {pi}) (= (* 2 {u}) (- {pi}))) (= {v} 0))"
    " (=> (< (- {pi}) (/ {u} 2) {pi}) (= (= {u} 0) (= {v} 1))))",
    "atan": "(and (< (- {pi}) (* 2 {v}) {pi}) (= (> {u} 0) (> {v} 0)) (= (< {u} 0) (< {v} 0)))",
    "asin": "(=> (<= (- 1) {u} 1) (and (<= (- {pi}) (* 2 {v}) {pi})"
    " (= (> {u} 0) (> {v} 0)) (= (< {u} 0) (< {v} 0))"
    " (= (= {u} 1) (= (* 2 {v}) {pi})) (= (= {u} (- 1)) (= (* 2 {v}) (- {pi})))))",
    "Phi": "(and (< 0 {v} 1) (= (> {u} 0) (> {v} 0.5)) (= (< {u} 0) (< {v} 0.5)))",
    "RGamma": "(=> (> {u} 0) (> {v} 0))",
    "Zeta": "(=> (> {u} 1) (> {v} 1))",
    "Floor": "(and (<= {v} {u}) (< {u} (+ {v} 1)))",
}
# These tie a value to its argument more closely, and cost more: they are for a second attempt.
_TANGENTS = {
    "exp": "(or (= {u} 0) (> {v} (+ 1 {u})))",
    "log": "(=> (> {u} 0) (or (= {u} 1) (and (< {v} (- {u} 1)) (> (* {u} {v}) (- {u} 1)))))",
    "sin": "(or (= {u} 0) (< (* {v} {v}) (* {u} {u})))",
    "atan": "(or (= {u} 0) (< (* {v} {v}) (* {u} {u})))",
}
_INCREASING_WHERE = {
    "exp": "true",
    "atan": "true",
    "Phi": "true",
    "log": "(> {u} 0)",
    "asin": "(<= (- 1) {u} 1)",
    "sin": "(<= (- {pi}) (* 2 {u}) {pi})",
}
# v is u to the power e.
_POWER = (
    "(and (=> (> {u} 0) (and (> {v} 0) (= (> (* (- {u} 1) {e}) 0) (> {v} 1))"
    " (= (< (* (- {u} 1) {e}) 0) (< {v} 1)) (=> (= {e} 1) (= {v} {u}))"
    " (=> (and (> {u} 1) (> {e} 1)) (> {v} {u})) (=> (and (< {u} 1) (> {e} 1)) (< {v} {u}))))"
    " (=> (and (= {u} 0) (> {e} 0)) (= {v} 0)) (=> (= {e} 0) (= {v} 1))"
    " (=> (< {u} 0) (distinct {v} 0)) (=> (= {u} (- 1)) (or (= {v} 1) (= {v} (- 1)))))"
)


def _rational(numerator: int, denominator: int = 1) -> str:
    size = f"(/ {fmpz(abs(numerator))}.0 {fmpz(denominator)}.0)"  # str(int) limits digits
    return f"(- {size})" if numerator < 0 else size


def _times(term: str, count: int) -> str:
    return term if count == 1 else f"(let ((t {term})) (* {' '.join('t' * count)}))"


class Problem:
    """A conjunction of facts in SMT-LIB. Its variable names are generated, never the user's."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.names: dict[Expr, str] = {}
        self.lemmas: list[str] = []  # enough for most goals
        self.closer: list[str] = []  # tangents and monotonicity
        self.whole: list[str] = []  # integrality, which needs z3's slower general solver
        self.flags: dict[str, str] = {}
        self.goals = [self.fact(fact) for fact in facts]
        for one, other in combinations([e for e in self.names if e.is_Function], 2):
            self._relate(one, other)

    def fact(self, fact: Fact) -> str:
        if fact.op in ("and", "or"):
            neutral = "true" if fact.op == "and" else "false"
            return f"({fact.op} {neutral} {' '.join(map(self.fact, fact.parts))})"
        term = self.term(fact.expr)
        if fact.op in ("whole", "fractional"):
            flag = self.flags.setdefault(term, f"w{len(self.flags)}")
            self.whole.append(f"(= {flag} (is_int {term}))")
            if fact.expr.is_integer or fact.expr.is_Rational:
                self.lemmas.append(flag if fact.expr.is_integer else f"(not {flag})")
            return flag if fact.op == "whole" else f"(not {flag})"
        if fact.expr.is_integer:
            self.lemmas.append(f"(or (<= {term} (- 1)) (= {term} 0) (>= {term} 1))")
        return f"({'distinct' if fact.op == '!=' else fact.op} {term} 0)"

    def term(self, e: Expr) -> str:
        if e.is_Rational:
            return _rational(e.p, e.q)
        if isinstance(e, Add | Mul):
            return f"({'+' if e.is_Add else '*'} {' '.join(map(self.term, e.args))})"
        if isinstance(e, Abs):
            return f"(let ((t {self.term(e.args[0])})) (ite (< t 0) (- t) t))"
        if isinstance(e, BySign):
            u, negative, zero, positive = map(self.term, e.args)
            return f"(ite (< {u} 0) {negative} (ite (= {u} 0) {zero} {positive}))"
        if _is_radical(e) and abs(e.exp.p) > 1:
            unit = Pow(e.base, (1 if e.exp > 0 else -1) * S.One / e.exp.q, evaluate=False)
            return _times(self.term(e.base if unit.exp == 1 else unit), abs(e.exp.p))
        if e not in self.names:
            self.names[e] = f"v{len(self.names)}"
            self._describe(e, self.names[e])
        return self.names[e]

    def _fill(self, lemma: str, e: Expr) -> str:
        pi = self.term(S.Pi) if "{pi}" in lemma else ""
        return lemma.format(v=self.names[e], u=self.term(e.args[0]), pi=pi)

    def _describe(self, e: Expr, v: str) -> None:
        kind = type(e).__name__
        if isinstance(e, Symbol | Floor) and e.is_integer:
            self.whole.append(f"(= {v} (to_real i{v}))")
        if _is_radical(e):
            if e.exp < 0:
                u = self.term(e.base if e.exp == -1 else Pow(e.base, -e.exp, evaluate=False))
                self.lemmas.append(f"(or (= {u} 0) (= (* {v} {u}) 1))")
            else:
                u = self.term(e.base)
                self.lemmas.append(f"(=> (>= {u} 0) (and (>= {v} 0) (= {_times(v, e.exp.q)} {u})))")
            return
        if (
            not e.free_symbols
            and (ball := arb(enclose(e, {}, 80))).is_finite()
            and _is_modest(ball)
        ):
            ends = (end.fmpq() for end in (ball.lower(), ball.upper()))
            low, high = (_rational(int(end.p), int(end.q)) for end in ends)
            self.lemmas.append(f"(<= {low} {v} {high})")
        if isinstance(e, Pow):
            self.lemmas.append(_POWER.format(v=v, u=self.term(e.base), e=self.term(e.exp)))
            if e.exp.is_even:
                self.lemmas.append(f"(>= {v} 0)")
        elif kind in _LEMMAS:
            self.lemmas.append(self._fill(_LEMMAS[kind], e))
            if kind in _TANGENTS:
                self.closer.append(self._fill(_TANGENTS[kind], e))
        elif not (is_real_leaf(e) or isinstance(e, Held)):
            raise OpenError("an expression has no real value")

    def _relate(self, one: Expr, other: Expr) -> None:
        v, w = self.names[one], self.names[other]
        if {type(one), type(other)} == {sin, cos} and one.args == other.args:
            self.closer.append(f"(= (+ (* {v} {v}) (* {w} {w})) 1)")
        if type(one) is type(other) and (where := _INCREASING_WHERE.get(type(one).__name__)):
            a, b = self.term(one.args[0]), self.term(other.args[0])
            self.closer.append(
                f"(=> (and {self._fill(where, one)} {self._fill(where, other)})"
                f" (and (= (< {a} {b}) (< {v} {w})) (= (> {a} {b}) (> {v} {w}))))"
            )
        if isinstance(one, exp) and isinstance(other, exp) and one.args[0] == -other.args[0]:
            self.lemmas.append(f"(= (* {v} {w}) 1)")

    def solver(self, closer: bool = False, whole: bool = False) -> z3.Solver:
        text = [f"(declare-const {name} Real)" for name in self.names.values()]
        text += [f"(declare-const i{name} Int)" for name in self.names.values() if whole]
        text += [f"(declare-const {flag} Bool)" for flag in self.flags.values()]
        claims = self.goals + self.lemmas + self.closer * closer + self.whole * whole
        solver = z3.SimpleSolver() if whole else _real_tactic().solver()
        solver.set(rlimit=EFFORT, timeout=MILLISECONDS, ctrl_c=False)
        solver.from_string("".join(text + [f"(assert {claim})" for claim in claims]))
        return solver


@lru_cache(maxsize=1)
def _real_tactic() -> z3.Tactic:
    return z3.Tactic("qfnra-nlsat")


def _is_radical(e: Expr) -> bool:
    return bool(e.is_Pow and e.exp.is_Rational and max(abs(e.exp.p), e.exp.q) <= MAX_DEGREE)


def _is_modest(ball: arb) -> bool:
    return bool(abs(ball) < 1e300 and ball.abs_upper() > 1e-300)


@lru_cache(maxsize=50_000)
def impossible(facts: tuple[Fact, ...]) -> bool:
    """True only if no real point meets all the facts."""
    try:
        problem = Problem(facts)
    except OpenError:
        return False
    attempts = [(False, False)]
    if problem.closer:
        attempts.append((True, False))
    if problem.whole and all(isinstance(e, Symbol | Floor) for e in problem.names):
        attempts.append((False, True))
    return any(problem.solver(*attempt).check() == z3.unsat for attempt in attempts)
