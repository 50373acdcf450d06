"""Turn a step and its givens into the one relation that the kernel is asked to prove."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from gatheory.derive.document import Step
from gatheory.derive.kernel.facts import Fact, OpenError
from gatheory.derive.kernel.proof import Setting
from gatheory.derive.syntax import BINDERS, SEQUENCE, Node, apply, name, number


def abbreviations_in(givens: Sequence[Node]) -> tuple[dict[str, Node], list[Node]]:
    """The givens of the form `name = value`, and the others with those values put in."""
    values: dict[str, Node] = {}
    others = []
    for given in givens:
        key = given.args[0].text if given.op == "=" and given.args[0].op == "name" else None
        value = given.args[1].substitute(values) if key else given
        if key and key not in values and key not in value.free:
            values = {k: v.substitute({key: value}) for k, v in values.items()} | {key: value}
        else:
            others.append(given)
    return values, [given.substitute(values) for given in others]


def with_values(step: Step, values: dict[str, Node]) -> Step:
    regime = step.regime and replace(step.regime, point=step.regime.point.substitute(values))
    left, right = step.left.substitute(values), step.right.substitute(values)
    return replace(step, left=left, right=right, regime=regime)


def names_in(step: Step) -> frozenset[str]:
    regime = {step.regime.name, *step.regime.point.free} if step.regime else ()
    return step.left.free.union(step.right.free, regime)


def require_independence(step: Step, givens: Sequence[Node]) -> None:
    """If an equation ties y to x, then Derivative(y, x) has two readings. Take neither."""
    ties = [given.free for given in givens if given.op == "="]
    for node in (
        node for side in (step.left, step.right) for node in side.walk() if node.op in BINDERS
    ):
        x, reached = node.args[1].text, {node.args[1].text}
        for _ in ties:
            reached = reached.union(*(tie for tie in ties if tie & reached))
        for other in sorted(node.args[0].free & reached - {x}):
            raise OpenError(
                f"a given ties {other} to {x}: if it varies with {x}, state it with def"
            )


def relation_of(step: Step, setting: Setting) -> Node:
    claim = apply(step.relation, step.left, step.right)
    if step.regime:
        ratio = apply("div", step.left, step.right)
        limit = Node("Limit", (ratio, name(step.regime.name), step.regime.point), step.regime.side)
        if step.right == number(0):
            raise OpenError("~ compares by ratio, so neither side may be 0: state a Limit instead")
        claim = apply("=", limit, number(1))
    return with_sides(claim, setting)


def with_sides(node: Node, setting: Setting) -> Node:
    """Keep each limit to the values that the givens allow its variable."""
    node = node.with_args(*(with_sides(arg, setting) for arg in node.args))
    if node.op != "Limit":
        return node
    body, bound, point = node.args
    if any(part.op == "oo" for part in point.walk()):
        ends = (
            end for part in body.walk() if part.op in ("Sum", "Product") for end in part.args[2:]
        )
        whole = apply("integer", bound) in setting.givens or any(
            bound.text in end.free for end in ends
        )
        return Node("Limit", node.args, SEQUENCE) if whole else node
    if bound.text not in setting.variables or not point.free <= setting.variables.keys():
        return node
    reading = setting.reading(setting.context)
    offset = reading.value(bound) - reading.value(point)
    if offset.is_Rational or bound.text in point.free:
        return node
    sides = [
        s for s in node.text if not setting.context.holds(Fact("<=" if s == "+" else ">=", offset))
    ]
    if not sides:
        other = "-" if node.text == "+" else "+"
        raise OpenError(
            f"the givens keep {bound} from that side of {point}: write Limit(..., '{other}')"
        )
    return Node("Limit", node.args, "".join(sides))


def to_the_digits(step: Step) -> tuple[list[Node], Node]:
    """For `value ~ 1.23`: relations that each prove it, and one whose failure refutes it.

    The digits may be rounded or cut short. Zeros that end a whole number may mean nothing.
    """
    for value, shown in ((step.left, step.right), (step.right, step.left)):
        digits = shown.args[0] if shown.op == "neg" else shown
        if digits.op == "number" and not value.free:
            break
    else:
        raise OpenError(
            "an approximation needs its regime, as in `~ x as x -> 0`, or `by assumption`"
        )
    exact = Decimal(digits.text)
    place = int(exact.as_tuple().exponent)
    zeros = (
        len(digits.text) - len(digits.text.rstrip("0")) if digits.text.isdigit() and exact else 0
    )
    half, unit = number(f"5e{place - 1}"), number(f"1e{place + zeros}")
    error = apply("add", value, apply("neg", shown))
    beyond = apply("add", error, half if shown.op == "neg" else apply("neg", half))
    proofs = [apply("<=", apply("Abs", error), half), apply("<", apply("Abs", beyond), half)]
    return proofs, apply("<=", apply("Abs", error), unit)
