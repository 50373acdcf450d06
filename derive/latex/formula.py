"""Read one side of an equation. Whatever has two plausible readings raises InputError."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from gatheory.derive.document import Place
from gatheory.derive.latex import calculus, calls, conditions
from gatheory.derive.latex.atoms import (
    CLOSING,
    GROUP,
    MAX_NESTING,
    OPENING,
    TOO_DEEP,
    UPRIGHT_D,
    UPRIGHT_E,
    Atom,
    Atoms,
    is_bracketed,
    letters,
)
from gatheory.derive.latex.names import Cursor, Name, Symbols, is_lone, read_name
from gatheory.derive.syntax import Node, apply, name, number
from gatheory.derive.tokens import MAX_DIGITS

T = TypeVar("T")

TIMES = (r"\cdot", r"\times", "*")
OVER = ("/", r"\div")
STRAY, UNCLEAR_ROW = "<stray>", "<unclear row>"  # left among the atoms where the layout is unclear
_ENDS_TERM = ("", "+", "-", ",", r"\bmod", *CLOSING)
_FENCED = {r"\lvert": "Abs", r"\lfloor": "floor", r"\lceil": "ceiling"}
_REASONS = {
    **dict.fromkeys((r"\pm", r"\mp"), "± stands for two equations: write each one"),
    **dict.fromkeys((r"\mathbf", r"\boldsymbol", r"\bm", r"\vec"), "vectors are not supported"),
    **dict.fromkeys((UPRIGHT_D, r"\partial"), "a differential needs its integral or derivative"),
    r"\dots": "the dots leave terms to be guessed: write a sum or a product",
    STRAY: "is what follows the comma or the space part of this side?",
    UNCLEAR_ROW: r"does this row go on from the one above? Start it with =, + or \times",
    "<begin array>": "arrays and matrices are not supported",
    "": "the formula stops where a term is expected",
    "\ufffd": "a character here is not UTF-8: save the file as UTF-8",
}  # fmt: skip


def joined(op: str, parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else apply(op, *parts)


class Formula(Cursor):
    def __init__(
        self, atoms: Atoms, place: Place, symbols: Symbols, outer: "Formula | None" = None
    ) -> None:
        super().__init__(atoms, place)
        self.symbols = symbols
        self.nesting: int = outer.nesting if outer else 0
        self.integrated: list[str] = outer.integrated if outer else []  # for [F]_a^b
        self.is_side: bool = outer.is_side if outer else False  # and no condition or regime
        self.bars = self.integrals = 0  # how many of each are open
        self.reaching: set[str] = set()  # bound by an operator that no bracket has ended

    def inner(self, atoms: Atoms) -> "Formula":
        return Formula(atoms, self.peek(-1).place, self.symbols, self)

    def read(self, atoms: Atoms) -> Node:
        return self.inner(atoms).whole()

    def whole(self) -> Node:
        node = self.sum()
        if not self.at(""):
            raise self.unexpected()
        return node

    def unexpected(self) -> Exception:
        atom = self.peek()
        if atom.text in CLOSING:
            return self.fault(f"this {atom.text} closes nothing")
        known = _REASONS.get("<begin array>" if "matrix" in atom.text else atom.text)
        return self.fault(known or f"{str(atom)[:40]} cannot be read here")

    def nested(self, part: Callable[[], T]) -> T:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.fault(TOO_DEEP)
        result = part()
        self.nesting -= 1
        return result

    def sum(self) -> Node:
        terms: list[Node] = []
        outside, self.reaching = self.reaching, set()
        while not terms or self.at("+", "-"):
            sign, reaching = self.accept("+", "-"), set(self.reaching)
            term = apply("neg", self.term()) if sign and self.accept("-") else self.term()
            if stray := reaching & term.free:
                reason = f"is this term inside the operator over {min(stray)}? Add brackets"
                raise self.fault(reason, sign)
            terms.append(apply("neg", term) if sign and sign.text == "-" else term)
        self.reaching = outside
        if self.at("|", r"\rvert") and self.peek(1).text in ("_", "^") and not self.bars:
            if len(terms) > 1:
                raise self.fault(r"how far back does this bar reach? Write \left. ... \right|")
            self.take()
            terms = [calculus.evaluated(self, terms[0])]
            if self.at("+", "-"):
                terms.append(self.nested(self.sum))
        return joined("add", terms)

    def ends_term(self) -> bool:
        if self.at("|"):
            return bool(self.bars) or self.peek(1).text in ("_", "^")
        return self.at(*_ENDS_TERM) or bool(self.integrals and calculus.at_differential(self))

    def term(self) -> Node:
        factors = self.factors()
        node = joined("mul", factors)
        if sign := self.accept(r"\bmod"):
            modulus = self.factor()
            if len(factors) > 1 or not self.ends_term():
                raise self.fault(r"how far does \bmod reach? Add brackets", sign)
            return apply("Mod", node, modulus)
        return node

    def factors(self) -> list[Node]:
        starts, factors, divided = [self.peek().text], [self.factor()], False
        while not self.ends_term():
            sign, before = self.accept(*TIMES, *OVER), self.peek(-1)
            if sign and sign.text in OVER:
                factors, divided = [apply("div", joined("mul", factors), self._signed())], True
                continue
            if not sign:
                self._check_juxtaposed(before, factors[-1], divided)
            starts.append(sign.text if sign else self.peek().text)
            if starts[-1] == "|" != starts[-2] and "|" in starts[:-2]:
                raise self.fault(r"which bars pair up? Write \lvert and \rvert")
            factors.append(self._signed() if sign else self.factor())
            divided = False
        return factors

    def _check_juxtaposed(self, before: Atom, previous: Node, divided: bool) -> None:
        atom = self.peek()
        if divided:
            raise self.fault(r"is this factor above or below the slash? Write \frac or brackets")
        if atom.text.isdigit() and (
            before.text.isdigit() or (_is_unbraced(before) and not atom.spaced)
        ):
            raise self.fault(r"is this digit a new factor? Write \cdot, or braces around a script")
        is_plain = atom.text == r"\frac" and all(letters(arg).isdigit() for arg in atom.args)
        if is_plain and previous.op == "number":
            raise self.fault(r"is this a mixed number or a product? Write + or \cdot")

    def _signed(self) -> Node:
        return apply("neg", self.factor()) if self.accept("-") else self.factor()

    def factor(self) -> Node:
        return self.postfixed(self.nested(self._primary))

    def postfixed(self, node: Node) -> Node:
        while self.at("^", "!"):
            atom = self.take()
            if self.at(atom.text):
                raise self.fault(f"{atom.text * 2} cannot be read: add brackets")
            if atom.text == "!":
                node = apply("factorial", node)
            elif node.op == "Euler":
                node = apply("exp", self.read(atom.args[0]))
            else:
                node = apply("pow", node, self._exponent(atom, node))
        return apply("exp", number(1)) if node.op == "Euler" else node

    def _exponent(self, script: Atom, base: Node) -> Node:
        atoms = script.args[0]
        if (
            is_bracketed(atoms)
            and atoms[0].text in "(["
            and base.op == "name"
            and is_lone(atoms[1:-1], self.symbols)
        ):
            raise self.fault(
                "is this bracketed superscript a power, an index or a derivative?", script
            )
        return self.read(atoms)

    def _primary(self) -> Node:
        atom = self.peek()
        if atom.text.isascii() and (atom.text.isdigit() or atom.text == "."):
            return self._number()
        if atom.text == r"\langle":
            return calls.statistic(self, Name("mean", ""))
        if atom.text in OPENING:
            return self._bracketed()
        if found := calculus.read(self) or calls.read(self):
            return found
        self.take()
        match atom.text:
            case r"\frac" | r"\binom":
                op = "div" if atom.text == r"\frac" else "binomial"
                return apply(op, *map(self.read, atom.args))
            case r"\sqrt":
                return _root(*map(self.read, atom.args))
            case r"\surd" if self.at("("):
                return apply("sqrt", self.read(self.enclosed()))
            case r"\abs":
                return apply("Abs", self.read(atom.args[0]))
            case r"\infty":
                return Node("oo")
            case r"\cases":
                return conditions.cases(self, atom)
            case "|":
                self.bars += 1
                inside = self.sum()
                self.bars -= 1
                if not self.accept("|"):
                    raise self.fault("this | is never closed", atom)
                return apply("Abs", inside)
        if atom.text == GROUP:
            return self._group(atom)
        if atom.text == UPRIGHT_E:
            return Node("Euler")
        self.position -= bool(atom.text)
        raise self.unexpected()

    def _group(self, atom: Atom) -> Node:
        """Braces before a script, or under a brace. Neither is printed as a bracket."""
        atoms = atom.args[0]
        node = self.read(atoms)
        alone = self.peek(-2).text in ("", "+") and self.at("", "+", "-")
        loose = ("add", "neg", "mul", "div") if self.at("^", "!") else ("add", "neg")
        if node.op in loose and not (is_bracketed(atoms) or alone or len(atoms) == 1):
            raise self.fault("braces print no brackets: does the group count as one factor?", atom)
        return node

    def _number(self) -> Node:
        first, digits = self.peek(), ""
        while True:
            atom = self.peek()
            ahead = "".join(self.peek(index).text[:1] or " " for index in range(5))
            if (
                atom.text == "{,}"
                and re.match(r".\d{3}\D", ahead)
                and re.fullmatch(r"[1-9]\d*", digits)
            ):
                self.take()  # 10{,}000
            elif atom.text == "{,}" and digits.isdigit() and ahead[1].isdigit():
                self.take()  # 0{,}5
                digits += "."
            elif not re.fullmatch("[0-9.]", atom.text) or (
                digits and (atom.gap or atom.spaced) and not re.match(r"\d{3}[^\d^]", ahead)
            ):
                break
            else:
                digits += self.take().text
        if not re.fullmatch(r"\d*\.?\d+", digits[:MAX_DIGITS]) or len(digits) > MAX_DIGITS:
            raise self.fault(
                f"{digits[:20]} is not a number of at most {MAX_DIGITS:,} digits", first
            )
        if re.match(r"e-?\d", ahead) and not any(self.peek(index).spaced for index in range(3)):
            raise self.fault(r"is this e a power of ten? Write \times 10^{...}")
        return number(digits)

    def _bracketed(self) -> Node:
        opening, atoms = self.peek(), self.enclosed()
        node = self.read(atoms)
        if opening.text in _FENCED:
            return apply(_FENCED[opening.text], node)
        if self.at("_") or (self.at("^") and self.peek(1).text == "_"):
            if opening.text == "(":
                raise self.fault("a subscript on round brackets cannot be read")
            return calculus.evaluated(self, node)
        if opening.text != "(" and (node.op == "name" or (node.op == "div" and len(atoms) == 3)):
            raise self.fault(
                "do these brackets group, or take a whole or fractional part?", opening
            )
        return node

    def variable(self) -> Node:
        """The name that an operator binds."""
        found = read_name(self, self.symbols)
        if found is None:
            raise self.fault("a variable is expected here")
        return name(self.symbols.note(found))


def _is_unbraced(script: Atom) -> bool:
    """Whether it is a script of one character, as in 2^10."""
    if script.text not in ("^", "_") or not script.args[0]:
        return False
    return script.args[0][0].place == replace(script.place, column=script.place.column + 1)


def _root(inside: Node, index: Node | None = None) -> Node:
    if index in (None, number(2), number(3)):
        return apply("cbrt" if index == number(3) else "sqrt", inside)
    assert index
    root = apply("pow", inside, apply("div", number(1), index))
    if index.op == "number" and index.text.isdigit() and int(index.text) % 2:  # real below zero
        return apply(
            "mul", apply("sign", inside), root.with_args(apply("Abs", inside), root.args[1])
        )
    return root
