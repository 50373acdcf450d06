"""Read what starts with a name: a variable, a constant, or a function and its argument."""

import re
from typing import TYPE_CHECKING

from gatheory.derive.latex.atoms import GROUP, UPRIGHT_E, Atom, Atoms, letters, split, tex
from gatheory.derive.latex.names import (
    Name,
    Symbols,
    at_argument,
    differentiated,
    is_letter,
    is_lone,
    mentioned,
    plain,
    read_name,
    spelled,
)
from gatheory.derive.latex.vocabulary import FUNCTION_HEADS, WORD_FONTS
from gatheory.derive.syntax import FUNCTIONS, Node, apply, name, number

if TYPE_CHECKING:
    from gatheory.derive.latex.formula import Formula

INDICES = "ijkmnt"
_FREQUENCIES = ("omega", *"kmnab")
_BRACKETS = ("(", "[", r"\{")
_CIRCULAR = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
# These are functions only before a bracket, and only until the author uses them otherwise.
LETTER_FUNCTIONS = {"Phi": "Phi", "phi": "phi", "varphi": "phi", "Gamma": "gamma", "zeta": "zeta"}
_WORDS = {
    **{re.findall(r"\w+", head)[-1]: op for op, head in FUNCTION_HEADS.items()
       if op not in (*LETTER_FUNCTIONS.values(), "beta")},
    **{prefix + f: f"a{f}" for f in _CIRCULAR for prefix in ("arc", "a")},
    "log": "log", "sign": "sign", "Erf": "erf", "abs": "Abs", "Abs": "Abs", "sqrt": "sqrt",
}  # fmt: skip
# Their brackets hold a random variable or an event, which is kept as part of a name.
_STATISTICS = {"Pr", "Prob", "Var", "var", "Cov", "cov", "Corr", *(f"mathbb{{{c}}}" for c in "EPV")}
_USUALLY_FUNCTIONS = {*"fghFGEP", "psi", "Psi", "delta"}
_EVENT = {"|", r"\mid", "=", "<", ">", r"\le", r"\ge", r"\ne", r"\in", r"\cap", r"\cup", ";"}


def _word_ahead(formula: "Formula") -> str:
    """The letters that are typed here with nothing between them."""
    word = ""
    while re.fullmatch("[A-Za-z]", (atom := formula.peek(len(word))).text) and len(word) < 30:
        if word and (atom.spaced or atom.gap):
            break
        word += atom.text
    return word


def function_ahead(formula: "Formula") -> tuple[str, int]:
    """The operation that a word here names, and how many atoms spell it."""
    atom, symbols = formula.peek(), formula.symbols
    if atom.text in WORD_FONTS:
        word = letters(atom.args[0])
        if word in ("B", "Beta") and formula.peek(1).text == "(" and word not in symbols.functions:
            return "beta", 1
        is_own = word in symbols.functions or atom.text == r"\mathit"
        return "" if is_own else _WORDS.get(word, ""), 1
    if atom.text.startswith("\\"):
        return "" if atom.args else _WORDS.get(atom.text[1:], ""), 1
    word = _word_ahead(formula)  # ln(x), typed with no backslash
    if word in _WORDS and formula.peek(len(word)).text == "(":
        bracket = formula.inner(formula.ahead(len(word), 9))
        if not set(word) <= symbols.declared or at_argument(bracket, symbols):
            return _WORDS[word], len(word)
    return "", 0


def read(formula: "Formula") -> Node | None:
    op, length = function_ahead(formula)
    if op:
        head = formula.peek()
        formula.position += length
        return _function(formula, op, head)
    start, word, symbols = formula.peek(), _check_word(formula), formula.symbols
    if word in _STATISTICS or start.text == r"\Pr":
        formula.position += len(word) or 1
        return statistic(formula, Name(word or "Pr", rf"\operatorname{{{word or 'Pr'}}}"))
    found = read_name(formula, symbols)
    if found is None:
        return None
    if found.key in _STATISTICS:
        return statistic(formula, found)
    if call := _call(formula, found, start):
        return call
    if start.text == r"\operatorname" and found.key in symbols.functions:
        return Node("call", (_bare_argument(formula, "", start),), found.key)
    is_applied = not (formula.ends_term() or formula.at("/", r"\cdot"))
    if start.text == r"\operatorname" and is_applied and found.key not in symbols.declared:
        raise formula.fault(f"unknown function {found.key}", start)
    if found.key in ("e", "pi") and found.key not in symbols.declared:
        return Node("Euler" if found.key == "e" else "pi")
    if _is_term(found, symbols):
        return Node("call", (formula.read(found.index),), found.sequence)
    return name(symbols.note(found))


