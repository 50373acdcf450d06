"""A standalone module: plain Python for single numbers, and NumPy in blocks for arrays."""

from collections.abc import Sequence
from typing import ClassVar

from sympy.printing.numpy import SciPyPrinter

from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.targets import python
from gatheory.derive.codegen.targets.writer import Code, Writer, all_of, called, identifiers, indented
from gatheory.derive.codegen.terms import Term, variable

_OTHERS = {
    "^": "np.power",
    "Abs": "np.abs",
    "Min": "np.minimum",
    "Max": "np.maximum",
    "zeta": "special.zeta",
}


class ArrayWriter(Writer):
    SIGNS: ClassVar = {"=": "==", "and": "&", "or": "|"}
    NOT_FINITE = ("math.inf", "math.nan")
    LAZY_SIDES = (1,)
    _printer = SciPyPrinter()

    def call(self, function: str, *args: Code) -> Code:
        name = _OTHERS.get(function) or python.spelling(self._printer, function) or f"np.{function}"
        return called(name.replace("numpy.", "np.").removeprefix("scipy."), *args)

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        usual, name = self.code(otherwise), self.fresh()
        self.lines.append(f"{name} = {usual.text}")
        mask = self.named(test)
        self.lines.append(f"if np.count_nonzero({mask}):")
        with self.block(then) as code:
            self.lines.append(f"{name} = np.where({mask}, {code.text}, {name})")
        return Code(name)


def names_of(functions: Sequence[Function]) -> dict[str, str]:
    return identifiers((f.formula.name for f in functions), python.RESERVED, ["_block"])


def render(functions: Sequence[Function], origin: str) -> str:
    names = names_of(functions)
    pieces = [f'"""{python.escaped(origin)}"""\n\n{python.runtime("numpy_runtime")}']
    for function in functions:
        name = names[function.formula.name]
        spelled = identifiers(function.formula.parameters, {*python.RESERVED, f"{name}_block"})
        pieces.append("\n".join(_entry(function, name, spelled)))
        if spelled:
            pieces.append("\n".join(_kernel(function, name, spelled)))
    return "\n\n\n".join(pieces) + "\n"


def _imports(lines: list[str]) -> list[str]:
    """SciPy is slow to load, so only the functions that use it do."""
    return ["from scipy import special", ""] * any("special." in line for line in lines) + lines


def _entry(function: Function, name: str, spelled: dict[str, str]) -> list[str]:
    parameters = list(spelled.values())
    head = python.signature(name, parameters, "Any") + python.docstring(function)
    writer = python.ScalarWriter(spelled)
    if not parameters:
        return [*head, f"    return {writer.write(function.term)}"]
    conditions = function.domain.conditions
    inside = writer.write(all_of(conditions)) if conditions else ""
    checks, writer.lines = writer.lines, []
    result = writer.write(function.term)
    body = [*writer.lines, f"return {result}"]
    if inside:
        body = [*checks, f"if {inside}:", *indented(body)]
    listed = ", ".join(parameters)
    return head + indented([
        "if " + " and ".join(f"isinstance({p}, _NUMBER)" for p in parameters) + ":",
        "    try:",
        *indented(_imports([f"{listed} = " + ", ".join(f"float({p})" for p in parameters), *body]), 2),
        "    except (ArithmeticError, ValueError):",
        "        pass  # NumPy carries on with infinities where math stops",
        f"return blockwise({name}_block, {listed})",
    ])  # fmt: skip


def _kernel(function: Function, name: str, spelled: dict[str, str]) -> list[str]:
    domain, writer = function.domain, ArrayWriter(spelled)

    def check(condition: Term, text: str) -> None:
        values = ", ".join(f"{spelled[key]}={spelled[key]}" for key in sorted(condition.names))
        test = writer.write(condition)
        writer.lines.append(f'require({test}, "{python.escaped(text)}", {values})')

    for key, interval in domain.intervals.items():
        if interval.conditions:
            low, high = (writer.number(end).text for end in (interval.low, interval.high))
            label, text = python.escaped(key), python.escaped(domain.describe(key))
            writer.lines.append(f'_within({spelled[key]}, {low}, {high}, "{label}", "{text}")')
        if interval.whole:
            check(Term("integer", variable(key)), domain.describe(key))
    for condition in domain.joint:
        check(condition, repr(condition))
    result = writer.write(function.term)
    head = python.signature(f"{name}_block", list(spelled.values()), "Any")
    return head + indented(_imports([*writer.lines, f"return {result}"]))
