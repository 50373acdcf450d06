"""What each name stands for at the current point of a draft.

A draft may use a name before it defines it, or define it twice. A Document's definitions hold
everywhere, so such a definition gets a name of its own, such as `t_c@41` for that on line 41.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from gatheory.derive.document import Definition, Document, Given, InputError, Place, expand
from gatheory.derive.latex.calculus import ANTIDERIVATIVE
from gatheory.derive.latex.calls import LETTER_FUNCTIONS
from gatheory.derive.latex.dependence import UNNAMED
from gatheory.derive.latex.names import Name, Symbols, differentiated
from gatheory.derive.latex.notation import Notation
from gatheory.derive.syntax import BINDERS, Node, apply, name


@dataclass
class Side:
    """One side of a relation, with its names resolved."""

    node: Node
    unknown: str = ""  # why it has no value that could be checked
    doubt: str = ""  # why a counterexample to it might be no fault of the author's
    unworked: str = ""  # why a derivative in it, of something with a formula, has no value


def written(key: str) -> str:
    return re.sub(r"@\d+'*", "", key)


def _unstated(other: str, key: str) -> str:
    return f"how {written(other)} depends on {key} is not stated"


def is_partial(node: Node) -> bool:
    """Whether it is the body of a definition that holds only under a condition."""
    return node.op == "Piecewise" and len(node.args) == 2


@dataclass
class Scope:
    document: Document
    symbols: Symbols = field(default_factory=Symbols)
    variables: dict[str, str] = field(default_factory=dict)  # as written -> as in the document
    functions: dict[str, str] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)  # by a checked step, so not free to define
    opaque: set[str] = field(default_factory=set)  # values of unknown functions, such as p(t)
    varying: dict[str, set[str]] = field(default_factory=dict)  # p -> t, if dp/dt is anywhere
    unsettled: set[str] = field(default_factory=set)  # given a formula that could not be used
    ranged: set[str] = field(default_factory=set)  # given a lasting range by the prose
    lets: list[Given] = field(default_factory=list)  # with names as written

    def expand(self, node: Node) -> Node:
        return expand(node, self.document.definitions)

    def definition(self, node: Node) -> Definition | None:
        found = self.document.definitions.get(node.text) if node.op in ("name", "call") else None
        return found if found and len(found.parameters) == len(node.args) else None

    def named(self, key: str) -> Node:
        return name(self.variables.get(key, key))

    def _fresh(self, key: str, line: int) -> str:
        fresh = f"{key}@{line}"
        while fresh in self.document.spellings:
            fresh += "'"
        self._spell(fresh)
        return fresh

    def _spell(self, key: str) -> Node:
        known = self.symbols.names.get(written(key))
        self.document.spellings.setdefault(key, known.spelling if known else key)
        return name(key)

    def release(self, key: str, line: int) -> None:
        """Make a defined name a plain variable again."""
        if self.definition(self.named(key)):
            self.variables[key] = self._fresh(key, line)

    def forget(self, key: str, line: int) -> None:
        self.release(key, line)
        self.functions.pop(key, None)
        self.lets = [given for given in self.lets if key not in given.condition.free]
        self.varying = {k: causes - {key} for k, causes in self.varying.items() if k != key}
        symbols = self.symbols
        for known in (
            symbols.declared,
            symbols.functions,
            symbols.called,
            self.unsettled,
            self.ranged,
        ):
            known.discard(key)

    def vary(self, pairs: Iterable[tuple[str, str]]) -> None:
        for key, cause in pairs:
            self.varying.setdefault(key, set()).add(cause)

    def define(self, head: Node, body: Node, place: Place, origin: str) -> Node:
        """Enter a definition, and return its left side under its new name."""
        key = head.text if head.text in self.opaque else written(head.text)
        names = self.functions if head.args else self.variables
        parameters = [arg.text for arg in head.args]
        is_taken = key in self.document.definitions or (key in self.used and not parameters)
        names[key] = own = self._fresh(key, place.line) if is_taken or key in names else key
        self._spell(own)
        self.unsettled.discard(key)
        self.used.update(parameters)
        if not parameters:
            self.symbols.declared.add(key)
        givens = self.givens({*parameters, *self.expand(body).free} - {own}, within=True)
        self.document.definitions[own] = Definition(
            own, tuple(parameters), body, place, givens, origin=origin
        )
        return Node(head.op, head.args, own)

    def givens(self, names: set[str], within: bool = False) -> tuple[Given, ...]:
        """The `let` conditions in force, less those on another name that may yet be defined."""
        found = []
        for given in self.lets:
            written_names, operands = given.condition.free, given.condition.args
            is_bound = len(written_names) == 1 and not any(arg.args for arg in operands)
            if (
                is_bound
                and written_names.isdisjoint(names)
                and min(written_names) not in self.variables
            ):
                continue  # the common case, settled quickly
            condition = self.resolve(given.condition, given.place).node
            free = self.expand(condition).free
            if free <= names or (not within and (len(free) > 1 or free != condition.free)):
                found.append(Given(condition, given.place, given.premise))
        return tuple(found)

    def applied(self, node: Node) -> Node:
        """Once y(t) has a formula, a bare y or y' means its value at t."""
        if node.op != "name":
            return node.with_args(*map(self.applied, node.args)) if node.args else node
        key, stem = node.text, differentiated(node.text)[0]
        function = self.document.definitions.get(self.functions.get(stem, ""))
        if not function or any({key, stem} & known for known in (self.used, self.symbols.declared)):
            return node
        return Node("call", tuple(name(written(p)) for p in function.parameters), key)

    def resolve(self, node: Node, place: Place) -> Side:
        side = Side(node)
        side.node = self._visit(node, {}, side, place)
        for key in sorted(self.expand(side.node).free):
            if key in self.opaque:
                side.doubt = f"nothing is known of {written(key)}"
            elif self.variables.get(written(key), key) != key:
                side.doubt = f"{written(key)} has had more than one meaning"
            elif key in self.symbols.declared:
                continue
            elif key in self.functions:
                side.doubt = f"{key} is also a function"
            elif key in ("i", "gamma"):
                side.doubt = f"{key} was read as a real variable, not a constant"
        return side

    def _visit(self, node: Node, bound: Mapping[str, str], side: Side, place: Place) -> Node:
        if node.op == "name":
            if re.fullmatch(r".+\(.*\)", node.text):
                self.opaque.add(node.text)
            if node.text.startswith(("dot{", "ddot{")):
                self._note_unworked(differentiated(node.text)[0], side)
            return self._spell(bound.get(node.text) or self.variables.get(node.text, node.text))
        if node.op in (*BINDERS, ANTIDERIVATIVE):
            return self._binder(node, bound, side, place)
        args = [self._visit(arg, bound, side, place) for arg in node.args]
        if node.op == "call":
            return self._call(node.text, args, side)
        if node.op == "pow" and args[1] == name("T") and "T" not in self.symbols.declared:
            side.doubt = "T was read as a power, not a transpose"
        is_square = node.op == "pow" and args[0] == name("i") and args[1].text == "2"
        is_phase = node.op == "exp" and "i" in args[0].free
        if (is_square or is_phase) and "i" not in {*bound, *self.symbols.declared}:
            side.unknown = (
                "is i the imaginary unit? Only real numbers are supported: declare it with let"
            )
        return node.with_args(*args)

    def _call(self, key: str, args: list[Node], side: Side) -> Node:
        if self.definition(own := Node("call", tuple(args), self.functions.get(key, ""))):
            return own
        stem, order = differentiated(key)
        if order and len(args) == 1:  # f'(x), where f is known
            variable = args[0] if args[0].op == "name" and not self.definition(args[0]) else None
            variable = variable or name(self._fresh("x", 0))
            body = Node("call", (variable,), self.functions.get(stem, ""))
            if stem in LETTER_FUNCTIONS and stem not in self.symbols.functions:
                body = apply(LETTER_FUNCTIONS[stem], variable)
            if body.op != "call" or self.definition(body):
                self.used.add(variable.text)
                self.symbols.totals.add(own_key := written(variable.text))
                for other in sorted(self.expand(body).free - {variable.text}):
                    if self._is_shown_to_vary(written(other), own_key, "Derivative"):
                        side.unknown = side.unworked = _unstated(other, own_key)
                return Node("Derivative", (body, variable, *args), str(order))
        if order:
            self._note_unworked(stem, side)
        head = self.symbols.names[key]
        if head.spelling.startswith(r"\operatorname") and key not in self.symbols.functions:
            side.unknown = f"unknown function {key}"
        self.vary((key, variable) for arg in args for variable in arg.free)
        self._spell(key)
        call = Node("call", tuple(args), key)
        if any(part.op == ANTIDERIVATIVE for part in call.walk()):
            raise InputError("an integral with no limits cannot be read inside a function")
        keys = {part.text for part in call.walk() if part.op in ("name", "call")}
        spelling = Notation({k: self.document.spellings[k] for k in keys}).box(call, True).tex
        return self._opaque(Name(str(call), spelling, head.mentions), call)

    def _note_unworked(self, key: str, side: Side) -> None:
        if key in self.symbols.functions | self.unsettled or self.definition(self.named(key)):
            side.unworked = f"how the terms of {key} vary is not stated"

    def _rate(self, derivative: Node) -> Node:
        """A variable for dp/dt, where p has no formula."""
        top, bottom = (arg.text for arg in derivative.args[:2])
        order, spelled = "" if derivative.text == "1" else derivative.text, self.document.spellings
        plain, raised = f"^{order}" * bool(order), f"^{{{order}}}" * bool(order)
        spelling = (
            rf"\frac{{\mathrm{{d}}{raised}{spelled[top]}}}{{\mathrm{{d}}{spelled[bottom]}{raised}}}"
        )
        return self._opaque(Name(f"d{plain}{top}/d{bottom}{plain}", spelling), derivative)

    def _opaque(self, value: Name, node: Node) -> Node:
        """A variable for a value that depends, in an unknown way, on the names in it."""
        key, free = value.key, value.mentions.union(*(self.expand(arg).free for arg in node.args))
        inner = [found.mentions for k in free if (found := self.symbols.names.get(written(k)))]
        self.symbols.note(
            Name(written(key), value.spelling, frozenset(map(written, free)).union(*inner))
        )
        self.opaque.add(key)
        return self._spell(self.variables.get(key, key))

    def _binder(self, node: Node, bound: Mapping[str, str], side: Side, place: Place) -> Node:
        key = node.args[1].text
        variable = self._spell(bound.get(key) or self.variables.get(key, key))
        self.used.add(variable.text)
        body = self._visit(node.args[0], {**bound, key: variable.text}, side, place)
        rest = [self._visit(arg, bound, side, place) for arg in node.args[2:]]
        # A bound name runs free of its definition, even inside the other definitions.
        others, tied = self.document.definitions, self.expand(variable).free - {variable.text}
        if is_held := self.definition(variable) is not None:
            others = {other: found for other, found in others.items() if other != variable.text}
        function = self.document.definitions.get(self.functions.get(written(body.text), ""))
        is_function = function and function.parameters == (variable.text,)
        if function and is_function and body.op == "name" and node.op == "Derivative":
            body = Node("call", (variable,), function.name)  # dp/dt, where p is also a number
        wide = expand(body, others)
        result = node.with_args(wide if is_held else body, variable, *rest)
        free = wide.free
        if node.op == "Derivative" and variable.text not in free and free:
            if body.op == "name":
                self.vary([(written(body.text), key)])
                self._note_unworked(written(body.text), side)
                return self._rate(result)
            side.unknown = _unstated(min(free), key)
        if any(is_partial(part) and variable.text in part.args[1].free for part in wide.walk()):
            side.doubt = f"a definition in it holds only for some {key}"
        for other in sorted(free - {variable.text}):
            if other in tied or self.may_vary(written(other), key, node.op):
                side.unknown = _unstated(other, key)
        if node.op == "Derivative" and not (body.text in self.opaque and wide == body):
            side.unworked = side.unworked or side.unknown
        return result

    def _causes(self, key: str) -> set[str]:
        """All that it varies with, directly or through others."""
        found, pending = set[str](), [key, differentiated(key)[0]]
        while pending:
            fresh = self.varying.get(pending.pop(), set()) - found
            found |= fresh
            pending += fresh
        return found

    def _is_shown_to_vary(self, other: str, key: str, op: str) -> bool:
        causes = self._causes(other)
        if op == "Derivative" and key in self.symbols.totals:  # both may follow a third name
            return bool(causes & {key, UNNAMED, *self._causes(key)})
        return key in causes or (UNNAMED in causes and op != "Derivative" and key in ("x", "t"))

    def may_vary(self, other: str, key: str, op: str) -> bool:
        symbols = self.symbols
        is_smooth = op in ("Integral", "Derivative", ANTIDERIVATIVE)
        if self._is_shown_to_vary(other, key, op) or (
            other in self.functions and other not in symbols.declared
        ):
            return True
        if is_smooth and other in symbols.declared and other not in self.opaque:
            return False  # a declared μ_x is one number; a declared a_k is still a sequence
        known = symbols.names.get(other)
        return bool(known and {key, re.split("[_'^]", key)[0]} & known.mentions)
