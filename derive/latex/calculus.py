"""Read the operators that bind a variable: integrals, sums, limits and derivatives."""

from dataclasses import replace
from typing import TYPE_CHECKING

from gatheory.derive.document import Regime
from gatheory.derive.latex.atoms import (
    UPRIGHT_D,
    Atom,
    Atoms,
    is_bracketed,
    letters,
    outside,
    split,
)
from gatheory.derive.latex.names import Cursor, is_lone, read_name
from gatheory.derive.syntax import BINDERS, Node, apply, name, number

if TYPE_CHECKING:
    from gatheory.derive.latex.formula import Formula

ANTIDERIVATIVE = "Antiderivative"  # an integral with no limits; its args are the body and the name
_D = ("d", UPRIGHT_D, r"\partial")
_SIDES = {r"\to": "+-", r"\downarrow": "+", r"\searrow": "+", r"\uparrow": "-", r"\nearrow": "-"}
_SIZES = {r"\ll1": Regime("", number(0)), r"\gg1": Regime("", Node("oo"))}
ARROWS = (*_SIDES, r"\ll", r"\gg")


def read(formula: "Formula") -> Node | None:
    if formula.at(r"\int"):
        return _integral(formula)
    if formula.at(r"\sum", r"\prod"):
        return _series(formula)
    if formula.at(r"\lim"):
        sign, (below, above) = formula.take(), _scripts(formula)
        if not below or above:
            raise formula.fault(r"\lim needs a subscript such as x \to 0", sign)
        found = regime(formula, below)
        return Node(
            "Limit", (_reach(formula, found.name), name(found.name), found.point), found.side
        )
    if formula.at(r"\partial") and formula.peek(1).text == "_":
        sign, variable = formula.take(), formula.read(formula.take().args[0])
        if variable.op != "name":
            raise formula.fault("this derivative needs one variable", sign)
        body = _operand(formula, {variable.text}, sign)
        return Node("Derivative", (body, variable, variable), "1")
    return _derivative(formula) if formula.at(r"\frac") else None


def _scripts(formula: "Formula") -> tuple[Atoms, Atoms]:
    found: dict[str, Atoms] = {}
    while formula.at("_", "^") and formula.peek().text not in found:
        script = formula.take()
        found[script.text] = script.args[0]
    return found.get("_", ()), found.get("^", ())


def _reach(formula: "Formula", bound: str) -> Node:
    """The body of an operator that has no closing mark: the rest of the term."""
    body = apply("neg", formula.term()) if formula.accept("-") else formula.term()
    formula.reaching.add(bound)
    return body


def _assignment(formula: "Formula", atoms: Atoms) -> tuple[Node | None, Node]:
    """`k = 1`, or just `1`."""
    *left, value = split(atoms, "=")
    if (
        len(left) == 1
        and (variable := (inner := formula.inner(left[0])).variable())
        and inner.at("")
    ):
        return variable, formula.read(value)
    return None, formula.read(atoms)


def regime(formula: "Formula", atoms: Atoms) -> Regime:
    inner = formula.inner(atoms)
    variable, arrow = inner.variable(), inner.accept(*_SIDES)
    if not arrow and (size := _SIZES.get(letters(inner.ahead(0)))):
        return replace(size, name=variable.text)
    if not arrow:
        raise inner.fault(r"expected a variable and its limit, such as x \to 0")
    point, side = inner.atoms[inner.position :], _SIDES[arrow.text]
    if len(point) > 1 and (mark := letters(point[-1:]).strip("^_{}")) in ("+", "-"):
        point, side = point[:-1], mark
    return Regime(variable.text, formula.read(point), side)


