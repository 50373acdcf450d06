"""Functions for Octave and MATLAB, which work element by element."""

from collections.abc import Sequence
from typing import ClassVar

from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.library import SERIES
from gatheory.derive.codegen.targets.writer import (
    Code,
    Writer,
    all_of,
    called,
    identifiers,
    indented,
)
from gatheory.derive.codegen.terms import Term

_NAMES = {
    "Abs": "abs",
    "ceiling": "ceil",
    "loggamma": "gammaln",
    "Min": "min",
    "Max": "max",
    "fmod": "rem",
}
# Outside these ranges a function would turn its whole array complex.
_REAL_RANGES = {
    **dict.fromkeys(("sqrt", "log", "log2", "log10", "loggamma"), "0, Inf"),
    **dict.fromkeys(("asin", "acos", "atanh"), "-1, 1"),
    "log1p": "-1, Inf",
    "acosh": "1, Inf",
}
_HELPERS = {
    "within": "@(x, low, high) x + 0 ./ (x >= low & x <= high);  % NaN outside, so never complex",
    "real_power": "@(x, y) (x + 0 ./ (x >= 0 | y == round(y))) .^ y;",
}
_WORDS = """break case catch classdef continue do else elseif end end_try_catch end_unwind_protect
endarguments endclassdef endenumeration endevents endfor endfunction endif endmethods endparfor
endproperties endspmd endswitch endwhile for function global if otherwise parfor persistent return
spmd switch try until unwind_protect unwind_protect_cleanup while arguments varargin varargout
nargin Inf NaN any double size zeros round nthroot exp expm1 erf erfc gamma hypot floor sign result
zero"""
RESERVED = frozenset([*_WORDS.split(), *_NAMES.values(), *_REAL_RANGES, *_HELPERS, *SERIES])


class ArrayWriter(Writer):
    SIGNS: ClassVar = {"=": "==", "!=": "~=", "*": ".*", "/": "./", "and": "&", "or": "|"}
    NOT_FINITE = ("Inf", "NaN")
    LAZY_SIDES = (1,)

    def call(self, function: str, *args: Code) -> Code:
        if function == "zeta":
            raise ValueError("Octave has no zeta function")
        if function == "exp2":
            return Code(f"(2 .^ {args[0].within(7)})")
        if function == "cbrt":
            return called("nthroot", *args, Code("3"))
        if function in _REAL_RANGES:
            args = (called("within", *args, Code(_REAL_RANGES[function])),)
        return called("real_power" if function == "^" else _NAMES.get(function, function), *args)

    def branch(self, test: Term, then: Term, otherwise: Term) -> Code:
        usual, name = self.code(otherwise), self.fresh()
        self.lines.append(f"{name} = {usual.within(4)} + zero;")
        mask = self.named(test)
        self.lines.append(f"if any({mask}(:))")
        with self.block(then) as code:
            other = self.fresh()
            self.lines += [
                f"{other} = {code.within(4)} + zero;",
                f"{name}({mask}) = {other}({mask});",
            ]
        self.lines.append("end")
        return Code(name)

    def assignment(self, name: str, text: str, term: Term) -> str:
        return f"{name} = {text};"


def names_of(functions: Sequence[Function]) -> dict[str, str]:
    return identifiers((f.name for f in functions), RESERVED)


def render(functions: Sequence[Function], origin: str) -> str:
    """One script, for Octave's `source`."""
    usage = "% Load it with source(FILE). Outside its domain a function gives NaN."
    head = f"% {' '.join(origin.splitlines())}\n{usage}\n1;\n"
    return "\n".join([head, *function_files(functions).values()])


def function_files(functions: Sequence[Function]) -> dict[str, str]:
    """One file for each function, as MATLAB needs."""
    names = names_of(functions)
    return {f"{names[f.name]}.m": _function(f, names[f.name]) for f in functions}


def _function(function: Function, name: str) -> str:
    spelled = identifiers(function.parameters, {*RESERVED, name})
    parameters = list(spelled.values())
    writer = ArrayWriter(spelled)
    result = writer.write(function.term) + " + zero" * bool(parameters and not function.term.names)
    writer.lines.append(f"result = {result};")
    if function.domain.conditions:
        inside = writer.write(all_of(function.domain.conditions))
        writer.lines.append(f"result(~({inside})) = NaN;")
    body = writer.lines
    if parameters:
        body[:0] = [
            " ".join(f"{p} = double({p});" for p in parameters),
            f"zero = zeros(size({' + '.join(parameters)}));",
            " ".join(f"{p} = {p} + zero;" for p in parameters),
        ]
    helpers = [f"{key} = {text}" for key, text in _HELPERS.items() if f"{key}(" in "".join(body)]
    comment = [f"% {line}".rstrip() for line in function.description()]
    head = f"function result = {name}({', '.join(parameters)})"
    return "\n".join([head, *indented([*comment, *helpers, *body]), "end", ""])
