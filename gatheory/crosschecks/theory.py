"""The derived definitions of one document, evaluated to high precision."""

from collections.abc import Mapping
from functools import cache

import sympy

from gatheory.crosschecks.references import Real, mp
from gatheory.derive.document import Definition, expand
from gatheory.derive.symbolic import Phi, to_sympy
from gatheory.derive.syntax import Node

DIGITS = 60  # enough to lose twenty to cancellation


class NotDerivedError(LookupError):
    """The derivation did not get as far as this definition."""


@cache
def _formula(body: Node) -> sympy.Expr:
    return to_sympy(body).replace(Phi, lambda x: sympy.erfc(-x / sympy.sqrt(2)) / 2)


class Theory:
    def __init__(self, definitions: Mapping[str, Definition]) -> None:
        self.definitions = definitions

    def parameters(self, name: str) -> tuple[str, ...]:
        if name not in self.definitions:
            raise NotDerivedError(f"{name} was not derived")
        return self.definitions[name].parameters

    def value(self, name: str, point: Mapping[str, Real]) -> Real:
        """The definition at a point, which may name more than it needs. NaN if it is not real."""
        arguments = {key: sympy.Float(point[key], DIGITS) for key in self.parameters(name)}
        hidden = {key: value for key, value in self.definitions.items() if key not in arguments}
        formula = _formula(expand(self.definitions[name].body, hidden))
        values = {symbol: arguments[symbol.name] for symbol in formula.free_symbols}
        value = formula.xreplace(values).evalf(DIGITS)
        return mp.mpf(value) if value.is_real else mp.nan