def _series(formula: "Formula") -> Node:
    sign, (below, above) = formula.take(), _scripts(formula)
    variable, low, high = None, Node("oo"), Node("oo")
    if below and above:
        (variable, low), high = _assignment(formula, below), formula.read(above)
    elif len(parts := split(below, r"\ge")) == 2:
        variable, low = map(formula.read, parts)
    elif len(parts := split(below, r"\le")) == 3:
        low, variable, high = map(formula.read, parts)
    if variable is None or variable.op != "name":
        raise formula.fault(f"{sign} needs an index with both its limits, such as k = 1 to n", sign)
    formula.symbols.bare.add(variable.text)
    start = formula.position
    body = _reach(formula, variable.text)
    if sign.text == r"\sum":
        return apply("Sum", body, variable, low, high)
    atoms = formula.atoms[start : formula.position]
    is_loose = not is_bracketed(atoms) and (body.op == "mul" or outside(atoms, "/"))
    if is_loose and (variable.text not in body.args[-1].free or body.args[-1].op in BINDERS):
        raise formula.fault("how far does this product reach? Add brackets", sign)
    return apply("Product", body, variable, low, high)


def at_differential(formula: "Formula") -> bool:
    if not formula.at("d"):
        return formula.at(UPRIGHT_D)
    ahead = Cursor(formula.ahead(), formula.end.place)
    if not read_name(ahead, formula.symbols):
        return False
    if "d" not in formula.symbols.declared:
        return True
    # With a variable called d, only the last d can be the differential.
    rest = formula.atoms[formula.position + 1 :]
    return not any(atom.text in ("d", UPRIGHT_D) for atom in split(rest, r"\int")[0])


def _differential(formula: "Formula") -> Node:
    sign, variable = formula.take(), formula.variable()
    if formula.at("^") or (formula.at("(") and is_lone(formula.preview(), formula.symbols)):
        raise formula.fault("only a differential of one variable, such as dx, can be read", sign)
    formula.integrated.append(variable.text)
    return variable


def _lift_differential(formula: "Formula") -> None:
    """Rewrite ∫ (x dx)/y as ∫ dx x/y."""
    start = formula.position
    while not (formula.at("", "+", "-", r"\int") or at_differential(formula)):
        if formula.at("(", "["):
            formula.enclosed()
            continue
        atom = formula.take()
        if atom.text != r"\frac" or (atom.args[1] and atom.args[1][0].text in _D[1:]):
            continue
        top = formula.inner(atom.args[0])
        while not (top.at("") or at_differential(top)):
            top.take()
        rest, differential = top.atoms[: top.position], top.atoms[top.position :]
        bottom = formula.inner(atom.args[1])
        if (
            is_lone(differential[1:], formula.symbols)
            and not at_differential(bottom)
            and len(split(rest[1:], "+", "-")) == 1
            and not any(a.text == r"\int" for a in rest)
        ):
            numerator = (
                (*rest, Atom("1", atom.place)) if letters(rest) in ("", "-") else tuple(rest)
            )
            formula.atoms[formula.position - 1] = replace(atom, args=(numerator, atom.args[1]))
            formula.atoms[start:start] = differential
            break
    formula.position = start


def _integral(formula: "Formula") -> Node:
    sign, (below, above) = formula.take(), _scripts(formula)
    if letters(below) == r"\mathbb{R}" and not above:
        above = [Atom(r"\infty", sign.place)]
        below = [Atom("-", sign.place), *above]
    if bool(below) != bool(above):
        raise formula.fault("an integral needs both its limits", sign)
    if not formula.integrals or not at_differential(formula):
        _lift_differential(formula)
    if at_differential(formula):  # ∫ dx f(x)
        variable = _differential(formula)
        formula.symbols.bare.add(variable.text)
        body = number(1) if formula.ends_term() else formula.term()
        if body != number(1) and body.op != "div":
            formula.reaching.add(variable.text)
    else:
        formula.integrals += 1
        body = formula.sum()
        formula.integrals -= 1
        if not at_differential(formula):
            raise formula.fault("this integral lacks a differential such as dx", sign)
        variable = _differential(formula)
    if not below:
        if not formula.is_side:
            raise formula.fault("an integral needs its limits here", sign)
        return apply(ANTIDERIVATIVE, body, variable)
    ends = [_assignment(formula, end) for end in (below, above)]
    if any(named not in (None, variable) for named, _ in ends):
        raise formula.fault("the limits name another variable than the differential", sign)
    return apply("Integral", body, variable, *(end for _, end in ends))


