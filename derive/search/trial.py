"""Try a claim at one exact point."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Literal, NamedTuple

import flint
from flint import arb
from mpmath import mp
from sympy import Expr, count_ops

from gatheory.derive.document import InputError
from gatheory.derive.kernel.balls import PRECISIONS, Ball, evaluate, sign_of
from gatheory.derive.kernel.calculus import has_binder
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import SIGNS, Fact, OpenError, UndefinedError
from gatheory.derive.kernel.functions import Held
from gatheory.derive.kernel.meaning import Need
from gatheory.derive.kernel.proof import (
    Setting,
    infinite_claim_holds,
    infinite_order,
    only_defines,
    side,
)
from gatheory.derive.search.enclosures import enclose_held
from gatheory.derive.search.estimates import Real, estimate
from gatheory.derive.search.points import Point, Sampler, exactly, height, is_tractable, truth
from gatheory.derive.symbolic import from_sympy, standard
from gatheory.derive.syntax import Node

ESTIMATE_DIGITS = 45


class Sides(NamedTuple):
    left: Expr
    right: Expr
    needs: list[Need]


class Finding(NamedTuple):
    """Only "fails" is certain. "doubtful" means that an estimate disagrees."""

    kind: Literal["holds", "fails", "doubtful", "unknown"]
    reason: str = ""
    left: str = ""
    right: str = ""
    digits: int | None = None  # how far the sides were seen to agree; None if exactly
    roughly: str = ""  # a variable whose value in the point is only next to the one that fails


UNKNOWN = Finding("unknown")


class Trial:
    def __init__(self, claim: Node, setting: Setting) -> None:
        self.claim, self.setting = claim, setting
        self.sides: Sides | None = None  # their values at every point, if those could be found
        with suppress(OpenError):
            self.sides = self._read(setting.context)

    def _read(self, context: Context) -> Sides:
        reading = self.setting.reading(context)
        left, right = (side(node, reading) for node in self.claim.args)
        return Sides(left, right, reading.needs)

    @property
    def lacks_closed_form(self) -> bool:
        return self.sides is not None and any(side.has(Held) for side in self.sides[:2])

    def sampler(self, landmarks: list[Expr] | None = None) -> Sampler:
        context = self.setting.context
        values = (x.xreplace(context.values) for x in self.setting.variables.values())
        return Sampler(context, set().union(*(v.free_symbols for v in values)), landmarks or ())

    def coordinates(self, point: Point) -> dict[str, Node]:
        fixed = self.setting.context.values
        return {
            k: from_sympy(standard(x.xreplace(fixed).xreplace(point)))
            for k, x in self.setting.variables.items()
        }

    def quickly(self, point: Point, precisions: tuple[int, ...] = PRECISIONS[:2]) -> Finding:
        """From the general values of the sides."""
        tall = any(height(value) > 14 for value in point.values())
        if self.sides is None or (tall and self.lacks_closed_form):
            return UNKNOWN
        return self.within_givens(self._compare(self.sides, point, precisions), point)

    def thoroughly(self, point: Point) -> Finding:
        """Reading the claim afresh at the point, and estimating it if need be."""
        return self.within_givens(self._afresh(point), point)

    def within_givens(self, finding: Finding, point: Point) -> Finding:
        """A failure counts only where the value of each abbreviation exists."""
        for given in filter(only_defines, self.setting.givens) if finding.kind == "fails" else ():
            reading = self.setting.reading(Context(values=self._values(point)))
            try:
                reading.value(given.args[0])
            except OpenError:
                return UNKNOWN
            if not all(truth(need.fact, {}) for need in reading.needs):
                return UNKNOWN
        return finding

    def _afresh(self, point: Point) -> Finding:
        found = self.quickly(point, PRECISIONS)
        if found.kind != "unknown":
            return found
        try:
            found = self._compare(
                self._read(Context(values=self._values(point))), {}, PRECISIONS, held=True
            )
        except UndefinedError as error:
            sides = [node.args[0] if node.op == "neg" else node for node in self.claim.args]
            if all(node.op != "oo" for node in sides) or any(node.op == "Limit" for node in sides):
                return Finding("fails", f"a part of it {error}")
        except OpenError:
            pass
        if found is UNKNOWN or (found.digits or ESTIMATE_DIGITS) < ESTIMATE_DIGITS:
            estimated = self.estimated(point, ESTIMATE_DIGITS)
            return found if estimated is UNKNOWN else estimated
        return found

    def _values(self, point: Point) -> Point:
        return point | {
            x: value.xreplace(point) for x, value in self.setting.context.values.items()
        }

    def roughly(self, point: Point) -> Finding:
        return self.estimated(point, digits=8, effort=12_000)

    def estimated(self, point: Point, digits: int, effort: int = 400_000) -> Finding:
        at = self.coordinates(point)

        def both(digits: int) -> list[Real]:
            values = (estimate(side, at, digits, effort) for side in self.claim.args)
            return list(takewhile(lambda value: value is not None, values))

        if len(values := both(digits)) < 2:
            return UNKNOWN
        with mp.workdps(digits + 12):
            left, right = values
            gap, tolerance = left - right, mp.mpf(10) ** (3 - digits)
            close = abs(gap) <= tolerance * max(1, abs(left), abs(right))
            sign = 0 if close else int(mp.sign(gap))
            if close and abs(gap) > tolerance * abs(left) and digits == ESTIMATE_DIGITS:
                # Both sides are tiny. A gap that is mere rounding changes with the precision.
                again = both(digits - 10)
                if len(again) < 2 or abs(again[0] - again[1] - gap) < abs(gap) / 2:
                    return UNKNOWN
        if sign in SIGNS[self.claim.op]:
            return Finding("holds", digits=digits - 3)
        return (
            UNKNOWN
            if close
            else Finding("doubtful", "", mp.nstr(left, digits), mp.nstr(right, digits))
        )

    def _compare(
        self, sides: Sides, point: Point, precisions: tuple[int, ...], held: bool = False
    ) -> Finding:
        left, right, needs = sides
        for need in needs:
            if not (met := truth(need.fact, point)):
                undefined = met is False and need.certain
                return Finding("fails", f"{need.node} is undefined") if undefined else UNKNOWN
        if left.is_infinite or right.is_infinite:
            return self._infinite(left, right, point)
        found, strict = UNKNOWN, 0 not in SIGNS[self.claim.op]
        for bits in precisions:
            balls = held and bits <= 1500
            known = enclose_held(left - right, bits, self.setting.checker) if balls else {}
            with flint.ctx.workprec(bits):
                known |= {x: evaluate(value, {}) for x, value in point.items()}
                gap = evaluate(left - right, known)
                if (sign := sign_of(gap)) in SIGNS[self.claim.op]:
                    return Finding("holds")
                if sign is not None:
                    sharp = sign == 0 or arb(gap).rel_accuracy_bits() > 12
                    if sharp or held or bits == precisions[-1]:
                        amount = f" by {_decimal(abs(gap), 3)}" if sharp else ""
                        reason = f"the sides differ{amount}" if sign else "the sides are equal"
                        return _failure(reason, (_shown(e, point, known, gap) for e in sides[:2]))
                elif gap.is_finite():
                    found = _agreement(gap, evaluate(left, known), bits) or found
                elif not held:
                    break
        if not strict and (found is not UNKNOWN or (left - right).has(Held)):
            return found
        if (met := exactly(Fact(self.claim.op, left - right), point)) is False:
            reason = "the sides are equal" if strict else "the relation fails exactly"
            return _failure(reason, (str(_exact(e, point) or "") for e in (left, right)))
        return Finding("holds") if met else UNKNOWN

    def _infinite(self, left: Expr, right: Expr, point: Point) -> Finding:
        if infinite_claim_holds(self.claim, left, right):
            return Finding("holds")
        limits = self.claim.has("Limit")
        if limits and infinite_order(left, right) in SIGNS[self.claim.op]:
            return UNKNOWN  # many would accept "the limit is above 1" of one that is infinite
        infinite = [
            node for node, e in zip(self.claim.args, (left, right), strict=True) if e.is_infinite
        ]
        reason = next(
            (f"{node} diverges" for node in infinite if has_binder(node)),
            "only one side is infinite",
        )
        return _failure(reason, (str(_exact(e, point) or "finite") for e in (left, right)))


def _agreement(gap: arb, side: Ball, bits: int) -> Finding | None:
    """How many digits of the sides a ball around zero shows to agree, if enough do."""
    loss = gap.abs_upper() / (arb(side).abs_upper() if arb(side) != 0 else 1)
    if not loss < 1e-15:
        return None
    return Finding("holds", digits=int(min(-float(loss.log_base(10)), 0.3 * bits)))


def _failure(reason: str, sides: Iterable[str]) -> Finding:
    left, right = sides
    return Finding("fails", reason, left, right)


def _decimal(value: Ball, digits: int) -> str:
    return str(arb(value).str(digits, radius=False))


def _exact(e: Expr, point: Point) -> Node | None:
    """The value in closed form, if that is short."""
    if e.has(Held) or not is_tractable(e, point):
        return None
    with suppress(OpenError, InputError):
        value = e.xreplace(point)
        if not value.is_infinite and count_ops(value) < 30:
            value = min(value, Context().simplify(value), key=count_ops)
        if count_ops(value) < 16 and len(str(node := from_sympy(standard(value)))) <= 45:
            return node
    return None


def _shown(e: Expr, point: Point, known: dict[Expr, Ball], gap: Ball) -> str:
    """One side, exactly if that is short, and to enough digits to show the gap."""
    value, exact = arb(evaluate(e, known)), _exact(e, point)
    hidden = (abs(value) / abs(arb(gap))).log_base(10)
    digits = 6 + (int(min(max(float(hidden), 0), 44)) if hidden.is_finite() else 0)
    if exact is None:
        return _decimal(value, digits)
    return (
        str(exact) if str(exact).lstrip("-").isdigit() else f"{exact} = {_decimal(value, digits)}"
    )
