"""Make the steps of one chain: read its sides, and give each relation its role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from gatheory.derive.document import Claim, Given, InputError, Place, Regime, Step, Unread
from gatheory.derive.latex import calculus, conditions
from gatheory.derive.latex.atoms import Atom, Atoms, letters, split, tex
from gatheory.derive.latex.calls import LETTER_FUNCTIONS, function_ahead
from gatheory.derive.latex.chains import Chain
from gatheory.derive.latex.formula import Formula
from gatheory.derive.latex.names import read_name
from gatheory.derive.latex.roles import Role, role
from gatheory.derive.latex.scope import Scope, Side, written
from gatheory.derive.syntax import Node, apply, name

_RELATIONS = {
    **conditions.COMPARISONS, ":=": ":=", "=:": "=:", r"\equiv": "=", r"\approx": "~",
    r"\sim": "~", r"\to": "->",
}  # fmt: skip
# An equation for Φ(x) that has one of these is about the usual function; any other defines one.
_USUAL = {
    **dict.fromkeys(("Phi", "phi"), ("pi", "erf", "erfc", "Phi", "phi")),
    "gamma": ("Integral", "factorial", "gamma", "Limit"),
    "zeta": ("Sum", "Product", "zeta", "Integral"),
}
_ADVICE = (
    "If it is a definition or a model, mark it `% gatheory: assume`; if not, `% gatheory: claim`"
)


@dataclass(frozen=True)
class Order:
    """A directive about one display, or about one line of it."""

    keyword: str
    atoms: Atoms
    place: Place
    inside: bool
    line: int = 0


@dataclass(frozen=True)
class _Constraint:
    names: frozenset[str]
    place: Place
    display: int


@dataclass
class Steps:
    scope: Scope
    constraints: list[_Constraint] = field(default_factory=list)  # assumed, but defining nothing
    labels: set[str] = field(default_factory=set)
    last_side: Sequence[Atom] = ()  # for a display that opens with a relation sign
    display: int = 0

    def _formula(self, atoms: Atoms, place: Place) -> Formula:
        return Formula(atoms, place, self.scope.symbols)

    def _conditions(self, atoms: Atoms, place: Place) -> list[Node]:
        return conditions.read(self._formula(atoms, place), atoms)

    def let(self, atoms: Atoms, place: Place) -> None:
        symbols = self.scope.symbols
        found = self._declare(atoms, place)
        self.scope.lets += [Given(condition, place) for condition in found]
        symbols.declared.update(*(condition.free for condition in found))
        self.scope.document.givens += [
            Given(self.scope.resolve(c, place).node, place) for c in found
        ]

    def _declare(self, atoms: Atoms, place: Place) -> list[Node]:
        """Names that stand alone in a directive are numbers, even e and π."""
        for part in split(atoms, ",", r"\and"):
            formula = self._formula(part, place)
            found = read_name(formula, self.scope.symbols)
            if found and (found.key != "pi" or not formula.at("/")) and not formula.at("(", "^"):
                self.scope.symbols.declared.add(self.scope.symbols.note(found))
        return self._conditions(atoms, place)

    def forget(self, key: str, place: Place) -> None:
        scope = self.scope
        scope.release(key, place.line)
        scope.functions.pop(key, None)
        scope.lets = [given for given in scope.lets if key not in given.condition.free]
        scope.varying = {pair for pair in scope.varying if key not in pair}
        for known in (scope.symbols.declared, scope.symbols.functions, scope.symbols.called):
            known.discard(key)
        self.constraints = [c for c in self.constraints if key not in map(written, c.names)]

    def check(self, order: Order) -> None:
        """Raise InputError now if a directive is malformed."""
        if order.keyword == "given":
            self._declare(order.atoms, order.place)
        elif order.keyword == "as":
            calculus.regime(self._formula((), order.place), order.atoms)

    def open_display(self, atoms: Atoms) -> None:
        symbols = self.scope.symbols
        symbols.seen |= symbols.bare
        symbols.bare = set()
        symbols.survey(atoms)
        self.display += 1

    def enter(self, label: str, steps: Sequence[Step | Unread], givens: Sequence[Given]) -> None:
        label = self._label(label, steps[0].place)
        self.labels.add(label)
        self.scope.document.claims.append(Claim(label, tuple(steps), steps[0].place, tuple(givens)))

    def _label(self, label: str, place: Place) -> str:
        unique, count = (label := label or f"line {place.line}"), 1
        while unique in self.labels:
            count += 1
            unique = f"{label} ({count})"
        return unique

    def add(self, chain: Chain, orders: Sequence[Order]) -> None:
        scope, signs, sources = self.scope, chain.signs, chain.sides
        if not signs:
            self.last_side, place = chain.atoms, chain.atoms[0].place
            try:
                self._formula(chain.atoms, place).whole()
                raise InputError("it states no relation")
            except InputError as error:
                return self.enter(chain.label, [_unread(tex(chain.atoms), error, place)], ())
        resumed = not sources[0] and bool(self.last_side)
        sources[0], self.last_side = sources[0] or list(self.last_side), sources[-1]
        label = self._label(chain.label, signs[0].place)
        try:
            stated = [*chain.conditions, *(o.atoms for o in orders if o.keyword == "given")]
            own = [c for atoms in stated for c in self._conditions(atoms, signs[0].place)]
        except InputError as error:
            cause = f"the condition beside it was not read: {error.cause}"
            own, parsed = [], [InputError(cause, error.place) for _ in sources]
        else:
            parsed = self._parse(sources, signs, orders)
        steps: list[Step | Unread] = []
        for index, sign in enumerate(signs):
            try:
                here = [order for order in orders if order.line in (0, sign.place.line)]
                before = steps[-1] if steps else None
                opens = (
                    not resumed
                    if before is None
                    else isinstance(before, Step)
                    and before.rule == "assumption"
                    and before.right.op == "name"
                )
                step = self._step(chain, index, parsed, here, label, opens)
                steps.append(
                    replace(step, continues=isinstance(before, Step) and before.right == step.left)
                )
            except InputError as error:
                text = f"{tex(sources[index])} {sign} {tex(sources[index + 1])}".strip()
                steps.append(_unread(text, error, sign.place))
        givens = [Given(scope.resolve(c, signs[0].place).node, signs[0].place) for c in own]
        checked = [s for s in steps if isinstance(s, Step) and s.rule != "assumption"]
        nodes = [*(n for s in checked for n in (s.left, s.right)), *(g.condition for g in givens)]
        names = set[str]().union(*(scope.expand(node).free for node in nodes))
        givens[:0] = scope.givens(names)
        stated_names = set[str]().union(*(given.condition.free for given in givens))
        implied = (c for node in nodes for c in _implied(scope.expand(node), names - stated_names))
        givens += [Given(condition, signs[0].place) for condition in dict.fromkeys(implied)]
        if checked:
            scope.used.update(names, *(scope.expand(given.condition).free for given in givens))
        return self.enter(label, steps, givens)

    def _parse(
        self, sources: list[list[Atom]], signs: list[Atom], orders: Sequence[Order]
    ) -> Sequence[Node | InputError]:
        """Each side as written. A first side such as f(x) makes f a function from here on."""
        found: list[Node | InputError] = []
        integrated: list[str] = []
        for atoms, sign in zip(sources, [signs[0], *signs], strict=True):
            formula = self._formula(atoms, sign.place)
            formula.integrated = integrated
            try:
                is_claim = any(order.keyword == "claim" for order in orders)
                is_first = (
                    not found and sign.text in ("=", ":=", r"\equiv", r"\overset") and not is_claim
                )
                head = is_first and self._head(atoms, sources[1], sign.place)
                found.append(head or formula.whole())
            except InputError as error:
                found.append(error)
        for node in found:  # dp/dt on the right says that p varies on the left
            for part in node.walk() if isinstance(node, Node) else ():
                if part.op == "Derivative" and part.args[0].op == "name":
                    self.scope.resolve(part, signs[0].place)
        return found

    def _head(self, atoms: Atoms, body: Atoms, place: Place) -> Node | None:
        """What a definition would define: f(x, y), or an e or π that is no constant."""
        symbols, formula = self.scope.symbols, self._formula(atoms, place)
        if function_ahead(formula)[0] or not (found := read_name(formula, symbols)):
            return None
        stem = found.key.rstrip("'")
        try:
            if formula.at("") and found.key in ("e", "pi"):
                return name(symbols.note(found)) if formula.read(body).free else None
            if not formula.at("(") or (
                stem != found.key and stem in {*self.scope.functions, *LETTER_FUNCTIONS}
            ):
                return None
            parameters = [formula.read(part) for part in split(formula.enclosed(), ",")]
            if (
                not formula.at("")
                or any(p.op != "name" for p in parameters)
                or len(set(parameters)) < len(parameters)
            ):
                return None
            symbols.bare.update(p.text for p in parameters)
            if stem in LETTER_FUNCTIONS and stem not in symbols.functions:
                usual = _USUAL[LETTER_FUNCTIONS[stem]]
                if any(part.op in usual for part in formula.read(body).walk()):
                    return None
        except InputError:
            return None
        symbols.functions.add(found.key)
        for parameter in parameters:
            self.scope.release(parameter.text, place.line)
        return Node("call", tuple(parameters), symbols.note(found))

    def _step(
        self,
        chain: Chain,
        index: int,
        parsed: Sequence[Node | InputError],
        orders: Sequence[Order],
        label: str,
        opens: bool,
    ) -> Step:
        sign = chain.signs[index]
        relation, place, scope = _relation(sign), sign.place, self.scope
        raw = [_raised(side) for side in parsed[index : index + 2]]
        stated = [o.atoms for o in orders if o.keyword == "as"] + [
            a for count, a in chain.regimes if count > index
        ]
        regime = calculus.regime(self._formula((), place), stated[0]) if stated else None
        raw, relation = _restated(raw, relation, regime, sign)
        left, right = (scope.resolve(node, place) for node in raw)
        if regime:
            variable = scope.resolve(name(regime.name), place).node
            regime = Regime(variable.text, scope.resolve(regime.point, place).node, regime.side)
        keywords = {order.keyword for order in orders}
        found = self._role(left, relation, right, keywords, opens)
        relation = "=" if ":" in relation else relation
        if (
            found.kind == "assumption" and "unknown function" in left.unknown + right.unknown
        ) or "imaginary" in left.unknown + right.unknown:
            raise InputError(left.unknown or right.unknown)
        sides = [left.node, right.node]
        if found.kind == "claim" and "claim" not in keywords:
            is_limit = "it is said to hold in a limit" * bool(
                stated and relation != "~" and sign.text != r"\to"
            )
            doubt = (
                chain.doubts.get(index)
                or left.doubt
                or right.doubt
                or is_limit
                or self._constraint_on(sides)
            )
            found = Role("tentative", doubt) if doubt else found
        if found.kind != "assumption":
            if left.unknown or right.unknown:
                raise InputError(left.unknown or right.unknown)
            note = f"{found.reason}, and it does not hold as an identity. {_ADVICE}" * bool(
                found.reason
            )
            if found.defines and not chain.conditions:
                self._define(raw[0], left, right, place, label)
            rule = "tentative" if found.kind == "tentative" else ""
            return Step(
                left.node,
                relation,
                right.node,
                place,
                False,
                regime if relation == "~" else None,
                rule,
                note=note,
            )
        head = found.defines == "right"
        # An equation that holds only under a condition may be one of several cases.
        is_general = not chain.conditions and "implies" not in chain.doubts.get(index, "")
        defined = (
            found.defines
            and is_general
            and self._define(
                raw[head],
                *((right, left) if head else (left, right)),
                place,
                label,
                bool(keywords & {"def", "assume"}),
            )
        )
        if defined:
            sides[head] = defined
        elif "assume" in keywords and relation != "~" and not (left.unknown or right.unknown):
            scope.lets.append(Given(apply(relation, *raw), place, label))
        else:
            names = scope.expand(apply("add", *sides)).free
            lone = (
                sides[head].free if found.defines and scope.expand(sides[not head]).free else None
            )
            self.constraints.append(
                _Constraint(lone or names, place, 0 if lone or len(names) > 1 else self.display)
            )
        return Step(
            sides[0], relation, sides[1], place, False, regime, "assumption", note=found.reason
        )

    def _role(
        self, left: Side, relation: str, right: Side, keywords: set[str], opens: bool
    ) -> Role:
        if "claim" in keywords and ":" not in relation and not keywords & {"def", "assume"}:
            return Role()
        if ":" in relation or keywords & {"def", "assume"}:
            head, body = (right.node, left.node) if relation == "=:" else (left.node, right.node)
            is_head = head.op == "name" or (
                head.op == "call" and all(a.op == "name" for a in head.args)
            )
            is_circular = head.op == "name" and head.text in self.scope.expand(body).free
            if is_head and not is_circular and relation in ("=", ":=", "=:"):
                return Role("assumption", "definition", "right" if relation == "=:" else "left")
            return Role("assumption", "assumed")
        found = role(left.node, relation, right.node, self.scope, opens=opens)
        if (
            found.kind == "assumption"
            and not found.defines
            and (left.unknown or right.unknown)
            and left.node.free & right.node.free
        ):
            found = Role()
        if found.kind != "assumption" and opens and bool(left.unknown) != bool(right.unknown):
            known = right.node if left.unknown else left.node
            if known.op == "name" or not self.scope.expand(known).free:  # such as Σ p_i = 1
                return Role("assumption", "model equation")
        return found

    def _define(
        self, raw: Node, head: Side, body: Side, place: Place, label: str, told: bool = False
    ) -> Node | None:
        scope, node = self.scope, head.node
        if body.unknown:
            return None
        if (
            raw.op == "call"
            and raw.text in scope.symbols.functions
            and all(a.op == "name" for a in raw.args)
        ):
            parameters = tuple(scope.resolve(arg, place).node for arg in raw.args)
            others = scope.expand(body.node).free - {p.text for p in parameters}
            if not any(
                scope.may_vary(written(key), p.text, "Sum") for key in others for p in raw.args
            ):
                return scope.define(Node("call", parameters, raw.text), body.node, place, label)
        # One value of a variable, as in p = 1/2, does not hold for the rest of the draft.
        is_variable = raw.text in scope.symbols.seen.union(*(g.condition.free for g in scope.lets))
        if node.op != "name" or (is_variable and not told and not scope.expand(body.node).free):
            return None
        return scope.define(node, body.node, place, label)

    def _constraint_on(self, sides: list[Node]) -> str:
        """An assumed equation may be what a later step rests on; a lone condition only the next."""
        names = self.scope.expand(apply("add", *sides)).free
        for constraint in reversed(self.constraints):
            is_near = not constraint.display or self.display <= constraint.display + 1
            if is_near and constraint.names and constraint.names <= names:
                return f"it may rest on line {constraint.place.line}"
        return ""


def _implied(node: Node, undeclared: set[str]) -> Iterator[Node]:
    """A sum from 1 to n says that n is a whole number from 1 up, if nothing else is said of n."""
    for part in node.walk():
        if (
            part.op in ("Sum", "Product")
            and len(top := part.args[3].free) == 1
            and top <= undeclared
        ):
            low, high = part.args[2:]
            if not low.free and all(
                n.op in ("name", "number", "add", "neg", "mul") for n in high.walk()
            ):
                yield from (apply("integer", name(min(top))), apply(">=", high, low))


def _raised(side: Node | InputError) -> Node:
    if isinstance(side, InputError):
        raise side
    return side


def _relation(sign: Atom) -> str:
    if sign.text == r"\overset":
        above, below = (letters(arg) for arg in sign.args)
        if below == "=" and re.fullmatch(r"def\.?|\\Delta|\\triangle", above):
            return ":="
        if below in _RELATIONS and re.fullmatch(r"\?|\(.*\)|\\eqref.*|[A-Za-z.']{3,}", above):
            return _RELATIONS[below]
    if sign.text not in _RELATIONS:
        raise InputError(f"the relation {sign} is not supported")
    return _RELATIONS[sign.text]


def _restated(
    sides: list[Node], relation: str, regime: Regime | None, sign: Atom
) -> tuple[list[Node], str]:
    """`f → L` is a limit, and `∫ f dx = F` says that F' = f."""
    if sign.text in (r"\to", r"\sim") and not regime:
        raise InputError(
            rf"{sign} needs a regime: add \text{{as }} x \to ..., or `% gatheory: as x -> ...`"
        )
    if regime and relation == "->":
        limit = Node("Limit", (sides[0], name(regime.name), regime.point), regime.side)
        sides, relation = [limit, sides[1]], "="
    open_ended = [n for side in sides for n in side.walk() if n.op == calculus.ANTIDERIVATIVE]
    if not open_ended:
        return sides, relation
    integral = open_ended[0]
    if len(open_ended) == 1 and integral in sides and relation == "=":
        (body, variable), other = integral.args, sides[1 - sides.index(integral)]
        if variable.text in other.free:
            return [Node("Derivative", (other, variable, variable), "1"), body], "="
    raise InputError("an integral with no limits is read only as one whole side, facing its value")


def _unread(text: str, error: InputError, sign: Place) -> Unread:
    """A step's line is that of its sign. The reason says where the trouble is, if elsewhere."""
    where = error.place or sign
    if (where.file, where.line) == (sign.file, sign.line):
        return Unread(text, error.cause + f" (column {where.column})" * bool(error.place), where)
    return Unread(text, f"{error.cause} (line {where.line}, column {where.column})", sign)
