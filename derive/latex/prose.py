"""Plain text as LaTeX that prints it, whatever it holds."""

import re
import unicodedata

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