def _is_term(found: Name, symbols: Symbols) -> bool:
    """Whether it is another term, such as x_{n+1} or x_0, of a sequence that has a formula."""
    if found.sequence not in symbols.functions or found.key in symbols.names:
        return False
    index = tex(found.index)
    return set(index) <= set(INDICES + "0123456789+- ") and not re.search("[a-z]{2}", index)


def _check_word(formula: "Formula") -> str:
    """Letters side by side are a product, unless they look like a word or a differential."""
    before, atom, symbols = formula.peek(-1), formula.peek(), formula.symbols
    if (
        atom.text == "d"
        and "d" not in symbols.declared | symbols.bare
        and is_letter(formula.peek(1))
    ):
        raise formula.fault(
            "is this d a differential or a number? If a number, declare it with let"
        )
    if re.fullmatch("[A-Za-z]", before.text) and not (atom.spaced or atom.gap):
        return ""
    word = _word_ahead(formula)
    if len(word) < 2 or set(word) <= symbols.declared:
        return ""
    called = formula.peek(len(word)).text in _BRACKETS
    if word in _STATISTICS and called:
        return word
    is_spoken = re.fullmatch("[A-Za-z][a-z]+", word) and re.search("[aeiou]", word[1:])
    is_long = len(word) > 3 or (len(word) == 3 and called)
    hides = any(known in word for known in _WORDS if len(known) > 2) or word == "ln"
    if hides or (is_spoken and is_long and list(word) != sorted(word)):
        raise formula.fault(
            rf"is {word} a word or a product? Write \mathrm{{{word}}}, or declare its letters"
        )
    return ""


def statistic(formula: "Formula", head: Name) -> Node:
    """E[X], Var(X) or P(X > 0), as one name."""
    if not formula.at(*_BRACKETS, r"\langle"):
        raise formula.fault(f"how far does {head.key} reach? Add brackets")
    start, inside = formula.position, formula.enclosed()
    spelling = head.spelling + spelled(formula.atoms[start : formula.position])
    key = re.sub(r"mathbb\{(.)\}", r"\1", head.key)
    found = Name(f"{key}({plain(inside)})", spelling, head.mentions | mentioned(inside))
    return name(formula.symbols.note(found))


def _arguments(formula: "Formula") -> list[Node]:
    return [formula.read(part) for part in split(formula.enclosed(), ",")]


def _call(formula: "Formula", head: Name, start: Atom) -> Node | None:
    """Take the bracket after a name if it holds arguments, and leave it if it is a factor."""
    symbols, key, position = formula.symbols, head.key, formula.position
    power = formula.accept("^")
    bracket = formula.peek()
    if bracket.text not in _BRACKETS:
        formula.position = position
        return None
    inside = formula.preview()
    is_free = key not in symbols.functions and (key not in symbols.bare or key in "EPp")
    if not power and is_free and _is_event(key, bracket, inside, formula):
        return statistic(formula, head)
    if not _is_call(formula, head, inside, start, raised=bool(power)):
        formula.position = position
        return None
    args, built_in = _arguments(formula), key in LETTER_FUNCTIONS and key not in symbols.functions
    if built_in and len(args) == 1:
        node = apply(LETTER_FUNCTIONS[key], *args)
    else:
        node = Node("call", tuple(args), symbols.note(head))
    if power and not (node.op != "call" and letters(power.args[0]).isdigit()):
        raise formula.fault(f"is this a power of {key}, its inverse or its iterate?", power)
    return apply("pow", node, formula.read(power.args[0])) if power else node


def _is_event(key: str, bracket: Atom, inside: Atoms, formula: "Formula") -> bool:
    texts = [atom.text for atom in inside]
    if _EVENT.intersection(texts) - {"|"} or texts.count("|") % 2:
        return not formula.bars or "|" not in texts
    return key == "E" and bracket.text != "(" and key not in formula.symbols.declared


