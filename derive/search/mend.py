"""One small change that would make a refuted step true. Only a proved change is suggested."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from sympy import Expr, S

from gatheory.derive.advice import Heuristics
from gatheory.derive.advice.shapes import with_powers
from gatheory.derive.document import InputError
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import OpenError
from gatheory.derive.kernel.functions import Held
from gatheory.derive.kernel.proof import Setting, prove
from gatheory.derive.patience import at_most
from gatheory.derive.search.points import Point
from gatheory.derive.search.trial import Trial
from gatheory.derive.symbolic import from_sympy, standard
from gatheory.derive.syntax import Node, apply, name, number

SECONDS = 1.0
_RELATIONS = {"<": ("<=", ">"), ">": (">=", "<"), "<=": (">=",), ">=": ("<=",)}


class _Change(NamedTuple):
    words: str
    claim: Node
    givens: tuple[Node, ...] = ()


def suggest(trial: Trial, point: Point, advisor: Heuristics, asymptotic: bool) -> str:
    """`asymptotic` says that the claim is a limit of the step's left side over its right."""
    advisor.allow(SECONDS)
    names = frozenset(trial.setting.variables)
    for words, claim, givens in _changes(trial, point, asymptotic):
        if advisor.late:
            break
        with suppress(OpenError), at_most(SECONDS / 2):
            other = Trial(claim, Setting(names, [*trial.setting.givens, *givens], advisor))
            points = other.sampler().take(8)
            if points and all(other.quickly(p).kind != "fails" for p in points):
                prove(claim, other.setting)
                return f"It holds {words}."
    return ""


def _changes(trial: Trial, point: Point, asymptotic: bool) -> Iterator[_Change]:
    """The likeliest slips first."""
    claim = trial.claim
    left, right = claim.args
    rescaled = _rescalings(trial, asymptotic) if claim.op == "=" else ()
    changes = [_Change(words, claim.with_args(left, other)) for words, other in rescaled]
    plain = [change for change in changes if change.claim.args[1].free <= right.free]
    yield from plain
    for condition in islice(_assumptions(trial, point), 14):
        yield _Change(f"if also given {condition}", claim, (condition,))
    yield from (change for change in changes if change not in plain)
    for relation in _RELATIONS.get(claim.op, ()):
        yield _Change(f"with {relation} in place of {claim.op}", apply(relation, left, right))
    if claim.op == "=" and not asymptotic:
        for term, flipped in islice(_sign_slips(right), 12):
            words = f"with the opposite sign before {term}, on the right"
            yield _Change(words, claim.with_args(left, flipped))
        for term, flipped in islice(_sign_slips(left), 12):
            words = f"with the opposite sign before {term}, on the left"
            yield _Change(words, claim.with_args(flipped, right))


def _rescalings(trial: Trial, asymptotic: bool) -> Iterator[tuple[str, Node]]:
    if trial.sides is None or trial.sides.left.is_infinite or trial.sides.right.is_infinite:
        return
    (left, right, _), context, written = trial.sides, trial.setting.context, trial.claim.args[1]
    with suppress(OpenError, InputError):
        ratio = with_powers(context.simplify(left / right)) if right != 0 else S.Zero
        telling = left.free_symbols or asymptotic or ratio.is_Rational
        if ratio == -1:
            yield "with the sign of the right side reversed", apply("neg", written)
        elif ratio != 0 and telling and (factor := _short(ratio)):
            yield f"with the right side multiplied by {factor}", apply("mul", written, factor)
        gap = context.simplify(left - right)
        if left.free_symbols and not (gap.free_symbols or asymptotic) and (offset := _short(gap)):
            yield f"with {offset} added to the right side", apply("add", written, offset)


def _short(e: Expr) -> Node | None:
    node = None if e.has(Held) or e.count_ops() > 3 else from_sympy(standard(e))
    return node if len(str(node)) < 50 else None


def _assumptions(trial: Trial, point: Point) -> Iterator[Node]:
    """Conditions that exclude the counterexample, the weakest first."""
    at = trial.coordinates(point)
    names = sorted(trial.claim.free)[:4]
    conditions = [apply("!=", name(key), at[key]) for key in names]
    for need in trial.sides.needs if trial.sides else ():
        if need.node.op in ("div", "sqrt", "log") and need.node.free <= trial.claim.free:
            relation = {"div": "!=", "sqrt": ">=", "log": ">"}[need.node.op]
            conditions.append(apply(relation, need.node.args[need.node.op == "div"], number(0)))
    for relation, bound in ((">=", 0), (">", 0), ("<", 1), (">", 1), ("<", 0)):
        conditions += [apply(relation, name(key), number(bound)) for key in names]
    conditions += [apply(">=", name(a), name(b)) for a in names for b in names if a != b]
    conditions += [apply("integer", name(key)) for key in names]
    for condition in dict.fromkeys(conditions):
        with suppress(OpenError):
            there = Setting(frozenset(), [condition.substitute(at)], trial.setting.checker.advisor)
            if any(Context().holds(fact.negated()) for fact in there.context.facts):
                yield condition


def _sign_slips(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each term of a sum, and the whole with that term's sign reversed."""
    for i, arg in enumerate(node.args):
        changes = list(_sign_slips(arg))
        if node.op == "add":
            changes.insert(
                0, (arg.args[0], arg.args[0]) if arg.op == "neg" else (arg, apply("neg", arg))
            )
        for term, changed in changes:
            yield term, node.with_args(*node.args[:i], changed, *node.args[i + 1 :])
