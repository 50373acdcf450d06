"""Decide whether a relation claims an identity, or states a definition or a model.

A claim is checked. A definition or a model equation is assumed. What could be either is
tentative: it is checked, but a counterexample makes it `unread` with a question, not `refuted`.
"""

from dataclasses import dataclass
from typing import Literal

from gatheory.derive.latex.scope import Scope, written
from gatheory.derive.syntax import BINDERS, Node

_ONE_TO_ONE = ("add", "mul", "div", "neg", "sqrt", "log", "exp", "pow")


@dataclass(frozen=True)
class Role:
    kind: Literal["claim", "tentative", "assumption"] = "claim"
    reason: str = ""
    defines: Literal["left", "right", ""] = ""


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


def _has_binder(node: Node) -> bool:
    return any(part.op in BINDERS for part in node.walk())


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


def role(left: Node, relation: str, right: Node, scope: Scope, *, opens: bool) -> Role:
    """`opens` says that no checked step leads up to `left`."""
    wide_left, wide_right = scope.expand(left), scope.expand(right)
    if opens and relation == "=" and (old := scope.definition(left)) and _is_head(left):
        where = f"{written(old.name)} was defined on line {old.place.line}"
        if any(part.text == left.text and part.op == left.op for part in right.walk()):
            return Role("tentative", where)
        if wide_right.free - wide_left.free:
            return Role("assumption", "new definition", "left")
        if _has_binder(wide_left) and not _has_binder(wide_right):
            return Role()
        return Role("tentative", where, "left" if wide_right.free == wide_left.free else "")
    if relation == "=":
        return _equation(left, right, wide_left, wide_right, scope, opens)
    lone = [side for side in (left, right) if side.op == "name" and not scope.definition(side)]
    if wide_left.free & wide_right.free or not (wide_left.free or wide_right.free):
        return _by_new_names(wide_left, wide_right, opens)
    if lone and (opens or relation != "~"):
        is_known = all(
            written(key) in scope.symbols.declared for key in wide_left.free | wide_right.free
        )
        bounds_itself = not (wide_left.free and wide_right.free) or len(lone) == 2
        if not (is_known and bounds_itself) or relation == "~":
            return Role("assumption", "approximation" if relation == "~" else "condition")
        return Role("tentative", "it may be a further condition")
    if (
        relation != "~"
        and opens
        and (len(wide_left.free | wide_right.free) > 1 or _is_polynomial(left))
    ):
        return Role("tentative", "it may be a condition")
    return _by_new_names(wide_left, wide_right, opens)


def _is_head(node: Node) -> bool:
    return all(arg.op == "name" for arg in node.args) and len(set(node.args)) == len(node.args)


def _by_new_names(left: Node, right: Node, opens: bool) -> Role:
    new = right.free - left.free
    return Role("tentative", f"it brings in {_listed(new)}") if new and not opens else Role()


def _equation(
    left: Node, right: Node, wide_left: Node, wide_right: Node, scope: Scope, opens: bool
) -> Role:
    is_evaluation = any(part.op in ("Integral", "Sum", "Product", "Limit") for part in left.walk())
    to_solve = Role("tentative", "it may be an equation to solve")
    sets_to_zero = right.text == "0" and bool(wide_left.free) and not is_evaluation
    if not opens:
        return to_solve if sets_to_zero else _by_new_names(wide_left, wide_right, opens)
    if left.op == "name" and not scope.definition(left):
        if left.text not in wide_right.free:
            return Role("assumption", "definition", "left")
        if left.text not in right.free or len(right.free) > 1:
            return Role("tentative", f"it may be an equation for {written(left.text)}")
    if right.op == "name" and not scope.definition(right) and right.text not in wide_left.free:
        is_new = written(right.text) not in scope.symbols.declared | scope.symbols.seen
        if is_new or wide_left.free:
            return Role(
                "assumption",
                "definition" if is_new else "model equation",
                "right" if is_new else "",
            )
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
        if _has_binder(left) and not (gives or own_right):
            return Role("tentative", f"it may be an equation for {_listed(frozenset(pinned))}")
        return Role("assumption", "model equation")
    if len(pinned) > 1 or (own_left and own_right) or (is_apart and _is_polynomial(wide_left)):
        return Role("tentative", "it may be a model equation")
    return to_solve if sets_to_zero else Role()
