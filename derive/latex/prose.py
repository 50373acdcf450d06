"""Plain text as LaTeX that prints it, whatever it holds."""

import re
import unicodedata
from collections.abc import Container

from gatheory.derive.latex.vocabulary import command_for

_ESCAPES = {
    **{c: "\\" + c for c in "#$%&_{}"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": "$<$", ">": "$>$", "|": "$|$", '"': "''", "`": "{`}", "[": "{[}", "]": "{]}",
    "“": "``", "”": "''", "‘": "{`}", "’": "'", "–": "--", "—": "---", "ß": r"\ss{}",
    "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "æ": r"\ae{}", "œ": r"\oe{}",
    "°": r"$^\circ$", "§": r"\S{}", "′": "$'$", "⁄": "/",
}  # fmt: skip
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
                    "`'^~=u.\"rHvc", strict=True))  # fmt: skip
_LONGEST_WORD = 28
_LETTER = "[A-Za-zαβγδεζηθκλμνξπρστφχψω]"
_ATOM = rf"(?:\d+(?:\.\d+)?{_LETTER}?|{_LETTER}'?)(?:²|\^(?:\d+|{_LETTER}))?"
_BRACKETED = rf"\({_ATOM}\)"
_TERM = rf"(?:{_ATOM}(?:{_BRACKETED})?|{_BRACKETED})"
_FORMULA = re.compile(rf"(?<![^ (])(−?{_TERM}(?:(?:/| [-−+=] ){_TERM}){{0,8}})(?=[,.;:)]?(?: |$))")


def _character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isascii() and character.isprintable():
        return character
    if command := command_for(character):
        return f"${command}$"
    kind, plain = unicodedata.decomposition(character), unicodedata.normalize("NFKD", character)
    if kind.startswith(("<super>", "<sub>")):
        return f"${'^' if 'super' in kind else '_'}{{\\text{{{escape(plain)}}}}}$"
    if len(plain) == 2 and plain[0].isascii() and plain[1] in _ACCENTS:
        return f"\\{_ACCENTS[plain[1]]}{{{_character(plain[0])}}}"
    if plain != character:
        return "".join(map(_character, plain))
    return f"{{[}}U+{ord(character):04X}{{]}}"  # pdflatex's fonts lack it


def _word(word: str) -> str:
    pieces = [_character(character) for character in word]
    if word[0] == '"':
        pieces[0] = "``"
    if len(word) + 7 * sum("U+" in piece for piece in pieces) > _LONGEST_WORD:
        pieces[1::2] = [r"\allowbreak{}" + piece for piece in pieces[1::2]]
    # Two formulas side by side must not make a $$.
    return re.sub(r"(?<!\\)\$\$", "${}$", "".join(pieces))


def escape(text: str) -> str:
    """One paragraph of LaTeX that prints the text."""
    return " ".join(map(_word, unicodedata.normalize("NFC", text).split()))


def prose(text: str, variables: Container[str]) -> str:
    """Like `escape`, but a short formula in these variables, such as N/2^k, is set as one."""
    parts = _FORMULA.split(" ".join(unicodedata.normalize("NFC", text).split()))
    pieces = [parts[0]]  # words and formulas in turn
    for formula, following in zip(parts[1::2], parts[2::2], strict=True):
        letters = [letter for letter in formula if letter.isalpha()]
        is_known = all(c in variables or command_for(c) for c in letters) and formula not in "aAI"
        is_whole = formula.count("(") == formula.count(")") and len(formula) < _LONGEST_WORD
        if letters and is_known and is_whole:
            pieces += [formula, following]
        else:
            pieces[-1] += formula + following
    return "".join(_mathematics(p) if i % 2 else _spaced(p) for i, p in enumerate(pieces))


def _mathematics(formula: str) -> str:
    formula = re.sub(r"\^(\d+|.)", r"^{\1}", formula.replace("²", "^2"))
    return "$" + "".join(c if c.isascii() else f"{command_for(c)} " for c in formula).strip() + "$"


def _spaced(words: str) -> str:
    """Escaped, keeping the spaces at its ends."""
    tex = " " * words.startswith(" ") + escape(words) + " " * (words.endswith(" ") and words != " ")
    return re.sub(r"^\$|\$$", lambda end: "{}$" if end.start() == 0 else "${}", tex)
