"""The one place where a proof is issued."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import filterfalse
from typing import TypeVar

from sympy import Expr, S, Symbol

from gatheory.derive.kernel.calculus import Calculus, has_binder
from gatheory.derive.kernel.certificates import Advisor, Checker
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import SIGNS, Fact, OpenError, UndefinedError, all_of
from gatheory.derive.kernel.relations import establish
from gatheory.derive.syntax import Node

MAX_SPLITS = 3
R = TypeVar("R")


@dataclass(frozen=True)
class Proof:
    """At every real point that meets the givens, both sides are defined and the claim holds."""

    claim: Node
    givens: tuple[Node, ...]
    rules: tuple[str, ...]


def only_defines(given: Node) -> bool:
    """Whether it reads `value = value`, which says just that the value exists."""
    return given.op == "=" and given.args[0] == given.args[1]


class Setting:
    """The variables of a step, and the context that its givens make."""

    def __init__(self, names: frozenset[str], givens: Sequence[Node], advisor: Advisor) -> None:
        whole = {g.args[0].text for g in givens if g.op == "integer" and g.args[0].op == "name"}
        self.givens = tuple(givens)
        self.variables = {
            key: Symbol(key, **{"integer" if key in whole else "real": True})
            for key in sorted(names.union(*(given.free for given in givens)))
        }
        self.checker = Checker(advisor)
        self.context = Context()
        for given in sorted(givens, key=has_binder):
            if only_defines(given):  # a proof may ignore what it cannot read of this
                with suppress(OpenError):
                    needs = [] if has_binder(given) else self._met(given)[:-1]
                    self.context = self.context.assuming(*filterfalse(self.context.holds, needs))
                continue
            *needs, fact = self._met(given)
            known = self.context.assuming(*needs)
            self.context = known.with_zero(fact.expr) if fact.op == "=" else known.assuming(fact)

    def _met(self, given: Node) -> list[Fact]:
        """A point meets a relation if both sides are defined there, and it holds."""
        if given.op in ("and", "or"):
            return [Fact(given.op, parts=tuple(all_of(*self._met(arg)) for arg in given.args))]
        reading = self.reading(self.context)
        fact, needs = reading.condition(given), [n.fact for n in reading.needs if n.certain]
        unsure = (need.fact for need in reading.needs if not need.certain)
        self.context.assuming(*needs).require(unsure, f"the given {given} may be undefined")
        return [*needs, fact]

    def reading(self, context: Context) -> Calculus:
        names = {key: x.xreplace(context.values) for key, x in self.variables.items()}
        return Calculus(names, context, self.checker)

    def by_cases(
        self, action: Callable[[Context], R], context: Context, splits: int = MAX_SPLITS
    ) -> list[R]:
        """Do it in the whole context; failing that, in each case of a sign that was in doubt."""
        before = len(context.doubts)
        try:
            with self.checker.attempt():
                return [action(context)]
        except UndefinedError:
            raise
        except OpenError:
            variables = set(self.variables.values())
            doubts = {
                u for u in context.doubts[before:] if u.free_symbols and u.free_symbols <= variables
            }
            for u in sorted(doubts, key=lambda u: (u.count_ops(), str(u))) if splits else ():
                if context.is_open_sign(u):
                    cases = context.cases(u)
                    return [r for case in cases for r in self.by_cases(action, case, splits - 1)]
            raise


def side(node: Node, reading: Calculus) -> Expr:
    """The value of one side. Only `oo`, or a whole side that tends to it, may be infinite."""
    if node.op == "neg":
        return -side(node.args[0], reading)
    try:
        return reading.end(node)
    except UndefinedError as error:
        if error.infinity is None or node.op not in ("Limit", "Integral", "Sum", "Product"):
            raise
        reading.checker.rules.append("a series expansion")
        return error.infinity


def prove(claim: Node, setting: Setting) -> Proof:
    """Prove a relation, or raise OpenError."""

    def in_case(context: Context) -> None:
        reading = setting.reading(context)
        left, right = (side(node, reading) for node in claim.args)
        for need in reading.needs:
            trouble = "be undefined" if need.certain else "have no rule that covers it"
            context.require([need.fact], f"{need.node} may {trouble}")
        if left.is_infinite or right.is_infinite:
            if not infinite_claim_holds(claim, left, right):
                raise OpenError("a side is infinite")
        else:
            establish(Fact(claim.op, left - right), context, setting.checker)

    setting.checker.rules.clear()
    setting.by_cases(in_case, setting.context, MAX_SPLITS if has_binder(claim) else 0)
    return Proof(claim, setting.givens, tuple(dict.fromkeys(setting.checker.rules)))


def infinite_claim_holds(claim: Node, left: Expr, right: Expr) -> bool:
    """A divergent integral or sum may be compared with a written `oo`, and with nothing else."""
    cores = [node.args[0] if node.op == "neg" else node for node in claim.args]
    meant = any(node.op == "oo" for node in cores) or all(node.op == "Limit" for node in cores)
    return meant and infinite_order(left, right) in SIGNS[claim.op]


def infinite_order(left: Expr, right: Expr) -> int:
    return 0 if left == right else 1 if left is S.Infinity or right is S.NegativeInfinity else -1
