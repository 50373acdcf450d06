"""Recognise the left side of a definition, and enter the definition."""

from collections.abc import Sequence

from gatheory.derive.document import InputError, Place
from gatheory.derive.latex.atoms import Atoms, letters, split
from gatheory.derive.latex.calls import INDICES, LETTER_FUNCTIONS, function_ahead
from gatheory.derive.latex.conditions import all_of, piecewise
from gatheory.derive.latex.formula import Formula
from gatheory.derive.latex.names import Name, Symbols, differentiated, read_name
from gatheory.derive.latex.scope import Scope, Side, written
from gatheory.derive.syntax import Node, name

# An equation for Φ(x) that has one of these is about the usual function; any other defines one.
_USUAL = {
    **dict.fromkeys(("Phi", "phi"), ("pi", "erf", "erfc", "Phi", "phi")),
    "gamma": ("Integral", "factorial", "gamma", "Limit"),
    "zeta": ("Sum", "Product", "zeta", "Integral"),
}


def read_head(formula: Formula, body: Atoms, scope: Scope) -> Node | None:
    """What only a definition would have on its left: f(x, y), or an e or π that is no constant."""
    symbols = scope.symbols
    if function_ahead(formula)[0] or not (found := read_name(formula, symbols)):
        return None
    stem, order = differentiated(found.key)
    try:
        if formula.at("") and found.key in ("e", "pi"):
            return name(symbols.note(found)) if formula.read(body).free else None
        if not formula.at("(") or (order and stem in {*symbols.functions, *LETTER_FUNCTIONS}):
            return None
        parameters = [formula.read(part) for part in split(formula.enclosed(), ",")]
        keys = {parameter.text for parameter in parameters if parameter.op == "name"}
        if not formula.at("") or len(keys) < len(parameters):
            return None
        if _is_value(found.key, keys, body, scope):
            return None
        symbols.bare |= keys
        is_built_in = stem in LETTER_FUNCTIONS and stem not in symbols.functions
        usual = _USUAL[LETTER_FUNCTIONS[stem]] if is_built_in else ()
        if usual and any(part.op in usual for part in formula.read(body).walk()):
            return None
    except InputError:
        return None
    symbols.functions.add(found.key)
    scope.used |= keys
    for key in sorted(keys):
        scope.release(key, formula.end.place.line)
    return Node("call", tuple(parameters), symbols.note(found))


def _is_value(function: str, keys: set[str], body: Atoms, scope: Scope) -> bool:
    """Whether f(a) is the value of f at a defined name, and no formula in a parameter a."""
    defined = {key for key in keys if scope.definition(scope.named(key))}
    inside = Symbols(declared=scope.symbols.declared)
    inside.survey(body if defined else ())
    old = scope.document.definitions.get(scope.functions.get(function, ""))
    return bool(defined - inside.bare or (old and defined - set(map(written, old.parameters))))


def define(
    scope: Scope,
    raw: Node,
    body: Side,
    place: Place,
    label: str,
    conditions: Sequence[Node] = (),
    told: bool = False,
) -> Node | None:
    """Define the head that was written as `raw`, if that is safe, and return its new name."""
    symbols, free = scope.symbols, scope.expand(body.node).free
    if body.unknown:
        return None
    value = piecewise(body.node, all_of(list(conditions))) if conditions else body.node
    is_open = all(a.op == "name" and not scope.definition(scope.named(a.text)) for a in raw.args)
    if raw.op == "call" and raw.text in symbols.functions and is_open:
        parameters = tuple(scope.resolve(arg, place).node for arg in raw.args)
        others = free - {parameter.text for parameter in parameters}
        if not any(scope.may_vary(written(k), p.text, "Sum") for k in others for p in raw.args):
            return scope.define(Node("call", parameters, raw.text), value, place, label)
    # One value of a variable, as in p = 1/2, does not hold for the rest of the draft.
    is_variable = raw.text in symbols.seen.union(*(given.condition.free for given in scope.lets))
    head = scope.resolve(raw, place).node
    is_circular = head.text in scope.expand(value).free
    if head.op != "name" or is_circular or (is_variable and not told and not free):
        return None
    defined = scope.define(head, value, place, label)
    if raw.op == "name":
        _define_sequence(scope, symbols.names[raw.text], scope.expand(defined), place, label)
    return defined


def _define_sequence(scope: Scope, term: Name, body: Node, place: Place, label: str) -> None:
    """A formula in n for x_n also gives x_{n+1} and x_1."""
    index = letters(term.index)
    others = (written(key) for key in body.free - {index})
    is_closed = not any(scope.may_vary(key, index, "Sum") for key in others)
    if index in [*INDICES] and index in body.free and is_closed:
        scope.symbols.functions.add(term.sequence)
        scope.symbols.note(Name(term.sequence, term.spelling.rpartition("_")[0] + "_{#1}"))
        scope.define(Node("call", (name(index),), term.sequence), body, place, label)
