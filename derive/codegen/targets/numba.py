"""Numba ufuncs, which compile on first use and can be called from other compiled code."""

from collections.abc import Sequence
from typing import ClassVar

from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.targets import python
from gatheory.derive.codegen.targets.c import VECTOR_FUNCTIONS
from gatheory.derive.codegen.targets.writer import (
    Code,
    called,
    identifiers,
    indented,
    usual_case,
)
from gatheory.derive.codegen.terms import Term

_FROM_NUMPY = {
    **{name: name for name in ("cbrt", "exp2", "fmod", "floor", "sign")},
    "ceiling": "ceil", "Min": "minimum", "Max": "maximum",
}  # fmt: skip
_RESERVED = python.reserved("numba_runtime") | {"out"}


class ScalarWriter(python.ScalarWriter):
    def call(self, function: str, *args: Code) -> Code:
        if function == "zeta":
            raise ValueError("Numba has no zeta function")
        if function in _FROM_NUMPY:
            return called(f"np.{_FROM_NUMPY[function]}", *args)
        return super().call(function, *args)


class VectorWriter(ScalarWriter):
    """Straight-line code: a call inside a branch would stop the loop from being vectorised."""

    SIGNS: ClassVar = {"=": "==", "and": "&", "or": "|"}
    LAZY_SIDES = ()

    def call(self, function: str, *args: Code) -> Code:
        name = "pow" if function == "^" else function
        return (
            called(f"_{name}", *args) if name in VECTOR_FUNCTIONS else super().call(function, *args)
        )

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        return Code(f"{self.named(then)} if {self.code(test).text} else {self.named(otherwise)}", 0)


def names_of(functions: Sequence[Function]) -> dict[str, str]:
    return identifiers((f.name for f in functions), _RESERVED, ["_loop"])


def render(functions: Sequence[Function], origin: str) -> str:
    names = names_of(functions)
    body = "\n\n\n".join(_function(f, names[f.name]) for f in functions)
    used = "\n".join(f'_{f} = _vectorised("{f}")' for f in VECTOR_FUNCTIONS if f"_{f}(" in body)
    head = f'"""{python.escaped(origin)}\n\nOutside its domain a function gives NaN.\n"""'
    return (
        "\n\n\n".join(filter(None, [f"{head}\n\n{python.runtime('numba_runtime')}", used, body]))
        + "\n"
    )


def _function(function: Function, name: str) -> str:
    spelled = identifiers(function.parameters, {*_RESERVED, name})
    parameters = list(spelled.values())
    body = [f"{p} = np.float64({p})" for p in parameters] + ScalarWriter(spelled).statements(
        function
    )
    lines = python.signature(name, parameters) + python.docstring(function) + indented(body)
    if not parameters:
        return "\n".join(["@numba.njit", *lines])
    index = identifiers(["i"], {*parameters, name})["i"]
    vector = VectorWriter({key: f"{p}[{index}]" for key, p in spelled.items()}, {*parameters, name})
    result = vector.write(usual_case(function))
    return "\n".join([
        *python.signature(f"{name}_loop", ["out", *parameters]),
        f"    for {index} in range(out.size):",
        *indented([*vector.lines, f"out[{index}] = {result}"], 2),
        f"    for {index} in range(out.size):",
        f"        if math.isnan(out[{index}]):  # it needs a branch that the loop above leaves out",
        f"            out[{index}] = {name}({', '.join(vector.names.values())})",
        "", "",
        f"@_ufunc({name}_loop)",
        *lines,
    ])  # fmt: skip
