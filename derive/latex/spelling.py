"""How names are printed. A user's own spelling is used only if it is harmless."""

import re
import unicodedata

from gatheory.derive.latex.prose import escape
from gatheory.derive.latex.vocabulary import (
    ACCENTS,
    LETTER_FONTS,
    LETTERS,
    MARKS,
    WORD_FONTS,
    command_for,
    commands,
)

MAX_SPELLING = 200
_SYMBOLS = (
    LETTERS | MARKS | commands("infty max min ln log mid , ; ! _ langle rangle le ge ne to dots")
)
_WITH_ARGUMENT = ACCENTS | WORD_FONTS | LETTER_FONTS | commands("mathbf boldsymbol vec")
# Variables that would look like the normal law or the gamma function.
_VARIANTS = {"phi": "varphi", "Phi": "varPhi", "Gamma": "varGamma"}


def checked(spelling: str) -> str | None:
    """The spelling, if it is made only of letters, accents, fonts and well-formed scripts."""
    if len(spelling) > MAX_SPELLING:
        return None
    spelling = "".join(c if c.isascii() else f"{command_for(c) or c} " for c in spelling).strip()
    pending = re.findall(r"\\[A-Za-z]+|\\.|#\d|[^ ]", spelling.removesuffix("#0"))[::-1]

    def atom() -> bool:
        token = pending.pop() if pending else ""
        if token == "{":
            return items() and bool(pending) and pending.pop() == "}"
        if token.startswith(r"\text") and token in WORD_FONTS:  # these leave math mode
            word = re.match(r"\{[A-Za-z0-9.,-]+\}", "".join(reversed(pending)))
            del pending[len(pending) - (word.end() if word else 0) :]
            return bool(word)
        if token == r"\frac":
            return argument() and argument()
        if token in _WITH_ARGUMENT:
            return argument()
        return token in _SYMBOLS or bool(
            re.fullmatch(r"#[1-9]|[-+*/=<>A-Za-z0-9,.:;|()[\]]", token)
        )

    def argument() -> bool:
        token = pending[-1] if pending else ""
        return bool(re.fullmatch(r"[{\w*+-]|#.", token) or token in LETTERS | MARKS) and atom()

    def items() -> bool:
        if not atom():
            return False
        scripts = ""
        while pending and pending[-1] != "}":
            if pending[-1] in ("_", "^", "'"):
                scripts += pending.pop()
                if not re.fullmatch(r"_?'*\^?|'*\^?_", scripts):
                    return False
                if scripts[-1] != "'" and not argument():
                    return False
            elif atom():
                scripts = ""
            else:
                return False
        return True

    # A sum or quotient outside brackets would change the meaning of what surrounds it.
    if not items() or pending or re.search(r"[-+/=<>]", outline(spelling)):
        return None
    return spelling


def outline(spelling: str) -> str:
    """One character for each symbol on the baseline: `\\Delta p_{t+1}` has two."""
    text = re.sub(r"\\[A-Za-z]+", lambda m: "" if m[0] in _WITH_ARGUMENT else "x", spelling)
    count = 1
    while count:
        text, count = re.subn(r"\{[^{}]*\}|\([^()]*\)|\[[^][]*\]", "x", text)
    return re.sub(r"[_^] *#?.|[' ]|#0|#", "", text)


def _word(word: str, font: str) -> str:
    if "\\" + word in LETTERS:
        return "\\" + word
    if re.fullmatch("[A-Za-z]|[0-9]+", word):
        return word
    if re.fullmatch(r"\w+", word, re.ASCII):
        return font + "{" + word.replace("_", r"\_") + "}"
    return r"\textit{" + escape(word).replace(r"\allowbreak{}", "") + "}"


def spelled_out(name: str, font: str = r"\mathit") -> str:
    """The name as one word, letter for letter."""
    stem = name.rstrip("'")
    word = _word(stem, font)
    return (word if word.endswith("}") else f"{font}{{{stem}}}") + name[len(stem) :]


def default(name: str, *, function: bool = False) -> str:
    """sigma_bb is σ with a subscript, x2 is x with one, and sample_cost is a word."""
    font = r"\operatorname" if function else r"\mathit"
    parts = re.fullmatch(r"([A-Za-z]+)(?:_?([0-9]+)|_([A-Za-z0-9]+))?('*)", name)
    if not parts:
        return spelled_out(unicodedata.normalize("NFC", name), font)
    stem, subscript = parts[1], parts[2] or parts[3]
    if not subscript:
        return _word(_VARIANTS.get(stem, stem), font) + parts[4]
    if len(stem) > 1 and "\\" + stem not in LETTERS:
        return spelled_out(name, font)
    lowered = _word(subscript, r"\mathrm")
    return f"{_word(stem, font)}{parts[4]}_{{{lowered}}}"
