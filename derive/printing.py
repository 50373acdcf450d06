"""Expressions as plain text, in the form that the parser reads back."""

from gatheory.derive.syntax import RELATIONS, Node

_STRENGTH = {"or": 0, "and": 1, "add": 3, "neg": 4, "mul": 5, "div": 5, "pow": 6}
_STRENGTH |= dict.fromkeys((*RELATIONS, "integer"), 2)


def _within(node: Node, strength: int) -> str:
    return f"({plain(node)})" if _STRENGTH.get(node.op, 7) < strength else plain(node)


def _call(head: str, *args: Node | str) -> str:
    return f"{head}({', '.join(map(str, args))})"


def plain(node: Node) -> str:
    args = node.args
    match node.op:
        case "number" | "name":
            return node.text
        case "pi" | "oo":
            return node.op
        case "true":
            return "True"
        case "add":
            return _within(args[0], 4) + "".join(
                f" - {_within(arg.args[0], 5)}" if arg.op == "neg" else f" + {_within(arg, 4)}"
                for arg in args[1:]
            )
        case "neg":
            return f"-{_within(args[0], 5)}"
        case "mul":
            return "*".join([_within(args[0], 5), *(_within(arg, 6) for arg in args[1:])])
        case "div":
            return f"{_within(args[0], 5)}/{_within(args[1], 6)}"
        case "pow":
            return f"{_within(args[0], 7)}^{_within(args[1], 7)}"
        case "and" | "or":
            return f" {node.op} ".join(_within(arg, 2) for arg in args)
        case "integer":
            return f"{args[0]} integer"
        case relation if relation in RELATIONS:
            return f"{args[0]} {relation} {args[1]}"
        case "call":
            return _call(node.text, *args)
        case "hole":
            return _call(f"?{node.text}", *args) if args else f"?{node.text}"
        case "Integral" | "Sum" | "Product":
            return _call(node.op, args[0], _call("", *args[1:]))
        case "Limit":
            return _call("Limit", *args, *([] if node.text == "+" else [f"'{node.text}'"]))
        case "Derivative":
            text = _call("Derivative", *args[:2], *([] if node.text == "1" else [node.text]))
            return text if args[1] == args[2] else _call("Subs", text, *args[1:])
        case "Recurrence":
            return _call(node.text, args[2])
        case "Piecewise":
            return _call(node.op, *(_call("", *args[i : i + 2]) for i in range(0, len(args), 2)))
    return _call(node.op, *args)
