"""Split a LaTeX file into tokens as TeX does, keeping each one's place."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from gatheory.derive.document import Place
from gatheory.derive.latex.vocabulary import GREEK, command_for

# No text can spell these, so they can stand among real tokens.
DIRECTIVE, END_DIRECTIVE, PROBLEM = "<directive>", "</directive>", "<problem>"

_INVISIBLE = r"\u200b\u2060\ufeff\u00ad"
_VERBATIM = r"verbatim\*?|Verbatim|lstlisting|minted|comment|filecontents\*?"
_TOKEN = re.compile(
    rf"""(?P<space>[^\S\n]+|[{_INVISIBLE}])
    | (?P<par>\n(?:[^\S\n]*\n)+) | (?P<line>\n)
    | %+[^\S\n]*(?i:gatheory)[^\S\n]*(?::|(?=let\b))(?P<directive>.*)
    | (?P<skipped>%.* | \\begin\{{(?P<name>{_VERBATIM})\}}(?s:.*?)(?:\\end\{{(?P=name)\}}|\Z)
        | \\(?:verb\*?|lstinline)(?P<fence>[^\w\s{{[]).*?(?:(?P=fence)|$)
        | \\(?:url|href)\{{[^{{}}\n]*\}})
    | \\[A-Za-z@]+ | \\. | .""",
    re.VERBOSE | re.MULTILINE,
)
_DIRECTIVE_TOKEN = re.compile(rf"\\[A-Za-z]+|\\.|[A-Za-z]+|->|[<>!]=|[^\s${_INVISIBLE}]")
_WORDS = {
    **{word: f"\\{word}" for word in ("in", "integer", "real", "and", "or")},
    **{word: f"\\{word}" for word in ("positive", "negative", "nonnegative", "nonzero")},
    **{letter[1:]: letter for letter in GREEK},
    "oo": r"\infty", "inf": r"\infty", "->": r"\to", "<=": r"\le", ">=": r"\ge", "!=": r"\ne",
    "sqrt": r"\surd", "*": r"\cdot", "let": ",",
}  # fmt: skip
# What a .deriv file writes, and how LaTeX would.
_REWRITES = (
    (r"\*\*", "^"),
    (r"(?<![\w.^])([0-9.]+)[eE]([-+]?[0-9]+)", r"(\1*10^{\2})"),
    (r"\^(-?[0-9]+|\([^()]{2,}\))", r"^{\1}"),
    (r"((?<![\\\w])[A-Za-z]{2,}_(?=\w\w)|_(?=[0-9]{2}))(\w+)", r"\1{\2}"),
)


class Token(NamedTuple):
    text: str
    file: str
    line: int
    column: int
    spaced: bool = False  # whether white space comes before it
    note: str = ""  # a directive's first word, or what the problem is

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.column)


def tokenize(text: str, file: str) -> Iterator[Token]:
    line, line_start, spaced = 1, 0, True
    for match in _TOKEN.finditer(unicodedata.normalize("NFC", text)):
        kind, found, column = match.lastgroup, match[0], match.start() - line_start + 1
        if kind == "directive":
            yield from _directive(
                match[kind], Token("", file, line, column + match.start(kind) - match.start())
            )
        elif kind == "par":
            yield Token(r"\par", file, line, column)
        elif kind is None:
            for index, part in enumerate([found] if found.isascii() else _typed(found)):
                yield Token(part, file, line, column, spaced and not index)
        spaced = kind is not None
        if "\n" in found:
            line, line_start = line + found.count("\n"), match.start() + found.rindex("\n") + 1


def _typed(character: str) -> list[str]:
    """How a pasted character would have been typed."""
    kind, plain = unicodedata.decomposition(character), unicodedata.normalize("NFKC", character)
    if kind.startswith(("<super>", "<sub>")):
        return ["^" if "super" in kind else "_", command_for(plain[0]) or plain]
    if unicodedata.name(character[0], "").startswith("MATHEMATICAL ITALIC"):
        character = plain
    return [command_for(character) or character] if len(character) == 1 else [character]


def _directive(text: str, start: Token) -> Iterator[Token]:
    """A `% gatheory:` comment. Outside braces it may also use the words of a .deriv file."""
    text = re.split(r"(?<!\\)[%#]", text)[0].rstrip(" \t.;")
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    keyword = re.match(r"\s*([A-Za-z]*)", text)
    assert keyword
    yield start._replace(text=DIRECTIVE, note=keyword[1].lower())
    depth, previous = 0, ""
    for match in _DIRECTIVE_TOKEN.finditer(text, keyword.end()):
        found = match[0]
        depth += (found == "{") - (found == "}")
        if found in _WORDS and not depth and previous not in ("^", "_"):
            parts = [_WORDS[found]]
        elif found.isascii():
            parts = [*found] if found.isalpha() else [found]
        else:
            parts = _typed(found)
        for index, part in enumerate(parts):
            spaced = not index and text[match.start() - 1].isspace()
            yield start._replace(text=part, column=start.column + match.start(), spaced=spaced)
        previous = found
    yield start._replace(text=END_DIRECTIVE)