def _order(inner: "Formula") -> int:
    if not (script := inner.accept("^")):
        return 1
    digits = letters(script.args[0])
    if not (digits.isascii() and digits.isdigit() and len(digits) < 3 and int(digits)):
        raise inner.fault("a derivative's order must be a whole number from 1 to 99", script)
    return int(digits)


def _derivative(formula: "Formula") -> Node | None:
    fraction = formula.peek()
    top, bottom = map(formula.inner, fraction.args)
    sign = top.peek().text
    if (
        sign not in _D
        or not bottom.at(sign)
        or not read_name(formula.inner(bottom.atoms[1:]), formula.symbols)
    ):
        return None
    formula.take()
    top.take()
    order, variables = _order(top), []
    if sign == "d" and "d" in formula.symbols.declared and not top.at(""):
        raise formula.fault(r"d is a number here: for a derivative write \mathrm{d}", fraction)
    while bottom.accept(sign):
        variables.append((bottom.variable(), _order(bottom)))
    if not bottom.at("") or sum(count for _, count in variables) != order:
        raise formula.fault("this derivative's orders do not agree", fraction)
    if top.at(""):
        node = _operand(formula, {variable.text for variable, _ in variables}, fraction)
    else:
        node = top.term()
        if not top.at(""):
            raise top.fault("how much of the numerator is differentiated? Add brackets")
    for variable, count in reversed(variables):
        formula.symbols.totals.update([variable.text] * (sign != r"\partial"))
        node = Node("Derivative", (node, variable, variable), str(count))
    return node


def _operand(formula: "Formula", variables: set[str], sign: Atom) -> Node:
    """What d/dx acts on: the rest of the term, unless a bracket or a dot suggests less."""
    start, factors = formula.position, formula.factors()
    atoms = formula.atoms[start : formula.position]
    is_closed = atoms[0].text in ("(", "[", r"\{") or len(split(atoms, r"\cdot", r"\times")) > 1
    later = [f for f in factors[1:] if f.free & variables or f.has("call")]
    is_slashed = is_closed and len(split(atoms, "/")) > 1
    if is_slashed or (later and (is_closed or any(f.op == "Derivative" for f in later))):
        raise formula.fault("how far does this derivative reach? Add brackets", sign)
    return apply("mul", *factors) if len(factors) > 1 else factors[0]


def evaluated(formula: "Formula", body: Node) -> Node:
    """[F]_a^b, or F at x = a."""
    sign, (below, above) = formula.peek(-1), _scripts(formula)
    if len(parts := split(below, ",")) > 1 and not above:
        values: list[Node] = []
        for variable, value in (_assignment(formula, part) for part in parts):
            if variable is None or any(variable.text in earlier.free for earlier in values):
                raise formula.fault("are these values put in at once, or in turn?", sign)
            body, values = apply("Subs", body, variable, value), [*values, value]
        return body
    ends = [_assignment(formula, end) for end in (above, below) if end]
    named = {variable.text for variable, _ in ends if variable}
    if not named and len(ends) == 2:
        named = set(formula.integrated) & body.free or set(body.free)
    if len(named) != 1 or not below:
        raise formula.fault("which variable takes these values? Write it, as in _{x=0}", sign)
    variable = name(named.pop())
    values = [
        _value(body, variable, point, lower=index == 1) for index, (_, point) in enumerate(ends)
    ]
    return apply("add", values[0], apply("neg", values[1])) if above else values[0]


def _value(body: Node, variable: Node, point: Node, lower: bool) -> Node:
    """An improper integral's end stands for a limit: [x ln x] from 0."""
    if point.has("oo"):
        return Node("Limit", (body, variable, point), "+-")
    if lower and point == number(0) and body.has("log"):
        return Node("Limit", (body, variable, point), "+")
    return apply("Subs", body, variable, point)
