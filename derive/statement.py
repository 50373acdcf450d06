"""Turn a step and its givens into the one relation that the kernel is asked to prove."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from gatheory.derive.document import Step
from gatheory.derive.kernel.facts import Fact, OpenError
from gatheory.derive.kernel.proof import Setting, only_defines
from gatheory.derive.syntax import BINDERS, SEQUENCE, Node, apply, name, number


def abbreviations_in(
    givens: Sequence[Node], moving: str = ""
) -> tuple[dict[str, Node], list[Node]]:
    """The givens of the form `name = value`, and the others with those values put in.

    Of `y = 1/x` there remains `1/x = 1/x`, which keeps x from 0. The `moving` name is not replaced.
    """
    values: dict[str, Node] = {}
    others = []
    for given in givens:
        key = given.args[0].text if given.op == "=" and given.args[0].op == "name" else None
        value = given.args[1].substitute(values) if key else given
        if key and key not in (*values, *value.free, moving):
            values = {k: v.substitute({key: value}) for k, v in values.items()} | {key: value}
        else:
            others.append(given)
    existing = [apply("=", value, value) for value in values.values() if value.free and value.args]
    return values, [given.substitute(values) for given in others] + existing


def with_values(step: Step, values: dict[str, Node]) -> Step:
    regime = step.regime and replace(step.regime, point=step.regime.point.substitute(values))
    left, right = step.left.substitute(values), step.right.substitute(values)
    return replace(step, left=left, right=right, regime=regime)


def names_in(step: Step) -> frozenset[str]:
    regime = {step.regime.name, *step.regime.point.free} if step.regime else ()
    return step.left.free.union(step.right.free, regime)


def abbreviated(step: Step, givens: Sequence[Node]) -> tuple[Step, dict[str, Node], list[Node]]:
    """The step with its abbreviations written out, their values, and the remaining givens."""
    for node in (*step.left.walk(), *step.right.walk()):
        if node.op in BINDERS:
            _require_independence(node.args[1].text, node.args[0].free, givens)
    values, others = abbreviations_in(givens, step.regime.name if step.regime else "")
    step = with_values(step, values)
    if step.regime:
        _require_independence(step.regime.name, step.left.free | step.right.free, others)
    return step, values, others


def _require_independence(x: str, names: frozenset[str], givens: Sequence[Node]) -> None:
    """If an equation ties y to x, then Derivative(y, x) has two readings. Take neither."""
    ties = [given.free for given in givens if given.op == "=" and not only_defines(given)]
    reached = {x}
    for _ in ties:
        reached = reached.union(*(tie for tie in ties if tie & reached))
    for other in sorted(names & reached - {x}):
        raise OpenError(f"a given ties {other} to {x}: if it varies with {x}, state it with def")


def relation_of(step: Step, setting: Setting) -> Node:
    claim = apply(step.relation, step.left, step.right)
    if step.regime:
        ratio = apply("div", step.left, step.right)
        limit = Node("Limit", (ratio, name(step.regime.name), step.regime.point), step.regime.side)
        if step.right == number(0):
            raise OpenError("~ compares by ratio, so neither side may be 0: state a Limit instead")
        claim = apply("=", limit, number(1))
    return with_sides(claim, setting)


def with_sides(node: Node, setting: Setting, hidden: frozenset[str] = frozenset()) -> Node:
    """Keep each limit to the values that the givens allow its variable."""
    inner = hidden | {node.args[1].text} if node.op in BINDERS else hidden
    node = node.with_args(
        *(with_sides(arg, setting, hidden if i else inner) for i, arg in enumerate(node.args))
    )
    if node.op != "Limit":
        return node
    body, bound, point = node.args
    if _unsigned(point).op == "oo":
        ends = (
            end for part in body.walk() if part.op in ("Sum", "Product") for end in part.args[2:]
        )
        whole = apply("integer", bound) in setting.givens or any(
            bound.text in end.free for end in ends
        )
        return Node("Limit", node.args, SEQUENCE) if whole else node
    if bound.text not in setting.variables or not point.free <= setting.variables.keys() - hidden:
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
    pairs = ((step.left, step.right), (step.right, step.left))
    readings = [pair for pair in pairs if _unsigned(pair[1]).op == "number" and not pair[0].free]
    if not readings:
        raise OpenError(
            "an approximation needs its regime, as in `~ x as x -> 0`, or `by assumption`"
        )
    value, shown = max(readings, key=lambda pair: _last_places(pair[1]))  # the coarser of two
    significant, place = _last_places(shown)
    half, unit = number(f"5e{place - 1}"), number(f"1e{significant}")
    error = apply("add", value, apply("neg", shown))
    beyond = apply("add", error, half if shown.op == "neg" else apply("neg", half))
    proofs = [apply("<=", apply("Abs", error), half), apply("<", apply("Abs", beyond), half)]
    return proofs, apply("<=", apply("Abs", error), unit)


def _last_places(shown: Node) -> tuple[int, int]:
    """The powers of ten of the last digit that surely counts, and of the last one written."""
    text = _unsigned(shown).text
    place = int(Decimal(text).as_tuple().exponent)
    zeros = len(text) - len(text.rstrip("0")) if text.isdigit() and Decimal(text) else 0
    return place + zeros, place


def _unsigned(node: Node) -> Node:
    return node.args[0] if node.op == "neg" else node
