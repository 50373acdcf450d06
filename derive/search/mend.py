"""One small change that would make a refuted step true. Only a proved change is suggested."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from gatheory.derive.advice import Heuristics
from gatheory.derive.advice.shapes import with_powers
from gatheory.derive.document import InputError
from gatheory.derive.kernel.facts import OpenError
from gatheory.derive.kernel.functions import Held
from gatheory.derive.kernel.proof import Setting, prove
from gatheory.derive.search.points import Point
from gatheory.derive.search.trial import Trial
from gatheory.derive.symbolic import from_sympy, standard
from gatheory.derive.syntax import Node, apply, name, number

SECONDS = 1.0
_RELATIONS = {"<": ("<=", ">"), ">": (">=", "<"), "<=": (">=",), ">=": ("<=",)}


def suggest(trial: Trial, point: Point, advisor: Heuristics, asymptotic: bool) -> str:
    """`asymptotic` says that the claim is a limit of the step's left side over its right."""
    advisor.allow(SECONDS)
    claim, givens = trial.claim, trial.setting.givens

    def holds(changed: Node, *more: Node) -> bool:
        with suppress(OpenError):
            other = Trial(
                changed, Setting(frozenset(trial.setting.variables), [*givens, *more], advisor)
            )
            points = other.sampler().take(8)
            if points and all(other.quickly(p).kind != "fails" for p in points):
                return bool(prove(changed, other.setting))
        return False

    for sentence, works in _candidates(trial, point, holds, asymptotic):
        if advisor.late:
            break
        if works():
            return sentence
    return ""


def _candidates(
    trial: Trial, point: Point, holds: Callable[..., bool], asymptotic: bool
) -> Iterator[tuple[str, Callable[[], bool]]]:
    claim = trial.claim
    left, right = claim.args

    def with_right(other: Node) -> Callable[[], bool]:
        return lambda: holds(claim.with_args(left, other))

    changes = list(_rescalings(trial, asymptotic)) if claim.op == "=" else []
    yield from (
        (words, with_right(other)) for words, other in changes if not other.free - right.free
    )
    for condition in islice(_assumptions(trial, point), 14):
        yield f"It holds if also given {condition}.", lambda c=condition: holds(claim, c)  # type: ignore[misc]
    yield from ((words, with_right(other)) for words, other in changes if other.free - right.free)
    for relation in _RELATIONS.get(claim.op, ()):
        yield (
            f"It holds with {relation} in place of {claim.op}.",
            lambda r=relation: holds(apply(r, left, right)),
        )  # type: ignore[misc]
    for which, node in (
        (("right", right), ("left", left)) if claim.op == "=" and not asymptotic else ()
    ):
        for term, flipped in islice(_sign_slips(node), 12):
            changed = claim.with_args(*((left, flipped) if which == "right" else (flipped, right)))
            yield (
                f"It holds with the opposite sign before {term}, on the {which}.",
                lambda c=changed: holds(c),
            )  # type: ignore[misc]


def _rescalings(trial: Trial, asymptotic: bool) -> Iterator[tuple[str, Node]]:
    if trial.sides is None or trial.sides.left.is_infinite or trial.sides.right.is_infinite:
        return
    (left, right, _), context, written = trial.sides, trial.setting.context, trial.claim.args[1]
    with suppress(OpenError, InputError):
        ratio = with_powers(context.simplify(left / right)) if right != 0 else 0
        if ratio == -1:
            yield "It holds with the sign of the right side reversed.", apply("neg", written)
        elif (
            ratio != 0
            and ratio.count_ops() <= 3
            and not ratio.has(Held)
            and (left.free_symbols or asymptotic or ratio.is_Rational)
        ):
            factor = from_sympy(standard(ratio))
            if (
                len(str(factor)) < 25
                and not factor.free - written.free - trial.claim.free
                or not factor.free
            ):
                yield (
                    f"It holds with the right side multiplied by {factor}.",
                    apply("mul", written, factor),
                )
        gap = context.simplify(left - right)
        if (
            left.free_symbols
            and not (gap.free_symbols or gap.has(Held) or asymptotic)
            and gap.count_ops() <= 3
        ):
            offset = from_sympy(standard(gap))
            yield f"It holds with {offset} added to the right side.", apply("add", written, offset)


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
            if any(type(there.context)().holds(fact.negated()) for fact in there.context.facts):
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
