"""Turn a term into statements: shared parts get names, and branches are computed only if taken."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, reduce
from typing import ClassVar, NamedTuple

from gatheory.derive.codegen.domain import Sampler
from gatheory.derive.codegen.floating import Floats, folded
from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.library import lowered
from gatheory.derive.codegen.regimes import cost
from gatheory.derive.codegen.terms import UNDEFINED, Term, choose, negation
from gatheory.derive.syntax import RELATIONS

_LONGEST = 56  # characters in an expression before it is given a name
ATOM = 9


class Code(NamedTuple):
    text: str
    strength: int = ATOM  # how tightly it binds

    def within(self, strength: int) -> str:
        return self.text if self.strength >= strength else f"({self.text})"


def identifiers(
    names: Iterable[str], reserved: Container[str], suffixes: Iterable[str] = ()
) -> dict[str, str]:
    """Distinct ASCII names. Each leaves room for itself with each of the suffixes."""
    taken: set[str] = set()
    spelled = {}
    for name in names:
        text = unicodedata.normalize("NFKD", name.replace("'", "_prime"))
        text = "".join(
            c if c.isascii() else f"u{ord(c):x}" for c in text if not unicodedata.combining(c)
        )
        text = re.sub(r"^(?![A-Za-z])", "v", re.sub(r"\W", "_", text))
        while any(text + end in taken or text + end in reserved for end in ("", *suffixes)):
            text += "_"
        taken |= {text + end for end in ("", *suffixes)}
        spelled[name] = text
    return spelled


def indented(lines: Iterable[str], levels: int = 1) -> list[str]:
    return [line and "    " * levels + line for line in lines]


def all_of(conditions: Iterable[Term]) -> Term:
    return reduce(lambda a, b: Term("and", a, b), dict.fromkeys(conditions))


def usual_case(function: Function) -> Term:
    """The function for vector code, which computes every branch: NaN stands for the rare ones."""
    ordinary = Sampler(function.domain, function.term).ordinary()
    usual: list[Term] = []

    def prune(term: Term) -> Term:
        if term.op == "if":
            test, then, otherwise = term.args
            holds = ordinary(test)
            if not holds.any() and cost(Term("+", then, otherwise)) > cost(otherwise) + 3:
                usual.append(negation(test))
                return otherwise
            if holds.all() and cost(Term("+", then, otherwise)) > cost(then) + 3:
                usual.append(test)
                return then
        return term

    term = lowered(function.term).transform(prune)
    usual += function.domain.conditions
    return choose(all_of(usual), term, UNDEFINED) if usual else term


class Writer:
    """Subclasses spell one language, for numbers or for arrays."""

    SIGNS: ClassVar[Mapping[str, str]] = {"=": "=="}
    NOT_FINITE: ClassVar[tuple[str, str]]  # infinity and NaN
    LAZY_SIDES: ClassVar[tuple[int, ...]] = (1, 2)  # the arguments of `if` that may be skipped

    def __init__(self, names: Mapping[str, str], taken: Container[str] = ()) -> None:
        self.names, self.taken = names, taken
        self.lines: list[str] = []
        self.known: dict[Term, Code] = {}
        self.needed: frozenset[Term] = frozenset()
        self.uses: Counter[Term] = Counter()
        self.count = 0

    def write(self, term: Term) -> str:
        """Append the statements that the term needs, and give the expression for it."""
        term = lowered(term)
        self.uses = Counter(arg for part in term.parts() for arg in part.args)
        self.needed = _certain(term, self.LAZY_SIDES)
        return self.code(term).text

    def body(self, function: Function, refusal: Sequence[str], answer: str) -> list[str]:
        """The statements of a function of single numbers. `{}` marks a place in the templates."""
        for group in function.domain.groups:
            inside = self.write(all_of(group))
            self.lines += [line.format(inside) for line in refusal]
        result = self.write(function.term)
        return [*self.lines, answer.format(result)]

    def code(self, term: Term) -> Code:
        if term in self.known:
            return self.known[term]
        if term.op == "name":
            return Code(self.names[term.value])
        if term.op not in (*RELATIONS, "and", "or", "integer") and not term.names:
            value = folded(term)
            return self.number(float(Floats({}, 1)(term)[0]) if value is None else value)
        if term.op == "if":
            if not term.args[0].names:
                return self.code(term.args[1 if Floats({}, 1)(term.args[0])[0] else 2])
            for part in term.parts():  # what is needed anyway is computed once, before the branch
                if part in self.needed and self.uses[part] > 1 and part is not term and part.names:
                    self.code(part)
            code = self.branch(*term.args)
        elif term.op == "integer":
            code = self.operation(
                "=", self.call("floor", self.code(*term.args)), self.code(*term.args)
            )
        else:
            code = self.operation(term.op, *map(self.code, term.args))
        if self.uses[term] > 1 or (
            len(code.text) > _LONGEST and self.uses[term] and term.op != "and"
        ):
            code = self.known[term] = self.store(code, term)
        return code

    def number(self, value: float) -> Code:
        text = repr(abs(value)) if math.isfinite(value) else self.NOT_FINITE[math.isnan(value)]
        if 1e6 <= abs(value) < 1e16 and float(short := f"{abs(value):g}") == abs(value):
            text = short
        return Code(f"-{text}", 6) if value < 0 else Code(text)

    def operation(self, op: str, *args: Code) -> Code:
        sign = self.SIGNS.get(op, op)
        if op == "neg":
            return Code(f"-{args[0].within(7)}", 6)
        if op in ("and", "or"):
            strength = 2 if op == "and" else 1
            # Bitwise signs bind more tightly than comparisons do.
            least = 4 if sign in ("&", "|") else 3
            parts = (arg.text if arg.strength == strength else arg.within(least) for arg in args)
            return Code(f" {sign} ".join(parts), strength)
        strength = {"+": 4, "-": 4, "*": 5, "/": 5, **dict.fromkeys(RELATIONS, 3)}.get(op, 0)
        if not strength:
            return self.call(op, *args)
        return Code(f"{args[0].within(strength)} {sign} {args[1].within(strength + 1)}", strength)

    def fresh(self) -> str:
        self.count += 1
        name = f"t{self.count}"
        return self.fresh() if name in self.names.values() or name in self.taken else name

    def store(self, code: Code, term: Term) -> Code:
        if code.text.isidentifier():
            return code
        name = self.fresh()
        self.lines.append(self.assignment(name, code.text, term))
        return Code(name)

    def named(self, term: Term) -> str:
        return (self.store(self.code(term), term) if term.names else self.code(term)).text

    @contextmanager
    def block(self, term: Term) -> Iterator[Code]:
        """Compute a branch, indented. What it names is forgotten afterwards."""
        outer, known, needed = self.lines, self.known, self.needed
        self.lines, self.known = [], dict(known)
        self.needed = needed | _certain(term, self.LAZY_SIDES)
        yield self.code(term)
        self.lines, self.known, self.needed = outer + indented(self.lines), known, needed

    def assignment(self, name: str, text: str, term: Term) -> str:
        return f"{name} = {text}"

    def call(self, function: str, *args: Code) -> Code:
        raise NotImplementedError

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        raise NotImplementedError


def called(name: str, *args: Code) -> Code:
    return Code(f"{name}({', '.join(arg.text for arg in args)})")


@lru_cache(maxsize=5000)
def _certain(term: Term, lazy_sides: tuple[int, ...]) -> frozenset[Term]:
    """The parts that are computed whichever branches are taken."""
    sets = [_certain(arg, lazy_sides) for arg in term.args]
    if term.op == "if":
        sets = [sets[1] & sets[2], *(s for side, s in enumerate(sets) if side not in lazy_sides)]
    return frozenset([term]).union(*sets)
