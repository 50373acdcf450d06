"""Read conditions: those of a directive, those beside an equation, and those of `cases`."""

import re
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from gatheory.derive.latex.atoms import (
    WIDE,
    Atom,
    Atoms,
    is_bracketed,
    letters,
    outside,
    split,
    tex,
)
from gatheory.derive.latex.names import plain
from gatheory.derive.latex.vocabulary import RELATION_SIGNS, WORD_FONTS
from gatheory.derive.syntax import Node, apply, number

if TYPE_CHECKING:
    from gatheory.derive.latex.formula import Formula

COMPARISONS = {sign: relation for relation, sign in RELATION_SIGNS.items() if relation != "~"}
_SIGN_WORDS = {r"\positive": ">", r"\negative": "<", r"\nonnegative": ">=", r"\nonzero": "!="}
_KINDS = (r"\integer", r"\real", *_SIGN_WORDS)
_SIZES = {r"\small": r"\ll", r"\large": r"\gg"}
_STARTS_TEST = (r"\in", *_KINDS, *COMPARISONS)
# Set -> whether its members are whole, and how they compare with zero.
_SETS = {
    "R": (False, ""), "R_+": (False, ">"), "R^+": (False, ">"), "R_{>0}": (False, ">"),
    "R_ge0": (False, ">="), "Z": (True, ""), "Z_+": (True, ">"), "Z^+": (True, ">"),
    "Z_{>0}": (True, ">"), "Z_ge0": (True, ">="), "N": (True, ">"), "N_0": (True, ">="),
}  # fmt: skip
# The words that may stand between "for" or "if" and a condition.
FILLER = (
    "(?:all|any|every|each|that|the|an?|sufficiently|very|numbers?|values|of|limit|"
    "small|large|real|integers?|positive|non-?negative|negative|non-?zero)"
)
_FILLERS = re.compile(rf"(if|for|when|whenever|where|with|provided|{FILLER}|\s|,)*")


def unwrapped(atoms: Atoms) -> list[Atom]:
    """Bring out the mathematics inside \\text{...}, so that each \\text holds only words."""
    result: list[Atom] = []
    for atom in atoms:
        if atom.text != r"\text" or not any(a.text in ("$", r"\(") for a in atom.args[0]):
            result.append(atom)
            continue
        parts: list[list[Atom]] = [[]]
        for inner in atom.args[0]:
            if inner.text in ("$", r"\(", r"\)"):
                parts.append([])
            else:
                parts[-1].append(inner)
        for index, part in enumerate(parts):
            if index % 2:
                result += part
            elif letters(part).strip():
                result.append(Atom(r"\text", atom.place, ((*part, Atom(" ", atom.place)),)))
    return result


def words(atom: Atom) -> str:
    return tex(atom.args[0]).lower().strip(" (),.:;[]") if atom.text in WORD_FONTS else ""


def qualified(atoms: Atoms, said: str) -> list[Atom]:
    """Write out what words such as "positive integer" or "small" say of the subject."""
    kinds = ["\\" + word.replace("-", "").removesuffix("s") for word in said.lower().split()]
    tests = outside(atoms, *_STARTS_TEST)
    end, place = min(tests, default=len(atoms)), atoms[0].place
    added = [kind for kind in kinds if kind in _KINDS]
    if not tests and (sizes := [_SIZES[kind] for kind in kinds if kind in _SIZES]):
        added = [sizes[0], "1"]
    return [*atoms[:end], *(Atom(text, place) for text in added), *atoms[end:]]


def read(formula: "Formula", atoms: Atoms) -> list[Node]:
    """`x > 0`, `0 < p < 1`, `a, b \\in [0, 1)`, `n integer >= 1` or `k = 0, \\dots, n`."""
    joining = {word: "\\" + word for word in ("and", "or", "integer", "real")}
    atoms = [
        Atom(joining[words(a)], a.place) if words(a) in joining else a for a in unwrapped(atoms)
    ]
    atoms = [a for a in atoms if a.text not in (WIDE, r"\forall") and not _is_filler(a)]
    choices = [_conjunction(formula, part) for part in split(atoms, r"\or")]
    if len(choices) == 1:
        return choices[0]
    if len(split(atoms, ",")) > 1 or not all(choices):
        raise formula.fault("a list that holds `or` is ambiguous: state it by itself", atoms[0])
    return [apply("or", *map(all_of, choices))]


def _is_filler(atom: Atom) -> bool:
    says_more = qualified([atom], words(atom)) != [atom]
    return atom.text == r"\text" and bool(_FILLERS.fullmatch(words(atom))) and not says_more


def all_of(conditions: list[Node]) -> Node:
    if len(conditions) == 1:
        return conditions[0]
    return apply("and", *conditions) if conditions else Node("true")


def piecewise(*parts: Node) -> Node:
    """The kernel chooses a case by comparisons alone, so a whole n is put as floor(n) = n."""

    def compared(node: Node) -> Node:
        if node.op == "integer":
            return apply("=", apply("floor", *node.args), *node.args)
        return node.with_args(*map(compared, node.args)) if node.op in ("and", "or") else node

    return apply("Piecewise", *map(compared, parts))