def _is_call(formula: "Formula", head: Name, inside: Atoms, start: Atom, raised: bool) -> bool:
    symbols, key, bracket = formula.symbols, head.key, formula.peek()
    is_number = key in symbols.declared or key in ("e", "pi")
    is_function = key in symbols.functions or differentiated(key)[0] in symbols.functions
    is_function |= key in LETTER_FUNCTIONS and not is_number and key not in symbols.bare
    if key in ("O", "o", "mathcal{O}", "Theta") and not is_number and not is_function:
        raise formula.fault(r"order terms are not checked: write \approx, with a regime", start)
    if len(split(inside, ",")) > 1:
        return True
    if at_argument(formula, symbols) and not (raised and key == "e"):
        if not is_number or is_function or not (raised or letters(inside).isdigit()):
            return True
    else:
        own = Symbols(declared=symbols.declared)
        own.survey(inside)
        if key in own.bare:  # p(1 - p)
            return False
        is_function |= key in symbols.called or start.text == r"\operatorname"
        is_seen = key in symbols.bare or key in symbols.seen
        is_number |= is_seen and key not in _USUALLY_FUNCTIONS and key not in symbols.functions
        is_number |= not is_function and (raised or bracket.gap > 0 or bracket.text != "(")
        if is_number != is_function:
            return is_function
        if is_function and bracket.gap:
            return False
    advice = "" if is_number else f", or declare {key} with let"
    reason = (
        rf"is {key}{bracket.text}...) a function or a product? For a product write \cdot{advice}"
    )
    raise formula.fault(reason, start)


def _function(formula: "Formula", op: str, head: Atom) -> Node:
    """Read the scripts and the argument of a function such as \\sin or \\log."""
    scripts: dict[str, Node] = {}
    while formula.at("^", "_") and formula.peek().text not in scripts:
        script = formula.take()
        if script.text == "_" and op != "log":
            raise formula.fault(f"a subscript on {head} cannot be read", script)
        scripts[script.text] = formula.read(script.args[0])
    power = scripts.get("^")
    if power == number(-1) and op in _CIRCULAR:
        op, power = f"a{op}", None
    elif power and power.op == "neg":
        raise formula.fault(f"is this an inverse or a reciprocal of {head}?", head)
    if formula.at(*_BRACKETS):
        # To the physics package, \sin[2](x) is a power.
        bare = formula.at("(") and is_lone(formula.preview(), formula.symbols)
        is_power = formula.at("[") and letters(formula.preview()).isdigit()
        args = _arguments(formula)
        takes_more = formula.at("^", "!") or (formula.at("(") and not formula.peek().gap)
        is_unclear = (op == "log" and takes_more) or (op in _CIRCULAR and formula.at("^"))
        if (is_unclear and not bare) or (is_power and takes_more):
            raise formula.fault(f"is this inside or outside the argument of {head}? Add brackets")
    else:
        args = [_bare_argument(formula, op, head)]
    least, most = (1, 1) if op == "log" else FUNCTIONS[op]
    if not least <= len(args) <= most:
        raise formula.fault(f"{head} cannot take {len(args)} argument(s)", head)
    node = apply(op, *args, *([scripts["_"]] if "_" in scripts else []))
    return apply("pow", node, power) if power else node


def _starts_afresh(formula: "Formula") -> bool:
    """Whether what comes next cannot belong to an argument that has no brackets."""
    atom = formula.peek()
    is_function = atom.text.lstrip("\\") in LETTER_FUNCTIONS and formula.peek(1).text == "("
    operators = (r"\cdot", r"\times", r"\int", r"\sum", r"\prod", r"\lim")
    return (
        formula.ends_term()
        or formula.at(*operators)
        or is_function
        or bool(function_ahead(formula)[0])
    )


def _bare_argument(formula: "Formula", op: str, head: Atom) -> Node:
    """sin 2x, cos nθ and ln x² are settled by custom. ln x/2 and sin x (1 + x) are not."""
    if formula.at(GROUP) and formula.peek(1).text == "^":
        raise formula.fault(f"is this power inside or outside {head}? Add brackets")
    is_braced, factors = formula.at(GROUP), [formula.factor()]
    while not _starts_afresh(formula):
        if formula.accept("/"):
            is_quotient = function_ahead(formula)[0]  # sin x / cos x
            formula.position -= 1
            if is_quotient:
                break
        last, atom = factors[-1], formula.peek()
        is_coefficient = last.op == "pi" or (atom.text == r"\pi" and last.op == "number")
        is_coefficient |= last.op in ("number", "name") and not atom.spaced  # log 2N, log pq
        is_coefficient |= op in _CIRCULAR and (last.op == "number" or last.text in _FREQUENCIES)
        is_exponential = atom.text in ("e", UPRIGHT_E) and formula.peek(1).text == "^"
        if not (is_coefficient and is_letter(atom)) or atom.gap or is_exponential or is_braced:
            raise formula.fault(f"how far does the argument of {head} reach? Add brackets")
        factors.append(formula.factor())
        if factors[-1].op == "call":
            raise formula.fault(f"how far does the argument of {head} reach? Add brackets", atom)
    return apply("mul", *factors) if len(factors) > 1 else factors[0]
