"""Expressions as LaTeX mathematics, with every term in the order written."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from gatheory.derive.document import Definition, Document, Regime, Step
from gatheory.derive.latex import spelling
from gatheory.derive.latex.boxes import SCRIPT, Box, fenced, gap, glyphs, look, row, scripts
from gatheory.derive.latex.vocabulary import FUNCTION_HEADS, RELATION_SIGNS
from gatheory.derive.syntax import RELATIONS, Node, apply, name, number

_FENCES = {
    "Abs": (r"\lvert ", r"\rvert "),
    "floor": (r"\lfloor ", r"\rfloor "),
    "ceiling": (r"\lceil ", r"\rceil "),
}
# These take in everything to their right, up to the next + or -.
_OPEN_ENDED = ("Sum", "Product", "Limit", "Derivative", "Subs")
_ONE, _TWO = number(1), number(2)


def _written_out(node: Node) -> Node:
    """Functions that only programmers name, in the form that authors print."""
    args = node.args
    match node.op:
        case "log1p":
            return apply("log", apply("add", _ONE, *args))
        case "expm1":
            return apply("add", apply("exp", *args), number(-1))
        case "hypot":
            return apply("sqrt", apply("add", *(apply("pow", arg, _TWO) for arg in args)))
        case "loggamma":
            return apply("log", apply("gamma", *args))
        case "Recurrence":
            return Node("call", args[2:], node.text)
        case "number" if "e" in node.text:
            digits, _, power = node.text.partition("e")
            scale = apply("pow", number(10), number(int(power)))
            return scale if digits == "1" else apply("mul", number(digits), scale)
    return node


def _innermost(node: Node) -> Node:
    return _innermost(node.args[0]) if node.op == "Derivative" else node


def _expressions(document: Document) -> Iterable[Node]:
    yield from (given.condition for given in document.givens)
    for definition in document.definitions.values():
        yield from (definition.body, *map(name, definition.parameters))
    for claim in document.claims:
        for step in claim.steps:
            if isinstance(step, Step):
                yield from (step.left, step.right)


class Notation:
    """Writes the mathematics of one document. No method adds `$` around its answer."""

    def __init__(
        self,
        spellings: Mapping[str, str] | None = None,
        definitions: Mapping[str, Definition] | None = None,
        expressions: Iterable[Node] = (),
    ) -> None:
        self.definitions = definitions or {}
        safe = {key: spelling.checked(value) for key, value in (spellings or {}).items()}
        self.spellings = {key: value for key, value in safe.items() if value}
        self.refused = sorted(safe.keys() - self.spellings.keys())
        nodes = [node for expression in expressions for node in expression.walk()]
        heads = {FUNCTION_HEADS[node.op] for node in nodes if node.op in FUNCTION_HEADS}
        self._tell_apart({node.text for node in nodes if node.op == "name"}, heads)
        self._varied: dict[Node, set[Node]] = {}  # a body -> the variables of its derivatives
        for node in nodes:
            if node.op == "Derivative":
                self._varied.setdefault(_innermost(node), set()).add(node.args[1])
        self._plain = {tex for key, tex in self.variables.items() if key not in self.definitions}
        self._parameters = {n.text: tuple(a.text for a in n.args) for n in nodes if n.op == "hole"}
        self._parameters |= {key: found.parameters for key, found in self.definitions.items()}
        called = {node.text for node in nodes if node.op == "call"}
        called |= {key for key, found in self.definitions.items() if found.parameters}
        self._functions = {self._spelling(key, function=True) for key in called}
        self._functions |= {"f", "g", "h", "F", "G", r"\varphi", *FUNCTION_HEADS.values()}

    @classmethod
    def of(cls, document: Document) -> "Notation":
        return cls(document.spellings, document.definitions, _expressions(document))

    def _tell_apart(self, names: set[str], heads: set[str]) -> None:
        """Two variables, such as x1 and x_1, must not look alike, nor one like π or Euler's e."""
        self.variables: dict[str, str] = {}
        taken = {r"\pi", r"\infty", r"\mathrme", r"\mathrmd", *heads}
        for key in sorted(names, key=lambda key: (key not in self.spellings, -len(key), key)):
            tex = self._spelling(key)
            if "@" in key:  # a draft's own name, in its second meaning
                self.variables[key] = tex
                continue
            while (seen := look(glyphs(tex))) in taken and key not in self.definitions:
                plain = spelling.spelled_out(key)
                tex = tex + "'" if tex.startswith(plain) or seen in heads else plain
            self.variables[key] = tex
            taken.add(seen)
        self._has_e = "e" in taken

    def _spelling(self, key: str, *, function: bool = False) -> str:
        own = self.spellings.get(key, "")
        if own and (function or "#" not in own.removesuffix("#0")):
            return own if function else own.removesuffix("#0")
        return spelling.default(key, function=function)

    def name(self, key: str) -> str:
        return self.variables.get(key) or self._spelling(key)

    def expression(self, node: Node) -> str:
        return self.box(node).tex.strip()

    def relation(self, step: Step) -> str:
        """The step's sign. An approximation with a regime says that the ratio tends to 1."""
        return r"\sim" if step.relation == "~" and step.regime else RELATION_SIGNS[step.relation]

    def regime(self, regime: Regime) -> str:
        return self._approach(name(regime.name), regime.point, regime.side).tex

    def equations(self, definition: Definition) -> list[tuple[Node, Node]]:
        """The two sides of a def, or of each equation of a recurrence."""
        body, parameters = definition.body, tuple(map(name, definition.parameters))
        if body.op == "Recurrence":
            return [(n.args[0], n.args[1]) for n in body.args[0].walk() if n.op == "="]
        return [(Node("call" if parameters else "name", parameters, definition.name), body)]

    def conditions(self, conditions: Iterable[Node]) -> list[str]:
        return [box.tex for box in self.condition_boxes(conditions)]

    def condition_boxes(self, conditions: Iterable[Node]) -> list[Box]:
        """The conditions that say something, with `p > 0` and `p < 1` joined as `0 < p < 1`."""
        stated = [c for c in dict.fromkeys(conditions) if not self._looks_trivial(c)]
        whole = {c.args[0] for c in stated if c.op == "integer"}
        bounded = {c.args[0] for c in stated if c.op[0] in "<>"}
        pending = [c for c in stated if not any(_is_tighter(other, c) for other in stated)]
        pending = [c for c in pending if c.op != "integer" or c.args[0] not in bounded]
        found = []
        while pending:
            group = [first := pending.pop(0)]
            box = self.box(first, small=True)
            if first.op[0] in "<>":
                group += [
                    c
                    for c in pending
                    if c.args[:1] == first.args[:1] and {c.op[0], first.op[0]} == {*"<>"}
                ][:1]
            if len(group) == 2:
                pending.remove(group[1])
                top, bottom = sorted(group, key=lambda c: c.op)
                sign = RELATION_SIGNS[bottom.op.replace(">", "<")]
                box = _joined([self.box(bottom.args[1], True), self.box(top, True)], f" {sign} ")
            if first.op[0] in "<>" and first.args[0] in whole:
                whole.remove(first.args[0])
                box = row(r"\text{integer }", box)
            found.append(box)
        return found

    def _looks_trivial(self, condition: Node) -> bool:
        """Whether it prints as μ = μ, since two names are spelled alike."""
        return condition.op == "=" and len({look(self.box(side)) for side in condition.args}) == 1

    def reads_back(self, node: Node) -> bool:
        """Whether it has no recurrence, and no name spelled as σ² or as another name is."""
        for part in node.walk():
            found = self.definitions.get(part.text) if part.op == "call" else None
            if found and found.body.op == "Recurrence":
                return False
            if part.op in ("name", "call", "hole") and (own := self.spellings.get(part.text)):
                is_shared = part.text in self.definitions and own.removesuffix("#0") in self._plain
                if re.search(r"#[1-9]|\^\{?\d", own) or is_shared:
                    return False
        return all(part.op != "hole" for part in node.walk())

    # `small` is true in scripts, where a fraction is written with a slash.

    def box(self, node: Node, small: bool = False) -> Box:
        node = _written_out(node)
        op, args = node.op, node.args
        match op:
            case "number":
                return self._number(node.text)
            case "name":
                return glyphs(self.name(node.text))
            case "pi" | "oo" | "true":
                return glyphs({"pi": r"\pi", "oo": r"\infty", "true": r"\text{always}"}[op])
            case "add":
                return self._sum(args, small)
            case "neg":
                return row("-", self._term(args[0], small))
            case "mul":
                return self._product(args, small)
            case "div":
                return self._quotient(args[0], args[1], small)
            case "pow":
                return self._power(args[0], args[1], small)
            case "sqrt" | "cbrt":
                return self._root(node, small)
            case "exp" if self._is_raised(node):
                return row(r"\mathrm{e}", scripts(None, self.box(args[0], True)))
            case "factorial":
                return row(self._base(args[0], small), "!")
            case "binomial":
                return self._stack(
                    r"\binom", self.box(args[0], small), self.box(args[1], small), 1.5
                )
            case "Mod":
                left, right = (self._base(arg, small) for arg in args)
                return row(left, gap(r" \bmod "), right)
            case "log" if len(args) == 2:
                head = row(r"\log", scripts(self.box(args[1], True), None))
                return self._applied(head, args[:1], small)
            case "call" | "hole":
                return self._call(node, small) if node.text else glyphs(r"\text{?}")
            case "Integral" | "Sum" | "Product" | "Limit" | "Derivative" | "Subs":
                return self._binder(node, small)
            case "Piecewise":
                return self._cases(args)
            case "integer":
                return row(self.box(args[0], small), r" \in \mathbb{Z}")
            case "and" | "or":
                parts = [self.box(arg, small) for arg in args]
                parts = [fenced(p) if a.op == "or" else p for a, p in zip(args, parts, strict=True)]
                return _joined(parts, rf" \text{{ {op} }} ")
        if op in RELATIONS:
            return _joined([self.box(arg, small) for arg in args], f" {RELATION_SIGNS[op]} ")
        if op in _FENCES:
            return fenced(self.box(args[0], small), *_FENCES[op])
        return self._applied(glyphs(FUNCTION_HEADS[op]), args, small)

    def _number(self, digits: str) -> Box:
        digits = re.sub(r"^\.", "0.", digits.rstrip("."))
        return _joined([glyphs(part) for part in re.findall(".{1,20}", digits)], "")

    def _sum(self, terms: Sequence[Node], small: bool) -> Box:
        first = _written_out(terms[0])
        items = [self._term(first, small) if first.op == "Mod" else self.box(first, small)]
        for term in terms[1:]:
            minus = term.op == "neg"
            items += [gap(" - " if minus else " + ")]
            items += [self._term(term.args[0] if minus else term, small)]
        for index, term in enumerate(terms):  # a later term must not seem to lie under a Σ
            bound = {part.args[1].text for part in term.walk() if part.op in _OPEN_ENDED[:3]}
            if bound and any(bound & later.free for later in terms[index + 1 :]):
                items[2 * index] = fenced(items[2 * index])
        return row(*items)

    def _term(self, node: Node, small: bool) -> Box:
        box = self.box(node, small)
        return fenced(box) if _written_out(node).op in ("add", "neg", "Mod") else box

    def _product(self, factors: Sequence[Node], small: bool) -> Box:
        items: list[Box] = []
        for index, factor in enumerate(map(_written_out, factors)):
            open_ended = _ends_open(factor) and index < len(factors) - 1
            box = self._term(factor, small)
            if open_ended or (small and factor.op == "div") or factor.op == "Subs":
                box = fenced(self.box(factor, small))
            if items:
                items.append(
                    gap(
                        self._times(factors[index - 1], items[-1], box, factor.op == "call"),
                        r"\times ",
                    )
                )
            items.append(box)
        return row(*items)

    def _times(self, previous: Node, before: Box, after: Box, is_call: bool) -> str:
        """What separates two factors, so that they cannot be taken for a call or for one number."""
        while (previous := _written_out(previous)).op == "mul":
            previous = previous.args[-1]
        bracket = re.match(r"(\\left|\\[Bb]igg?l)?[([]", after.tex)
        if after.tex[0].isdigit() or (
            previous.op == "number" and re.match(r"\\frac{\d", after.tex)
        ):
            return r" \cdot "
        if previous.op == "name":
            own = self.name(previous.text)
            is_word = re.search(r"\\(math|text)it\{[^{}]*\}'*$", own)
            if own in (r"\Delta", r"\delta") or (bracket and (own in self._functions or is_word)):
                return r" \cdot "
        if bracket and previous.op in ("call", "log"):
            return r" \cdot " if previous.op == "log" or not before.tex.endswith(")") else r"\,"
        words = r"\\(math|text)it|\\operatorname"
        if previous.op == "number" or (bracket and before.tex.endswith(")")):
            return " "
        wide = previous.op in ("sqrt", "cbrt", "factorial", "Integral", "call", *FUNCTION_HEADS)
        spaced = (
            bracket or wide or is_call or re.match(words, after.tex) or re.search(words, before.tex)
        )
        return r"\," if spaced else " "

    def _stack(self, command: str, top: Box, bottom: Box, extra: float = 0.25) -> Box:
        height = 3 if max(top.height, bottom.height) > 1 else 2
        tex = f"{command}{{{top.tex.strip()}}}{{{bottom.tex.strip()}}}"
        return Box(tex, max(top.width, bottom.width) + extra, height)

    def _quotient(self, top: Node, bottom: Node, small: bool) -> Box:
        last = max((i for i, arg in enumerate(top.args[:-1]) if arg.op == "div"), default=-1) + 1
        if top.op == "mul" and last and not small:  # a/b*c/d is two fractions side by side
            rest = top.args[last:]
            tail = apply("div", apply("mul", *rest) if rest[1:] else rest[0], bottom)
            return self._product([*top.args[:last], tail], small)
        above, below = self.box(top, small), self.box(bottom, small)
        bare_top = _is_tight(top) or (top.op == "mul" and all(map(_is_tight, top.args)))
        flat = [above if bare_top else fenced(above), below if _is_tight(bottom) else fenced(below)]
        if small:
            return row(flat[0], "/", flat[1])
        inline = fenced(row(flat[0], gap(r" \big/ "), flat[1]), "[", "]")
        if below.width < 6:
            inline = row(self._stack(r"\frac", glyphs("1"), below), " ", fenced(above, "[", "]"))
        return replace(self._stack(r"\frac", above, below), parts=(inline,))

    def _is_raised(self, node: Node) -> bool:
        """Whether exp(x) is written as a power of e."""
        return not self._has_e and node.size < 12 and node.depth < 6

    def _base(self, node: Node, small: bool) -> Box:
        node = _written_out(node)
        box = self.box(node, small)
        if node.op in ("name", "call") and not box.tex.endswith(")"):
            if len(spelling.outline(box.tex)) > 1:
                return fenced(box)
            return (
                replace(box, tex=f"{{{box.tex}}}", parts=()) if re.search("['^]", box.tex) else box
            )
        plain = ("number", "name", "pi", "oo", "call", "Phi", "phi", "gamma", "binomial", *_FENCES)
        return box if node.op in plain else fenced(box)

    def _power(self, base: Node, exponent: Node, small: bool) -> Box:
        raised = scripts(None, self.box(exponent, True))
        if re.fullmatch("(sin|cos|tan|cot|sec|csc)h?", base.op) and exponent.text.isdigit():
            return self._applied(row(FUNCTION_HEADS[base.op], raised), base.args, small)
        return row(self._base(base, small), raised)

    def _root(self, node: Node, small: bool) -> Box:
        inside = self.box(node.args[0], small)
        if node.op == "cbrt":  # real for a negative number, so it cannot become a power
            return Box(rf"\sqrt[3]{{{inside.tex}}}", inside.width + 1.2, inside.height)
        power = row(fenced(inside), "^{1/2}")
        return Box(rf"\sqrt{{{inside.tex}}}", inside.width + 1.05, inside.height, (power,))

    def _applied(self, head: Box, args: Sequence[Node], small: bool) -> Box:
        inside = _joined([self.box(arg, small) for arg in args], ", ")
        return row(head, *([Box(r"\!", 0)] if inside.height > 1 else []), fenced(inside))

    def _call(self, node: Node, small: bool) -> Box:
        if not node.args:
            return glyphs(self.name(node.text))
        head = self._spelling(node.text, function=True)
        hides, head = head.endswith("#0"), head.removesuffix("#0")
        slots = {int(digit) - 1 for digit in re.findall(r"#(\d)", head)}
        if max(slots, default=0) >= len(node.args):
            head, hides, slots = spelling.default(node.text, function=True), False, set()
        head = re.sub(r"\(#\d\)|#\d", lambda slot: self._slot(slot, node.args), head)
        rest = [index for index in range(len(node.args)) if index not in slots]
        own = self._parameters.get(node.text, ())
        if rest and not ((hides or slots) and len(own) == len(node.args)):
            return self._applied(glyphs(head), [node.args[index] for index in rest], small)
        # A name that hides its arguments shows those that differ from its own: t_c|_{l=100}.
        changed = [
            row(self.name(own[index]), "=", self.box(node.args[index], True))
            for index in rest
            if node.args[index] != name(own[index])
        ]
        if not changed:
            return glyphs(head)
        below = scripts(_joined(changed, r",\,"), None)
        return Box(rf"\left.{head}\right|{below.tex}", glyphs(head).width + below.width + 0.6, 1)

    def _slot(self, slot: re.Match[str], args: Sequence[Node]) -> str:
        """An argument, in the place that a spelling such as `P_{#2}(#1)` keeps for it."""
        node = args[int(slot[0].strip("(#)")) - 1]
        if slot[0].startswith("("):
            return fenced(self.box(node)).tex
        tex, after = self.box(node, small=True).tex, slot.string[slot.end() : slot.end() + 1]
        is_apart = slot.string[: slot.start()].endswith(tuple("{:,")) and after in [*"}:,"]
        return tex if is_apart else f"{{{tex}}}"

    def _approach(self, variable: Node, point: Node, side: str) -> Box:
        if side == "+-" or point.has("oo"):
            return row(self.box(variable), r" \to ", self.box(point, True))
        return row(self.box(variable), r" \to ", self._base(point, True), f"^{{{side}}}")

    def _binder(self, node: Node, small: bool) -> Box:
        body, variable, *rest = node.args
        bound, inside = self.box(variable), self._term(body, small)
        ends = [self.box(end, True) for end in rest]
        if node.op == "Integral":
            head = row(r"\int", scripts(*ends))
            if body.op == "div" and body.args[0] == _ONE and not small:
                top, bottom = row(r"\mathrm{d}", bound), self.box(body.args[1])
                if bottom.width < 12:
                    return replace(row(head, " ", self._stack(r"\frac", top, bottom)), height=2)
            box = row(head, " ", inside, r"\,\mathrm{d}", bound)
        elif node.op in ("Sum", "Product"):
            limits = scripts(row(bound, "=", ends[0]), ends[1])
            sign = r"\sum" if node.op == "Sum" else r"\prod"
            width = limits.width + 1.2 if small else max(limits.width, 1.45) + 0.2
            if node.op == "Product" and body.op == "mul":
                inside = fenced(inside)
            box = row(Box(sign + limits.tex, width), " ", inside)
        elif node.op == "Limit":
            under = self._approach(variable, rest[0], node.text)
            box = row(Box(rf"\lim_{{{under.tex}}}", SCRIPT * under.width + 1.4), " ", inside)
        else:
            box = (
                self._derivative(node, small) if node.op == "Derivative" else self.box(body, small)
            )
            if node.op == "Subs" or rest[0] != variable:
                box = row(fenced(box, "[", "]"), scripts(row(bound, "=", ends[0]), None))
            return box
        return replace(box, height=max(box.height, 0 if small else 2))

    def _is_partial(self, derivative: Node) -> bool:
        """Whether its body is a function of several arguments, or is also varied in another."""
        body = _innermost(derivative)
        calls = (part for part in body.walk() if part.op == "call")
        has_several = any(sum(bool(arg.free) for arg in call.args) > 1 for call in calls)
        return has_several or len(self._varied.get(body, ())) > 1

    def _derivative(self, node: Node, small: bool) -> Box:
        body, variable = node.args[:2]
        order = "" if node.text == "1" else f"^{{{node.text}}}"
        bound = self.name(variable.text)
        bound = f"{{{bound}}}" if order and re.search("['^]", bound) else bound
        d = r"\partial " if self._is_partial(node) else r"\mathrm{d}"
        top, bottom = glyphs(d.strip() + order), glyphs(f"{d}{bound}{order}")
        inside = self.box(body, small)
        bare = _is_tight(body) or (body.op in ("div", "Integral", "Derivative") and not small)
        return row(
            self._stack(r"\frac", top, bottom), " ", inside if bare else fenced(inside, "[", "]")
        )

    def _cases(self, args: Sequence[Node]) -> Box:
        values = [self.box(value) for value in args[::2]]
        tests = [
            glyphs(r"\text{otherwise}") if test.op == "true" else row(r"\text{if }", self.box(test))
            for test in args[1::2]
        ]
        rows = r" \\ ".join(f"{v.tex} & {t.tex}" for v, t in zip(values, tests, strict=True))
        rows = rows.replace(r"\\ [", r"\\ {}[")  # or it would be taken for an option
        width = max(box.width for box in values) + max(box.width for box in tests) + 2.5
        return Box(rf"\begin{{cases}} {rows} \end{{cases}}", width, 3)


