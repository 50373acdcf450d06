"""The built-in functions as the generator left them, so that using one takes no new search."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from fractions import Fraction
from importlib.resources import files
from typing import Any, NamedTuple

from gatheory.derive.codegen.domain import Domain
from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.search import Accuracy
from gatheory.derive.codegen.terms import Term, constant, variable

_TEXTS = ("name", "equation", "note", "method")


class Entry(NamedTuple):
    paper: str
    label: str  # of the result that the function computes
    function: Function


def entries() -> list[Entry]:
    text = files(__package__).joinpath("forms", "catalogue.json").read_text(encoding="utf-8")
    return [
        Entry(
            record["paper"],
            record["label"],
            Function(
                **{key: record[key] for key in _TEXTS},
                domain=Domain(record["parameters"], map(_term, record["domain"])),
                term=_term(record["term"]),
                accuracy=Accuracy(**record["accuracy"]),
            ),
        )
        for record in json.loads(text)
    ]


def dumps(listed: Iterable[Entry]) -> str:
    """JSON with one line for each function."""
    records = (
        {"paper": paper, "label": label}
        | {key: getattr(function, key) for key in (*_TEXTS, "parameters")}
        | {"domain": [*map(_nested, function.domain.conditions)], "term": _nested(function.term)}
        | {"accuracy": asdict(function.accuracy)}
        for paper, label, function in listed
    )
    return "[\n" + ",\n".join(map(json.dumps, records)) + "\n]\n"


def _nested(term: Term) -> Any:
    if term.op in ("name", "number"):
        return str(term.value)
    return [[term.op, *term.value] if term.value else term.op, *map(_nested, term.args)]


def _term(nested: Any) -> Term:
    if isinstance(nested, str):
        return variable(nested) if nested.isidentifier() else constant(Fraction(nested))
    head, *args = nested
    op, *value = [head] if isinstance(head, str) else head
    return Term(op, *map(_term, args), value=tuple(value) or None)
