"""Split text into tokens, reading pasted symbols as their typed forms."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from gatheory.derive.document import InputError, Place

MAX_DIGITS = 4000

_SIGNS = {
    **dict.fromkeys("−–‐‑", "-"), **dict.fromkeys("×·⋅∗∙", "*"), **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("≈∼≃", "~"), **dict.fromkeys("≤⩽", "<="), **dict.fromkeys("≥⩾", ">="),
    "≠": "!=", "→": "->", "**": "^", "==": "=", "&": "and", "∈": "in", "∞": "oo",
}  # fmt: skip
_PASTED = "".join(sign for sign in _SIGNS if len(sign) == 1)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_TOKEN = re.compile(
    rf"""(?P<space>[\s\u200b\u2060\ufeff]+)
    | (?P<comment>\#.*)
    | (?P<string>["“„][^"“”]*["”“] | ['‘](?:\+-|\+|-)['’])
    | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    | (?P<raised>⁻?[{_RAISED}]+)
    | (?P<name>[^\W\d{_RAISED}{_LOWERED}][^\W{_RAISED}]*['′’]*)
    | (?P<sign>\*\*|==|!=|<=|>=|->|[-+*/^()\[\],=<>~?:!|√{_PASTED}])
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Token:
    kind: str  # "number", "name", "string", "sign", "comment" or "end"
    text: str
    place: Place


def _letter(character: str) -> str:
    """σ is sigma and Φ is Phi; other letters stand for themselves."""
    words = unicodedata.name(character, "").lower().replace("lamda", "lambda").split()
    if words[:1] != ["greek"] or len(words) != 4:
        return character
    return words[3].capitalize() if words[1] == "capital" else words[3]


def _name(text: str, place: Place) -> str:
    text = re.sub(f"_?([{_LOWERED}]+)", r"_\1", re.sub("[′’]", "'", text))
    if any(unicodedata.category(c) in ("No", "Lm") and c not in _LOWERED for c in text):
        raise InputError(f"cannot read {text}: write powers with ^ and fractions with /", place)
    text = unicodedata.normalize("NFKC", text)
    stem = text.split("_")[0].rstrip("0123456789'")
    if (
        len(stem) > 1
        and stem[0] != "Δ"
        and 0 < sum(_letter(c) != c for c in stem) <= 2 >= len(stem)
    ):
        raise InputError(f"is {text} one name or a product? Write * for a product", place)
    return "".join(map(_letter, text))


def tokenize(text: str, start: Place) -> Iterator[Token]:
    """The tokens of one line."""
    text, position = unicodedata.normalize("NFC", text), 0
    while position < len(text):
        place = Place(start.file, start.line, max(start.column, 1) + position)
        match = _TOKEN.match(text, position)
        if match is None:
            character = text[position]
            if character in '"“':
                raise InputError("this quotation is never closed", place)
            advice = ". LaTeX belongs in a .tex file" if character in "\\{$" else ""
            raise InputError(f"unexpected character {character!r}{advice}", place)
        position, kind, found = match.end(), match.lastgroup, match.group()
        if kind == "raised":
            digits = unicodedata.normalize("NFKC", found.lstrip("⁻"))
            yield from (Token("sign", sign, place) for sign in ("^-" if "⁻" in found else "^"))
            yield Token("number", digits, place)
        elif kind == "number":
            found = found.lower().replace("−", "-")
            if len(found) > MAX_DIGITS or abs(int(found.partition("e")[2] or 0)) > MAX_DIGITS:
                raise InputError(f"a number may have at most {MAX_DIGITS:,} digits", place)
            yield Token(kind, found, place)
        elif kind == "name":
            yield Token(kind, _name(found, place), place)
        elif kind == "sign":
            found = _SIGNS.get(found, found)
            yield Token("name" if found.isalpha() else kind, found, place)
        elif kind == "string":
            yield Token(kind, found[1:-1], place)
        elif kind == "comment":
            yield Token(kind, found.lstrip("#").strip(), place)
