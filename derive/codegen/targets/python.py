"""What the NumPy and Numba targets share: names, docstrings and code for single numbers."""

import keyword
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from symtable import symtable

import sympy
from sympy.printing.pycode import PythonCodePrinter

from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.targets.writer import Code, Writer, called, indented
from gatheory.derive.codegen.terms import Term

_IN_BODIES = ("math", "np", "special", "abs", "min", "max", "float", "range")


def reserved(module: str) -> frozenset[str]:
    """Keywords, and the global names that a runtime or a generated function relies on."""
    tables, names = [symtable(runtime(module), module, "exec")], {*keyword.kwlist, *_IN_BODIES}
    for table in tables:
        tables += table.get_children()
        names |= {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    return frozenset(names)


@cache
def spelling(printer: type[PythonCodePrinter], function: str, arguments: int) -> str:
    """What lambdify calls the function. One that it lacks has C's name in `math` and in NumPy."""
    module = "math" if printer is PythonCodePrinter else "np"
    own = {
        "^": ("math.pow", "np.power"),
        "Min": ("min", "np.minimum"),
        "Max": ("max", "np.maximum"),
    }
    if function in own:
        return own[function][module == "np"]
    if function == "zeta":
        return "special.zeta"
    if function not in printer().known_functions or not hasattr(sympy, function):
        return f"{module}.{function}"
    call = printer().doprint(getattr(sympy, function)(*sympy.symbols(f"x:{arguments}")))
    return str(call).partition("(")[0].replace("numpy.", "np.").removeprefix("scipy.")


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

    def statements(self, function: Function) -> list[str]:
        return self.body(function, ["if not ({}):", "    return math.nan"], "return {}")

    def call(self, function: str, *args: Code) -> Code:
        if function == "sign":
            return Code(f"math.copysign({args[0].within(4)} != 0, {args[0].text})")
        name = spelling(PythonCodePrinter, function, len(args))
        code = called(name, *args)
        # Python rounds to integers, which grow without limit.
        return called("float", code) if function in ("floor", "ceiling") else code

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        condition, name = self.code(test), self.fresh()
        for head, side in ((f"if {condition.text}:", then), ("else:", otherwise)):
            self.lines.append(head)
            with self.block(side) as code:
                self.lines.append(f"{name} = {code.text}")
        return Code(name)
