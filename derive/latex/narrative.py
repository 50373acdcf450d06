"""What the sentences around a display say about it: definitions, conditions and its purpose.

Only a few set phrases are understood. Nothing in the prose is ever checked.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from gatheory.derive.document import InputError
from gatheory.derive.latex.atoms import Atom, Atoms, outside
from gatheory.derive.latex.calculus import ARROWS
from gatheory.derive.latex.conditions import FILLER, qualified, trimmed
from gatheory.derive.latex.gathering import gather
from gatheory.derive.latex.lexer import Token
from gatheory.derive.latex.rows import SIGNS


def _words(pattern: str, ending: str = r"\b") -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern}){ending}", re.IGNORECASE)


# In the text of a passage, $3$ stands for its fourth formula.
_ITEM = rf"((?:{FILLER} )*)\$(\d+)\$((?: (?:is|are|be)(?: {FILLER}\b)+)?)"
_STANDING = "let|assum(?:e|ing)|suppose|fix|take"
_LASTING = f"{_STANDING}|rates?|parameters?|constants?"  # as in "at rate $r > 0$"
_CONDITIONS = _words(
    rf"(?P<cue>{_LASTING}|for|if|when|whenever|where|with|provided|given|since|because|as|at|in"
    rf"|using|taking|setting|putting|substituting) {_ITEM}(?:(?:,|,? and|,? or) {_ITEM})*",
    "",
)
_OPENING = re.compile(
    r"\W*((and|now|then|thus|hence|so|also|next|here|we|valid|which holds),? )*", re.I
)
_CONTRAST = _words("not|but|unless|except|whereas|example|instance|general|equality|fails?")
_GENERAL = _words(r"general\w*|arbitrary|always|regardless")
_THROUGHOUT = _words("throughout|henceforth|from (?:now|here) on|in what follows")
_NAMES = r"defin\w+|denot\w+|where|here|writ(?:e|ing)|abbreviat\w+"
_DEFINES = _words(
    rf"(?P<firmly>{_NAMES})|(?P<loosely>let|with|set|setting|put|putting|substitut\w+|introduc\w+)"
    "|if|when|whenever|for|at|unless|equality|then|so|gives?|yields?|get|have|obtain|find"
)
_POSITS = _words(
    r"let|(?:assum|suppos|postulat|requir|impos)(?:e|ing)(?: that)?|define(?: (?!we)[\w$]+){0,4}"
    r"|(?:defined|modell?ed|(?:define|we model)\b[^,]{0,80}) (?:by|as|to be|through|via)"
    "|if|when|whenever|provided(?: that)?|such that|subject to|the (?:condition|constraint)",
    r"\W*$",
)
_SOLVES = _words(
    r"solv(?:e|ing)|(?:solution|root)s? (?:of|to)|equilibri\w+|steady.state|fixed.points?"
)
_CONCLUDES = _words(
    r"hence|therefore|thus|so|equivalently|that is|simplif\w+|rewrit\w+|factor\w*|rearrang\w+"
    r"|then|equals|cancel\w*|collect\w*|combin\w+|multipl\w+"
)
_NARROWS = _words(
    r"approx\w+|large\w*|small\w*|weak|strong|neglect\w*|ignor\w+|drop\w*|limit|order|case|if|when"
    r"|for|at|with|without|assum\w+|suppose|set|setting|now|instead|new|model|alternativ\w+"
)
_BREAKS = re.compile(r"\\(par|item|(sub)*section|paragraph|chapter|begin\{.*|end\{.*)")


@dataclass
class Narrative:
    # Each definition says whether its words would suit no special case, such as "let y = 2x".
    definitions: list[tuple[Atoms, bool]] = field(default_factory=list)
    conditions: list[Atoms] = field(default_factory=list)
    lasting: list[Atoms] = field(default_factory=list)  # conditions for later displays too
    is_general: bool = False  # whether the display is said to hold without those
    regimes: list[Atoms] = field(default_factory=list)
    purpose: Literal["", "posits", "solves", "concludes"] = ""


def narrative(before: Sequence[Token], after: Sequence[Token], is_first: bool) -> Narrative:
    found, formulas = Narrative(), list[Sequence[Token]]()
    paragraphs = [_sentences(text) for text in marked_text(before, formulas).split("\n")]
    tail, _ = _tail(_sentences(marked_text(after, formulas).partition("\n")[0])[0])
    if not is_first:
        _, paragraphs[0][0] = _tail(paragraphs[0][0])
    *earlier, lead = paragraphs[-1]
    for sentence in [*(sentence for sentences in paragraphs for sentence in sentences), tail]:
        found.definitions += _definitions(sentence, formulas)
        found.lasting += _lasting(sentence, formulas)
    found.is_general = bool(_GENERAL.search(lead))
    standing = [s for s in earlier if re.match(rf"{_OPENING.pattern}({_STANDING})\b", s, re.I)]
    for sentence in [*standing, lead, tail]:
        contrast = _CONTRAST.search(sentence)
        if contrast and sentence is not tail:
            continue
        for match, is_prominent in _phrases(
            sentence[: contrast and contrast.start()], sentence is lead
        ):
            for atoms in _listed(match[0], formulas):
                if outside(atoms, *ARROWS):
                    found.regimes.append(atoms)
                elif is_prominent or not outside(atoms, "="):  # not a case mentioned in passing
                    found.conditions.append(atoms)
    if _POSITS.search(lead[-200:]):
        found.purpose = "posits"
    elif _SOLVES.search(lead):
        found.purpose = "solves"
    elif _CONCLUDES.search(lead) and not _NARROWS.search(" ".join([*earlier, lead, tail])):
        found.purpose = "concludes"
    return found


def marked_text(tokens: Sequence[Token], formulas: list[Sequence[Token]]) -> str:
    """The words, with a line for each paragraph. The formulas among them go to the list."""
    parts, start = [], None
    for index, token in enumerate(tokens):
        text = token.text
        if start is None and text in ("$", r"\("):
            start = index + 1
        elif start is not None and text in ("$", r"\)"):
            stop = "." if tokens[index - 1].text == "." else ""
            parts.append(f" ${len(formulas)}${stop}")
            formulas.append(tokens[start:index])
            start = None
        elif text == r"\par" or (start is None and len(text) > 1 and _BREAKS.fullmatch(text)):
            parts.append("\n")
            start = None
        elif start is None:
            parts.append(
                " " * token.spaced + (text if len(text) == 1 and text not in "{}~" else " ")
            )
    return re.sub(" +", " ", "".join(parts)).rstrip()


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) (?=[A-Z$])", text.strip())


def _tail(sentence: str) -> tuple[str, str]:
    """The part of a sentence that is about the display before it, and the rest."""
    if re.match(r"\W*(where|with|in which|Here)\b", sentence):
        return sentence, ""
    if sentence[:1].islower() and not sentence.startswith(("and", "so", "then")):
        for match, is_first in _phrases(sentence):
            if is_first:
                return sentence[: match.end()], sentence[match.end() :]
    return "", sentence


def _phrases(sentence: str, is_lead: bool = False) -> Iterator[tuple[re.Match[str], bool]]:
    """Its conditions, each with whether it stands first, or last before the display."""
    opening = _OPENING.match(sentence)
    for match in _CONDITIONS.finditer(sentence):
        is_last = is_lead and match.end() >= len(sentence.rstrip(",: "))
        yield match, is_last or bool(opening and match.start() == opening.end())


def _atoms(tokens: Sequence[Token]) -> list[Atom]:
    with suppress(InputError):
        return trimmed(gather(tokens))
    return []


def _listed(phrase: str, formulas: list[Sequence[Token]]) -> list[list[Atom]]:
    """The conditions in a phrase. In "positive $x$ and $y$", the word is about both."""
    groups: list[tuple[str, list[Atom]]] = []
    is_open = False
    for before, index, after in re.findall(_ITEM, phrase):
        if atoms := _atoms(formulas[int(index)]):
            if is_open and not before:
                before, earlier = groups.pop()
                atoms = [*earlier, Atom(",", atoms[0].place), *atoms]
            groups.append((before + after, atoms))
            is_open = not (after or outside(atoms, *SIGNS, *ARROWS))
    found = [
        condition
        for said, atoms in groups
        if (condition := qualified(atoms, said)) != atoms or outside(atoms, *SIGNS, *ARROWS)
    ]
    if " or " in phrase and found:
        return [[a for atoms in found for a in (Atom(r"\or", atoms[0].place), *atoms)][1:]]
    return found


def _lasting(sentence: str, formulas: list[Sequence[Token]]) -> list[list[Atom]]:
    """The ranges that it sets. A value, as in "take $x = 0$", is only a passing case."""
    if _CONTRAST.search(sentence) or "contradiction" in sentence:
        return []
    phrases = [m[0] for m in _CONDITIONS.finditer(sentence) if re.match(_LASTING, m["cue"], re.I)]
    if _THROUGHOUT.search(sentence):
        phrases = re.split(r"\b(?:if|when|then|so)\b", sentence)[:1]
    listed = (atoms for phrase in phrases for atoms in _listed(phrase, formulas))
    return [atoms for atoms in listed if not outside(atoms, "=", *ARROWS)]


def _definitions(sentence: str, formulas: list[Sequence[Token]]) -> Iterator[tuple[Atoms, bool]]:
    """The equations whose nearest cue is a word such as "define", "let" or "where"."""
    cue = None
    pieces = re.split(r"\$(\d+)\$", sentence)
    for said, index in zip(pieces[::2], pieces[1::2], strict=False):
        cue = [cue, *_DEFINES.finditer(said)][-1]
        tokens = formulas[int(index)]
        is_marked = any(token.text in (":", r"\coloneqq", r"\triangleq") for token in tokens)
        if is_marked or (cue and cue.lastgroup):
            atoms = _atoms(tokens)
            signs = [atoms[position].text for position in outside(atoms, *SIGNS)]
            if signs == [":="] or (cue and cue.lastgroup and signs in (["="], [r"\equiv"])):
                yield atoms, signs != ["="] or bool(cue and cue["firmly"])
