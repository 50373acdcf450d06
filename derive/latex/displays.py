"""Find the displayed mathematics, and the directives, among a document's tokens."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gatheory.derive.document import Unread
from gatheory.derive.latex.lexer import DIRECTIVE, END_DIRECTIVE, PROBLEM, Token

_OUTER = "equation|displaymath|align|alignat|xalignat|xxalignat|flalign|eqnarray|gather|multline"
_OUTER += "|dmath|IEEEeqnarray|empheq|numcases|subnumcases"
_OPENS = re.compile(rf"\\\[|\\begin\{{(?:{_OUTER})\*?\}}")
_OPENS_INSIDE = re.compile(r"\\begin\{(?:aligned|alignedat|gathered|split)\}")


@dataclass(frozen=True)
class Directive:
    start: Token
    tokens: Sequence[Token]

    @property
    def keyword(self) -> str:
        return self.start.note


@dataclass(frozen=True)
class Display:
    start: Token
    tokens: Sequence[Token]
    directives: Sequence[Directive]  # those that stand inside it
    before: Sequence[Token] = ()  # the prose since the display before
    after: Sequence[Token] = ()  # the prose up to the next one


def source(tokens: Sequence[Token], limit: int = 200) -> str:
    text = "".join(" " * token.spaced + token.text for token in tokens[:limit]).strip()
    return text + " ..." * (len(tokens) > limit)


def _directive(tokens: Sequence[Token], start: int) -> tuple[Directive, int]:
    end = start + 1
    while end < len(tokens) and tokens[end].text != END_DIRECTIVE:
        end += 1
    return Directive(tokens[start], tokens[start + 1 : end]), end + 1


def _is_double(tokens: Sequence[Token], index: int) -> bool:
    pair = tokens[index : index + 2]
    return [token.text for token in pair] == ["$", "$"] and not pair[1].spaced


def _display(tokens: Sequence[Token], start: int) -> tuple[Display | Unread, int]:
    opening = tokens[start]
    dollars = opening.text == "$"
    closing = opening.text.replace(r"\begin", r"\end").replace(r"\[", r"\]")
    index, inside, directives = start + 1 + dollars, list[Token](), list[Directive]()
    while index < len(tokens):
        token = tokens[index]
        if token.text == closing and (not dollars or _is_double(tokens, index)):
            return Display(opening, inside, directives), index + 1 + dollars
        if _OPENS.fullmatch(token.text) or (dollars and token.text == r"\par"):
            break
        if token.text == DIRECTIVE:
            directive, index = _directive(tokens, index)
            directives.append(directive)
        else:
            inside.append(token)
            index += 1
    reason = f"this {opening.text * (1 + dollars)} is never closed"
    # What follows is scanned again, so that one slip does not hide the later displays.
    return Unread(source(inside, 60), reason, opening.place), start + 1 + dollars


def scan(tokens: Sequence[Token]) -> list[Display | Directive | Unread]:
    found: list[Display | Directive | Unread] = []
    index, inline, prose = 0, False, list[Token]()
    while index < len(tokens):
        token, text = tokens[index], tokens[index].text
        is_inner = len(text) > 1 and bool(_OPENS_INSIDE.fullmatch(text))
        # Two formulas in a row, as in $a$$b$, open no display.
        is_double = text == "$" and _is_double(tokens, index) and (not inline or token.spaced)
        if text == DIRECTIVE:
            directive, index = _directive(tokens, index)
            found.append(directive)
        elif is_inner or is_double or (len(text) > 1 and _OPENS.fullmatch(text)):
            display, index = _display(tokens, index)
            before, prose, inline = prose, [], inline and is_inner
            if isinstance(display, Display):
                display = replace(display, before=before, after=prose)
            found.append(display)
        else:
            found += _stray(token) if len(text) > 1 else ()
            inline = not inline if text == "$" else inline and text != r"\par"
            prose.append(token)
            index += 1
    return found


def _stray(token: Token) -> Iterator[Unread]:
    """What in the prose shows that mathematics has been missed."""
    text = token.text
    if text == PROBLEM and not token.note.startswith("the macro"):
        yield Unread(token.note.partition(" was not read")[0], token.note, token.place)
    elif _OPENS.fullmatch(text.replace(r"\end", r"\begin").replace("]", "[")):
        yield Unread(text, f"nothing that could be read opens this {text}", token.place)
