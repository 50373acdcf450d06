"""Decide whether a relation claims an identity, or states a definition or a model.

A claim is checked. A definition or a model equation is assumed. What could be either is
tentative: it is checked, but a counterexample makes it `unread` with a question, not `refuted`.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import Literal

from gatheory.derive.latex.scope import Scope, Side, written
from gatheory.derive.syntax import BINDERS, Node, apply

_ONE_TO_ONE = ("add", "mul", "div", "neg", "sqrt", "log", "exp", "pow", "Piecewise")


@dataclass(frozen=True)
class Role:
    kind: Literal["claim", "tentative", "assumption"] = "claim"
    reason: str = ""
    defines: Literal["left", "right", ""] = ""
    is_restatement: bool = False  # of a name that has a definition
    new: frozenset[str] = frozenset()  # the names that its right side brings in


_TO_SOLVE = Role("tentative", "it may be an equation to solve")


def _occurrences(node: Node, key: str) -> int:
    return sum(part.op == "name" and part.text == key for part in node.walk())


def _is_pinned(node: Node, key: str) -> bool:
    """Whether the value changes with a variable that occurs once, so that no identity holds."""
    if node.op == "name":
        return node.text == key
    if node.op == "pow" and any(
        arg.text in ("0", "1") or arg.op == "neg" for arg in node.args if key not in arg.free
    ):
        return node.args[1].op == "neg" and _is_pinned(node.args[0], key)
    is_zero = node.op == "mul" and any(arg.text == "0" for arg in node.args)
    return node.op in _ONE_TO_ONE and not is_zero and any(_is_pinned(arg, key) for arg in node.args)


def _is_polynomial(node: Node) -> bool:
    """A sum of monomials, with nothing to multiply out."""
    plain = ("mul", "neg", "pow", "name", "number")
    return (
        node.op == "add"
        and bool(node.free)
        and all(part.op in plain for arg in node.args for part in arg.walk())
    )


def _listed(keys: frozenset[str]) -> str:
    return ", ".join(sorted(map(written, keys)))


def stated(left: Node, relation: str, right: Node) -> Role:
    """The role of a relation that a directive, a := or the prose calls an assumption."""
    head = right if relation == "=:" else left
    if head.op in ("name", "call") and _is_head(head) and relation in ("=", ":=", "=:"):
        return Role("assumption", "definition", "right" if relation == "=:" else "left")
    return Role("assumption", "assumed")


def role(
    left: Side, relation: str, right: Side, scope: Scope, purpose: str, earlier: Sequence[Node]
) -> Role:
    """The role of a relation that opens a chain.

    `purpose` is what the prose says of it, and `earlier` are the equations assumed in its names.
    """
    found = _by_shape(left.node, relation, right.node, scope)
    if left.unknown or right.unknown:
        known = right.node if left.unknown else left.node
        is_plain = known.op == "name" or not scope.expand(known).free  # as in Σ p_i = 1
        if known.op != "name" and scope.unsettled & (left.node.free | right.node.free):
            return found if found.defines else Role()  # it is about an earlier formula
        if found.defines or (found.kind == "assumption" and not left.node.free & right.node.free):
            return found
        is_model = is_plain and not (
            left.unknown and (right.unknown or known.free & left.node.free)
        )
        return Role("assumption", "model equation") if is_model else Role()
    known_names = (scope.expand(equation).free for equation in earlier)
    is_covered = not scope.expand(apply("=", left.node, right.node)).free.difference(*known_names)
    if is_covered and earlier and found.kind != "claim" and not found.is_restatement:
        parts = {*left.node.walk(), *right.node.walk()} - {left.node}
        if not found.defines and any(equation.args[0] in parts for equation in earlier):
            return Role()  # σ² was given a value, and here it is used
        if purpose:
            return Role("tentative", "it may be a further equation", found.defines)
    if found.is_restatement and purpose == "concludes":
        return replace(found, kind="claim", reason="")
    if found.kind == "claim" and purpose == "solves":
        return _TO_SOLVE
    return found


def is_consequence(left: Side, right: Side, scope: Scope) -> bool:
    """Whether it differentiates a formula and names nothing new, as dp/dt = F would."""
    known = scope.symbols.seen | scope.opaque | scope.expand(left.node).free
    new = [key for key in right.node.free if written(key) not in known and "dot{" not in key]
    is_named = right.node.op == "name" and right.node.text not in scope.expand(left.node).free
    return bool(left.unworked) and not (new or is_named)


def later_role(left: Node, relation: str, right: Node, scope: Scope) -> Role:
    """The role of a relation that goes on from a checked step."""
    ours, theirs = scope.expand(left).free, scope.expand(right).free
    if relation == "=" and _sets_to_zero(left, right, scope):
        return _TO_SOLVE
    if relation not in ("=", "~") and not ours & theirs and _lone(left, right, scope):
        return _by_shape(left, relation, right, scope)
    if new := theirs - ours:
        return Role("tentative", f"it brings in {_listed(new)}", new=new)
    return Role()


def is_identity(relation: Node, scope: Scope) -> bool:
    """Whether it has the shape of an equation that holds for every value of its names."""
    if relation.op != "=":
        return False
    left, right = relation.args
    return _equation(left, right, scope).kind == "claim" and not scope.definition(left)


def _sets_to_zero(left: Node, right: Node, scope: Scope) -> bool:
    is_evaluation = left.has("Integral", "Sum", "Product", "Limit")
    return right.text == "0" and bool(scope.expand(left).free) and not is_evaluation


def _lone(left: Node, right: Node, scope: Scope) -> int:
    return sum(side.op == "name" and not scope.definition(side) for side in (left, right))


def _by_shape(left: Node, relation: str, right: Node, scope: Scope) -> Role:
    wide_left, wide_right = scope.expand(left), scope.expand(right)
    if relation != "=":
        return _inequality(left, relation, right, scope)
    is_value = any(map(scope.definition, left.args))  # f(a), where a has a definition
    if is_value or not ((old := scope.definition(left)) and _is_head(left)):
        return _equation(left, right, scope)
    where = f"{written(old.name)} was defined on line {old.place.line}"
    if any(part.text == left.text and part.op == left.op for part in right.walk()):
        return Role("tentative", where)
    if wide_right.free - wide_left.free:
        return Role("assumption", "new definition", "left")
    if wide_left.has(*BINDERS) and not wide_right.has(*BINDERS):
        return Role()
    defines: Literal["left", ""] = "left" if wide_right.free == wide_left.free else ""
    return Role("tentative", where, defines, is_restatement=True)


def _inequality(left: Node, relation: str, right: Node, scope: Scope) -> Role:
    ours, theirs = scope.expand(left).free, scope.expand(right).free
    if ours & theirs or not (ours or theirs):
        return Role()
    lone = _lone(left, right, scope)
    if relation == "~":
        return Role("assumption", "approximation") if lone else Role()
    if lone:
        is_known = set(map(written, ours | theirs)) <= scope.symbols.declared
        if is_known and (not (ours and theirs) or lone == 2):
            return Role("tentative", "it may be a further condition")
        return Role("assumption", "condition")
    is_condition = len(ours | theirs) > 1 or _is_polynomial(left)
    return Role("tentative", "it may be a condition") if is_condition else Role()


def _is_head(node: Node) -> bool:
    return all(arg.op == "name" for arg in node.args) and len(set(node.args)) == len(node.args)


def _is_evaluation(left: Node, named: Set[str], pinned: Set[str], scope: Scope) -> bool:
    """Whether it works out an integral, or f(0), in known names, and so fixes no constant."""
    known = scope.symbols.declared | scope.ranged
    if left.has(*BINDERS):
        return set(map(written, named)) <= known | scope.symbols.seen
    return left.op == "call" and set(map(written, pinned)) <= known


def _equation(left: Node, right: Node, scope: Scope) -> Role:
    wide_left, wide_right = scope.expand(left), scope.expand(right)
    if left.op == "name" and not scope.definition(left):
        if left.text not in wide_right.free:
            return Role("assumption", "definition", "left")
        if left.text not in right.free or len(right.free) > 1:
            return Role("tentative", f"it may be an equation for {written(left.text)}")
    if right.op == "name" and not scope.definition(right) and right.text not in wide_left.free:
        is_new = written(right.text) not in scope.symbols.declared | scope.symbols.seen
        if is_new:
            return Role("assumption", "definition", "right")
        if wide_left.free:
            return Role("assumption", "model equation")
    own_left, own_right = wide_left.free - wide_right.free, wide_right.free - wide_left.free
    pinned = {
        key
        for side, own in ((wide_left, own_left), (wide_right, own_right))
        for key in own
        if _occurrences(side, key) == 1 and _is_pinned(side, key)
    }
    # x_{n+1}, p' or dp/dt, met on one side only, is what the equation is there to give.
    gives = any(
        not written(key).isalpha() and written(key) not in scope.symbols.declared for key in pinned
    )
    is_apart = not wide_left.free & wide_right.free
    if pinned and (is_apart or gives or (own_left and own_right)):
        if _is_evaluation(left, own_right | (pinned if gives else set()), pinned, scope):
            return Role("tentative", f"it may be an equation for {_listed(frozenset(pinned))}")
        return Role("assumption", "model equation")
    if len(pinned) > 1 or (own_left and own_right) or (is_apart and _is_polynomial(wide_left)):
        return Role("tentative", "it may be a model equation")
    return _TO_SOLVE if _sets_to_zero(left, right, scope) else Role()
