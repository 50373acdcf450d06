"""A standalone module: plain Python for single numbers, and NumPy in blocks for arrays."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from sympy.printing.numpy import SciPyPrinter

from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.targets import python
from gatheory.derive.codegen.targets.writer import Code, Writer, called, identifiers, indented
from gatheory.derive.codegen.terms import Term

_RESERVED = python.reserved("numpy_runtime")


class ArrayWriter(Writer):
    SIGNS: ClassVar = {"=": "==", "and": "&", "or": "|"}
    NOT_FINITE = ("math.inf", "math.nan")
    LAZY_SIDES = (1,)

    def call(self, function: str, *args: Code) -> Code:
        own = function == "log1p"
        return called(
            "_log1p" if own else python.spelling(SciPyPrinter, function, len(args)), *args
        )

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        usual, name = self.code(otherwise), self.fresh()
        self.lines.append(f"{name}{'' if otherwise.names else ': Any'} = {usual.text}")
        mask = self.named(test)
        self.lines.append(f"if np.count_nonzero({mask}):")
        with self.block(then) as code:
            self.lines.append(f"{name} = np.where({mask}, {code.text}, {name})")
        return Code(name)


def names_of(functions: Sequence[Function]) -> dict[str, str]:
    return identifiers((f.name for f in functions), _RESERVED, ["_scalar", "_block"])


def render(functions: Sequence[Function], origin: str) -> str:
    names = names_of(functions)
    pieces = [f'"""{python.escaped(origin)}"""\n\n{python.runtime("numpy_runtime")}']
    for function in functions:
        pieces += map("\n".join, _definitions(function, names[function.name]))
    return "\n\n\n".join(pieces) + "\n"


def _definitions(function: Function, name: str) -> Iterator[list[str]]:
    """The function that users call, then its code for single numbers and for blocks of them."""
    helpers = [f"{name}_scalar", f"{name}_block"]
    spelled = identifiers(function.parameters, {*_RESERVED, *helpers})
    parameters = list(spelled.values())
    head = python.signature(name, parameters, "Any") + python.docstring(function)
    scalar = _body(python.ScalarWriter(spelled).statements(function))
    if not parameters:
        yield head + scalar
        return
    yield [*head, f"    return evaluate({', '.join(helpers + parameters)})"]
    yield python.signature(helpers[0], parameters, "float") + scalar
    yield python.signature(helpers[1], parameters, "Any") + _body(_kernel(function, spelled))


def _body(lines: list[str]) -> list[str]:
    """SciPy is slow to load, so only the functions that use it do."""
    uses_scipy = any("special." in line for line in lines)
    return indented(["from scipy import special", ""] * uses_scipy + lines)


def _kernel(function: Function, spelled: dict[str, str]) -> list[str]:
    writer = ArrayWriter(spelled)
    for key, interval in function.domain.intervals.items():
        x = spelled[key]
        if not str(interval):
            writer.lines.append(f"{x} = {x}.astype(float, copy=False)")
            continue
        ends = (writer.number(end).text for end in (interval.low, interval.high))
        texts = (f'"{python.escaped(text)}"' for text in (key, str(interval)))
        listed = [x, *ends, *texts, *["whole=True"] * interval.whole]
        writer.lines.append(f"{x} = checked({', '.join(listed)})")
    for condition in function.domain.joint:
        values = ", ".join(f"{spelled[key]}={spelled[key]}" for key in sorted(condition.names))
        test = writer.write(condition)
        writer.lines.append(f'require({test}, "{python.escaped(repr(condition))}", {values})')
    result = writer.write(function.term)
    return [*writer.lines, f"return {result}"]
