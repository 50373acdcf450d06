"""Make a claim of one chain: read its sides, and give each relation its role."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from gatheory.derive.document import Claim, Given, InputError, Place, Regime, Step, Unread
from gatheory.derive.latex import calculus, conditions
from gatheory.derive.latex.atoms import Atoms, outside, tex
from gatheory.derive.latex.chains import Chain
from gatheory.derive.latex.definitions import define, read_head
from gatheory.derive.latex.formula import Formula
from gatheory.derive.latex.names import mentioned
from gatheory.derive.latex.narrative import Narrative
from gatheory.derive.latex.premises import Premise, Ranges, context, tacit
from gatheory.derive.latex.roles import Role, is_consequence, is_identity, later_role, role, stated
from gatheory.derive.latex.scope import Scope, Side, is_partial, written
from gatheory.derive.latex.signs import NO_REGIME, read_sign, restated, to_last_term
from gatheory.derive.syntax import BINDERS, Node, apply

_ADVICE = (
    "Mark it `% gatheory: assume` if it is a definition or a model, or else `% gatheory: claim`"
)


@dataclass(frozen=True)
class Order:
    """A directive about one display, or about one line of it."""

    keyword: str
    atoms: Atoms
    place: Place
    line: int = 0


@dataclass
class Claims:
    """The claims so far, and what they leave for the next."""

    scope: Scope
    premises: list[Premise] = field(default_factory=list)  # assumed, but defining nothing
    ranges: Ranges = field(default_factory=Ranges)
    labels: set[str] = field(default_factory=set)
    last_side: Atoms = ()  # for a display that opens with a relation sign
    last_step: Premise | None = None  # for one that opens with ⇒
    display: int = 0

    def formula(self, atoms: Atoms, place: Place) -> Formula:
        return Formula(atoms, place, self.scope.symbols)

    def conditions(self, atoms: Atoms, place: Place) -> list[Node]:
        return conditions.read(self.formula(atoms, place), atoms)

    def cited(self, atoms: Atoms) -> Iterator[Premise]:
        place = atoms[0].place
        try:
            sides = [self.scope.resolve(c, place) for c in self.conditions(atoms, place)]
        except InputError:
            sides = [Side(Node("true"), unknown="it was not read")]
        if not sides:  # "for all real x" sets no bound, but may lift an earlier one
            yield from (
                Premise(Node("true"), place, letters=frozenset([k])) for k in mentioned(atoms)
            )
        for side in sides:
            # A false identity must not become a condition under which a false step is proved.
            if not (side.unknown or is_identity(side.node, self.scope)):
                yield Premise(side.node, place)
            elif letters := mentioned(atoms):
                yield Premise(None, place, letters=letters)

    def open_display(self, atoms: Atoms) -> None:
        symbols = self.scope.symbols
        symbols.seen |= symbols.bare
        symbols.bare, symbols.totals = set(), set()
        symbols.survey(atoms)
        self.display += 1
        self.premises = [premise for premise in self.premises if premise.until >= self.display]

    def label(self, wanted: str, place: Place) -> str:
        unique, count = (wanted := wanted or f"line {place.line}"), 1
        while unique in self.labels:
            count += 1
            unique = f"{wanted} ({count})"
        return unique

    def enter(
        self, label: str, steps: Sequence[Step | Unread], givens: Sequence[Given] = ()
    ) -> None:
        label = self.label(label, steps[0].place)
        self.labels.add(label)
        self.scope.document.claims.append(Claim(label, tuple(steps), steps[0].place, tuple(givens)))

    def add(self, chain: Chain, orders: Sequence[Order], said: Narrative) -> None:
        if chain.signs:
            links = _Links(self, chain, orders, said)
            steps = links.steps()
            self.enter(links.label, steps, links.givens(steps))
            return
        self.last_side, place = chain.atoms, chain.atoms[0].place
        fault = InputError("it states no relation")
        try:
            self.formula(chain.atoms, place).whole()
        except InputError as error:
            fault = error
        self.enter(chain.label, [_unread(tex(chain.atoms), fault, place)])


class _Links:
    """The relations of one chain."""

    def __init__(
        self, claims: Claims, chain: Chain, orders: Sequence[Order], said: Narrative
    ) -> None:
        self.claims, self.scope, self.chain = claims, claims.scope, chain
        self.orders, self.said = orders, said
        self.signs, self.sources, self.place = chain.signs, chain.sides, chain.signs[0].place
        self.label = claims.label(chain.label, self.place)
        self.resumes = not self.sources[0] and bool(claims.last_side)
        self.sources[0] = self.sources[0] or list(claims.last_side)
        claims.last_side = self.sources[-1]
        self.is_asymptotic = any(read_sign(sign).is_asymptotic for sign in self.signs)
        self.conditions: list[Node] = []
        self.sides: list[Node | InputError]
        try:
            for atoms in [*chain.conditions, *(o.atoms for o in orders if o.keyword == "given")]:
                self.conditions += claims.conditions(atoms, self.place)
        except InputError as error:
            fault = InputError(f"the condition beside it was not read: {error.cause}", error.place)
            self.sides = [fault] * len(self.sources)
        else:
            self.sides = self._parsed()
        self.cited = [
            p for atoms in [*said.conditions, *chain.reasons] for p in claims.cited(atoms)
        ]
        self.antecedent = claims.last_step if chain.is_implied else None
        self.cited += [self.antecedent] if self.antecedent else []

    def _orders(self, index: int) -> list[Order]:
        return [order for order in self.orders if order.line in (0, self.signs[index].place.line)]

    def _resolved(self, node: Node) -> Node:
        return self.scope.resolve(node, self.place).node

    def _defined_as(self, index: int) -> Atoms:
        """What the side would stand for, if it is in the place of a definition's head."""
        if index:
            return self.sources[index - 1] if self.signs[index - 1].text == "=:" else ()
        keywords = {order.keyword for order in self._orders(0)}
        is_claim = "claim" in keywords and not keywords & {"def", "assume"}
        may_define = read_sign(self.signs[0]).text in ("=", ":=", r"\equiv") and not is_claim
        return self.sources[1] if may_define else ()

    def _parsed(self) -> list[Node | InputError]:
        """Each side as written. A first side such as f(x) makes f a function from here on."""
        found: list[Node | InputError] = []
        integrated: list[str] = []
        for index, atoms in enumerate(self.sources):
            formula = self.claims.formula(atoms, self.signs[max(index - 1, 0)].place)
            formula.integrated, formula.is_side = integrated, True
            body = self._defined_as(index)
            try:
                head = body and read_head(formula.inner(atoms), body, self.scope)
                found.append(head or formula.whole())
            except InputError as error:
                found.append(error)
        for index, side in enumerate(found):
            if isinstance(side, Node):
                if index or side.op != "name" or side.text not in self.scope.functions:
                    found[index] = side = self.scope.applied(side)
                for part in side.walk():  # dp/dt on the right says that p varies on the left
                    if part.op == "Derivative" and part.args[0].op == "name":
                        self._resolved(part)
        return found

    def steps(self) -> list[Step | Unread]:
        found: list[Step | Unread] = []
        opens = not self.resumes
        previous = None  # the right side of the step before
        for index, sign in enumerate(self.signs):
            self.claims.last_step = Premise(None, sign.place)
            try:
                step = self._step(index, opens)
            except InputError as error:
                left, right = map(tex, self.sources[index : index + 2])
                found.append(_unread(f"{left} {sign} {right}".strip(), error, sign.place))
                head = self.sides[index]
                if opens and isinstance(head, Node) and sign.text in ("=", ":="):
                    self._unsettle(head, sign.place)
                opens, previous = False, None
            else:
                found.append(replace(step, continues=step.left == previous))
                opens, previous = step.rule == "assumption" and step.right.op == "name", step.right
        return found

    def _unsettle(self, head: Node, place: Place) -> None:
        """After a definition that was not understood, an earlier one may no longer hold."""
        self.scope.unsettled.add(head.text)
        if head.op == "call":
            self.scope.functions.pop(head.text, None)
        elif head.op == "name":
            self.scope.release(head.text, place.line)
            self.claims.premises.append(Premise(None, place, names=self._resolved(head).free))

    def givens(self, steps: Sequence[Step | Unread]) -> list[Given]:
        scope = self.scope
        own = [Given(self._resolved(condition), self.place) for condition in self.conditions]
        checked = [step for step in steps if isinstance(step, Step) and step.rule != "assumption"]
        nodes = [side for step in checked for side in (step.left, step.right)]
        nodes += [given.condition for step in checked for given in step.context]
        nodes = [scope.expand(node) for node in (*nodes, *(given.condition for given in own))]
        names = frozenset[str]().union(*(node.free for node in nodes))
        givens = [*scope.givens(set(names)), *own]
        undeclared = names.difference(*(given.condition.free for given in givens))
        implied = dict.fromkeys(c for node in nodes for c in tacit(node, undeclared))
        if checked:
            scope.used.update(names, *(scope.expand(given.condition).free for given in givens))
        return givens + [Given(condition, self.place) for condition in implied]

    def _regime(self, index: int, step: Node) -> tuple[Regime | None, str]:
        """The limit that the step is about, and why a failure there might prove nothing."""
        sign = read_sign(self.signs[index])
        if self.is_asymptotic and not (sign.is_asymptotic or sign.regime):
            return None, ""  # any regime is that of another step
        told = [order.atoms for order in self._orders(index) if order.keyword == "as"]
        written = told + [sign.regime] * bool(sign.regime)
        written += [atoms for count, atoms in self.chain.regimes if count > index]
        found = []
        for atoms in told[:1] or written or self.said.regimes:
            try:
                found.append(calculus.regime(self.claims.formula((), self.place), atoms))
            except InputError:
                return None, f"it is said to hold for {tex(atoms)}"
        names = self.scope.expand(self._resolved(step)).free if found else frozenset()
        found = [r for r in found if written or self.scope.named(r.name).text in names]
        if len(found) != 1 or not sign.is_asymptotic:
            return None, "it is said to hold in a limit" * bool(found)
        is_exact = bool(written) and not outside(written[0], r"\ll", r"\gg")
        return found[0], "its regime may be narrower" * (not is_exact and len(names) > 1)

    def _step(self, index: int, opens: bool) -> Step:
        scope, place, sign = self.scope, self.signs[index].place, read_sign(self.signs[index])
        keywords = {order.keyword for order in self._orders(index)}
        raw = [_raised(side) for side in self.sides[index : index + 2]]
        regime, doubt = self._regime(index, apply("=", *raw))
        raw[0], relation, raw[1] = restated(raw[0], sign, raw[1], regime)
        left, right = sides = [scope.resolve(node, place) for node in raw]
        step = Step(left.node, "=" if ":" in relation else relation, right.node, place)
        if regime and relation == "~":
            variable, point = scope.named(regime.name).text, self._resolved(regime.point)
            step = replace(step, regime=Regime(variable, point, regime.side))
        names = scope.expand(apply("=", left.node, right.node)).free
        cited = [*self.cited, *(self.claims.cited(sign.reason) if sign.reason else ())]
        premises = [p for p in (*self.claims.premises, *cited) if p.bears_on(names)]
        shown = names | left.node.free | right.node.free
        premises += [p for p in self._ranges(shown, premises) if p.bears_on(shown)]
        found = self._role(left, relation, right, keywords, opens, premises)
        unknown = left.unknown or right.unknown
        # An assumption may hold terms of unknown value, but none of unknown meaning.
        if unknown and (found.kind != "assumption" or "depends on" not in unknown):
            raise InputError(unknown)
        usable = not unknown and relation != "~" and not self.conditions
        whole = apply(step.relation, left.node, right.node) if usable else None
        self.claims.last_step = Premise(whole, place)
        if found.kind == "assumption":
            return self._assumed(step, raw, sides, found, keywords)
        if "claim" in keywords:
            return step
        if sign.text == r"\approx" and regime and right.node.op == "add":
            step, doubt = to_last_term(step), doubt or "its last term was taken for the smallest"
        if found.defines and not self.chain.conditions:  # from here on, it means what this says
            scope.used |= names
            head = found.defines == "right"
            define(scope, raw[head], sides[not head], place, self.label)
        doubt = self.chain.doubts.get(index) or sign.doubt or left.doubt or right.doubt or doubt
        if (freed := [key for key in names if "@" in key]) and not apply("=", *raw).has("call"):
            doubt = doubt or f"{written(min(freed))} has had more than one meaning"
        return self._checked(step, found, doubt, premises)

    def _ranges(self, names: frozenset[str], premises: Sequence[Premise]) -> list[Premise]:
        own = [*premises, *(Premise(self._resolved(c), self.place) for c in self.conditions)]
        names = names.union(*(self.scope.expand(p.condition).free for p in own if p.condition))
        stated = [premise for premise in own if not premise.names]  # not the equations above
        return self.claims.ranges.near(names, self.scope).beside(stated, self.said.is_general)

    def _role(
        self,
        left: Side,
        relation: str,
        right: Side,
        keywords: set[str],
        opens: bool,
        premises: Sequence[Premise],
    ) -> Role:
        purpose = "concludes" if self.chain.is_implied else self.said.purpose
        if ":" in relation or keywords & {"def", "assume"}:
            return stated(left.node, relation, right.node)
        if "claim" in keywords:
            return Role()
        if not opens:
            return later_role(left.node, relation, right.node, self.scope)
        old = self.scope.definition(left.node)
        is_next_case = old and is_partial(old.body) and self.chain.conditions
        if purpose == "posits" or (is_next_case and relation == "="):
            return stated(left.node, relation, right.node)
        earlier = [
            premise.condition
            for premise in premises
            if premise.condition and premise.condition.op == "="
            if (premise.names and premise.display < self.claims.display)
            or premise is self.antecedent
        ]
        found = role(left, relation, right, self.scope, purpose, earlier)
        if found.kind == "assumption" and is_consequence(left, right, self.scope):
            raise InputError(left.unworked)
        return found

    def _checked(self, step: Step, found: Role, doubt: str, premises: Sequence[Premise]) -> Step:
        givens = context(apply("=", step.left, step.right), premises, self.scope, step.place)
        step = replace(step, context=tuple(givens))
        if step.relation == "~" and not step.regime and self.scope.expand(step.left).free:
            return replace(step, rule="tentative", note=f"an approximation {NO_REGIME}")
        explained = (self.scope.expand(g.condition).free for g in givens if g.condition.op == "=")
        is_explained = found.new and not found.new.difference(*explained)
        unread = [f"it may rest on line {p.place.line}" for p in premises if not p.condition]
        if reason := found.reason * (not is_explained) or doubt or "".join(unread[-1:]):
            note = f"{reason}, and it does not hold as an identity. {_ADVICE}"
            return replace(step, rule="tentative", note=note)
        return step

    def _assumed(
        self, step: Step, raw: list[Node], sides: list[Side], found: Role, keywords: set[str]
    ) -> Step:
        """Enter it as a definition if it is one, and otherwise as a premise."""
        scope, claims, place = self.scope, self.claims, step.place
        step = replace(step, rule="assumption", note=found.reason)
        head = found.defines == "right"
        whole = claims.last_step.condition if claims.last_step else None
        if found.defines:
            own = [self._resolved(c) for c in self.conditions] if self.chain.conditions else []
            told = bool(keywords & {"def", "assume"})
            if defined := define(scope, raw[head], sides[not head], place, self.label, own, told):
                claims.last_step = None
                return replace(step, right=defined) if head else replace(step, left=defined)
        names = scope.expand(apply("=", step.left, step.right)).free
        if found.defines and sides[not head].unknown:
            self._unsettle(raw[head], place)
        elif "assume" in keywords and whole:
            scope.lets.append(Given(apply(step.relation, *raw), place, self.label))
        elif names:
            # An equation in one name, such as p = 1/2 or x² = 4, is only a passing case.
            until = math.inf if len(names) > 1 else claims.display + 1
            names = (found.defines and scope.expand(sides[head].node).free) or names
            premise = Premise(whole, place, self.label, names, display=claims.display, until=until)
            claims.premises.append(premise)
            if step.relation == "=" and not found.defines and not apply("=", *raw).has(*BINDERS):
                scope.vary([(written(key), self.label) for key in names])  # as on x² + y² = 1
        return step


def _raised(side: Node | InputError) -> Node:
    if isinstance(side, InputError):
        raise side
    return side


def _unread(text: str, error: InputError, sign: Place) -> Unread:
    """A step's line is that of its sign. The reason says where the trouble is, if elsewhere."""
    where = error.place or sign
    if (where.file, where.line) == (sign.file, sign.line):
        return Unread(text, error.cause + f" (column {where.column})" * bool(error.place), where)
    return Unread(text, f"{error.cause} (line {where.line}, column {where.column})", sign)
