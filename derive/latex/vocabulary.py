"""The LaTeX commands that both the reader and the writer know."""

import unicodedata


def commands(words: str) -> frozenset[str]:
    return frozenset("\\" + word for word in words.split())


_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
GREEK = commands(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega varepsilon vartheta varkappa varpi varrho varsigma varphi "
    f"{_CAPITALS} {' '.join('var' + letter for letter in _CAPITALS.split())}"
)
LETTERS = GREEK | commands("ell hbar imath jmath")
ACCENTS = commands(
    "bar overline underline hat widehat tilde widetilde dot ddot check breve acute grave"
)
WORD_FONTS = commands("mathrm mathit mathsf mathtt operatorname text textrm textit textnormal")
LETTER_FONTS = commands("mathcal mathbb mathfrak")
MARKS = commands("ast star dagger circ prime")

# Operation -> how it is printed before its arguments.
FUNCTION_HEADS = {
    **{f: f"\\{f}" for f in ("sin", "cos", "tan", "cot", "sec", "csc", "exp", "Phi", "phi")},
    **{f: f"\\{f}" for f in ("sinh", "cosh", "tanh", "coth", "zeta")},
    **{f"a{f}": f"\\arc{f}" for f in ("sin", "cos", "tan")},
    **{f"a{f}": rf"\operatorname{{ar{f}}}" for f in ("sinh", "cosh", "tanh")},
    **{f: rf"\operatorname{{{f}}}" for f in ("sech", "erf", "erfc")},
    "log": r"\ln", "sign": r"\operatorname{sgn}", "gamma": r"\Gamma", "beta": r"\mathrm{B}",
    "Min": r"\min", "Max": r"\max",
}  # fmt: skip
RELATION_SIGNS = {
    "=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "~": r"\approx",
}  # fmt: skip

_PASTED = {
    **dict.fromkeys("−–‐‑", "-"), **dict.fromkeys("·⋅∙", r"\cdot"), **dict.fromkeys("′’", "'"),
    **dict.fromkeys("≤⩽", r"\le"), **dict.fromkeys("≥⩾", r"\ge"), "×": r"\times", "÷": r"\div",
    "≠": r"\ne", "≈": r"\approx", "∼": r"\sim", "≡": r"\equiv", "→": r"\to", "∞": r"\infty",
    "∈": r"\in", "∫": r"\int", "∑": r"\sum", "∏": r"\prod", "∂": r"\partial", "±": r"\pm",
    "√": r"\surd", "⇒": r"\Rightarrow", "ℓ": r"\ell", "µ": r"\mu", "ϕ": r"\phi", "∗": "*",
    "ϵ": r"\epsilon", "∆": r"\Delta", "…": r"\dots", "∝": r"\propto", "≪": r"\ll", "≫": r"\gg",
}  # fmt: skip


def command_for(character: str) -> str | None:
    """The mathematics that a pasted character stands for: σ is \\sigma."""
    words = unicodedata.name(character, "").lower().replace("lamda", "lambda").split()
    if len(words) == 4 and words[0] == "greek":
        command = "\\" + (words[3].capitalize() if words[1] == "capital" else words[3])
        if command in GREEK:
            return command
    return _PASTED.get(character)
