"""What the NumPy and Numba targets share: names, docstrings and code for single numbers."""

import keyword
from collections.abc import Sequence
from importlib.resources import files

import sympy
from sympy.printing.pycode import PythonCodePrinter

from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.targets.writer import Code, Writer, called, indented
from gatheory.derive.codegen.terms import Term

RESERVED = frozenset([
    *keyword.kwlist, "math", "np", "numba", "scipy", "special", "Any", "Callable", "abs", "min", "max",
    "float", "int", "isinstance", "len", "range", "zip", "all", "any", "list", "tuple", "map", "type",
    "super", "ValueError", "TypeError", "ArithmeticError", "OverflowError", "blockwise", "require",
])  # fmt: skip


def spelling(printer: PythonCodePrinter, function: str) -> str | None:
    """What lambdify calls a function of one argument, if it knows it."""
    known = getattr(sympy, function, None)
    if function not in printer.known_functions or known is None:
        return None
    return str(printer.doprint(known(sympy.Symbol("x")))).removesuffix("(x)")


def docstring(function: Function) -> list[str]:
    first, *rest = (escaped(line) for line in function.description())
    return indented([f'"""{first}', *rest, '"""'])


def escaped(text: str) -> str:
    return (
        "".join(c if c.isprintable() else " " for c in text)
        .replace("\\", "\\\\")
        .replace('"', '\\"')
    )


def runtime(name: str) -> str:
    """A module of this package, less its docstring, to copy into generated code."""
    text = files(__package__).joinpath(f"{name}.py").read_text(encoding="utf-8")
    return text.split('"""', 2)[2].strip()


def signature(name: str, parameters: Sequence[str], annotation: str = "") -> list[str]:
    typed = [f"{parameter}: {annotation}" if annotation else parameter for parameter in parameters]
    return [f"def {name}({', '.join(typed)})" + (f" -> {annotation}:" if annotation else ":")]


class ScalarWriter(Writer):
    NOT_FINITE = ("math.inf", "math.nan")
    _printer = PythonCodePrinter()

    def call(self, function: str, *args: Code) -> Code:
        if function == "sign":
            return Code(f"math.copysign({args[0].within(4)} != 0, {args[0].text})")
        if function in ("floor", "ceiling"):  # math's give integers, which grow without limit
            return called("float", called(f"math.{function[:5].removesuffix('i')}", *args))
        others = {"^": "math.pow", "Abs": "abs", "Min": "min", "Max": "max", "zeta": "special.zeta"}
        name = others.get(function) or spelling(self._printer, function) or f"math.{function}"
        return called(name, *args)

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        condition, name = self.code(test), self.fresh()
        for head, side in ((f"if {condition.text}:", then), ("else:", otherwise)):
            self.lines.append(head)
            with self.block(side) as code:
                self.lines.append(f"{name} = {code.text}")
        return Code(name)