def _joined(boxes: Sequence[Box], sign: str) -> Box:
    """The boxes in a row. A line may break before the sign, or after it if it is a comma."""
    between = (glyphs(","), gap(" ", "")) if sign == ", " else (gap(sign),)
    return row(*[item for box in boxes for item in (*between, box)][len(between) :])


def _is_tight(node: Node) -> bool:
    """Whether it needs no brackets beside a slash."""
    return _written_out(node).op not in (
        "add",
        "neg",
        "mul",
        "div",
        "Mod",
        "Integral",
        *_OPEN_ENDED,
    )


def _ends_open(node: Node) -> bool:
    return _ends_open(node.args[-1]) if node.op == "mul" else node.op in _OPEN_ENDED


def _is_tighter(one: Node, other: Node) -> bool:
    """Whether one bound on a name implies another, as l > 2 does l > 1."""
    if one.op[0] != other.op[0] or one.op[0] not in "<>" or one.args[0] != other.args[0]:
        return False
    bounds = [str(condition.args[1]) for condition in (one, other)]
    if not all(re.fullmatch(r"-?\d{1,9}(\.\d{1,9}|/[1-9]\d{0,9})?", bound) for bound in bounds):
        return False
    direction = 1 if one.op[0] == ">" else -1
    first, second = (direction * Fraction(bound) for bound in bounds)
    return (first, len(one.op) == 1) > (second, len(other.op) == 1)
