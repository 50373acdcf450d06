"""What the generator asks of the kernel: equal forms, closed forms and limits."""

from collections.abc import Iterator, Sequence

from gatheory.derive.codegen.library import meaning
from gatheory.derive.codegen.terms import UNDEFINED, Term, from_node, negation, to_node, variable
from gatheory.derive.document import Claim, Document, Given, Place, Step
from gatheory.derive.givens import contradict
from gatheory.derive.syntax import BINDERS, Node
from gatheory.derive.verify import proves, verify

_SECONDS = 3.0
_LONG = 20


def equal(a: Term, b: Term, givens: Sequence[Term], seconds: float = _SECONDS) -> bool:
    """Whether the two are proved equal wherever both are defined."""
    return _equal(a.transform(meaning), b.transform(meaning), tuple(givens), seconds)


def closed(node: Node, givens: Sequence[Node]) -> Node:
    """Derive a closed form for each integral, sum, limit or derivative, where one can be proved."""
    if node.op not in BINDERS:
        return node.with_args(*(closed(arg, givens) for arg in node.args))
    place = Place("formula", 1)
    stated = tuple(Given(given, place) for given in givens)
    claim = Claim("closed", (Step(node, "=", Node("hole"), place),), place, stated)
    outcome = verify(Document("formula", claims=[claim])).results[0].steps[0].outcome
    return outcome.derived if outcome.verdict == "proved" and outcome.derived else node


def limit(term: Term, name: str, value: Term, side: str, givens: Sequence[Term]) -> Term | None:
    """The limit as one variable goes to the value, if the kernel proves one."""
    others = [to_node(given) for given in givens if name not in given.names]
    parts = (term.transform(meaning), variable(name), value)
    found = closed(Node("Limit", tuple(map(to_node, parts)), side), others)
    return None if found.op == "Limit" else from_node(found)


def _equal(a: Term, b: Term, givens: tuple[Term, ...], seconds: float) -> bool:
    if a is b or UNDEFINED in (a, b):
        return True
    pairs = []
    if a.args and (a.op, len(a.args)) == (b.op, len(b.args)) and a.op != "if":
        pairs = [pair for pair in zip(a.args, b.args, strict=True) if pair[0] is not pair[1]]
    if len(pairs) == 1 and _equal(*pairs[0], givens, seconds):
        return True
    if branch := next((part for part in Term("=", a, b).parts() if part.op == "if"), None):
        test = branch.args[0]
        return all(
            _equal(_taking(a, test, side), _taking(b, test, side), (*givens, case), seconds)
            for side, condition in ((1, test), (2, negation(test)))
            for case in _cases(condition)
        )
    # What holds for any value of a long shared part holds for that part, and is easier to see.
    shared = [part for part in a.parts() if part.size > _LONG and part in set(b.parts())]
    unknowns = {part: variable(f"part#{index}") for index, part in enumerate(shared)}
    if shared and _by_kernel(a.replace(unknowns), b.replace(unknowns), (), seconds / 20):
        return True
    if _by_kernel(a, b, givens, seconds):
        return True
    return len(pairs) > 1 and all(_equal(*pair, givens, seconds) for pair in pairs)


def _cases(condition: Term) -> list[Term]:
    match condition.shape:
        case "or", a, b:
            return _cases(a) + _cases(b)
        case "=", Term(op="*", args=[a, b]), Term(value=0):
            return _cases(Term("=", a, 0)) + _cases(Term("=", b, 0))
    return [condition]


def _by_kernel(a: Term, b: Term, givens: tuple[Term, ...], seconds: float) -> bool:
    whole = {given.args[0].value for given in givens if given.op == "integer"}

    def stated(facts: Sequence[Term]) -> list[Node]:
        # A condition is read only where it is defined, so each side condition precedes its uses.
        ordered = [c for fact in facts for c in (*_side_conditions(fact, whole), fact)]
        ordered += [*_side_conditions(a, whole), *_side_conditions(b, whole)]
        return [to_node(fact) for fact in dict.fromkeys(ordered)]

    # The kernel is far quicker without bounds like 1e100, and an identity seldom needs them.
    lean = [
        weak for given in givens if given.names & (a.names | b.names) for weak in _weakened(given)
    ]
    for facts in dict.fromkeys((tuple(lean), givens)):
        if proves(to_node(a), to_node(b), stated(facts), seconds):
            return True
    # A branch may supply a limit, at a point where the formula itself is undefined.
    return any(given.op == "=" for given in givens) and contradict(stated(givens), seconds)


def _weakened(given: Term) -> list[Term]:
    """What a bound on one variable says about its sign, and about whether it is below 1."""
    match given.shape:
        case ((">" | ">="), Term(op="name") as x, Term(op="number", value=bound)) if bound:
            return [Term(">", x, 0)] if bound > 0 else [given] * (bound >= -1)
        case (("<" | "<="), Term(op="name"), Term(op="number", value=bound)) if bound > 1:
            return []
    return [given]


def _taking(term: Term, test: Term, side: int) -> Term:
    return term.transform(lambda t: t.args[side] if t.op == "if" and t.args[0] is test else t)


def _side_conditions(term: Term, whole: set[str]) -> Iterator[Term]:
    """What makes the term defined. A real power counts as defined for a positive base."""
    for part in term.parts():
        match part.shape:
            case "/", _, u:
                yield from _nonzero(u)
            case "^", u, power if u.names:
                if power.op == "number" and power.value.denominator == 1:
                    yield from [Term("!=", u, 0)] * (power.value < 0)
                else:
                    yield Term("!=" if _is_whole(power, whole) else ">", u, 0)
            case (("log" | "gamma"), u) if u.names:
                yield Term(">", u, 0)
            case "sqrt", u if u.names:
                yield Term(">=", u, 0)
            case "tan", u:
                yield Term("!=", Term("cos", u), 0)
            case (("asin" | "acos" | "atanh"), u):
                yield Term(">" if part.op == "atanh" else ">=", 1 - u**2, 0)
            case "acosh", u:
                yield Term(">=", u, 1)


def _nonzero(u: Term) -> Iterator[Term]:
    if u.op in ("*", "/", "neg"):
        yield from (condition for arg in u.args for condition in _nonzero(arg))
    elif u.names:
        yield Term(">", *u.args, 0) if u.op == "sqrt" else Term("!=", u, 0)


def _is_whole(term: Term, whole: set[str]) -> bool:
    if term.op in ("+", "-", "*", "neg"):
        return all(_is_whole(arg, whole) for arg in term.args)
    return term.value in whole or (term.op == "number" and term.value.denominator == 1)