def _conjunction(formula: "Formula", atoms: Atoms) -> list[Node]:
    parts = [part for part in split(atoms, ",", ";", r"\and") if part]
    if any(part[0].text == r"\dots" for part in parts):
        return _counted(formula, parts)
    found: list[Node] = []
    subjects: list[Node] = []
    for part in parts:
        if part[0].text == "(" and is_bracketed(part):
            found += formula.nested(partial(read, formula, part[1:-1]))
            continue
        tests = outside(part, *_STARTS_TEST)
        subjects.append(formula.read(part[: tests[0]] if tests else part))
        if tests:
            found += [c for subject in subjects for c in _tests(formula, subject, part[tests[0] :])]
            subjects = []
    if any(subject.op != "name" for subject in subjects) or not parts:
        raise formula.fault("expected a condition such as x > 0", atoms[-1] if atoms else None)
    return found


def _tests(formula: "Formula", subject: Node, atoms: Atoms) -> list[Node]:
    inner, found = formula.inner(atoms), []
    while word := inner.accept(*_KINDS):
        if word.text == r"\integer":
            found.append(apply("integer", subject))
        elif word.text in _SIGN_WORDS:
            found.append(apply(_SIGN_WORDS[word.text], subject, number(0)))
    rest = inner.atoms[inner.position :]
    if rest and rest[0].text == r"\in":
        return found + _membership(formula, subject, rest)
    first, *others = split(rest, *COMPARISONS)
    if first:
        raise inner.unexpected()
    signs = [rest[index].text for index in outside(rest, *COMPARISONS)]
    pairs = pairwise([subject, *map(formula.read, others)])
    found += [apply(COMPARISONS[sign], *pair) for sign, pair in zip(signs, pairs, strict=True)]
    return [condition for condition in found if not _is_no_bound(condition)]


def _is_no_bound(condition: Node) -> bool:
    infinite = (Node("oo"), apply("neg", Node("oo")))
    return condition.op[0] in "<>" and any(arg in infinite for arg in condition.args)


def _membership(formula: "Formula", subject: Node, atoms: Atoms) -> list[Node]:
    sign, *where = atoms
    if where and where[0].text == r"\mathbb":
        key = letters(where[0].args[0]) + plain(where[1:])
        if key in _SETS:
            whole, relation = _SETS[key]
            found = [apply(relation, subject, number(0))] if relation else []
            return [apply("integer", subject), *found] if whole else found
    ends = split(where[1:-1], ",")
    if len(ends) != 2 or where[0].text not in ("(", "[") or where[-1].text not in (")", "]"):
        raise formula.fault(r"expected an interval such as (0, 1], or \mathbb{R}, Z or N", sign)
    relations = (">" if where[0].text == "(" else ">=", "<" if where[-1].text == ")" else "<=")
    found = [apply(r, subject, formula.read(end)) for r, end in zip(relations, ends, strict=True)]
    return [condition for condition in found if not _is_no_bound(condition)]


def _counted(formula: "Formula", parts: list[list[Atom]]) -> list[Node]:
    """`n = 1, 2, \\dots` or `k = 0, \\dots, n`, counting by ones."""
    dots = [part[0].text for part in parts].index(r"\dots")
    variable, *first = split(parts[0], "=")
    shown = [letters(part) for part in (*first, *parts[1:dots])]
    counts = [int(text) for text in shown if re.fullmatch("[0-9]{1,9}", text)]
    steady = counts and counts == list(range(counts[0], counts[0] + len(shown)))
    if len(first) != 1 or not steady or len(parts) > dots + 2 or len(parts[dots]) > 1:
        raise formula.fault("the dots leave values to be guessed", parts[dots][0])
    subject = formula.read(variable)
    tops = [apply("<=", subject, formula.read(part)) for part in parts[dots + 1 :]]
    return [apply("integer", subject), apply(">=", subject, number(counts[0])), *tops]


def cases(formula: "Formula", atom: Atom) -> Node:
    parts = []
    for row in filter(None, split(atom.args[0], "\\\\")):
        cells = [cell for cell in map(trimmed, split(row, "&")) if cell]
        if len(cells) != 2:
            raise formula.fault("each case needs a value, an & and a condition", row[0])
        is_last = [words(a) for a in cells[1]] in (["otherwise"], ["else"], ["elsewhere"])
        parts += [formula.read(cells[0]), all_of([] if is_last else read(formula, cells[1]))]
        if parts[-1].op == "true" and not is_last:
            raise formula.fault("expected a condition such as x > 0", row[0])
    if not parts:
        raise formula.fault("these cases are empty", atom)
    return piecewise(*parts)


def trimmed(atoms: Atoms) -> list[Atom]:
    """Without the spaces and punctuation at its ends."""
    start, end = 0, len(atoms)
    while end and atoms[end - 1].text in (",", ".", ";", "&", WIDE):
        end -= 1
    while start < end and atoms[start].text in ("&", WIDE):
        start += 1
    return list(atoms[start:end])
